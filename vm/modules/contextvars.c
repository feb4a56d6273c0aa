/* The _contextvars module. Copies of a context share one dict until one of them sets a variable. */
#include "vm/modules/contextvars.h"

#include "vm/load/module.h"
#include "vm/runtime.h"

typedef struct {
    Object object;
    Value values; /* a dict by variable */
    bool entered;
} Context;

typedef struct {
    Object object;
    Value name, fallback;
} Variable;

typedef struct {
    Object object;
    Value context, variable, old_value;
    bool used;
} Token;

extern Type context_type, context_variable_type, context_token_type, context_missing_type;

static Object missing = {.references = IMMORTAL, .shape = &context_missing_type.shape};
static _Thread_local Value current;

static Value context_new_taking(Value values) {
    Context *context = object_new(&context_type);
    context->values = values;
    return value_of(context);
}

static Context *current_context(void) {
    if (!current)
        current = context_new_taking(dict_new());
    return AS(Context, current);
}

void contextvars_end_thread(void) {
    while (current)
        release(value_move(&current));
}

/* An ABSENT value unsets the variable. */
static void assign(Context *context, Value variable, Value value) {
    if (AS(Object, context->values)->references > 1)
        replace_taking(&context->values, dict_copy(context->values));
    OWNED Value old = retain(dict_lookup(context->values, variable));
    if (value)
        dict_store(context->values, variable, value);
    else
        release(dict_pop(context->values, variable));
}

static Value context_construct(Value type MAYBE_UNUSED, const Arguments *call) {
    if (call->count || call->keywords)
        return raise_error(&TypeError, "Context() does not accept any arguments");
    return context_new_taking(dict_new());
}

/* Or ABSENT. */
static Value context_find(const Context *context, Value key) {
    if (!is_exact(key, &context_variable_type))
        return raise_error(&TypeError, "a ContextVar key was expected, got %R", key);
    return retain(dict_lookup(context->values, key));
}

static Value context_get_item(Value self, Value key) {
    Value value = context_find(AS(Context, self), key);
    return value ? value : raise_with_value(&KeyError, key);
}

static Answer context_contains(Value self, Value key) {
    OWNED Value value = context_find(AS(Context, self), key);
    return value == RAISED ? ANSWER_RAISED : value != ABSENT;
}

static ptrdiff_t context_length(Value self) {
    return dict_length(AS(Context, self)->values);
}

static Value context_iterate(Value self) {
    return iter_open(AS(Context, self)->values);
}

static Value context_compare(Value self, Value other, Relation relation) {
    if (!is_exact(other, &context_type) || (relation != RELATION_EQ && relation != RELATION_NE))
        return NOT_IMPLEMENTED;
    OWNED Value left = retain(AS(Context, self)->values);
    OWNED Value right = retain(AS(Context, other)->values);
    return compare(left, right, relation);
}

METHOD(Context, get, POSITIONAL(VALUE, "key"), POSITIONAL_OR(VALUE, "default", NONE)) {
    Value value = context_find(self, args[0].value);
    return value ? value : retain(args[1].value);
}

METHOD(Context, keys) {
    return call_method(self->values, NAME("keys"), NO_ARGUMENTS);
}

METHOD(Context, values) {
    return call_method(self->values, NAME("values"), NO_ARGUMENTS);
}

METHOD(Context, items) {
    return call_method(self->values, NAME("items"), NO_ARGUMENTS);
}

METHOD(Context, copy) {
    return context_new_taking(retain(self->values));
}

UNBOUND_NATIVE(Context, run, NATIVE_METHOD) {
    Context *context = AS(Context, self);
    if (!call->count)
        return raise_error(&TypeError, "run() missing 1 required positional argument");
    if (context->entered)
        return raise_error(&RuntimeError, "cannot enter context: %R is already entered", self);
    Value outer = current;
    current = self;
    context->entered = true;
    Arguments rest = arguments_after_first(call);
    Value result = call_value(call->values[0], &rest);
    context->entered = false;
    current = outer;
    return result;
}

static const Member context_members[] = {
    NATIVE(Context, get),
    NATIVE(Context, keys),
    NATIVE(Context, values),
    NATIVE(Context, items),
    NATIVE(Context, copy),
    NATIVE(Context, run),
    {0},
};

BUILTIN_TYPE(context_type, "_contextvars.Context", .flags = TYPE_WEAKLY_REFERABLE, .size = sizeof(Context),
             .references = REFERENCES(Context, values, values), .members = context_members,
             .slots = {.construct = context_construct,
                       .compare = context_compare,
                       .iter = context_iterate,
                       .length = context_length,
                       .get_item = context_get_item,
                       .contains = context_contains});

CONSTRUCTOR(Variable, "ContextVar", POSITIONAL(VALUE, "name"), KEYWORD_OR(VALUE, "default", ABSENT)) {
    if (!is_str(args[0].value))
        return raise_error(&TypeError, "context variable name must be a str");
    if (value_hash(args[0].value) == HASH_RAISED)
        return RAISED;
    Variable *variable = object_new(type);
    variable->name = retain(args[0].value);
    variable->fallback = retain(args[1].value);
    return value_of(variable);
}

static Value variable_repr(Value self) {
    const Variable *variable = AS(Variable, self);
    if (!variable->fallback)
        return str_from_format("<ContextVar name=%R at %p>", variable->name, self);
    return str_from_format("<ContextVar name=%R default=%R at %p>", variable->name, variable->fallback, self);
}

METHOD(Variable, get, POSITIONAL_OR(VALUE, "default", ABSENT)) {
    Value value = dict_lookup(current_context()->values, value_of(self));
    if (!value)
        value = args[0].value ? args[0].value : self->fallback;
    return value ? retain(value) : raise_with_value(&LookupError, value_of(self));
}

VALUE_METHOD(Variable, set, POSITIONAL(VALUE, "value")) {
    Context *context = current_context();
    Token *token = object_new(&context_token_type);
    token->context = retain_object(context);
    token->variable = retain(self);
    token->old_value = retain(dict_lookup(context->values, self));
    assign(context, self, args[0].value);
    return value_of(token);
}

VALUE_METHOD(Variable, reset, POSITIONAL(VALUE, "token")) {
    Value given = args[0].value;
    if (!is_exact(given, &context_token_type))
        return raise_error(&TypeError, "expected an instance of Token, got %R", given);
    Token *token = AS(Token, given);
    if (token->used)
        return raise_error(&RuntimeError, "%R has already been used once", given);
    if (token->variable != self)
        return raise_error(&ValueError, "%R was created by a different ContextVar", given);
    if (token->context != current)
        return raise_error(&ValueError, "%R was created in a different Context", given);
    token->used = true;
    assign(current_context(), self, token->old_value);
    return NONE;
}

static const Member variable_members[] = {
    FIELD("name", Variable, name),
    NATIVE(Variable, get),
    NATIVE(Variable, set),
    NATIVE(Variable, reset),
    MORE_MEMBERS(generic_alias_members),
    {0},
};

BUILTIN_TYPE(context_variable_type, "_contextvars.ContextVar", .size = sizeof(Variable),
             .references = REFERENCES(Variable, name, fallback), .members = variable_members,
             .slots = {.construct = Variable_construct, .repr = variable_repr});

static Value token_construct(Value type MAYBE_UNUSED, const Arguments *call MAYBE_UNUSED) {
    return raise_error(&RuntimeError, "Tokens can only be created by ContextVars");
}

static Value token_repr(Value self) {
    const Token *token = AS(Token, self);
    return str_from_format("<Token%s var=%R at %p>", token->used ? " used" : "", token->variable, self);
}

static Value token_get_old_value(Value self) {
    Value value = AS(Token, self)->old_value;
    return retain(value ? value : value_of(&missing));
}

static const Member token_members[] = {
    FIELD("var", Token, variable),
    COMPUTED("old_value", token_get_old_value, NULL),
    MORE_MEMBERS(generic_alias_members),
    {0},
};

BUILTIN_TYPE(context_token_type, "_contextvars.Token", .size = sizeof(Token),
             .references = REFERENCES(Token, context, old_value), .members = token_members,
             .slots = {.construct = token_construct, .repr = token_repr, .hash = value_unhashable});

static Value missing_repr(Value self MAYBE_UNUSED) {
    return str_from_string("<Token.MISSING>");
}

BUILTIN_TYPE(context_missing_type, "Token.MISSING", .slots = {.repr = missing_repr});

FUNCTION(contextvars, copy_context) {
    return context_new_taking(retain(current_context()->values));
}

static bool initialize(Value module MAYBE_UNUSED) {
    type_ready(&context_token_type);
    dict_store_name(context_token_type.dict, NAME("MISSING"), value_of(&missing));
    type_modified(&context_token_type);
    return true;
}

static const Member members[] = {
    NATIVE(contextvars, copy_context),
    TYPE_MEMBER("Context", context_type),
    TYPE_MEMBER("ContextVar", context_variable_type),
    TYPE_MEMBER("Token", context_token_type),
    {0},
};

NATIVE_MODULE(_contextvars, members, initialize);
