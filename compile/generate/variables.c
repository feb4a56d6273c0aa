/* Which instruction reaches a variable, given its binding and the kind of scope that asks. */
#include "compile/generate/generator.h"

const Name *variable_mangle(Generator *generator, const Name *name) {
    const Routine *routine = generator->routine;
    if (!routine->class_name || name->bytes[0] != '_')
        return name;
    return scope_mangle(generator->unit, routine->scope, routine->class_name, name);
}

uint32_t variable_cell_operand(Generator *generator, Span at, const Name *mangled, Binding binding) {
    const Routine *routine = generator->routine;
    bool is_own = binding == BINDING_CELL;
    int32_t index = pool_find(is_own ? &routine->cellvars : &routine->freevars, mangled);
    if (index == NOT_IN_POOL) { /* only an edited symbol table gets here */
        generator_refuse(generator, at,
                         "'%s' is free in an inner scope, so it must be a cell or free in '%s'",
                         mangled->bytes, routine->scope->name->bytes);
        return 0;
    }
    return is_own ? (uint32_t)index : routine->cellvars.entries.count + index;
}

bool comprehension_hides(const Symbol *symbol) {
    return symbol->flags & SYMBOL_ASSIGNED && !(symbol->flags & SYMBOL_NONLOCAL);
}

/* An inlined comprehension overrides the bindings of the scope around it, except that what is free in it is
 * reached as it is outside. A class's names are not visible in a comprehension at all. */
static const Symbol *symbol_within(const Scope *scope, const InlinedScope *inlined, const Name *mangled) {
    if (!inlined)
        return scope_lookup(scope, mangled);
    const Symbol *inner = scope_lookup(inlined->scope, mangled);
    const Symbol *outer = symbol_within(scope, inlined->outer, mangled);
    if (!inner || !outer || (scope->type == SCOPE_CLASS && !inlined->outer))
        return inner ? inner : outer;
    bool is_shared =
        inner->binding == BINDING_FREE || (inner->binding == BINDING_CELL && outer->binding == BINDING_FREE);
    return is_shared || inner->binding == outer->binding ? outer : inner;
}

Binding variable_binding(const Generator *generator, const Name *mangled) {
    const Symbol *symbol = symbol_within(generator->routine->scope, generator->routine->inlined, mangled);
    return symbol ? symbol->binding : BINDING_NONE;
}

const Symbol *variable_in_module(const Generator *generator, const Name *name) {
    return symbol_within(generator->module->scope, generator->module->inlined, name);
}

/* A module or class has slots only for the variables of its inlined comprehensions. */
static bool local_has_slot(const Routine *routine, const Name *mangled) {
    if (scope_is_function_like(routine->scope))
        return true;
    for (const InlinedScope *inlined = routine->inlined; inlined; inlined = inlined->outer) {
        const Symbol *symbol = scope_lookup(inlined->scope, mangled);
        if (symbol && comprehension_hides(symbol))
            return true;
    }
    return false;
}

typedef enum { STORAGE_SLOT, STORAGE_CELL, STORAGE_GLOBALS, STORAGE_NAMESPACE } Storage;

static Storage storage_of(const Routine *routine, const Name *mangled, Binding binding) {
    switch (binding) {
    case BINDING_CELL:
    case BINDING_FREE:
        return STORAGE_CELL;
    case BINDING_LOCAL:
        return local_has_slot(routine, mangled) ? STORAGE_SLOT : STORAGE_NAMESPACE;
    case BINDING_GLOBAL_IMPLICIT:
        return scope_is_function_like(routine->scope) ? STORAGE_GLOBALS : STORAGE_NAMESPACE;
    case BINDING_GLOBAL_EXPLICIT:
        return STORAGE_GLOBALS;
    default:
        return STORAGE_NAMESPACE;
    }
}

/* A class body, and a type scope in one, look in the class's namespace first. This pushes it if need be. */
static Opcode prepare_load(Generator *generator, Span at, Opcode op, Binding binding) {
    const Routine *routine = generator->routine;
    if (routine->scope->type == SCOPE_CLASS && routine->inlined)
        return op == OP_LOAD_NAME ? OP_LOAD_GLOBAL : op;
    if (routine->scope->type == SCOPE_CLASS && op == OP_LOAD_DEREF) {
        emit(generator, at, OP_LOAD_LOCALS, 0);
        return OP_LOAD_FROM_DICT_OR_DEREF;
    }
    if (routine->scope->can_see_class_scope && (op == OP_LOAD_DEREF || binding == BINDING_GLOBAL_IMPLICIT)) {
        const Name *namespace = KNOWN_NAME(generator, "__classdict__");
        emit(generator, at, OP_LOAD_DEREF, variable_cell_operand(generator, at, namespace, BINDING_FREE));
        return op == OP_LOAD_DEREF ? OP_LOAD_FROM_DICT_OR_DEREF : OP_LOAD_FROM_DICT_OR_GLOBALS;
    }
    return op;
}

void emit_variable(Generator *generator, Span at, const Name *name, Context context) {
    static const Opcode opcodes[][CONTEXT_Del + 1] = {
        [STORAGE_SLOT] = {[CONTEXT_Load] = OP_LOAD_FAST, OP_STORE_FAST, OP_DELETE_FAST},
        [STORAGE_CELL] = {[CONTEXT_Load] = OP_LOAD_DEREF, OP_STORE_DEREF, OP_DELETE_DEREF},
        [STORAGE_GLOBALS] = {[CONTEXT_Load] = OP_LOAD_GLOBAL, OP_STORE_GLOBAL, OP_DELETE_GLOBAL},
        [STORAGE_NAMESPACE] = {[CONTEXT_Load] = OP_LOAD_NAME, OP_STORE_NAME, OP_DELETE_NAME},
    };
    if (context == CONTEXT_Store)
        check_assignable(generator, at, name);
    else if (context == CONTEXT_Del && is_debug_flag(name))
        generator_refuse(generator, at, "cannot delete __debug__");

    const Name *mangled = variable_mangle(generator, name);
    Binding binding = variable_binding(generator, mangled);
    Storage storage = storage_of(generator->routine, mangled, binding);
    Opcode op = opcodes[storage][context];
    if (context == CONTEXT_Load)
        op = prepare_load(generator, at, op, binding);
    if (storage == STORAGE_SLOT)
        emit(generator, at, op, routine_add_local(generator, mangled));
    else if (storage == STORAGE_CELL)
        emit(generator, at, op, variable_cell_operand(generator, at, mangled, binding));
    else
        emit(generator, at, op,
             pool_add(generator->arena, &generator->routine->names, mangled) << (op == OP_LOAD_GLOBAL));
}
