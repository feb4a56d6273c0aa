/* Keeps the tables whole when a stream gives a symbol another binding than the one derived for it. */
#include "symtable/stream.h"

bool restate_symbol(Arena *arena, Scope *scope, const Name *name, Binding binding) {
    Symbol *symbol = scope_add(arena, scope, name);
    if (symbol->binding == binding)
        return true;
    /* The compiler makes up names such as `.0`, and counts on where they live. */
    if (name->bytes[0] == '.' || (binding == BINDING_CELL && !scope_is_function_like(scope)) ||
        (binding == BINDING_FREE && (!scope->parent || symbol->flags & SYMBOL_PARAMETER)))
        return false;
    symbol->binding = binding;
    symbol->flags |= SYMBOL_RESTATED;
    scope->table->is_restated = true;
    return true;
}

static bool is_global(Binding binding) {
    return binding == BINDING_GLOBAL_EXPLICIT || binding == BINDING_GLOBAL_IMPLICIT;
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
static bool supplies(Arena *arena, Scope *outer, const Name *name) {
    for (; outer; outer = outer->parent) {
        bool is_class = outer->type == SCOPE_CLASS;
        if (is_class && text_equal(name_text(name), TEXT("__class__")))
            return outer->needs_class_closure = true;
        if (is_class && text_equal(name_text(name), TEXT("__classdict__")))
            return outer->needs_classdict = true;
        Symbol *symbol = scope_add(arena, outer, name);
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

static const Symbol *find_stranded(Arena *arena, const Scope *scope, const Scope **owner) {
    FOR_EACH (child, scope->children) {
        const Symbol *symbol = find_stranded(arena, *child, owner);
        if (symbol)
            return symbol;
    }
    *owner = scope;
    FOR_EACH (symbol, scope->symbols)
        if (symbol->binding == BINDING_FREE && !supplies(arena, scope->parent, symbol->name))
            return symbol;
    return NULL;
}

const Symbol *restate_closures(Arena *arena, const Scope *module, const Scope **owner) {
    if (!module->table->is_restated)
        return NULL;
    FOR_EACH (scope, module->table->scopes) {
        /* A class passes an outer variable inwards only while a scope inside it still wants that. */
        FOR_EACH (symbol, (*scope)->symbols)
            symbol->flags &= ~SYMBOL_FREE_CLASS;
        if ((*scope)->is_inlined)
            follow_host(*scope);
    }
    return find_stranded(arena, module, owner);
}
