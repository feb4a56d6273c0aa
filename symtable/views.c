/* Scopes as tables for people, as rows for analysis and as a Graphviz graph. */
#include "symtable/stream.h"

#include "common/dot.h"
#include "common/unicode.h"
#include "parse/parse.h"

/* Extends a path as __qualname__ does. Type parameter scopes, which Python leaves out, are marked. */
static void extend_path(Buffer *path, const Scope *outer, const Scope *scope) {
    if (outer->type == SCOPE_MODULE)
        path->length = 0;
    else
        buffer_append(path, outer->type == SCOPE_FUNCTION && !outer->comprehension ? TEXT(".<locals>.")
                                                                                   : TEXT("."));
    if (scope->type == SCOPE_TYPE_PARAMETERS)
        buffer_printf(path, "<generic parameters of %s>", scope->name->bytes);
    else if (scope->comprehension || scope->node->kind == NODE_Lambda)
        buffer_printf(path, "<%s>", scope->name->bytes);
    else
        buffer_append(path, name_text(scope->name));
}

typedef void ScopeVisitor(Unit *unit, Writer *writer, const Scope *scope, Text path);

static void visit_children(Unit *unit, Writer *writer, const Scope *scope, const Scope *outer,
                           Text outer_path, ScopeVisitor *visit) {
    SCOPED_BUFFER(path);
    FOR_EACH (entry, scope->children) {
        const Scope *child = *entry;
        path.length = 0;
        buffer_append(&path, outer_path);
        extend_path(&path, outer, child);
        visit(unit, writer, child, buffer_text(&path));
        if (child->type == SCOPE_TYPE_PARAMETERS)
            visit_children(unit, writer, child, outer, outer_path, visit);
        else
            visit_children(unit, writer, child, child, buffer_text(&path), visit);
    }
}

static bool visit_scopes(Unit *unit, Writer *writer, ScopeVisitor *visit) {
    visit(unit, writer, unit->scope, TEXT("<module>"));
    visit_children(unit, writer, unit->scope, unit->scope, TEXT(""), visit);
    return true;
}

static void append_padded(Buffer *out, Text text, size_t width) {
    buffer_append(out, text);
    buffer_append_repeated(out, ' ', width - MIN(utf8_count(text), width) + 2);
}

static void write_table(Unit *unit, Writer *writer, const Scope *scope, Text path) {
    enum { WIDEST_NAME = 40 };
    Buffer *out = &writer->out;
    if (scope->parent)
        buffer_printf(out, "\n%s %.*s, line %d\n", symbols_type_name(scope->type).bytes, (int)path.length,
                      path.bytes, scope->line);
    else
        buffer_printf(out, "module %s\n", unit->file);
    size_t name_width = 0, binding_width = 0;
    FOR_EACH (symbol, scope->symbols) {
        name_width = MAX(name_width, MIN(utf8_count(name_text(symbol->name)), WIDEST_NAME));
        binding_width = MAX(binding_width, symbols_binding_name(symbol->binding).length);
    }
    const Symbol **sorted = scope_sorted_symbols(&unit->arena, scope);
    for (uint32_t i = 0; i < scope->symbols.count; i++) {
        buffer_append(out, TEXT("  "));
        append_padded(out, name_text(sorted[i]->name), name_width);
        append_padded(out, symbols_binding_name(sorted[i]->binding), binding_width);
        symbols_append_flags(out, sorted[i]->flags, TEXT(", "));
        while (out->bytes[out->length - 1] == ' ')
            out->length--;
        buffer_append_byte(out, '\n');
    }
}

bool symbols_view_text(Unit *unit, Writer *writer) {
    return visit_scopes(unit, writer, write_table);
}

static void mark_used(const Scope *scope, const Name *name) {
    Symbol *symbol = scope_lookup(scope, name);
    if (symbol)
        symbol->flags |= SYMBOL_USED;
}

/* Marks the symbols between a reference and the variable that it reads. It goes by flags, because the scopes
 * of postponed annotations have no bindings. */
static void mark_reference(const Unit *unit, const Scope *scope, const Name *name) {
    for (bool sees_class = true; scope; scope = scope->parent) {
        const Symbol *symbol = scope_lookup(scope, name);
        bool is_class = scope->type == SCOPE_CLASS;
        if (symbol && (!is_class || sees_class || symbol->binding == BINDING_FREE)) {
            mark_used(scope, name);
            bool is_own = symbol->flags & SYMBOL_BOUND && !(symbol->flags & SYMBOL_NONLOCAL);
            /* `class A: x = x` reads the global. */
            if (symbol->flags & SYMBOL_GLOBAL || (is_own && is_class))
                mark_used(unit->scope, name);
            if (symbol->flags & SYMBOL_GLOBAL || is_own)
                return;
        }
        sees_class &= scope->type == SCOPE_ANNOTATION || scope->can_see_class_scope;
    }
}

static void write_rows(Unit *unit, Writer *writer, const Scope *scope, Text path) {
    const Symbol **sorted = scope_sorted_symbols(&unit->arena, scope);
    for (uint32_t i = 0; i < scope->symbols.count; i++) {
        writer_open_row(writer, unit);
        writer_key(writer, TEXT("scope"));
        writer_text(writer, path);
        writer_key(writer, TEXT("scope_type"));
        writer_word(writer, symbols_type_name(scope->type));
        symbols_write_symbol(writer, sorted[i]);
        writer_position(writer, sorted[i]->bound_by ? sorted[i]->bound_by->at : NO_SPAN);
        writer_key(writer, TEXT("used"));
        writer_boolean(writer, sorted[i]->flags & SYMBOL_USED);
        writer_close_row(writer);
    }
}

/* The list or tuple that a statement gives or adds to `__all__`, or NULL. */
static const Node *exported_names(const Node *statement) {
    const Node *target = NULL, *value = NULL;
    if (statement->kind == NODE_Assign)
        target = statement->Assign.targets.items[0], value = statement->Assign.value;
    else if (statement->kind == NODE_AugAssign)
        target = statement->AugAssign.target, value = statement->AugAssign.value;
    else if (statement->kind == NODE_AnnAssign)
        target = statement->AnnAssign.target, value = statement->AnnAssign.value;
    bool is_display = value && (value->kind == NODE_List || value->kind == NODE_Tuple);
    return is_display && target->kind == NODE_Name && !strcmp(target->Name.id->bytes, "__all__") ? value
                                                                                                 : NULL;
}

static void mark_exports(Unit *unit, const Node *statement) {
    const Node *names = exported_names(statement);
    for (uint32_t i = 0; names && i < names->List.elts.count; i++) {
        const Node *item = names->List.elts.items[i];
        if (item->kind == NODE_Constant && item->Constant.value->kind == CONSTANT_STR)
            mark_used(unit->scope, unit_name(unit, item->Constant.value->text));
    }
}

bool symbols_view_rows(Unit *unit, Writer *writer) {
    if (unit->tree->kind == NODE_Module)
        FOR_EACH (statement, unit->tree->Module.body)
            mark_exports(unit, *statement);
    FOR_EACH (scope, unit->scope->table->scopes)
        FOR_EACH (symbol, (*scope)->symbols)
            if (symbol->flags & (SYMBOL_REFERENCED | SYMBOL_NEEDED))
                mark_reference(unit, *scope, symbol->name);
    return visit_scopes(unit, writer, write_rows);
}

static const char *binding_color(Binding binding) {
    return binding == BINDING_CELL ? "#ffe3b3" : binding == BINDING_FREE ? "#d5e8ff" : "white";
}

/* A dashed edge leads from a free variable to the cell that it shares. */
static void draw_closure_edge(Buffer *out, const Scope *scope, const Symbol *symbol) {
    for (const Scope *outer = scope->parent; outer; outer = outer->parent) {
        if (scope_binding(outer, symbol->name) == BINDING_CELL) {
            buffer_printf(out,
                          "  s%u:v%u:e -> s%u:v%u:e [style=dashed, color=\"#2a6fc9\", constraint=false];\n",
                          scope->number, symbol->name->id, scope_host(outer)->number, symbol->name->id);
            return;
        }
    }
}

static void draw_scope(Unit *unit, Writer *writer, const Scope *scope, Text path) {
    Buffer *out = &writer->out;
    buffer_printf(out,
                  "  s%u [label=<<table border=\"1\" cellborder=\"0\" cellspacing=\"0\" cellpadding=\"3\">"
                  "<tr><td colspan=\"2\" bgcolor=\"#e8e8e8\">%s <b>",
                  scope->number, symbols_type_name(scope->type).bytes);
    dot_append_html(out, scope->parent ? path : text_from_string(unit->file));
    buffer_append(out, TEXT(" </b></td></tr>"));
    const Symbol **sorted = scope_sorted_symbols(&unit->arena, scope);
    for (uint32_t i = 0; i < scope->symbols.count; i++) {
        const char *color = binding_color(sorted[i]->binding);
        buffer_printf(out, "\n    <tr><td align=\"left\" bgcolor=\"%s\">", color);
        dot_append_html(out, name_text(sorted[i]->name));
        buffer_printf(out, "</td><td align=\"left\" bgcolor=\"%s\" port=\"v%u\"> %s%s</td></tr>", color,
                      sorted[i]->name->id, symbols_binding_name(sorted[i]->binding).bytes,
                      sorted[i]->flags & SYMBOL_PARAMETER ? ", parameter" : "");
    }
    buffer_append(out, TEXT("</table>>];\n"));
    if (scope->parent)
        buffer_printf(out, "  s%u -> s%u;\n", scope_host(scope->parent)->number, scope->number);
    for (uint32_t i = 0; i < scope->symbols.count; i++)
        if (sorted[i]->binding == BINDING_FREE)
            draw_closure_edge(out, scope, sorted[i]);
}

bool symbols_view_dot(Unit *unit, Writer *writer) {
    buffer_append(&writer->out, TEXT("digraph scopes {\n  node [shape=plain, fontname=\"monospace\"];\n"));
    visit_scopes(unit, writer, draw_scope);
    buffer_append(&writer->out, TEXT("}\n"));
    return true;
}
