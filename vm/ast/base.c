/* ast.AST. A subclass describes itself in `_fields`, `_attributes` and `_field_types`. */
#include "vm/ast/ast.h"
#include "vm/runtime.h"
#include "vm/typing/typing.h"

/* A class attribute that holds names, as a tuple. */
static Value names_of(Value self, Value attribute) {
    OWNED Value names = attribute_get(value_of(type_of(self)), attribute);
    return names == RAISED ? RAISED : tuple_from_iterable(names);
}

static bool set_named(Value self, Value name, Value value) {
    OWNED Value interned = attribute_name(name);
    return interned != RAISED && attribute_set(self, interned, value);
}

/* The place of a name among the fields, their count if it is not there, or -1. */
static ptrdiff_t find_field(Value fields, Value name) {
    for (ptrdiff_t at = 0; at < tuple_length(fields); at++) {
        Answer equal = values_equal(tuple_items(fields)[at], name);
        if (equal)
            return equal == ANSWER_RAISED ? -1 : at;
    }
    return tuple_length(fields);
}

static bool check_other_keyword(Value self, Value name) {
    OWNED Value attributes = names_of(self, NAME("_attributes"));
    Answer known = attributes == RAISED ? ANSWER_RAISED : item_contains(attributes, name);
    if (known)
        return known == ANSWER_YES;
    return error_warn(
        &DeprecationWarning,
        "%T.__init__ got an unexpected keyword argument %R. Support for arbitrary keyword arguments is deprecated and will be removed in Python 3.15.",
        self, name);
}

static bool set_keywords(Value self, Value fields, const Arguments *call) {
    for (ptrdiff_t i = 0; call->keywords && i < call->keywords->length; i++) {
        Value name = call->keywords->items[i];
        ptrdiff_t at = find_field(fields, name);
        if (at < 0 || (at == tuple_length(fields) && !check_other_keyword(self, name)))
            return false;
        if ((size_t)at < call->count)
            return fail_with(&TypeError, "%T got multiple values for argument %R", self, name);
        if (!set_named(self, name, call->values[call->count + i]))
            return false;
    }
    return true;
}

/* A list starts empty and a context is Load. An optional field is None in the class. */
static bool set_default(Value self, Value name, Value types) {
    const AstClasses *classes = ast_classes();
    OWNED Value type = item_find(types, name);
    if (type == RAISED)
        return false;
    if (!type)
        return error_warn(
            &DeprecationWarning,
            "Field %R is missing from %T._field_types. This will become an error in Python 3.15.", name,
            self);
    if (has_type(type, &union_type))
        return true;
    if (type == classes->categories[FIELD_expr_context])
        return set_named(self, name, classes->words[FIELD_expr_context][CONTEXT_Load]);
    if (!has_type(type, &generic_alias_type))
        return error_warn(
            &DeprecationWarning,
            "%T.__init__ missing 1 required positional argument: %R. This will become an error in Python 3.15.",
            self, name);
    OWNED Value empty = list_new();
    return set_named(self, name, empty);
}

static bool set_defaults(Value self, Value fields, const Arguments *call) {
    if (call->count == (size_t)tuple_length(fields))
        return true;
    OWNED Value types = attribute_find(value_of(type_of(self)), NAME("_field_types"));
    if (!types || types == RAISED)
        return !types;
    Value keywords = value_of(call->keywords ? call->keywords : &empty_tuple);
    for (ptrdiff_t i = call->count; i < tuple_length(fields); i++) {
        Value name = tuple_items(fields)[i];
        Answer given = item_contains(keywords, name);
        if (given == ANSWER_RAISED || (!given && !set_default(self, name, types)))
            return false;
    }
    return true;
}

static Value ast_initialize(Value self, const Arguments *call) {
    OWNED Value fields = names_of(self, NAME("_fields"));
    if (fields == RAISED)
        return RAISED;
    size_t count = tuple_length(fields);
    if (call->count > count)
        return raise_error(&TypeError, "%s constructor takes at most %zu positional argument%s",
                           type_short_name(type_of(self)), count, count == 1 ? "" : "s");
    for (size_t i = 0; i < call->count; i++)
        if (!set_named(self, tuple_items(fields)[i], call->values[i]))
            return RAISED;
    return none_or_raised(set_keywords(self, fields, call) && set_defaults(self, fields, call));
}

static Value ast_construct(Value type, const Arguments *call MAYBE_UNUSED) {
    return value_of(object_new(object_of(type)));
}

/* The constructor is given a None for each leading field, so that it does not warn of missing ones. */
VALUE_METHOD(Ast, __reduce__) {
    OWNED Value state = attribute_get(self, NAME("__dict__"));
    OWNED Value fields = state == RAISED ? RAISED : names_of(self, NAME("_fields"));
    if (fields == RAISED)
        return RAISED;
    OWNED Value placeholders = list_new();
    for (ptrdiff_t i = 0; i < tuple_length(fields); i++) {
        Answer is_set = item_contains(state, tuple_items(fields)[i]);
        if (is_set == ANSWER_RAISED)
            return RAISED;
        if (!is_set)
            break;
        list_append(placeholders, NONE);
    }
    return TUPLE_TAKING(retain_object(type_of(self)), tuple_from_iterable(placeholders), retain(state));
}

static const Member ast_members[] = {NATIVE(Ast, __reduce__), MORE_MEMBERS(instance_dict_members), {0}};

BUILTIN_TYPE(ast_type, "ast.AST", .size = sizeof(AstObject), .flags = TYPE_SUBCLASSABLE,
             .attributes_offset = offsetof(AstObject, dict), .references = REFERENCES(AstObject, dict, dict),
             .slots = {.construct = ast_construct, .initialize = ast_initialize}, .members = ast_members);
