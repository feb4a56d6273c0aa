/* Tokens, nodes and symbols as model.js takes them. Rows are lists, which keeps a large file's page small. */
#include "disasm/explorer/front.h"

#include "common/repr.h"
#include "parse/parse.h"
#include "symtable/symtable.h"
#include "tokenize/tokenize.h"

static void write_tokens(Writer *writer, const TokenList *tokens) {
    FOR_EACH (token, *tokens) {
        Token recognized = *token;
        if (token->type == TOKEN_NAME)
            token_recognize_keyword(tokens, &recognized);
        item_open(writer);
        item_text(writer, token_type_name(token->type));
        item_text(writer, token_text(tokens, token));
        item_integer(writer, recognized.type >= TOKEN_FIRST_KEYWORD);
        item_span(writer, token->at);
        writer_close_list(writer);
    }
}

static Span span_of(const Node *node) {
    return node_has_position(node) ? node->at : NO_SPAN;
}

/* Tells the scopes of a unit apart. */
static void write_scope_key(Writer *writer, const Scope *scope) {
    SCOPED_BUFFER(key);
    Span at = span_of(scope->node);
    buffer_printf(&key, "%d:%d:%d", at.line, at.column, scope->role);
    writer_text(writer, buffer_text(&key));
}

static void write_symbol(Writer *writer, const Symbol *symbol) {
    static const char *const bindings[] = {
#define BINDING(name, text) [BINDING_##name] = text,
        BINDINGS(BINDING)
#undef BINDING
    };
    SCOPED_BUFFER(flags);
#define FLAG(name, text, bit)                                                                                \
    if (symbol->flags & (bit))                                                                               \
        buffer_append(&flags, TEXT(" " text));
    SYMBOL_FLAGS(FLAG)
#undef FLAG
    item_open(writer);
    item_text(writer, name_text(symbol->name));
    item_text(writer, text_from_string(bindings[symbol->binding]));
    item_text(writer, buffer_text(&flags));
    writer_close_list(writer);
}

static void write_scope(Writer *writer, Arena *arena, const Scope *scope) {
    static const char *const types[] = {
#define TYPE(name, text) text,
        SCOPE_TYPES(TYPE)
#undef TYPE
    };
    writer_open_mapping(writer, LAYOUT_FLOW);
    writer_key(writer, TEXT("key"));
    write_scope_key(writer, scope);
    writer_key(writer, TEXT("name"));
    writer_text(writer, name_text(scope->name));
    writer_key(writer, TEXT("type"));
    writer_text(writer, text_from_string(types[scope->type]));
    writer_key(writer, TEXT("span"));
    writer_span(writer, span_of(scope->node));
    key_open(writer, TEXT("symbols"));
    const Symbol **sorted = scope_sorted_symbols(arena, scope);
    for (uint32_t i = 0; i < scope->symbols.count; i++)
        write_symbol(writer, sorted[i]);
    writer_close_list(writer);
    key_open(writer, TEXT("children"));
    FOR_EACH (child, scope->children) {
        writer_item(writer);
        write_scope(writer, arena, *child);
    }
    writer_close_list(writer);
    writer_close_mapping(writer);
}

/* Where a node stands. */
typedef struct {
    Text field;
    int depth;
    const Scope *scope;     /* in which it is evaluated */
    const Scope *owner;     /* of the parameters, inside `arguments` */
    const Name *class_name; /* for mangling */
} Place;

static void append_scalar(Buffer *out, const Node *node, const NodeField *field) {
    const Text *words = field_types[field->type].words;
    if (field_is_list(field) && words) {
        FOR_EACH (word, NODE_FIELD(node, field, ComparisonList))
            buffer_printf(out, " %s", words[*word].bytes);
    } else if (field_is_list(field)) {
        FOR_EACH (name, NODE_FIELD(node, field, NameList))
            buffer_printf(out, " %s", (*name)->bytes);
    } else if (words) {
        buffer_printf(out, " %s", words[NODE_FIELD(node, field, int32_t)].bytes);
    } else if (field->type == FIELD_constant) {
        buffer_append_byte(out, ' ');
        repr_constant(out, NODE_FIELD(node, field, const Constant *));
    } else if (field->type == FIELD_int) {
        if (NODE_FIELD(node, field, int32_t) > 0)
            buffer_printf(out, " %s=%d", field->name.bytes, NODE_FIELD(node, field, int32_t));
    } else if (NODE_FIELD(node, field, const Name *)) {
        buffer_printf(out, " %s", NODE_FIELD(node, field, const Name *)->bytes);
    }
}

/* The variable that a node reads or binds, or NULL. */
static const Name *variable_of(const Node *node) {
    const Name *name = NULL;
    if (node->kind == NODE_Attribute || node->kind == NODE_keyword || node->kind == NODE_ImportFrom)
        return NULL;
    FOR_EACH_FIELD (field, node->kind)
        if (field->type == FIELD_identifier && !field_is_list(field) && NODE_FIELD(node, field, const Name *))
            name = NODE_FIELD(node, field, const Name *);
    return name;
}

static void write_variable(Writer *writer, Unit *unit, const Name *name, const Scope *scope,
                           const Name *class_name) {
    const Name *mangled = scope_mangle(unit, scope, class_name, name);
    while (scope->parent && (scope->is_inlined || !scope_lookup(scope, mangled)))
        scope = scope->parent;
    writer_item(writer);
    write_scope_key(writer, scope);
    item_text(writer, name_text(name));
    item_text(writer, name_text(mangled));
}

/* Decorators and the parts of a signature belong further out than a body does. */
static Place place_of_field(const Node *node, const NodeField *field, Place place) {
    const Scope *body = scope_of_node(place.scope, node, ROLE_BODY);
    const Scope *generic = scope_of_node(place.scope, node, ROLE_TYPE_PARAMETERS);
    bool is_body = text_equal(field->name, TEXT("body")) || (body && body->comprehension);
    place.field = field->name;
    place.depth++;
    if (body)
        place.owner = body;
    if (body && is_body)
        place.scope = body;
    else if (generic && !text_equal(field->name, TEXT("decorator_list")))
        place.scope = generic;
    if (is_body && node->kind == NODE_ClassDef)
        place.class_name = node->ClassDef.name;
    return place;
}

static void write_node_row(Writer *writer, Unit *unit, const Node *node, Place place) {
    SCOPED_BUFFER(details);
    FOR_EACH_FIELD (field, node->kind)
        if (!field_holds_nodes(field))
            append_scalar(&details, node, field);
    item_open(writer);
    item_integer(writer, place.depth);
    item_text(writer, place.field);
    item_text(writer, node_classes[node->kind].name);
    item_text(writer, buffer_text(&details));
    item_span(writer, span_of(node));
    const Name *variable = variable_of(node);
    if (variable)
        write_variable(writer, unit, variable, node->kind == NODE_arg ? place.owner : place.scope,
                       place.class_name);
    writer_close_list(writer);
}

static void write_nodes(Writer *writer, Unit *unit, const Node *node, Place place) {
    if (!node)
        return;
    write_node_row(writer, unit, node, place);
    FOR_EACH_FIELD (field, node->kind) {
        if (!field_holds_nodes(field))
            continue;
        Place inner = place_of_field(node, field, place);
        if (!field_is_list(field))
            write_nodes(writer, unit, NODE_FIELD(node, field, Node *), inner);
        else
            FOR_EACH (child, NODE_FIELD(node, field, NodeList))
                write_nodes(writer, unit, *child, inner);
    }
}

void front_write(Writer *writer, Unit *unit) {
    key_open(writer, TEXT("tokens"));
    if (unit->tokens)
        write_tokens(writer, unit->tokens);
    writer_close_list(writer);
    key_open(writer, TEXT("nodes"));
    if (!unit->error && unit->scope)
        write_nodes(writer, unit, unit->tree, (Place){.field = TEXT(""), .scope = unit->scope});
    writer_close_list(writer);
    if (!unit->error && unit->scope) {
        writer_key(writer, TEXT("scope"));
        write_scope(writer, &unit->arena, unit->scope);
    }
}
