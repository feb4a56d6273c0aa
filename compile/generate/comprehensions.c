/* Comprehensions and generator expressions.
 *
 * A list, set or dict comprehension is normally inlined: its loops run in the routine around it, and the
 * outer values of its variables wait on the stack meanwhile. The others are functions of their first
 * iterator. */
#include "compile/generate/generator.h"

typedef struct {
    const Scope *scope;
    Span at;
    NodeList clauses;
    const Node *element; /* or the key */
    const Node *value;   /* of a dict comprehension; NULL if `element` is a mapping to unpack */
} Comprehension;

static const struct {
    const char *name;
    Opcode build, add, extend;
} forms[] = {
    [COMPREHENSION_LIST] = {"<listcomp>", OP_BUILD_LIST, OP_LIST_APPEND, OP_LIST_EXTEND},
    [COMPREHENSION_SET] = {"<setcomp>", OP_BUILD_SET, OP_SET_ADD, OP_SET_UPDATE},
    [COMPREHENSION_DICT] = {"<dictcomp>", OP_BUILD_MAP, OP_MAP_ADD, OP_DICT_UPDATE},
    [COMPREHENSION_GENERATOR] = {.name = "<genexpr>"},
};

static Span element_span(const Comprehension *comprehension) {
    Span at = comprehension->element->at;
    if (comprehension->value)
        return (Span){at.line, at.column, comprehension->value->at.end_line,
                      comprehension->value->at.end_column};
    return at;
}

static void emit_loop_end(Generator *generator, Span at, Label again, Label exhausted) {
    emit(generator, at, OP_JUMP, again);
    label_place(generator, exhausted);
    EMIT(generator, NO_SPAN, {OP_END_FOR, 0}, {OP_POP_TOP, 0});
}

static void yield_and_drop(Generator *generator, Span at) {
    emit_yield(generator, at);
    emit(generator, at, OP_POP_TOP, 0);
}

/* 3.15's `(*items for items in lists)` is a loop, not a `yield from`. */
static void yield_each(Generator *generator, Span at) {
    Label again = label_new(generator), exhausted = label_new(generator);
    emit(generator, at, OP_GET_ITER, 0);
    label_place(generator, again);
    emit(generator, at, OP_FOR_ITER, exhausted);
    yield_and_drop(generator, at);
    emit_loop_end(generator, at, again, exhausted);
}

/* The result lies under `iterators` iterators. */
static void generate_element(Generator *generator, const Comprehension *comprehension, uint32_t iterators) {
    ComprehensionKind kind = comprehension->scope->comprehension;
    const Node *element = comprehension->element;
    bool is_starred = element->kind == NODE_Starred && kind != COMPREHENSION_DICT;
    bool unpacks = is_starred || (kind == COMPREHENSION_DICT && !comprehension->value);
    generate_expression(generator, is_starred ? element->Starred.value : element);
    if (comprehension->value)
        generate_expression(generator, comprehension->value);
    if (kind == COMPREHENSION_GENERATOR)
        (unpacks ? yield_each : yield_and_drop)(generator, element->at);
    else
        emit(generator, element_span(comprehension), unpacks ? forms[kind].extend : forms[kind].add,
             iterators + 1);
}

static void generate_loop(Generator *generator, const Comprehension *comprehension, uint32_t index,
                          uint32_t iterators);

/* One turn of a loop, with its item on the stack. */
static void generate_turn(Generator *generator, const Comprehension *comprehension, uint32_t index,
                          uint32_t iterators) {
    const Node *clause = comprehension->clauses.items[index];
    Label rejected = label_new(generator);
    generate_expression(generator, clause->comprehension.target);
    FOR_EACH (test, clause->comprehension.ifs)
        generate_branch(generator, *test, false, rejected);
    if (++generator->clause_depth > NESTING_LIMIT)
        generator_refuse(generator, comprehension->at, "too many nested 'for' clauses");
    else if (index + 1 < comprehension->clauses.count)
        generate_loop(generator, comprehension, index + 1, iterators);
    else
        generate_element(generator, comprehension, iterators);
    generator->clause_depth--;
    label_place(generator, rejected);
}

static void generate_iterator(Generator *generator, const Node *clause) {
    const Node *iterable = clause->comprehension.iter;
    generate_expression(generator, iterable);
    emit(generator, iterable->at, clause->comprehension.is_async ? OP_GET_AITER : OP_GET_ITER, 0);
}

/* `for y in [f(x)]` is a way to name a value, and needs no loop. */
static const Node *only_item(const Node *iterable) {
    if ((iterable->kind != NODE_List && iterable->kind != NODE_Tuple) || iterable->List.elts.count != 1)
        return NULL;
    return has_starred(iterable->List.elts) ? NULL : iterable->List.elts.items[0];
}

static Span loop_back_span(const Comprehension *comprehension, uint32_t index) {
    return index + 1 == comprehension->clauses.count ? element_span(comprehension)
                                                     : comprehension->element->at;
}

static void generate_async_loop(Generator *generator, const Comprehension *comprehension, uint32_t index,
                                uint32_t iterators) {
    Label again = label_new(generator), exhausted = label_new(generator);
    Region region = {.kind = REGION_PLAIN, .at = comprehension->at};
    region_enter(generator, &region);
    label_place(generator, again);
    emit_async_next(generator, comprehension->at, exhausted);
    generate_turn(generator, comprehension, index, iterators + 1);
    emit(generator, loop_back_span(comprehension, index), OP_JUMP, again);
    region_leave(generator);
    label_place(generator, exhausted);
    emit(generator, comprehension->at, OP_END_ASYNC_FOR, 0);
}

/* The first clause finds its iterator on the stack. */
static void generate_loop(Generator *generator, const Comprehension *comprehension, uint32_t index,
                          uint32_t iterators) {
    const Node *clause = comprehension->clauses.items[index], *iterable = clause->comprehension.iter;
    bool is_async = clause->comprehension.is_async;
    if (index && !is_async && only_item(iterable)) {
        generate_expression(generator, only_item(iterable));
        generate_turn(generator, comprehension, index, iterators);
        return;
    }
    if (index)
        generate_iterator(generator, clause);
    if (is_async) {
        generate_async_loop(generator, comprehension, index, iterators);
        return;
    }
    Label again = label_new(generator), exhausted = label_new(generator);
    emit(generator, iterable->at, OP_GET_ITER, 0); /* CPython asks twice, which __iter__ can notice */
    label_place(generator, again);
    emit(generator, iterable->at, OP_FOR_ITER, exhausted);
    generate_turn(generator, comprehension, index, iterators + 1);
    emit_loop_end(generator, loop_back_span(comprehension, index), again, exhausted);
}

/* Pushes the outer value of each variable that the comprehension binds, and returns their names. Directly in
 * a class body, CPython does so for every name that it mentions. */
static NameList hide_variables(Generator *generator, const Comprehension *comprehension) {
    bool hides_all = generator->routine->scope->type == SCOPE_CLASS && !generator->routine->inlined;
    NameList hidden = {0};
    FOR_EACH (symbol, comprehension->scope->symbols) {
        if (hides_all ? is_debug_flag(symbol->name) : !comprehension_hides(symbol))
            continue;
        LIST_PUSH(generator->arena, &hidden, symbol->name);
        emit(generator, comprehension->at, OP_LOAD_FAST_AND_CLEAR,
             routine_add_local(generator, symbol->name));
        if (symbol->binding == BINDING_CELL) {
            Binding binding =
                variable_binding(generator, symbol->name) == BINDING_FREE ? BINDING_FREE : BINDING_CELL;
            emit(generator, comprehension->at, OP_MAKE_CELL,
                 variable_cell_operand(generator, comprehension->at, symbol->name, binding));
        }
    }
    return hidden;
}

/* The outer values lie under one other, which stays. */
static void restore_variables(Generator *generator, Span at, NameList hidden) {
    emit(generator, at, OP_SWAP, hidden.count + 1);
    for (uint32_t i = hidden.count; i--;)
        emit(generator, at, OP_STORE_FAST_MAYBE_NULL, routine_add_local(generator, hidden.items[i]));
}

static void generate_inlined(Generator *generator, const Comprehension *comprehension) {
    Span at = comprehension->at;
    Routine *routine = generator->routine;
    Label raised = label_new(generator), end = label_new(generator);
    generate_iterator(generator, comprehension->clauses.items[0]);
    NameList hidden = hide_variables(generator, comprehension);
    if (hidden.count)
        EMIT(generator, at, {OP_SWAP, hidden.count + 1}, {OP_SETUP_FINALLY, raised});
    EMIT(generator, at, {forms[comprehension->scope->comprehension].build, 0}, {OP_SWAP, 2});

    InlinedScope inlined = {comprehension->scope, routine->inlined};
    routine->inlined = &inlined;
    generate_loop(generator, comprehension, 0, 0);
    routine->inlined = inlined.outer;
    if (!hidden.count)
        return;

    EMIT(generator, NO_SPAN, {OP_POP_BLOCK, 0}, {OP_JUMP_NO_INTERRUPT, end});
    label_place(generator, raised);
    EMIT(generator, NO_SPAN, {OP_SWAP, 2}, {OP_POP_TOP, 0}); /* the unfinished result */
    restore_variables(generator, at, hidden);
    emit(generator, NO_SPAN, OP_RERAISE, 0);
    label_place(generator, end);
    restore_variables(generator, at, hidden);
}

static void generate_as_function(Generator *generator, const Comprehension *comprehension) {
    Span at = comprehension->at;
    ComprehensionKind kind = comprehension->scope->comprehension;
    routine_open(generator, comprehension->scope,
                 unit_name(generator->unit, text_from_string(forms[kind].name)), at.line);
    generator->routine->code->argcount = 1;
    if (kind != COMPREHENSION_GENERATOR)
        emit(generator, at, forms[kind].build, 0);
    emit(generator, at, OP_LOAD_FAST, 0);
    generate_loop(generator, comprehension, 0, 0);
    if (kind != COMPREHENSION_GENERATOR)
        emit(generator, at, OP_RETURN_VALUE, 0);
    emit_return_none(generator);
    emit_function(generator, at, routine_close(generator), 0);
    generate_iterator(generator, comprehension->clauses.items[0]);
    emit(generator, at, OP_CALL, 0);
    if (kind != COMPREHENSION_GENERATOR && comprehension->scope->is_coroutine)
        emit_await(generator, at, AWAIT_EXPRESSION);
}

void generate_comprehension(Generator *generator, const Node *node) {
    const Scope *scope = scope_opened_by(generator, node, ROLE_BODY);
    Comprehension comprehension =
        node->kind == NODE_DictComp
            ? (Comprehension){scope, node->at, node->DictComp.generators, node->DictComp.key,
                              node->DictComp.value}
            : (Comprehension){scope, node->at, node->ListComp.generators, node->ListComp.elt, NULL};
    if (scope->is_coroutine && node->kind != NODE_GeneratorExp && !in_async_function(generator) &&
        !generator->routine->scope->comprehension)
        generator_refuse(generator, node->at,
                         "asynchronous comprehension outside of an asynchronous function");
    (scope->is_inlined ? generate_inlined : generate_as_function)(generator, &comprehension);
}
