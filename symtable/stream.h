/* The `symbols` stream, and the other ways to show scopes. */
#pragma once

#include "common/options.h"
#include "symtable/symtable.h"

/* A scope as a stream states it. */
typedef struct StatedScope {
    const Name *name;
    ScopeType type;
    LIST(Symbol) symbols;
    LIST(struct StatedScope) children;
} StatedScope;

/* Lays the stated bindings over unit->scope, or fails the unit if they do not fit the tree. */
bool stated_apply(Unit *unit, const StatedScope *stated);

Text symbols_type_name(ScopeType type);
Text symbols_binding_name(Binding binding);
/* Appends the names of the flags, with the separator between them. */
void symbols_append_flags(Buffer *out, uint32_t flags, Text separator);

/* The keys `name`, `binding` and `flags`. */
void symbols_write_symbol(Writer *writer, const Symbol *symbol);

View symbols_view_text, symbols_view_rows, symbols_view_dot;
