/* The walk that opens each scope and notes what it does with each name. The order of the walk is CPython's,
 * since it shows in the order of a scope's children and in which error comes first.
 *
 * Every function that returns false has failed the unit. */
#pragma once

#include "parse/parse.h"
#include "symtable/passes.h"

typedef struct {
    Unit *unit;
    ScopeTable *table;
    Scope *scope;
    const Name *class_name; /* that private names are mangled with */
    const Name *super_name;
    const char *type_variable_part; /* "a TypeVar bound" and the like, for the innermost such scope */
    const Scope *iterating;         /* the comprehension whose target is being visited */
    uint32_t iterable_depth;        /* of comprehension iterables around the node */
    const Scope *trying;            /* the innermost scope that is inside a `try` statement */
} Collector;

#define COLLECTOR_FAIL(collector, node, ...)                                                                 \
    unit_fail((collector)->unit, "SyntaxError", symtable_error_span(node), __VA_ARGS__)

/* `node` may be NULL, and so may the items of `nodes`. */
bool collect(Collector *collector, const Node *node);
bool collect_all(Collector *collector, NodeList nodes);

/* Adds flags to a name of the current scope. */
bool collect_name(Collector *collector, const Name *name, uint32_t flags, const Node *node);
/* The same, for a name that the compiler makes up. */
void collect_implicit(Collector *collector, Text name, uint32_t flags);

void collector_enter(Collector *collector, const Name *name, ScopeType type, const Node *node,
                     ScopeRole role);

static inline void collector_leave(Collector *collector) {
    collector->scope = collector->scope->parent;
}

/* The nodes that open scopes. */
bool collect_function(Collector *collector, const Node *node);
bool collect_lambda(Collector *collector, const Node *node);
bool collect_class(Collector *collector, const Node *node);
bool collect_type_alias(Collector *collector, const Node *node);
bool collect_comprehension(Collector *collector, const Node *node);
bool collect_annotation(Collector *collector, const Node *annotation);

const char *comprehension_description(ComprehensionKind kind);
