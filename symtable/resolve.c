/* Decides where each name lives. On the way down, a table indexed by name says what the enclosing scopes
 * bind, and a log undoes each scope's changes to it. On the way up, free names turn locals into cells. */
#include "symtable/passes.h"

/* Marks in Symbol.flags that mean something only here. */
enum {
    MARK_FROM_OUTSIDE = 1 << 16,  /* the scope needs the variable from its parent */
    MARK_WANTED_INSIDE = 1 << 17, /* a child needs it from the scope */
    MARK_CAPTURED = 1 << 18,      /* by a child that is not inlined */
    MARKS = MARK_FROM_OUTSIDE | MARK_WANTED_INSIDE | MARK_CAPTURED,
};

enum { OUTER_BOUND = 1, OUTER_TYPE_PARAMETER = 2 };

typedef struct {
    uint32_t name_id;
    uint8_t outer;
} Change;

typedef struct {
    Unit *unit;
    const Name *class_cell, *classdict_cell;
    uint8_t *outer; /* by name id */
    LIST(Change) changes;
    NameList wanted; /* by the children of the scopes that are being resolved, innermost last */
} Resolver;

static void set_outer(Resolver *resolver, const Name *name, uint8_t outer) {
    LIST_PUSH(&resolver->unit->arena, &resolver->changes, (Change){name->id, resolver->outer[name->id]});
    resolver->outer[name->id] = outer;
}

static void undo_changes(Resolver *resolver, uint32_t count) {
    while (resolver->changes.count > count) {
        Change change = resolver->changes.items[--resolver->changes.count];
        resolver->outer[change.name_id] = change.outer;
    }
}

static bool check_nonlocal(Resolver *resolver, const Scope *scope, const Symbol *symbol) {
    Unit *unit = resolver->unit;
    Span at = symtable_error_span(symbol->declared_by);
    const char *name = symbol->name->bytes;
    uint8_t outer = resolver->outer[symbol->name->id];
    if (symbol->flags & SYMBOL_GLOBAL)
        return unit_fail(unit, "SyntaxError", at, "name '%s' is nonlocal and global", name);
    if (scope->type == SCOPE_MODULE)
        return unit_fail(unit, "SyntaxError", at, "nonlocal declaration not allowed at module level");
    if (!(outer & OUTER_BOUND))
        return unit_fail(unit, "SyntaxError", at, "no binding for nonlocal '%s' found", name);
    if (outer & OUTER_TYPE_PARAMETER)
        return unit_fail(unit, "SyntaxError", at, "nonlocal binding not allowed for type parameter '%s'",
                         name);
    return true;
}

/* `visible_class` is the class whose names a type scope can see, or NULL. */
static Binding binding_of(const Resolver *resolver, const Symbol *symbol, const Scope *visible_class) {
    if (symbol->flags & SYMBOL_GLOBAL)
        return BINDING_GLOBAL_EXPLICIT;
    if (symbol->flags & SYMBOL_NONLOCAL)
        return BINDING_FREE;
    if (symbol->flags & SYMBOL_BOUND)
        return BINDING_LOCAL;
    const Symbol *in_class = visible_class ? scope_lookup(visible_class, symbol->name) : NULL;
    if (in_class && in_class->flags & SYMBOL_GLOBAL)
        return BINDING_GLOBAL_EXPLICIT;
    if (in_class && in_class->flags & SYMBOL_BOUND && !(in_class->flags & SYMBOL_NONLOCAL))
        return BINDING_GLOBAL_IMPLICIT;
    return resolver->outer[symbol->name->id] & OUTER_BOUND ? BINDING_FREE : BINDING_GLOBAL_IMPLICIT;
}

static bool bind_own_symbols(Resolver *resolver, Scope *scope, const Scope *visible_class) {
    FOR_EACH (symbol, scope->symbols) {
        if (symbol->flags & SYMBOL_NONLOCAL && !check_nonlocal(resolver, scope, symbol))
            return false;
        symbol->binding = binding_of(resolver, symbol, visible_class);
        if (symbol->binding == BINDING_FREE)
            symbol->flags |= MARK_FROM_OUTSIDE;
    }
    return true;
}

/* A class hides nothing from its children and offers them only its two cells. */
static void offer_to_children(Resolver *resolver, const Scope *scope) {
    FOR_EACH (symbol, scope->symbols) {
        uint8_t outer = resolver->outer[symbol->name->id];
        if (symbol->binding == BINDING_LOCAL && scope_is_function_like(scope))
            set_outer(resolver, symbol->name,
                      OUTER_BOUND | (symbol->flags & SYMBOL_TYPE_PARAMETER ? OUTER_TYPE_PARAMETER : 0));
        else if (symbol->binding == BINDING_LOCAL)
            set_outer(resolver, symbol->name, outer & ~OUTER_TYPE_PARAMETER);
        else if (symbol->flags & SYMBOL_GLOBAL && scope->type != SCOPE_CLASS)
            set_outer(resolver, symbol->name, outer & ~OUTER_BOUND);
    }
    if (scope->type == SCOPE_CLASS) {
        set_outer(resolver, resolver->class_cell, resolver->outer[resolver->class_cell->id] | OUTER_BOUND);
        set_outer(resolver, resolver->classdict_cell,
                  resolver->outer[resolver->classdict_cell->id] | OUTER_BOUND);
    }
}

static bool is_class_cell(const Resolver *resolver, const Scope *scope, const Name *name) {
    return scope->type == SCOPE_CLASS && (name == resolver->class_cell || name == resolver->classdict_cell);
}

static void mark_captured(Scope *scope) {
    FOR_EACH (child, scope->children) {
        FOR_EACH (inner, (*child)->symbols) {
            Symbol *symbol = inner->binding == BINDING_FREE ? scope_lookup(scope, inner->name) : NULL;
            if (symbol)
                symbol->flags |= MARK_CAPTURED;
        }
    }
}

/* The parent takes over the comprehension's names that it does not have itself. */
static void inline_comprehension(Resolver *resolver, Scope *scope, Scope *comprehension) {
    Arena *arena = &resolver->unit->arena;
    comprehension->is_inlined = true;
    mark_captured(comprehension);
    for (uint32_t i = 0; i < comprehension->symbols.count; i++) {
        Symbol *inner = &comprehension->symbols.items[i];
        if (inner->flags & SYMBOL_PARAMETER)
            continue;
        /* A class body cannot read its own cells. */
        bool is_hidden = inner->binding == BINDING_FREE && is_class_cell(resolver, scope, inner->name);
        Symbol *outer = scope_add(arena, scope, inner->name);
        if (outer->binding == BINDING_NONE) {
            *outer = *inner;
            outer->flags &= ~MARKS;
            outer->binding = is_hidden ? BINDING_GLOBAL_IMPLICIT : inner->binding;
        } else if (outer->flags & SYMBOL_BOUND && scope->type != SCOPE_CLASS &&
                   !(inner->flags & MARK_CAPTURED)) {
            inner->flags &= ~MARK_FROM_OUTSIDE;
        }
        if (inner->binding == BINDING_CELL || inner->flags & SYMBOL_COMP_CELL)
            outer->flags |= SYMBOL_COMP_CELL;
        if (is_hidden)
            scope_remove(arena, comprehension, &comprehension->symbols.items[i--]);
    }
}

static bool resolve_scope(Resolver *resolver, Scope *scope, const Scope *visible_class);

static bool resolve_children(Resolver *resolver, Scope *scope, const Scope *visible_class) {
    Arena *arena = &resolver->unit->arena;
    ScopeList kept = {0};
    FOR_EACH (entry, scope->children) {
        Scope *child = *entry;
        const Scope *seen = scope->type == SCOPE_CLASS ? scope : visible_class;
        if (!resolve_scope(resolver, child, child->can_see_class_scope ? seen : NULL))
            return false;
        if (child->comprehension && !child->is_generator && !scope->can_see_class_scope) {
            inline_comprehension(resolver, scope, child);
            FOR_EACH (grandchild, child->children)
                LIST_PUSH(arena, &kept, *grandchild);
        } else {
            LIST_PUSH(arena, &kept, child);
        }
        FOR_EACH (symbol, child->symbols) {
            if (symbol->flags & MARK_FROM_OUTSIDE)
                LIST_PUSH(arena, &resolver->wanted, symbol->name);
            symbol->flags &= ~MARKS;
        }
    }
    scope->children = kept;
    return true;
}

static void note_wanted(Resolver *resolver, Scope *scope, const Name *name) {
    if (is_class_cell(resolver, scope, name)) {
        *(name == resolver->class_cell ? &scope->needs_class_closure : &scope->needs_classdict) = true;
        return;
    }
    Symbol *symbol = scope_add(&resolver->unit->arena, scope, name);
    if (symbol->binding == BINDING_NONE)
        symbol->binding = BINDING_FREE;
    else if (!(symbol->flags & MARK_WANTED_INSIDE) &&
             (scope->type == SCOPE_CLASS || scope->can_see_class_scope) &&
             !(symbol->binding == BINDING_LOCAL && scope_is_function_like(scope)))
        symbol->flags |= SYMBOL_FREE_CLASS;
    symbol->flags |= MARK_WANTED_INSIDE;
}

/* What a child wants, a function supplies if it can. Everything else is passed on outwards. */
static void make_cells(Scope *scope) {
    FOR_EACH (symbol, scope->symbols) {
        if (symbol->binding == BINDING_LOCAL && scope_is_function_like(scope)) {
            if (symbol->flags & (MARK_WANTED_INSIDE | SYMBOL_COMP_CELL))
                symbol->binding = BINDING_CELL;
        } else if (symbol->flags & MARK_WANTED_INSIDE) {
            symbol->flags |= MARK_FROM_OUTSIDE;
        }
    }
}

static bool resolve_scope(Resolver *resolver, Scope *scope, const Scope *visible_class) {
    if (!bind_own_symbols(resolver, scope, visible_class))
        return false;
    if (!scope->children.count)
        return true;
    uint32_t change_count = resolver->changes.count, wanted_count = resolver->wanted.count;
    offer_to_children(resolver, scope);
    if (!resolve_children(resolver, scope, visible_class))
        return false;
    undo_changes(resolver, change_count);
    for (uint32_t i = wanted_count; i < resolver->wanted.count; i++)
        note_wanted(resolver, scope, resolver->wanted.items[i]);
    resolver->wanted.count = wanted_count;
    make_cells(scope);
    return true;
}

bool resolve_bindings(Unit *unit) {
    Resolver resolver = {unit, unit_name(unit, TEXT("__class__")),
                         .classdict_cell = unit_name(unit, TEXT("__classdict__"))};
    resolver.outer = ARENA_NEW(&unit->arena, uint8_t, unit->names.count);
    return resolve_scope(&resolver, unit->scope, NULL);
}
