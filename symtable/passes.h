/* The steps of symtable_unit. Each fails the unit when it returns false. */
#pragma once

#include "symtable/symtable.h"

/* Reads the future statements that open the module. */
bool future_read(Unit *unit, ScopeTable *table);

/* Gives every symbol its binding, and merges inlined comprehensions into their parents. */
bool resolve_bindings(Unit *unit);

Scope *scope_new(Arena *arena, ScopeTable *table, const struct Node *node, ScopeRole role);
void scope_remove(Arena *arena, Scope *scope, Symbol *symbol);

/* A node's span as this stage's errors give it: in bytes, counted from 1. */
Span symtable_error_span(const struct Node *node);
