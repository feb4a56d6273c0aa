/* Branches, loops, and the statements that jump out of the regions around them. */
#include "compile/generate/generator.h"

enum { DEEPEST_REGION = 21 };

void region_enter(Generator *generator, Region *region) {
    Routine *routine = generator->routine;
    region->outer = routine->region;
    region->depth = region->outer ? region->outer->depth + 1 : 1;
    routine->region = region;
    if (region->depth > DEEPEST_REGION)
        generator_refuse(generator, region->at, "too many statically nested blocks");
}

void region_leave(Generator *generator) {
    generator->routine->region = generator->routine->region->outer;
}

void generate_in_region(Generator *generator, Region region, NodeList statements) {
    region_enter(generator, &region);
    generate_statements(generator, statements);
    region_leave(generator);
}

void generate_if(Generator *generator, const Node *statement) {
    Label otherwise = label_new(generator), end = label_new(generator);
    generate_branch(generator, statement->If.test, false, otherwise);
    generate_statements(generator, statement->If.body);
    if (statement->If.orelse.count)
        emit(generator, NO_SPAN, OP_JUMP_NO_INTERRUPT, end);
    label_place(generator, otherwise);
    generate_statements(generator, statement->If.orelse);
    label_place(generator, end);
}

static Region loop_region(Generator *generator, RegionKind kind, const Node *statement) {
    Label again = label_new(generator), done = label_new(generator);
    return (Region){.kind = kind, .at = statement->at, .again = again, .done = done};
}

/* The test is repeated after the body, which saves a jump on each turn. */
void generate_while(Generator *generator, const Node *statement) {
    Region loop = loop_region(generator, REGION_WHILE, statement);
    Label body = label_new(generator), otherwise = label_new(generator);
    region_enter(generator, &loop);
    label_place(generator, loop.again);
    generate_branch(generator, statement->While.test, false, otherwise);
    label_place(generator, body);
    generate_statements(generator, statement->While.body);
    generate_branch(generator, statement->While.test, true, body);
    region_leave(generator);
    label_place(generator, otherwise);
    generate_statements(generator, statement->While.orelse);
    label_place(generator, loop.done);
}

void generate_for(Generator *generator, const Node *statement) {
    Region loop = loop_region(generator, REGION_FOR, statement);
    Label exhausted = label_new(generator);
    const Node *iterable = statement->For.iter;
    region_enter(generator, &loop);
    generate_expression(generator, iterable);
    emit(generator, iterable->at, OP_GET_ITER, 0);
    label_place(generator, loop.again);
    emit(generator, iterable->at, OP_FOR_ITER, exhausted);
    emit(generator, statement->For.target->at, OP_NOP, 0); /* the target may have a line of its own */
    generate_expression(generator, statement->For.target);
    generate_statements(generator, statement->For.body);
    emit(generator, NO_SPAN, OP_JUMP, loop.again);
    region_leave(generator);
    label_place(generator, exhausted);
    EMIT(generator, NO_SPAN, {OP_END_FOR, 0}, {OP_POP_TOP, 0});
    generate_statements(generator, statement->For.orelse);
    label_place(generator, loop.done);
}

void emit_async_next(Generator *generator, Span at, Label exhausted) {
    EMIT(generator, at, {OP_SETUP_FINALLY, exhausted}, {OP_GET_ANEXT, 0});
    emit_delegation(generator, at, RESUME_AFTER_AWAIT);
    emit(generator, at, OP_POP_BLOCK, 0);
}

void generate_async_for(Generator *generator, const Node *statement) {
    if (!in_async_function(generator))
        generator_refuse(generator, statement->at, "'async for' outside async function");
    Region loop = loop_region(generator, REGION_FOR, statement);
    Label exhausted = label_new(generator);
    const Node *iterable = statement->For.iter;
    generate_expression(generator, iterable);
    emit(generator, iterable->at, OP_GET_AITER, 0);
    region_enter(generator, &loop);
    label_place(generator, loop.again);
    emit_async_next(generator, statement->at, exhausted);
    generate_expression(generator, statement->For.target);
    generate_statements(generator, statement->For.body);
    emit(generator, NO_SPAN, OP_JUMP, loop.again);
    region_leave(generator);
    label_place(generator, exhausted);
    emit(generator, iterable->at, OP_END_ASYNC_FOR, 0);
    generate_statements(generator, statement->For.orelse);
    label_place(generator, loop.done);
}

/* A jump on its way out through regions. */
typedef struct {
    Span at;          /* none, once code with positions of its own has run */
    bool holds_value; /* that is to be returned, on top of what the regions have on the stack */
} Departure;

static void bring_up_region_value(Generator *generator, const Departure *departure) {
    if (departure->holds_value)
        emit(generator, departure->at, OP_SWAP, 2);
}

static void drop_region_value(Generator *generator, const Departure *departure) {
    bring_up_region_value(generator, departure);
    emit(generator, departure->at, OP_POP_TOP, 0);
}

static void stop_handling_exception(Generator *generator, const Departure *departure) {
    bring_up_region_value(generator, departure);
    EMIT(generator, departure->at, {OP_POP_BLOCK, 0}, {OP_POP_EXCEPT, 0});
}

/* The routine's innermost region is by now the one outside this one. */
static void clean_up_region(Generator *generator, const Region *region, Departure *departure) {
    switch (region->kind) {
    case REGION_PLAIN:
    case REGION_WHILE:
        break;
    case REGION_FOR:
    case REGION_FINALLY_AFTER_RETURN:
        drop_region_value(generator, departure);
        break;
    case REGION_TRY_EXCEPT:
        emit(generator, departure->at, OP_POP_BLOCK, 0);
        break;
    case REGION_TRY_FINALLY:
        emit(generator, departure->at, OP_POP_BLOCK, 0);
        if (departure->holds_value)
            generate_in_region(generator, (Region){.kind = REGION_FINALLY_AFTER_RETURN, .at = departure->at},
                               region->final_body);
        else
            generate_statements(generator, region->final_body);
        departure->at = NO_SPAN;
        break;
    case REGION_FINALLY_AFTER_RAISE:
        drop_region_value(generator, departure);
        stop_handling_exception(generator, departure);
        break;
    case REGION_EXCEPT:
        if (region->caught_as)
            emit(generator, departure->at, OP_POP_BLOCK, 0);
        stop_handling_exception(generator, departure);
        emit_forget_exception(generator, departure->at, region->caught_as);
        break;
    case REGION_EXCEPT_STAR:
        generator_refuse(generator, departure->at,
                         "'break', 'continue' and 'return' cannot appear in an except* block");
        break;
    case REGION_WITH:
    case REGION_ASYNC_WITH:
        departure->at = region->at;
        emit(generator, departure->at, OP_POP_BLOCK, 0);
        bring_up_region_value(generator, departure);
        emit_exit_call(generator, departure->at, region->kind == REGION_ASYNC_WITH);
        departure->at = NO_SPAN;
        break;
    }
}

/* Leaves the regions inside `boundary`, or all of them if it is NULL. */
static void depart(Generator *generator, const Region *boundary, Departure *departure) {
    Routine *routine = generator->routine;
    Region *innermost = routine->region;
    for (const Region *region = innermost; region != boundary; region = region->outer) {
        routine->region = region->outer;
        clean_up_region(generator, region, departure);
    }
    routine->region = innermost;
}

void generate_return(Generator *generator, const Node *statement) {
    const Scope *scope = generator->routine->scope;
    const Node *value = statement->Return.value;
    if (!scope_is_function_like(scope))
        generator_refuse(generator, statement->at, "'return' outside function");
    if (value && scope->is_coroutine && scope->is_generator)
        generator_refuse(generator, statement->at, "'return' with value in async generator");

    /* A constant is loaded last, when the stack is clear. */
    bool is_on_same_line = value && value->at.line == statement->at.line;
    Departure departure = {statement->at, .holds_value = value && value->kind != NODE_Constant};
    if (departure.holds_value)
        generate_expression(generator, value);
    else if (value)
        emit(generator, value->at, OP_NOP, 0);
    if (!is_on_same_line)
        emit(generator, statement->at, OP_NOP, 0);
    else if (!departure.holds_value)
        departure.at = value->at;
    depart(generator, NULL, &departure);
    if (!departure.holds_value)
        emit_constant(generator, departure.at, value ? value->Constant.value : &constant_none);
    emit(generator, departure.at, OP_RETURN_VALUE, 0);
}

void generate_break_or_continue(Generator *generator, const Node *statement) {
    bool is_break = statement->kind == NODE_Break;
    const Region *loop = generator->routine->region;
    while (loop && loop->kind != REGION_WHILE && loop->kind != REGION_FOR)
        loop = loop->outer;
    Departure departure = {statement->at, .holds_value = false};
    emit(generator, statement->at, OP_NOP, 0);
    depart(generator, loop && is_break ? loop->outer : loop, &departure);
    if (loop)
        emit(generator, departure.at, OP_JUMP, is_break ? loop->done : loop->again);
    else
        generator_refuse(generator, statement->at,
                         is_break ? "'break' outside loop" : "'continue' not properly in loop");
}
