/* The `symbols` stream, and the other ways to show scopes. */
#pragma once

#include "common/options.h"
#include "symtable/symtable.h"

/* Gives a symbol the binding that a stream states. Returns false if the scope cannot hold it so. */
bool restate_symbol(Arena *arena, Scope *scope, const Name *name, Binding binding);

/* After all of those, joins each free variable to its cell. Returns one that has none, with its scope in
 * `owner`, or NULL. */
const Symbol *restate_closures(Arena *arena, const Scope *module, const Scope **owner);

Text symbols_type_name(ScopeType type);
Text symbols_binding_name(Binding binding);
/* Appends the names of the flags, with the separator between them. */
void symbols_append_flags(Buffer *out, uint32_t bits, Text separator);

/* The keys `name`, `binding` and `flags`. */
void symbols_write_symbol(Writer *writer, const Symbol *symbol);

View symbols_view_text, symbols_view_rows, symbols_view_dot;
