/* Makes the bindings that a stream states take effect in the tables that were derived from its tree. */
#include "symtable/stream.h"

typedef struct {
    Unit *unit;
    bool is_edited;
} Overlay;

#define MISFIT(unit, scope, format, ...)                                                                     \
    unit_fail(unit, "StreamError", NO_SPAN, "scope '%s' (line %d) does not fit the tree: " format,            \
              (scope)->name->bytes, (scope)->line, __VA_ARGS__)

static bool is_global(Binding binding) {
    return binding == BINDING_GLOBAL_EXPLICIT || binding == BINDING_GLOBAL_IMPLICIT;
}

static bool apply_symbol(Overlay *overlay, Scope *scope, const Symbol *stated) {
    Symbol *symbol = scope_add(&overlay->unit->arena, scope, stated->name);
    if (symbol->binding == stated->binding)
        return true;
    bool can_hold = stated->binding == BINDING_CELL ? scope_is_function_like(scope)
                                                    : stated->binding != BINDING_FREE || scope->parent;
    bool is_stranded = symbol->flags & SYMBOL_PARAMETER && stated->binding == BINDING_FREE;
    /* The compiler makes up names such as `.0`, and counts on where they live. */
    if (!can_hold || is_stranded || stated->name->bytes[0] == '.')
        return MISFIT(overlay->unit, scope, "'%s' cannot be %s there", stated->name->bytes,
                      symbols_binding_name(stated->binding).bytes);
    symbol->binding = stated->binding;
    symbol->flags |= SYMBOL_RESTATED;
    overlay->is_edited = true;
    return true;
}

static bool apply_scope(Overlay *overlay, Scope *scope, const StatedScope *stated) {
    Unit *unit = overlay->unit;
    if (stated->type != scope->type || stated->name != scope->name)
        return MISFIT(unit, scope, "expected %s '%s', not %s '%s'", symbols_type_name(scope->type).bytes,
                      scope->name->bytes, symbols_type_name(stated->type).bytes, stated->name->bytes);
    if (stated->children.count != scope->children.count)
        return MISFIT(unit, scope, "expected %u children, not %u", scope->children.count,
                      stated->children.count);
    FOR_EACH (symbol, stated->symbols)
        if (!apply_symbol(overlay, scope, symbol))
            return false;
    for (uint32_t i = 0; i < scope->children.count; i++)
        if (!apply_scope(overlay, scope->children.items[i], &stated->children.items[i]))
            return false;
    return true;
}

/* A stream has no table for an inlined comprehension, whose outer names follow those of its host. */
static void follow_host(Scope *comprehension) {
    const Scope *host = scope_host(comprehension);
    FOR_EACH (symbol, comprehension->symbols) {
        const Symbol *outer = scope_lookup(host, symbol->name);
        bool is_own = symbol->binding == BINDING_LOCAL || symbol->binding == BINDING_CELL;
        if (!is_own && outer && outer->flags & SYMBOL_RESTATED)
            symbol->binding = is_global(outer->binding) ? outer->binding : BINDING_FREE;
    }
}

/* Whether `outer` has a cell to give to a scope inside it. */
static bool supplies(Unit *unit, Scope *outer, const Name *name) {
    for (; outer; outer = outer->parent) {
        bool is_class = outer->type == SCOPE_CLASS;
        if (is_class && text_equal(name_text(name), TEXT("__class__")))
            return outer->needs_class_closure = true;
        if (is_class && text_equal(name_text(name), TEXT("__classdict__")))
            return outer->needs_classdict = true;
        Symbol *symbol = scope_add(&unit->arena, outer, name);
        if (symbol->binding == BINDING_CELL)
            return true;
        if (symbol->binding == BINDING_NONE)
            symbol->binding = BINDING_FREE;
        else if (symbol->binding != BINDING_FREE && !is_class && !outer->can_see_class_scope)
            return false;
        else if (symbol->binding != BINDING_FREE)
            symbol->flags |= SYMBOL_FREE_CLASS;
    }
    return false;
}

static bool check_closures(Unit *unit, Scope *scope) {
    FOR_EACH (child, scope->children)
        if (!check_closures(unit, *child))
            return false;
    FOR_EACH (symbol, scope->symbols)
        if (symbol->binding == BINDING_FREE && !supplies(unit, scope->parent, symbol->name))
            return MISFIT(unit, scope, "'%s' is free, but no enclosing scope has it as a cell",
                          symbol->name->bytes);
    return true;
}

/* A class passes an outer variable inwards only while a scope inside it still wants that. */
static void forget_passed_names(Scope *scope) {
    FOR_EACH (symbol, scope->symbols)
        symbol->flags &= ~SYMBOL_FREE_CLASS;
}

bool stated_apply(Unit *unit, const StatedScope *stated) {
    Overlay overlay = {.unit = unit};
    if (!apply_scope(&overlay, unit->scope, stated))
        return false;
    if (!overlay.is_edited)
        return true;
    FOR_EACH (scope, unit->scope->table->scopes) {
        forget_passed_names(*scope);
        if ((*scope)->is_inlined)
            follow_host(*scope);
    }
    return check_closures(unit, unit->scope);
}
