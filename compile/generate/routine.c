/* The start and end of each code object: its name, flags and variables, and the closure that it needs. */
#include "compile/generate/generator.h"

#include "common/memory.h"

#include <stdlib.h>

uint32_t routine_add_constant(Generator *generator, const Constant *constant) {
    constant = intern_constant(&generator->optimizer.constants, constant);
    return pool_add(generator->arena, &generator->routine->constants, constant);
}

uint32_t routine_add_name(Generator *generator, const Name *unmangled) {
    return pool_add(generator->arena, &generator->routine->names, variable_mangle(generator, unmangled));
}

uint32_t routine_add_local(Generator *generator, const Name *mangled) {
    return pool_add(generator->arena, &generator->routine->varnames, mangled);
}

static bool is_type_scope(const Scope *scope) {
    return scope->type == SCOPE_TYPE_PARAMETERS || scope->type == SCOPE_TYPE_VARIABLE;
}

/* `def` and `class` under a `global` statement make a function or class of the module. */
static bool is_declared_global(Generator *generator, const Routine *routine, const Routine *outer) {
    const Scope *scope = routine->scope;
    if (scope->comprehension || is_type_scope(scope) || scope->node->kind == NODE_Lambda)
        return false;
    const Name *mangled = scope_mangle(generator->unit, NULL, outer->class_name, routine->code->name);
    return scope_binding(outer->scope, mangled) == BINDING_GLOBAL_EXPLICIT;
}

static const Name *qualified_name(Generator *generator, const Routine *routine) {
    const Routine *outer = routine->outer;
    if (outer && is_type_scope(outer->scope))
        outer = outer->outer;
    if (!outer || outer->scope->type == SCOPE_MODULE || is_declared_global(generator, routine, outer))
        return routine->code->name;
    bool has_locals =
        scope_is_function_like(outer->scope) && !outer->scope->comprehension && !is_type_scope(outer->scope);
    SCOPED_BUFFER(path);
    buffer_append(&path, name_text(outer->code->qualname));
    buffer_append(&path, has_locals ? TEXT(".<locals>.") : TEXT("."));
    buffer_append(&path, name_text(routine->code->name));
    return unit_name(generator->unit, buffer_text(&path));
}

static uint32_t code_flags(const Generator *generator, const Scope *scope) {
    uint32_t flags = scope->table->future_flags;
    if (scope->type == SCOPE_MODULE && scope->is_coroutine && generator->unit->options.allow_top_level_await)
        flags |= CODE_COROUTINE;
    if (!scope_is_function_like(scope))
        return flags;
    if (scope->is_generator)
        flags |= scope->is_coroutine ? CODE_ASYNC_GENERATOR : CODE_GENERATOR;
    else if (scope->is_coroutine)
        flags |= CODE_COROUTINE;
    return flags | CODE_OPTIMIZED | CODE_NEWLOCALS | (scope->is_nested ? CODE_NESTED : 0) |
           (scope->has_varargs ? CODE_VARARGS : 0) | (scope->has_varkeywords ? CODE_VARKEYWORDS : 0);
}

static int compare_names(const void *left, const void *right) {
    return text_compare(name_text(*(const Name *const *)left), name_text(*(const Name *const *)right));
}

void sort_names(NameList names) {
    if (names.count > 1)
        qsort(names.items, names.count, sizeof *names.items, compare_names);
}

/* Adds the names that have the binding or the flag, in sorted order. */
static void collect(Generator *generator, Pool *pool, Binding binding, uint32_t flag) {
    NameList names = {0};
    FOR_EACH (symbol, generator->routine->scope->symbols)
        if (symbol->binding == binding || symbol->flags & flag)
            LIST_PUSH(generator->arena, &names, symbol->name);
    sort_names(names);
    FOR_EACH (name, names)
        pool_add(generator->arena, pool, *name);
}

static void collect_variables(Generator *generator, Routine *routine) {
    FOR_EACH (parameter, routine->scope->parameters)
        routine_add_local(generator, *parameter);
    collect(generator, &routine->cellvars, BINDING_CELL, SYMBOL_COMP_CELL);
    if (routine->scope->needs_class_closure)
        pool_add(generator->arena, &routine->cellvars, KNOWN_NAME(generator, "__class__"));
    if (routine->scope->needs_classdict)
        pool_add(generator->arena, &routine->cellvars, KNOWN_NAME(generator, "__classdict__"));
    collect(generator, &routine->freevars, BINDING_FREE, SYMBOL_FREE_CLASS);
}

/* A StopIteration must not escape from a generator as itself. In a lambda, CPython lets it. */
static bool guards_stop_iteration(const Scope *scope) {
    if (scope->comprehension)
        return scope->comprehension == COMPREHENSION_GENERATOR;
    return scope->type == SCOPE_FUNCTION && scope->node->kind != NODE_Lambda &&
           (scope->is_generator || scope->is_coroutine);
}

void routine_open(Generator *generator, const Scope *scope, const Name *name, int32_t line) {
    Routine *outer = generator->routine, *routine = memory_allocate_zeroed(1, sizeof *routine);
    routine->outer = outer;
    routine->scope = scope;
    routine->class_name = outer ? outer->class_name : NULL;
    routine->first_instruction = emitted_count(generator);
    routine->first_label = generator->labels.count;
    routine->code = ARENA_NEW(generator->arena, Code, 1);
    routine->code->name = name;
    routine->code->qualname = qualified_name(generator, routine);
    routine->code->firstlineno = line;
    routine->code->flags = code_flags(generator, scope);
    generator->routine = routine;
    collect_variables(generator, routine);

    if (guards_stop_iteration(scope)) {
        routine->stop_iteration_handler = label_new(generator);
        emit(generator, NO_SPAN, OP_SETUP_CLEANUP, routine->stop_iteration_handler);
    }
    emit(generator, (Span){scope->type == SCOPE_MODULE ? 0 : line, 0, line, 0}, OP_RESUME, RESUME_AT_START);
}

static Code *finish_code(Generator *generator, Routine *routine) {
    Code *code = routine->code;
    code->names = pool_names(&routine->names);
    code->varnames = pool_names(&routine->varnames);
    code->cellvars = pool_names(&routine->cellvars);
    code->freevars = pool_names(&routine->freevars);
    Instruction *first = (Instruction *)generator->instructions.bytes + routine->first_instruction;
    uint32_t count = emitted_count(generator) - routine->first_instruction;
    Draft draft = {
        .code = code,
        .instructions = {first, count, count},
        .labels = generator->labels.items,
        .constants = &routine->constants,
    };
    optimize_draft(&generator->optimizer, &draft);
    return code;
}

Code *routine_close(Generator *generator) {
    Routine *routine = generator->routine;
    if (guards_stop_iteration(routine->scope)) {
        label_place(generator, routine->stop_iteration_handler);
        EMIT(generator, NO_SPAN, {OP_CALL_INTRINSIC_1, INTRINSIC_STOPITERATION_ERROR}, {OP_RERAISE, 1});
    }
    Code *code = generator->unit->error ? NULL : finish_code(generator, routine);
    generator->allowance -= emitted_count(generator) - routine->first_instruction;
    generator->instructions.length = routine->first_instruction * sizeof(Instruction);
    generator->labels.count = routine->first_label;
    generator->routine = routine->outer;
    free(routine);
    return code;
}

static void emit_closure(Generator *generator, Span at, NameList freevars) {
    bool in_class = generator->routine->scope->type == SCOPE_CLASS;
    FOR_EACH (name, freevars) {
        bool is_class_cell = in_class && (text_equal(name_text(*name), TEXT("__class__")) ||
                                          text_equal(name_text(*name), TEXT("__classdict__")));
        Binding binding = is_class_cell ? BINDING_CELL : variable_binding(generator, *name);
        emit(generator, at, OP_LOAD_CLOSURE, variable_cell_operand(generator, at, *name, binding));
    }
    emit(generator, at, OP_BUILD_TUPLE, freevars.count);
}

void emit_function(Generator *generator, Span at, Code *code, uint32_t attributes) {
    if (!code)
        return;
    if (code->freevars.count) {
        emit_closure(generator, at, code->freevars);
        attributes |= FUNCTION_CLOSURE;
    }
    emit_constant(generator, at, constant_code(generator->arena, code));
    emit(generator, at, OP_MAKE_FUNCTION, 0);
    for (uint32_t attribute = FUNCTION_CLOSURE; attribute; attribute >>= 1)
        if (attributes & attribute)
            emit(generator, at, OP_SET_FUNCTION_ATTRIBUTE, attribute);
}
