/* Objects as a tree that the stages can take. As in CPython, the whole tree is first converted, which finds
 * wrong types and missing fields, and then validated. */
#include "parse/validate.h"
#include "vm/ast/ast.h"
#include "vm/containers/set.h"
#include "vm/runtime.h"

typedef struct {
    Unit *unit;
    const AstClasses *classes;
    int32_t depth;
} Importer;

static bool import_node(Importer *importer, FieldType category, Value object, Node **node);
static const Constant *import_constant(Importer *importer, Value value);

static bool descend(Importer *importer) {
    if (++importer->depth > NESTING_LIMIT)
        return fail_with(&RecursionError, "maximum recursion depth exceeded during compilation");
    return stack_has_room(" during compilation");
}

static const Constant *import_members(Importer *importer, Value value) {
    Arena *arena = &importer->unit->arena;
    OWNED Value tuple = descend(importer) ? tuple_from_iterable(value) : RAISED;
    if (tuple == RAISED)
        return NULL;
    ConstantList members = {0};
    for (ptrdiff_t i = 0; i < tuple_length(tuple); i++) {
        const Constant *member = import_constant(importer, tuple_items(tuple)[i]);
        if (!member)
            return NULL;
        LIST_PUSH(arena, &members, member);
    }
    importer->depth--;
    return is_tuple(value) ? constant_tuple(arena, members) : constant_frozenset(arena, members);
}

static const Constant *import_constant(Importer *importer, Value value) {
    Arena *arena = &importer->unit->arena;
    const Type *type = type_of(value);
    if (value == NONE || value == ELLIPSIS)
        return value == NONE ? &constant_none : &constant_ellipsis;
    if (type == &bool_type)
        return constant_bool(value == TRUE);
    if (type == &int_type)
        return constant_big_int(arena, int_view(value, &(IntView){0}));
    if (type == &float_type)
        return constant_float(arena, float_value(value));
    if (type == &complex_type)
        return constant_complex(arena, AS(ComplexObject, value)->number);
    if (type == &str_type)
        return constant_str(arena, arena_copy_text(arena, str_text(value)));
    if (type == &bytes_type)
        return constant_bytes(arena, arena_copy_text(arena, bytes_text(value)));
    if (type == &tuple_type || type == &frozenset_type)
        return import_members(importer, value);
    raise_error(&TypeError, "got an invalid type in Constant: %s", type_short_name(type));
    return NULL;
}

static bool import_integer(Value value, int32_t *integer) {
    int64_t wide;
    if (!is_int(value))
        return fail_with(&ValueError, "invalid integer value: %R", value);
    if (!int_to_int64(value, &wide) || wide != (int32_t)wide)
        return fail_with(&OverflowError, "Python int too large to convert to C int");
    *integer = (int32_t)wide;
    return true;
}

static bool import_name(Importer *importer, FieldType type, Value value, const Name **name) {
    if (value == NONE && type == FIELD_identifier)
        return true;
    if (!is_exact(value, &str_type))
        return fail_with(&TypeError, "AST %s must be of type str", field_types[type].name.bytes);
    *name = unit_name(importer->unit, str_text(value));
    return type == FIELD_string || str_to_c_string(value);
}

static bool fail_category(FieldType type, Value value) {
    return fail_with(&TypeError, "expected some sort of %s, but got %R", field_types[type].name.bytes, value);
}

static bool import_word(Importer *importer, FieldType type, Value value, int32_t *word) {
    for (*word = 0; *word < field_types[type].word_count; ++*word)
        if (has_type(value, type_of(importer->classes->words[type][*word])))
            return true;
    return fail_category(type, value);
}

/* `place` is zeroed, and takes one value of the type. */
static bool import_item(Importer *importer, FieldType type, Value value, void *place) {
    if (type < FIELD_identifier)
        return import_node(importer, type, value, place);
    if (type == FIELD_identifier || type == FIELD_string)
        return import_name(importer, type, value, place);
    if (type == FIELD_constant)
        return (*(const Constant **)place = import_constant(importer, value));
    return type == FIELD_int ? import_integer(value, place) : import_word(importer, type, value, place);
}

static bool import_list(Importer *importer, Node *node, const NodeField *field, Value value) {
    if (!is_list(value))
        return fail_with(&TypeError, "%s field \"%s\" must be a list, not a %s",
                         node_classes[node->kind].name.bytes, field->name.bytes,
                         type_short_name(type_of(value)));
    OWNED Value snapshot = tuple_from_values(AS(List, value)->items, AS(List, value)->length);
    size_t count = tuple_length(snapshot),
           stride = field->type == FIELD_cmpop ? sizeof(Comparison) : sizeof(void *);
    char *items = arena_allocate_zeroed(&importer->unit->arena, count * stride);
    NODE_FIELD(node, field, NodeList) = (NodeList){(Node **)items, count, count};
    for (size_t i = 0; i < count; i++)
        if (!import_item(importer, field->type, tuple_items(snapshot)[i], items + i * stride))
            return false;
    return true;
}

static bool is_required(const Node *node, const NodeField *field) {
    return field->count == COUNT_ONE || (node->kind == NODE_DictComp && field->count == COUNT_OPTIONAL);
}

static bool fail_missing(const char *field, Text owner) {
    return fail_with(&TypeError, "required field \"%s\" missing from %s", field, owner.bytes);
}

static bool import_field(Importer *importer, Node *node, const NodeField *field, Value object, Value name) {
    OWNED Value value = attribute_find(object, name);
    if (value == RAISED)
        return false;
    if (!value)
        return !is_required(node, field) || fail_missing(field->name.bytes, node_classes[node->kind].name);
    if (field_is_list(field))
        return import_list(importer, node, field, value);
    if (value == NONE && !is_required(node, field))
        return true;
    if (value == NONE && field->type <= FIELD_identifier)
        return fail_with(&ValueError, "field '%s' is required for %s", field->name.bytes,
                         node_classes[node->kind].name.bytes);
    return import_item(importer, field->type, value, &NODE_FIELD(node, field, char));
}

/* An end that is left out is the start, except in the newer categories. */
static bool import_position(Importer *importer, FieldType category, Value object, Span *at) {
    int32_t parts[POSITION_COUNT];
    for (int i = 0; i < POSITION_COUNT; i++) {
        Value name = tuple_items(importer->classes->position_names)[i];
        OWNED Value value = attribute_find(object, name);
        bool is_optional = i >= 2 && category != FIELD_pattern && category != FIELD_type_param;
        if (is_optional && (!value || value == NONE))
            parts[i] = parts[i - 2];
        else if (!value)
            return fail_missing(str_chars(name), field_types[category].name);
        else if (value == RAISED || !import_integer(value, &parts[i]))
            return false;
    }
    *at = (Span){parts[0], parts[1], parts[2], parts[3]};
    return true;
}

static bool find_kind(const Importer *importer, FieldType category, Value object, NodeKind *kind) {
    for (*kind = 0; *kind < NODE_KIND_COUNT; ++*kind) {
        Value class = importer->classes->nodes[*kind];
        if (class && node_classes[*kind].category == category &&
            (class == importer->classes->categories[category] || has_type(object, object_of(class))))
            return true;
    }
    return fail_category(category, object);
}

/* None leaves the node NULL. */
static bool import_node(Importer *importer, FieldType category, Value object, Node **node) {
    if (object == NONE)
        return true;
    Span at = NO_SPAN;
    NodeKind kind;
    if (!descend(importer) ||
        (field_types[category].has_position && !import_position(importer, category, object, &at)) ||
        !find_kind(importer, category, object, &kind))
        return false;
    *node = node_new(&importer->unit->arena, kind, at);
    Value names = importer->classes->field_names[kind];
    for (ptrdiff_t i = 0; i < tuple_length(names); i++)
        if (!import_field(importer, *node, &node_classes[kind].fields[i], object, tuple_items(names)[i]))
            return false;
    importer->depth--;
    return true;
}

static bool check_position(Span at) {
    if (at.line > at.end_line)
        return fail_with(&ValueError, "AST node line range (%d, %d) is not valid", at.line, at.end_line);
    if ((at.line < 0 && at.end_line != at.line) || (at.column < 0 && at.column != at.end_column))
        return fail_with(&ValueError, "AST node column range (%d, %d) for line range (%d, %d) is not valid",
                         at.column, at.end_column, at.line, at.end_line);
    if (at.line == at.end_line && at.column > at.end_column)
        return fail_with(&ValueError, "line %d, column %d-%d is not a valid range", at.line, at.column,
                         at.end_column);
    return true;
}

static bool check_context(const Node *node, Context needed) {
    const Text *words = field_types[FIELD_expr_context].words;
    if (!validate_is_target(node->kind))
        return needed == CONTEXT_Load ||
               fail_with(&ValueError, "expression which can't be assigned to in %s context",
                         words[needed].bytes);
    const NodeClass *class = &node_classes[node->kind];
    Context stated = NODE_FIELD(node, &class->fields[class->field_count - 1], Context);
    return stated == needed || fail_with(&ValueError, "expression must have %s context but has %s instead",
                                         words[needed].bytes, words[stated].bytes);
}

static bool check_tree(Arena *arena, const Node *node, const Node *parent, Context context);

static bool check_field(Arena *arena, const Node *node, const NodeField *field, Context context) {
    if (!field_is_list(field)) {
        const Node *child = field_holds_nodes(field) ? NODE_FIELD(node, field, Node *) : NULL;
        return !child || check_tree(arena, child, node, context);
    }
    if (field->type == FIELD_cmpop)
        return true;
    FOR_EACH (item, NODE_FIELD(node, field, NodeList)) {
        if (!*item && field->count != COUNT_SPARSE)
            return fail_with(&ValueError, "None disallowed in %s list",
                             field->type == FIELD_stmt   ? "statement"
                             : field->type == FIELD_expr ? "expression"
                                                         : field_types[field->type].name.bytes);
        if (*item && field_holds_nodes(field) && !check_tree(arena, *item, node, context))
            return false;
    }
    return true;
}

static bool check_tree(Arena *arena, const Node *node, const Node *parent, Context context) {
    if ((node_has_position(node) && !check_position(node->at)) || !check_context(node, context))
        return false;
    FOR_EACH_FIELD (field, node->kind) {
        bool holds_expressions = field->type == FIELD_expr;
        if (!check_field(arena, node, field,
                         holds_expressions ? validate_field_context(node->kind, field, context)
                                           : CONTEXT_Load))
            return false;
    }
    const char *fault = validate_node(arena, node, parent);
    return !fault ||
           fail_with(strstr(fault, "non-Name") || strstr(fault, "isn't a Name") ? &TypeError : &ValueError,
                     "%s", fault);
}

bool ast_to_tree(Unit *unit, Value root) {
    static const NodeKind roots[] = {
        [MODE_EXEC] = NODE_Module, [MODE_EVAL] = NODE_Expression, [MODE_SINGLE] = NODE_Interactive};
    Importer importer = {unit, ast_classes(), 0};
    NodeKind kind = roots[unit->options.mode];
    if (!has_type(root, object_of(importer.classes->nodes[kind])))
        return fail_with(&TypeError, "expected %s node, got %s", node_classes[kind].name.bytes,
                         type_short_name(type_of(root)));
    return import_node(&importer, FIELD_mod, root, &unit->tree) &&
           check_tree(&unit->arena, unit->tree, NULL, CONTEXT_Load);
}
