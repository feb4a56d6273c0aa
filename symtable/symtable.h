/* Symbol tables: which names each scope uses, and where each of them lives. They are CPython 3.13's. */
#pragma once

#include "common/stage.h"

#define SCOPE_TYPES(TYPE)                                                                                    \
    TYPE(FUNCTION, "function") /* also a lambda or comprehension */                                          \
    TYPE(CLASS, "class")                                                                                     \
    TYPE(MODULE, "module")                                                                                   \
    TYPE(ANNOTATION, "annotation") /* only under `from __future__ import annotations`; never compiled */     \
    TYPE(TYPE_ALIAS, "type_alias")                                                                           \
    TYPE(TYPE_PARAMETERS, "type_parameters")                                                                 \
    TYPE(TYPE_VARIABLE, "type_variable") /* a type parameter's bound or default */

#define BINDINGS(BINDING)                                                                                    \
    BINDING(LOCAL, "local")                                                                                  \
    BINDING(GLOBAL_EXPLICIT, "global_explicit")                                                              \
    BINDING(GLOBAL_IMPLICIT, "global_implicit")                                                              \
    BINDING(FREE, "free")                                                                                    \
    BINDING(CELL, "cell")

/* The flags that streams show, in their order there. */
#define SYMBOL_FLAGS(FLAG)                                                                                   \
    FLAG(PARAMETER, "parameter", 0x1)                                                                        \
    FLAG(ASSIGNED, "assigned", 0x2)                                                                          \
    FLAG(IMPORTED, "imported", 0x4)                                                                          \
    FLAG(ANNOTATED, "annotated", 0x8)                                                                        \
    FLAG(GLOBAL, "global", 0x10)                                                                             \
    FLAG(NONLOCAL, "nonlocal", 0x20)                                                                         \
    FLAG(REFERENCED, "referenced", 0x40)                                                                     \
    FLAG(FREE_CLASS, "free_class", 0x80) /* a class has the name itself, and passes an outer one inwards */  \
    FLAG(COMP_CELL, "comp_cell", 0x100)  /* a cell in a comprehension that is inlined here */

typedef enum {
#define TYPE(name, text) SCOPE_##name,
    SCOPE_TYPES(TYPE)
#undef TYPE
} ScopeType;

typedef enum {
    BINDING_NONE, /* the scope does not know the name */
#define BINDING(name, text) BINDING_##name,
    BINDINGS(BINDING)
#undef BINDING
} Binding;

enum {
#define FLAG(name, text, bit) SYMBOL_##name = (bit),
    SYMBOL_FLAGS(FLAG)
#undef FLAG
        SYMBOL_ITERATION_VARIABLE = 0x200, /* of a comprehension */
    SYMBOL_TYPE_PARAMETER = 0x400,
    SYMBOL_RESTATED = 0x800, /* a stream gave it another binding */
    SYMBOL_USED = 0x1000,    /* here or through a child scope; only --rows works this out */
    SYMBOL_NEEDED = 0x2000,  /* by `del` or `+=`, which CPython counts only as assigning */
    SYMBOL_BOUND = SYMBOL_PARAMETER | SYMBOL_ASSIGNED | SYMBOL_IMPORTED,
};

typedef struct {
    const Name *name; /* mangled */
    Binding binding;
    uint32_t flags;
    const struct Node *bound_by;    /* the first node to bind it, or NULL */
    const struct Node *declared_by; /* the first to make it global or nonlocal, or NULL */
} Symbol;

typedef enum {
    COMPREHENSION_NONE,
    COMPREHENSION_LIST,
    COMPREHENSION_SET,
    COMPREHENSION_DICT,
    COMPREHENSION_GENERATOR,
} ComprehensionKind;

/* One node can open several scopes. */
typedef enum {
    ROLE_BODY,            /* of a module, function, lambda, class, comprehension or type alias */
    ROLE_TYPE_PARAMETERS, /* of a generic function, class or type alias */
    ROLE_BOUND,           /* of a TypeVar */
    ROLE_DEFAULT,         /* of a TypeVar, ParamSpec or TypeVarTuple */
    ROLE_ANNOTATION,
} ScopeRole;

/* The same bits as in a code object's flags. */
enum { FUTURE_BARRY_AS_BDFL = 0x400000, FUTURE_ANNOTATIONS = 0x1000000 };

typedef struct Scope Scope;
typedef LIST(Scope *) ScopeList;

/* What the scopes of one unit share. */
typedef struct {
    uint32_t future_flags; /* with those of unit->options */
    ScopeList scopes;      /* all of them, inlined and annotation scopes too */
    Scope **slots;         /* the same, hashed by node and role */
    uint32_t slot_count;
    bool is_restated; /* some symbol is SYMBOL_RESTATED */
} ScopeTable;

struct Scope {
    const Name *name;
    ScopeType type;
    int32_t line;
    const struct Node *node;
    ScopeRole role;
    ComprehensionKind comprehension;
    ScopeTable *table;
    uint32_t number; /* its index in the table's list */
    Scope *parent;
    ScopeList children; /* an inlined comprehension is replaced by its own children */

    LIST(Symbol) symbols; /* in order of first mention */
    NameList parameters;  /* mangled, in the order of co_varnames */

    bool is_nested; /* inside a function, at any depth */
    bool is_generator;
    bool is_coroutine; /* an async function, or a scope with `await` or an async comprehension */
    bool has_varargs, has_varkeywords;
    bool is_inlined;          /* a comprehension whose code is part of its parent's */
    bool can_see_class_scope; /* a type scope directly inside a class */
    bool needs_class_closure; /* a class with a __class__ cell */
    bool needs_classdict;     /* a class with a __classdict__ cell */

    /* In the type parameter scope of a generic class and the scopes inside it, other than the class's body,
     * only type parameters are mangled. This is then that scope. */
    const Scope *mangles_only_parameters_of;

    uint32_t *slots; /* a hash index of `symbols`: positions counted from 1 */
    uint32_t slot_count;
};

/* Makes unit->scope from unit->tree, or reports what CPython's symbol table pass and its reading of future
 * statements refuse. Scopes are tied to nodes by address, so a later pass must leave those nodes in place. */
bool symtable_unit(Unit *unit);

extern const Stage symtable_stage;

/* The scope that `node` opens in that role. `any` is any scope of the unit. */
Scope *scope_of_node(const Scope *any, const struct Node *node, ScopeRole role);

/* NULL if the scope does not know the name, which must be mangled already. */
Symbol *scope_lookup(const Scope *scope, const Name *name);

static inline Binding scope_binding(const Scope *scope, const Name *name) {
    const Symbol *symbol = scope_lookup(scope, name);
    return symbol ? symbol->binding : BINDING_NONE;
}

/* Finds the symbol, or adds it with no binding and no flags. Adding one may move the others. */
Symbol *scope_add(Arena *arena, Scope *scope, const Name *name);

/* The symbols sorted by name: scope->symbols.count of them. */
const Symbol **scope_sorted_symbols(Arena *arena, const Scope *scope);

/* The scope whose code this one is part of: itself, unless it is inlined. */
static inline const Scope *scope_host(const Scope *scope) {
    while (scope->is_inlined)
        scope = scope->parent;
    return scope;
}

/* Whether its variables live in fast slots. */
static inline bool scope_is_function_like(const Scope *scope) {
    return scope->type == SCOPE_FUNCTION || scope->type >= SCOPE_TYPE_ALIAS;
}

/* `__x` as it is known inside the class `class_name`, which may be NULL. Attributes, and names in the
 * special case that Scope describes, go by `scope`; pass NULL to mangle regardless. */
const Name *scope_mangle(Unit *unit, const Scope *scope, const Name *class_name, const Name *name);
