/* function. */
#include "vm/interpreter/function.h"

#include "compile/compile.h"
#include "vm/classes/descriptor.h"
#include "vm/interpreter/interpreter.h"
#include "vm/load/module.h"
#include "vm/runtime.h"

/* The entries of the last globals that a function was made in. They stay put while the dict keeps its
 * version. */
static struct {
    uint32_t version;
    const DictEntry *builtins, *module_name; /* or NULL */
} last;

static void look_into(Value globals) {
    uint32_t version = AS(Dict, globals)->version;
    if (LIKELY(version && version == last.version))
        return;
    last.version = version;
    last.builtins = dict_find_name(globals, NAME("__builtins__"));
    last.module_name = dict_find_name(globals, NAME("__name__"));
}

static Value builtins_from(const DictEntry *entry) {
    if (!entry)
        return vm.frame ? frame_function(vm.frame)->builtins : vm.builtins;
    return is_module(entry->value) ? module_dict(entry->value) : entry->value;
}

static Value doc_of(const CodeObject *code) {
    return tuple_length(code->consts) && is_str(tuple_items(code->consts)[0]) ? tuple_items(code->consts)[0]
                                                                              : ABSENT;
}

Value function_new(Value code, Value globals) {
    look_into(globals);
    Function *function = object_allocate(&function_type.shape, sizeof(Function), true);
    *function = (Function){
        .object = function->object,
        .code = retain(code),
        .globals = retain(globals),
        .builtins = retain(builtins_from(last.builtins)),
        .name = retain(AS(CodeObject, code)->name),
        .qualname = retain(AS(CodeObject, code)->qualname),
        .doc = retain(doc_of(AS(CodeObject, code))),
        .module_name = last.module_name ? retain(last.module_name->value) : ABSENT,
    };
    return value_of(function);
}

/* The first item that is no cell, or ABSENT. */
static Value first_non_cell(Value tuple) {
    for (ptrdiff_t i = 0; i < tuple_length(tuple); i++) {
        if (!is_exact(tuple_items(tuple)[i], &cell_type))
            return tuple_items(tuple)[i];
    }
    return ABSENT;
}

static ptrdiff_t free_count(Value code) {
    return tuple_length(AS(CodeObject, code)->freevars);
}

bool function_closure_fits(Value code, Value closure) {
    return is_tuple(closure) && tuple_length(closure) == free_count(code) && !first_non_cell(closure);
}

static bool check_closure(Value code, Value closure) {
    if (!is_tuple(closure) && (closure != NONE || free_count(code)))
        return fail_with(&TypeError, closure == NONE ? "arg 5 (closure) must be tuple"
                                                     : "arg 5 (closure) must be None or tuple");
    if (closure == NONE || function_closure_fits(code, closure))
        return true;
    if (tuple_length(closure) == free_count(code))
        return fail_with(&TypeError, "arg 5 (closure) expected cell, found %T", first_non_cell(closure));
    return fail_with(&ValueError, "%S requires closure of length %zd, not %zd", AS(CodeObject, code)->name,
                     free_count(code), tuple_length(closure));
}

static Value unless_none(Value value) {
    return value == NONE ? ABSENT : retain(value);
}

CONSTRUCTOR(Function, "function", NAMED(VALUE, "code"), NAMED(VALUE, "globals"),
            NAMED_OR(VALUE, "name", NONE), NAMED_OR(VALUE, "argdefs", NONE), NAMED_OR(VALUE, "closure", NONE),
            NAMED_OR(VALUE, "kwdefaults", NONE)) {
    Value code = args[0].value, globals = args[1].value, name = args[2].value;
    Value defaults = args[3].value, closure = args[4].value, keyword_defaults = args[5].value;
    if (!is_exact(code, &code_type))
        return raise_error(&TypeError, "function() argument 'code' must be code, not %T", code);
    if (!is_dict(globals))
        return raise_error(&TypeError, "function() argument 'globals' must be dict, not %T", globals);
    if (name != NONE && !is_str(name))
        return raise_error(&TypeError, "arg 3 (name) must be None or string");
    if (defaults != NONE && !is_tuple(defaults))
        return raise_error(&TypeError, "arg 4 (defaults) must be None or tuple");
    if (keyword_defaults != NONE && !is_dict(keyword_defaults))
        return raise_error(&TypeError, "arg 6 (kwdefaults) must be None or dict");
    if (!check_closure(code, closure))
        return RAISED;
    Function *function = AS(Function, function_new(code, globals));
    if (name != NONE)
        replace_taking(&function->name, retain(name));
    function->defaults = unless_none(defaults);
    function->closure = unless_none(closure);
    function->keyword_defaults = unless_none(keyword_defaults);
    return value_of(function);
}

static Value function_repr(Value self) {
    return str_from_format("<function %S at %p>", AS(Function, self)->qualname, object_of(self));
}

static Value function_bind(Value self, Value instance, Value owner MAYBE_UNUSED) {
    return instance ? bound_method_new(self, instance) : retain(self);
}

/* Defines the getter and setter of a field whose value must pass `accepts`. If it is `optional`, None or
 * deleting it makes it ABSENT. */
#define CHECKED_FIELD(field, accepts, optional, complaint)                                                   \
    static Value get_##field(Value self) {                                                                   \
        return AS(Function, self)->field ? retain(AS(Function, self)->field) : NONE;                         \
    }                                                                                                        \
    static bool set_##field(Value self, Value value) {                                                       \
        return set_checked(&AS(Function, self)->field, value, value && accepts(value), optional, complaint); \
    }

static bool set_checked(Value *field, Value value, bool accepted, bool optional, const char *complaint) {
    if (!accepted && !(optional && (!value || value == NONE)))
        return fail_with(&TypeError, "%s", complaint);
    replace_taking(field, unless_none(value));
    return true;
}

CHECKED_FIELD(name, is_str, false, "__name__ must be set to a string object")
CHECKED_FIELD(qualname, is_str, false, "__qualname__ must be set to a string object")
CHECKED_FIELD(defaults, is_tuple, true, "__defaults__ must be set to a tuple object")
CHECKED_FIELD(keyword_defaults, is_dict, true, "__kwdefaults__ must be set to a dict object")

static Value get_code(Value self) {
    return retain(AS(Function, self)->code);
}

static bool set_code(Value self, Value code) {
    Function *function = AS(Function, self);
    if (!is_exact(code, &code_type))
        return fail_with(&TypeError, "__code__ must be set to a code object");
    if (free_count(code) != free_count(function->code))
        return fail_with(&ValueError, "%S() requires a code object with %zd free vars, not %zd",
                         function->name, free_count(function->code), free_count(code));
    uint32_t changed = AS(CodeObject, code)->flags ^ function_code(function)->flags;
    if ((changed & (CODE_GENERATOR | CODE_COROUTINE | CODE_ASYNC_GENERATOR)) &&
        !error_warn(
            &DeprecationWarning,
            "Assigning a code object of non-matching type is deprecated (e.g., from a generator to a plain function)"))
        return false;
    if (!function->former_code)
        function->former_code = list_new();
    list_append_taking(function->former_code, function->code);
    function->code = retain(code);
    return true;
}

/* The compiler gives annotations as a flat tuple of names and values, which becomes a dict on first use. */
static Value get_annotations(Value self) {
    Value *field = &AS(Function, self)->annotations;
    if (!*field || is_tuple(*field)) {
        OWNED Value pairs = retain(*field);
        OWNED Value dict = dict_new();
        for (ptrdiff_t i = 0; pairs && i + 1 < tuple_length(pairs); i += 2) {
            if (!dict_store(dict, tuple_items(pairs)[i], tuple_items(pairs)[i + 1]))
                return RAISED;
        }
        replace_taking(field, value_move(&dict));
    }
    return retain(*field);
}

static bool set_annotations(Value self, Value value) {
    return set_checked(&AS(Function, self)->annotations, value, value && is_dict(value), true,
                       "__annotations__ must be set to a dict object");
}

static Value get_type_parameters(Value self) {
    Value parameters = AS(Function, self)->type_parameters;
    return parameters ? retain(parameters) : tuple_new(0);
}

static bool set_type_parameters(Value self, Value value) {
    return set_checked(&AS(Function, self)->type_parameters, value, value && is_tuple(value), false,
                       "__type_params__ must be set to a tuple");
}

static const Member function_members[] = {
    COMPUTED("__annotations__", get_annotations, set_annotations),
    FIELD("__builtins__", Function, builtins),
    FIELD("__closure__", Function, closure),
    COMPUTED("__code__", get_code, set_code),
    COMPUTED("__defaults__", get_defaults, set_defaults),
    WRITABLE_FIELD("__doc__", Function, doc),
    FIELD("__globals__", Function, globals),
    COMPUTED("__kwdefaults__", get_keyword_defaults, set_keyword_defaults),
    WRITABLE_FIELD("__module__", Function, module_name),
    COMPUTED("__name__", get_name, set_name),
    COMPUTED("__qualname__", get_qualname, set_qualname),
    COMPUTED("__type_params__", get_type_parameters, set_type_parameters),
    MORE_MEMBERS(instance_dict_members),
    {0},
};

/* A collection leaves the code alone, since a frame that is garbage too needs it in order to be cleared. */
static void function_clear(Value self) {
    Function *function = AS(Function, self);
    if (function->object.references)
        return;
    release(function->code);
    release(function->former_code);
}

BUILTIN_TYPE(function_type, "function", .flags = TYPE_WEAKLY_REFERABLE | TYPE_BINDS_SELF,
             .size = sizeof(Function), .attributes_offset = offsetof(Function, dict),
             .references = REFERENCES(Function, globals, dict), .clear = function_clear,
             .members = function_members,
             .slots = {.construct = Function_construct,
                       .call = call_value,
                       .repr = function_repr,
                       .descriptor_get = function_bind});
