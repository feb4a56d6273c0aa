/* Scopes as containers: their symbols, the table that ties them to nodes, and private names. */
#include "symtable/passes.h"

#include <stdlib.h>

enum { FIRST_SLOT_COUNT = 16 };

/* The slot that holds the name, or the empty one where it belongs. */
static uint32_t *symbol_slot(const Scope *scope, const Name *name) {
    for (uint32_t probe = name->hash;; probe++) {
        uint32_t *slot = &scope->slots[probe & (scope->slot_count - 1)];
        if (!*slot || scope->symbols.items[*slot - 1].name == name)
            return slot;
    }
}

static void index_symbols(Arena *arena, Scope *scope, uint32_t slot_count) {
    scope->slots = ARENA_NEW(arena, uint32_t, slot_count);
    scope->slot_count = slot_count;
    for (uint32_t i = 0; i < scope->symbols.count; i++)
        *symbol_slot(scope, scope->symbols.items[i].name) = i + 1;
}

Symbol *scope_lookup(const Scope *scope, const Name *name) {
    uint32_t position = *symbol_slot(scope, name);
    return position ? &scope->symbols.items[position - 1] : NULL;
}

Symbol *scope_add(Arena *arena, Scope *scope, const Name *name) {
    uint32_t *slot = symbol_slot(scope, name);
    if (*slot)
        return &scope->symbols.items[*slot - 1];
    LIST_PUSH(arena, &scope->symbols, (Symbol){.name = name});
    *slot = scope->symbols.count;
    if (2 * scope->symbols.count > scope->slot_count)
        index_symbols(arena, scope, 4 * scope->slot_count);
    return &scope->symbols.items[scope->symbols.count - 1];
}

void scope_remove(Arena *arena, Scope *scope, Symbol *symbol) {
    const Symbol *last = &scope->symbols.items[--scope->symbols.count];
    memmove(symbol, symbol + 1, (last - symbol) * sizeof *symbol);
    index_symbols(arena, scope, scope->slot_count);
}

/* A name ends with a NUL and holds no other. */
static int compare_symbols(const void *left, const void *right) {
    return strcmp((*(const Symbol *const *)left)->name->bytes, (*(const Symbol *const *)right)->name->bytes);
}

const Symbol **scope_sorted_symbols(Arena *arena, const Scope *scope) {
    const Symbol **sorted = arena_allocate(arena, scope->symbols.count * sizeof *sorted);
    for (uint32_t i = 0; i < scope->symbols.count; i++)
        sorted[i] = &scope->symbols.items[i];
    qsort(sorted, scope->symbols.count, sizeof *sorted, compare_symbols);
    return sorted;
}

static Scope **scope_slot(const ScopeTable *table, const struct Node *node, ScopeRole role) {
    for (uint32_t probe = ((uintptr_t)node + role) * UINT64_C(0x9E3779B97F4A7C15) >> 32;; probe++) {
        Scope **slot = &table->slots[probe & (table->slot_count - 1)];
        if (!*slot || ((*slot)->node == node && (*slot)->role == role))
            return slot;
    }
}

static void grow_table(Arena *arena, ScopeTable *table) {
    table->slot_count = MAX(4 * table->slot_count, FIRST_SLOT_COUNT);
    table->slots = ARENA_NEW(arena, Scope *, table->slot_count);
    FOR_EACH (scope, table->scopes)
        *scope_slot(table, (*scope)->node, (*scope)->role) = *scope;
}

Scope *scope_new(Arena *arena, ScopeTable *table, const struct Node *node, ScopeRole role) {
    Scope *scope = arena_allocate(arena, sizeof *scope);
    *scope = (Scope){.node = node, .role = role, .table = table, .number = table->scopes.count};
    index_symbols(arena, scope, FIRST_SLOT_COUNT);
    LIST_PUSH(arena, &table->scopes, scope);
    if (2 * table->scopes.count > table->slot_count)
        grow_table(arena, table);
    return *scope_slot(table, node, role) = scope;
}

Scope *scope_of_node(const Scope *any, const struct Node *node, ScopeRole role) {
    return *scope_slot(any->table, node, role);
}

static bool is_private(const Name *name) {
    const char *end = name->bytes + name->length;
    return name->bytes[0] == '_' && name->bytes[1] == '_' && (end[-1] != '_' || end[-2] != '_') &&
           !strchr(name->bytes, '.');
}

static bool is_exempt(const Scope *scope, const Name *mangled) {
    if (!scope || !scope->mangles_only_parameters_of)
        return false;
    const Symbol *symbol = scope_lookup(scope->mangles_only_parameters_of, mangled);
    return !symbol || !(symbol->flags & SYMBOL_TYPE_PARAMETER);
}

const Name *scope_mangle(Unit *unit, const Scope *scope, const Name *class_name, const Name *name) {
    if (LIKELY(!class_name || !is_private(name)))
        return name;
    const char *stem = class_name->bytes + strspn(class_name->bytes, "_");
    if (!*stem)
        return name;
    SCOPED_BUFFER(mangled);
    buffer_append_byte(&mangled, '_');
    buffer_append_string(&mangled, stem);
    buffer_append(&mangled, name_text(name));
    const Name *result = unit_name(unit, buffer_text(&mangled));
    return is_exempt(scope, result) ? name : result;
}
