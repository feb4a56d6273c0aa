/* Binds a call's arguments to a native function's parameters.
 *
 * CPython words a mistake according to the form of the signature, so that is what chooses the words here. */
#include "vm/errors/suggestion.h"
#include "vm/load/module.h"
#include "vm/runtime.h"

typedef struct {
    const Native *native;
    Value self;
    const Parameter *parameters;
    size_t count;               /* of all parameters */
    size_t positional;          /* of those that can be given by position, before any REST */
    size_t required_positional; /* of those among them that have no default */
    size_t required_unnamed;    /* of those among these that cannot be given by keyword */
    bool takes_keywords, takes_rest;
} Signature;

static Signature signature_of(const Native *native, Value self) {
    Signature signature = {.native = native, .self = self, .parameters = native->parameters};
    for (const Parameter *parameter = native->parameters; parameter->name; parameter++) {
        signature.count++;
        signature.takes_keywords |= parameter->by_keyword;
        if (parameter->accepts == ACCEPT_REST) {
            signature.takes_rest = true;
        } else if (parameter->by_position) {
            signature.positional++;
            signature.required_positional += !parameter->optional;
            signature.required_unnamed += !parameter->optional && !parameter->by_keyword;
        }
    }
    return signature;
}

static const char *plural(size_t count) {
    return count == 1 ? "" : "s";
}

static bool takes_exactly_one(const Signature *signature) {
    return signature->count == 1 && signature->required_unnamed == 1 &&
           signature->native->kind != NATIVE_CONSTRUCTOR;
}

/* The type or module to name before the function, or "". */
static const char *qualifier(const Signature *signature) {
    const Native *native = signature->native;
    Value self = signature->self;
    if (native->kind == NATIVE_METHOD) {
        Type *type = type_builtin_base(type_of(self));
        OWNED Value name = str_intern_text(text_from_string(native->name));
        Value method = type_lookup(type, name);
        return type_short_name(is_exact(method, &native_method_type) ? AS(NativeFunction, method)->owner
                                                                     : type);
    }
    if (native->kind != NATIVE_CONSTRUCTOR && is_type(self))
        return AS(Type, self)->qualname ? str_chars(AS(Type, self)->qualname)
                                        : type_short_name(AS(Type, self));
    Value module = is_module(self) ? dict_lookup_name(module_dict(self), NAME("__name__")) : ABSENT;
    return is_str(module) && !str_equal(module, NAME("builtins")) ? str_chars(module) : "";
}

static COLD bool fail_qualified(const Signature *signature, const char *complaint, ptrdiff_t given) {
    const char *owner = qualifier(signature);
    const char *format = given < 0 ? "%s%s%s() %s" : "%s%s%s() %s (%zd given)";
    return fail_with(&TypeError, format, owner, *owner ? "." : "", signature->native->name, complaint, given);
}

bool native_check_no_keywords(const char *function, const Arguments *call) {
    return !call->keywords || fail_with(&TypeError, "%s() takes no keyword arguments", function);
}

bool native_check_count(const char *function, size_t given, size_t least, size_t most) {
    if (given >= least && given <= most)
        return true;
    size_t bound = given < least ? least : most;
    const char *relation = least == most ? "" : given < least ? "at least " : "at most ";
    return fail_with(&TypeError, "%s expected %s%zu argument%s, got %zu", function, relation, bound,
                     plural(bound), given);
}

/* A subclass that overrides one of __new__ and __init__ may take keywords, which the other then ignores. */
static bool leaves_keywords_to_subclass(const Signature *signature) {
    if (signature->native->kind != NATIVE_CONSTRUCTOR)
        return false;
    Type *type = type_of(signature->self);
    if (!(type->flags & TYPE_IS_TYPE))
        return type->slots.construct != type_builtin_base(type)->slots.construct;
    type = AS(Type, signature->self);
    return type->slots.initialize != type_builtin_base(type)->slots.initialize;
}

static bool check_unnamed_call(const Signature *signature, const Arguments *call) {
    if (call->keywords && !leaves_keywords_to_subclass(signature))
        return fail_qualified(signature, "takes no keyword arguments", -1);
    if (!signature->count && call->count) {
        if (signature->native->kind != NATIVE_CONSTRUCTOR)
            return fail_qualified(signature, "takes no arguments", call->count);
        return leaves_keywords_to_subclass(signature) ||
               fail_qualified(signature, "takes no positional arguments", -1);
    }
    if (takes_exactly_one(signature) && call->count != 1)
        return fail_qualified(signature, "takes exactly one argument", call->count);
    return native_check_count(signature->native->name, call->count, signature->required_positional,
                              signature->takes_rest ? SIZE_MAX : signature->positional);
}

static COLD bool fail_positional(const Signature *signature, const char *relation, size_t bound,
                                 size_t given) {
    return fail_with(&TypeError, "%s() takes %s %zu positional argument%s (%zu given)",
                     signature->native->name, relation, bound, plural(bound), given);
}

static bool check_named_call(const Signature *signature, const Arguments *call) {
    const char *name = signature->native->name;
    size_t total = call->count + (call->keywords ? call->keywords->length : 0);
    if (!signature->takes_rest && total > signature->count)
        return fail_with(&TypeError, "%s() takes at most %zu %sargument%s (%zu given)", name,
                         signature->count, call->count ? "" : "keyword ", plural(signature->count), total);
    if (!signature->takes_rest && call->count > signature->positional) {
        if (!signature->positional)
            return fail_with(&TypeError, "%s() takes no positional arguments", name);
        bool exact = signature->required_positional == signature->positional;
        return fail_positional(signature, exact ? "exactly" : "at most", signature->positional, call->count);
    }
    if (call->count < signature->required_unnamed) {
        bool exact = signature->required_unnamed == signature->positional && !signature->takes_rest;
        return fail_positional(signature, exact ? "exactly" : "at least", signature->required_unnamed,
                               call->count);
    }
    return true;
}

static ptrdiff_t find_parameter(const Signature *signature, Value keyword) {
    Text text = str_text(keyword);
    for (size_t i = 0; i < signature->count; i++) {
        const Parameter *parameter = &signature->parameters[i];
        if (parameter->by_keyword && *parameter->name == *text.bytes &&
            text_equal(text_from_string(parameter->name), text))
            return i;
    }
    return -1;
}

static COLD bool fail_keyword(const Signature *signature, Value keyword) {
    const char *name = signature->native->name;
    ptrdiff_t index = find_parameter(signature, keyword);
    if (index >= 0)
        return fail_with(&TypeError, "argument for %s() given by name ('%S') and position (%zd)", name,
                         keyword, index + 1);
    OWNED Value names = list_new();
    for (size_t i = 0; i < signature->count; i++)
        if (signature->parameters[i].by_keyword)
            list_append_taking(names, str_from_string(signature->parameters[i].name));
    Value nearest = suggestion_nearest(keyword, AS(List, names)->items, AS(List, names)->length);
    const char *format = nearest ? "%s() got an unexpected keyword argument '%S'. Did you mean '%S'?"
                                 : "%s() got an unexpected keyword argument '%S'";
    return fail_with(&TypeError, format, name, keyword, nearest);
}

/* A missing argument is reported before a keyword that is unknown or repeats a position. */
static bool place_keywords(const Signature *signature, const Arguments *call, Value *given) {
    Value misfit = ABSENT;
    for (ptrdiff_t i = 0; call->keywords && i < call->keywords->length; i++) {
        ptrdiff_t index = find_parameter(signature, call->keywords->items[i]);
        if (index >= 0 && !given[index])
            given[index] = call->values[call->count + i];
        else if (!misfit)
            misfit = call->keywords->items[i];
    }
    for (size_t i = 0; i < signature->count; i++)
        if (!given[i] && !signature->parameters[i].optional)
            return fail_with(&TypeError, "%s() missing required argument '%s' (pos %zu)",
                             signature->native->name, signature->parameters[i].name, i + 1);
    return !misfit || fail_keyword(signature, misfit);
}

static COLD bool fail_not_str(const Signature *signature, size_t index, Value value) {
    const Parameter *parameter = &signature->parameters[index];
    const char *function = signature->native->name;
    const char *type = value == NONE ? "None" : type_of(value)->name;
    if (parameter->by_keyword)
        return fail_with(&TypeError, "%s() argument '%s' must be str, not %s", function, parameter->name,
                         type);
    if (takes_exactly_one(signature))
        return fail_with(&TypeError, "%s() argument must be str, not %s", function, type);
    return fail_with(&TypeError, "%s() argument %zu must be str, not %s", function, index + 1, type);
}

static bool convert_index(Value value, ptrdiff_t *index) {
    OWNED Value number = value_to_index(value);
    return number != RAISED && (int_to_int64(number, index) ||
                                fail_with(&OverflowError, "Python int too large to convert to C ssize_t"));
}

/* `made` receives the reference to a value that the conversion made. */
static bool convert(const Signature *signature, size_t index, Value value, Argument *argument, Value *made) {
    const Parameter *parameter = &signature->parameters[index];
    if (!value || (value == NONE && parameter->accepts == ACCEPT_BOUND)) {
        *argument = (Argument){.bytes = {0}};
        memcpy(argument, &parameter->fallback, sizeof parameter->fallback);
        return true;
    }
    argument->value = value;
    switch (parameter->accepts) {
    case ACCEPT_STR:
        return is_str(value) || fail_not_str(signature, index, value);
    case ACCEPT_INT:
        argument->value = *made = value_to_index(value);
        return *made != RAISED;
    case ACCEPT_INDEX:
        return convert_index(value, &argument->index);
    case ACCEPT_BOUND:
        if (!has_index(value))
            return fail_with(&TypeError,
                             "slice indices must be integers or None or have an __index__ method");
        return value_to_size(value, NULL, &argument->index);
    case ACCEPT_REAL:
        return value_to_double(value, &argument->real);
    case ACCEPT_TRUTH: {
        Answer truth = value_truth(value);
        argument->truth = truth == ANSWER_YES;
        return truth != ANSWER_RAISED;
    }
    case ACCEPT_BYTES:
        return type_of(value)->slots.view_bytes || value_view_bytes(value, &argument->bytes);
    default:
        return true;
    }
}

static bool convert_all(const Signature *signature, const Arguments *call, const Value *given, Argument *args,
                        Value *made) {
    for (size_t i = 0; i < signature->count; i++) {
        if (signature->parameters[i].accepts == ACCEPT_REST) {
            size_t start = MIN(signature->positional, call->count);
            args[i].rest.values = call->values + start;
            args[i].rest.count = call->count - start;
        } else if (!convert(signature, i, given[i], &args[i], &made[i])) {
            return false;
        }
    }
    /* Views come last, because the other conversions can run code that moves the bytes. */
    for (size_t i = 0; i < signature->count; i++)
        if (signature->parameters[i].accepts == ACCEPT_BYTES && given[i] &&
            !value_view_bytes(given[i], &args[i].bytes))
            return false;
    return true;
}

Value native_bind_and_call(const Native *native, NativeBody body, Value self, const Arguments *call) {
    Signature signature = signature_of(native, self);
    assert(signature.count <= NATIVE_PARAMETER_LIMIT);
    if (!(signature.takes_keywords ? check_named_call : check_unnamed_call)(&signature, call))
        return RAISED;

    Value given[NATIVE_PARAMETER_LIMIT];
    Value made[NATIVE_PARAMETER_LIMIT];
    for (size_t i = 0; i < signature.count; i++) {
        given[i] = i < signature.positional && i < call->count ? call->values[i] : ABSENT;
        made[i] = ABSENT;
    }
    if (signature.takes_keywords && !place_keywords(&signature, call, given))
        return RAISED;

    Argument args[NATIVE_PARAMETER_LIMIT];
    Value result = convert_all(&signature, call, given, args, made) ? body(self, args) : RAISED;
    for (size_t i = 0; i < signature.count; i++)
        release(made[i]);
    return result;
}
