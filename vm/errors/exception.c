/* BaseException, and the builtin exceptions that add nothing to their base. */
#include "vm/errors/fields.h"
#include "vm/runtime.h"

Value exception_construct(Value type, const Arguments *call) {
    ExceptionObject *exception = object_new(AS(Type, type));
    exception->arguments = tuple_from_values(call->values, call->count);
    return value_of(exception);
}

void exception_set_arguments(Value self, const Value *values, size_t count) {
    Value *arguments = &AS(ExceptionObject, self)->arguments;
    bool same = (size_t)tuple_length(*arguments) == count;
    for (size_t i = 0; i < count && same; i++)
        same = tuple_items(*arguments)[i] == values[i];
    if (!same)
        replace_taking(arguments, tuple_from_values(values, count));
}

Value exception_initialize(Value self, const Arguments *call) {
    if (!native_check_no_keywords(type_of(self)->name, call))
        return RAISED;
    exception_set_arguments(self, call->values, call->count);
    return NONE;
}

Value exception_str(Value self) {
    OWNED Value arguments = retain(AS(ExceptionObject, self)->arguments);
    if (!tuple_length(arguments))
        return retain(NAME(""));
    return value_str(tuple_length(arguments) == 1 ? tuple_items(arguments)[0] : arguments);
}

static Value exception_repr(Value self) {
    OWNED Value arguments = retain(AS(ExceptionObject, self)->arguments);
    const char *name = type_short_name(type_of(self));
    if (tuple_length(arguments) == 1)
        return str_from_format("%s(%R)", name, tuple_items(arguments)[0]);
    return str_from_format("%s%R", name, arguments);
}

Value exception_reduce(Value self, Value arguments, Value state) {
    Value class = value_of(type_of(self));
    return state ? TUPLE_OF(class, arguments, state) : TUPLE_OF(class, arguments);
}

METHOD(ExceptionObject, __reduce__) {
    return exception_reduce(value_of(self), self->arguments, self->dict);
}

METHOD(ExceptionObject, __setstate__, POSITIONAL(VALUE, "state")) {
    Value state = args[0].value;
    if (state == NONE)
        return NONE;
    if (!is_dict(state))
        return raise_error(&TypeError, "state is not a dictionary");
    size_t position = 0;
    for (const DictEntry *entry; (entry = dict_next(state, &position));) {
        OWNED Value value = retain(entry->value);
        OWNED Value name = attribute_name(entry->key);
        if (name == RAISED || !attribute_set(value_of(self), name, value))
            return RAISED;
    }
    return NONE;
}

bool exception_add_note(Value self, Value note) {
    OWNED Value notes = attribute_find(self, NAME("__notes__"));
    if (!notes) {
        notes = list_new();
        if (!attribute_set(self, NAME("__notes__"), notes))
            return false;
    }
    if (!is_list(notes))
        return notes != RAISED && fail_with(&TypeError, "Cannot add note: __notes__ is not a list");
    list_append(notes, note);
    return true;
}

METHOD(ExceptionObject, add_note, POSITIONAL(VALUE, "note")) {
    if (!is_str(args[0].value))
        return raise_error(&TypeError, "note must be a str, not '%T'", args[0].value);
    return none_or_raised(exception_add_note(value_of(self), args[0].value));
}

static Value get_arguments(Value self) {
    return retain(AS(ExceptionObject, self)->arguments);
}

static bool set_arguments(Value self, Value iterable) {
    Value arguments =
        iterable ? tuple_from_iterable(iterable) : raise_error(&TypeError, "args may not be deleted");
    if (arguments != RAISED)
        replace_taking(&AS(ExceptionObject, self)->arguments, arguments);
    return arguments != RAISED;
}

static Value link_or_none(Value link) {
    return link ? retain(link) : NONE;
}

static bool set_link(Value *link, Value value, const Type *type, const char *name, const char *complaint) {
    if (!value)
        return fail_with(&TypeError, "%s may not be deleted", name);
    if (value != NONE && !has_type(value, type))
        return fail_with(&TypeError, "%s", complaint);
    replace_taking(link, value == NONE ? ABSENT : retain(value));
    return true;
}

static Value get_traceback(Value self) {
    return link_or_none(AS(ExceptionObject, self)->traceback);
}

static bool set_traceback(Value self, Value value) {
    return set_link(&AS(ExceptionObject, self)->traceback, value, &traceback_type, "__traceback__",
                    "__traceback__ must be a traceback or None");
}

static Value get_context(Value self) {
    return link_or_none(AS(ExceptionObject, self)->context);
}

static bool set_context(Value self, Value value) {
    return set_link(&AS(ExceptionObject, self)->context, value, &BaseException, "__context__",
                    "exception context must be None or derive from BaseException");
}

static Value get_cause(Value self) {
    return link_or_none(AS(ExceptionObject, self)->cause);
}

static bool set_cause(Value self, Value value) {
    bool set = set_link(&AS(ExceptionObject, self)->cause, value, &BaseException, "__cause__",
                        "exception cause must be None or derive from BaseException");
    AS(ExceptionObject, self)->suppress_context |= set;
    return set;
}

static Value get_suppress_context(Value self) {
    return bool_from(AS(ExceptionObject, self)->suppress_context);
}

static bool set_suppress_context(Value self, Value value) {
    if (!is_bool(value))
        return fail_with(&TypeError,
                         value ? "attribute value type must be bool" : "can't delete numeric/char attribute");
    AS(ExceptionObject, self)->suppress_context = value == TRUE;
    return true;
}

VALUE_METHOD(ExceptionObject, with_traceback, POSITIONAL(VALUE, "traceback")) {
    return set_traceback(self, args[0].value) ? retain(self) : RAISED;
}

static const Member members[] = {
    NATIVE(ExceptionObject, __reduce__),
    NATIVE(ExceptionObject, __setstate__),
    NATIVE(ExceptionObject, with_traceback),
    NATIVE(ExceptionObject, add_note),
    COMPUTED("__suppress_context__", get_suppress_context, set_suppress_context),
    MORE_MEMBERS(instance_dict_members),
    COMPUTED("args", get_arguments, set_arguments),
    COMPUTED("__traceback__", get_traceback, set_traceback),
    COMPUTED("__context__", get_context, set_context),
    COMPUTED("__cause__", get_cause, set_cause),
    {0},
};

EXCEPTION_TYPE(BaseException, object_type, ExceptionObject, cause,
               .attributes_offset = offsetof(ExceptionObject, dict), .members = members,
               .slots = {.construct = exception_construct,
                         .initialize = exception_initialize,
                         .repr = exception_repr,
                         .str = exception_str});

#define DEFINE_special(name, base_type)
#define DEFINE_inherited(name, base_type)                                                                    \
    BUILTIN_TYPE(name, #name, .base = &base_type, .flags = TYPE_SUBCLASSABLE);
#define DEFINE_plain(name, base_type)                                                                        \
    BUILTIN_TYPE(name, #name, .base = &base_type, .flags = TYPE_SUBCLASSABLE,                                \
                 .slots = {.construct = exception_construct, .initialize = exception_initialize});
#define EXCEPTION(name, base, form) DEFINE_##form(name, base)
#include "vm/errors/exceptions.def"
#undef EXCEPTION

void exceptions_add_to(Value builtins) {
    static const Member exceptions[] = {
#define EXCEPTION(name, base, form) TYPE_MEMBER(#name, name),
#include "vm/errors/exceptions.def"
#undef EXCEPTION
        TYPE_MEMBER("EnvironmentError", OSError),
        TYPE_MEMBER("IOError", OSError),
        {0},
    };
    native_add_members(NONE, builtins, exceptions);
}
