/* `try` and `with`.
 *
 * A handler starts with the exception on the stack. PUSH_EXC_INFO makes it the one being handled, and puts
 * the one that was being handled before beneath it, for POP_EXCEPT to restore on every way out. */
#include "compile/generate/generator.h"

/* Returns the label for end_handler. */
static Label begin_handler(Generator *generator, Span at, Label handler) {
    Label raised_again = label_new(generator);
    label_place(generator, handler);
    EMIT(generator, at, {OP_SETUP_CLEANUP, raised_again}, {OP_PUSH_EXC_INFO, 0});
    return raised_again;
}

/* The way out for an exception that is raised inside the handler. */
static void end_handler(Generator *generator, Label raised_again) {
    label_place(generator, raised_again);
    EMIT(generator, NO_SPAN, {OP_COPY, 3}, {OP_POP_EXCEPT, 0}, {OP_RERAISE, 1});
}

/* The clause may have deleted the name itself, so it is bound again first. */
void emit_forget_exception(Generator *generator, Span at, const Name *name) {
    if (!name)
        return;
    emit_none(generator, at);
    emit_variable(generator, at, name, CONTEXT_Store);
    emit_variable(generator, at, name, CONTEXT_Del);
}

static void bind_exception(Generator *generator, const Node *clause) {
    if (clause->ExceptHandler.name)
        emit_variable(generator, clause->at, clause->ExceptHandler.name, CONTEXT_Store);
    else
        emit(generator, clause->at, OP_POP_TOP, 0);
}

static void generate_clause_body(Generator *generator, const Node *clause) {
    Region region = {.kind = REGION_EXCEPT, .at = clause->at, .caught_as = clause->ExceptHandler.name};
    generate_in_region(generator, region, clause->ExceptHandler.body);
}

/* Returns the label of the handler. */
static Label generate_try_body(Generator *generator, const Node *statement) {
    Label handler = label_new(generator);
    emit(generator, statement->at, OP_SETUP_FINALLY, handler);
    generate_in_region(generator, (Region){.kind = REGION_TRY_EXCEPT, .at = statement->at},
                       statement->Try.body);
    emit(generator, NO_SPAN, OP_POP_BLOCK, 0);
    return handler;
}

static void generate_except_clause(Generator *generator, const Node *clause, Label handled) {
    const Name *name = clause->ExceptHandler.name;
    Label next_clause = label_new(generator), body_raised = label_new(generator);
    if (clause->ExceptHandler.type) {
        generate_expression(generator, clause->ExceptHandler.type);
        EMIT(generator, clause->at, {OP_CHECK_EXC_MATCH, 0}, {OP_POP_JUMP_IF_FALSE, next_clause});
    }
    bind_exception(generator, clause);
    if (name)
        emit(generator, clause->at, OP_SETUP_CLEANUP, body_raised);
    generate_clause_body(generator, clause);
    if (name)
        emit(generator, NO_SPAN, OP_POP_BLOCK, 0);
    EMIT(generator, NO_SPAN, {OP_POP_BLOCK, 0}, {OP_POP_EXCEPT, 0});
    emit_forget_exception(generator, NO_SPAN, name);
    emit(generator, NO_SPAN, OP_JUMP_NO_INTERRUPT, handled);
    if (name) {
        label_place(generator, body_raised);
        emit_forget_exception(generator, NO_SPAN, name);
        emit(generator, NO_SPAN, OP_RERAISE, 1);
    }
    label_place(generator, next_clause);
}

static void generate_try_except(Generator *generator, const Node *statement) {
    NodeList clauses = statement->Try.handlers;
    Label end = label_new(generator), handler = generate_try_body(generator, statement);
    generate_statements(generator, statement->Try.orelse);
    emit(generator, NO_SPAN, OP_JUMP_NO_INTERRUPT, end);

    Label raised_again = begin_handler(generator, NO_SPAN, handler);
    Region region = {.kind = REGION_PLAIN, .at = statement->at};
    region_enter(generator, &region);
    for (uint32_t i = 0; i < clauses.count; i++) {
        if (!clauses.items[i]->ExceptHandler.type && i + 1 < clauses.count)
            generator_refuse(generator, clauses.items[i]->at, "default 'except:' must be last");
        generate_except_clause(generator, clauses.items[i], end);
    }
    region_leave(generator);
    emit(generator, NO_SPAN, OP_RERAISE, 0);
    end_handler(generator, raised_again);
    label_place(generator, end);
}

/* The stack holds the original exception, a list of those that clauses raised, and the part not yet matched.
 */
static void generate_except_star_clause(Generator *generator, const Node *clause) {
    const Name *name = clause->ExceptHandler.name;
    Label body_raised = label_new(generator), body_done = label_new(generator);
    Label no_match = label_new(generator), next_clause = label_new(generator);
    if (!clause->ExceptHandler.type) {
        generator_refuse(generator, clause->at, "expected one or more exception types");
        return;
    }
    generate_expression(generator, clause->ExceptHandler.type);
    EMIT(generator, clause->at, {OP_CHECK_EG_MATCH, 0}, {OP_COPY, 1}, {OP_POP_JUMP_IF_NONE, no_match});
    bind_exception(generator, clause);
    emit(generator, clause->at, OP_SETUP_CLEANUP, body_raised);
    generate_clause_body(generator, clause);
    emit(generator, NO_SPAN, OP_POP_BLOCK, 0);
    emit_forget_exception(generator, NO_SPAN, name);
    emit(generator, NO_SPAN, OP_JUMP_NO_INTERRUPT, body_done);

    label_place(generator, body_raised);
    emit_forget_exception(generator, NO_SPAN, name);
    EMIT(generator, NO_SPAN, {OP_LIST_APPEND, 3}, {OP_POP_TOP, 0}, {OP_JUMP_NO_INTERRUPT, next_clause});

    label_place(generator, body_done);
    EMIT(generator, NO_SPAN, {OP_NOP, 0}, {OP_JUMP_NO_INTERRUPT, next_clause});

    label_place(generator, no_match);
    emit(generator, clause->at, OP_POP_TOP, 0);
    label_place(generator, next_clause);
}

/* Raises what no clause matched together with what the clauses raised, if there is any. */
static void emit_raise_of_leftovers(Generator *generator, Label end) {
    Label combine = label_new(generator), raise = label_new(generator);
    EMIT(generator, NO_SPAN, {OP_LIST_APPEND, 1}, {OP_JUMP_NO_INTERRUPT, combine});
    label_place(generator, combine);
    EMIT(generator, NO_SPAN, {OP_CALL_INTRINSIC_2, INTRINSIC_PREP_RERAISE_STAR}, {OP_COPY, 1},
         {OP_POP_JUMP_IF_NOT_NONE, raise});
    EMIT(generator, NO_SPAN, {OP_POP_TOP, 0}, {OP_POP_BLOCK, 0}, {OP_POP_EXCEPT, 0},
         {OP_JUMP_NO_INTERRUPT, end});
    label_place(generator, raise);
    EMIT(generator, NO_SPAN, {OP_POP_BLOCK, 0}, {OP_SWAP, 2}, {OP_POP_EXCEPT, 0}, {OP_RERAISE, 0});
}

static void generate_try_except_star(Generator *generator, const Node *statement) {
    Label otherwise = label_new(generator), end = label_new(generator);
    Label handler = generate_try_body(generator, statement);
    emit(generator, NO_SPAN, OP_JUMP_NO_INTERRUPT, otherwise);

    Label raised_again = begin_handler(generator, NO_SPAN, handler);
    Region region = {.kind = REGION_EXCEPT_STAR, .at = statement->at};
    region_enter(generator, &region);
    EMIT(generator, statement->Try.handlers.items[0]->at, {OP_BUILD_LIST, 0}, {OP_COPY, 2});
    FOR_EACH (clause, statement->Try.handlers)
        generate_except_star_clause(generator, *clause);
    region_leave(generator);
    emit_raise_of_leftovers(generator, end);
    end_handler(generator, raised_again);

    label_place(generator, otherwise);
    generate_statements(generator, statement->Try.orelse);
    label_place(generator, end);
}

static void generate_try_without_finally(Generator *generator, const Node *statement) {
    if (!statement->Try.handlers.count)
        generate_statements(generator, statement->Try.body);
    else if (statement->kind == NODE_TryStar)
        generate_try_except_star(generator, statement);
    else
        generate_try_except(generator, statement);
}

/* The final body is emitted once for each way into it: here twice, and again for each jump out of the rest.
 */
void generate_try(Generator *generator, const Node *statement) {
    NodeList final_body = statement->Try.finalbody;
    if (!final_body.count) {
        generate_try_without_finally(generator, statement);
        return;
    }
    Label handler = label_new(generator), end = label_new(generator);
    emit(generator, statement->at, OP_SETUP_FINALLY, handler);
    Region region = {.kind = REGION_TRY_FINALLY, .at = statement->at, .final_body = final_body};
    region_enter(generator, &region);
    generate_try_without_finally(generator, statement);
    region_leave(generator);
    emit(generator, NO_SPAN, OP_POP_BLOCK, 0);
    generate_statements(generator, final_body);
    emit(generator, NO_SPAN, OP_JUMP_NO_INTERRUPT, end);

    Label raised_again = begin_handler(generator, NO_SPAN, handler);
    bool was_repeating = generator->is_repeating;
    generator->is_repeating = true;
    generate_in_region(generator, (Region){.kind = REGION_FINALLY_AFTER_RAISE, .at = NO_SPAN}, final_body);
    generator->is_repeating = was_repeating;
    emit(generator, NO_SPAN, OP_RERAISE, 0);
    end_handler(generator, raised_again);
    label_place(generator, end);
}

void emit_exit_call(Generator *generator, Span at, bool is_async) {
    for (int i = 0; i < 3; i++)
        emit_none(generator, at);
    emit(generator, at, OP_CALL, 2); /* the first None takes the place of self */
    if (is_async)
        emit_await(generator, at, AWAIT_EXIT);
    emit(generator, at, OP_POP_TOP, 0);
}

/* Passes the exception to __exit__, and raises it again unless that returns a true value. */
static void emit_exit_after_raise(Generator *generator, Span at, Label handler, bool is_async, Label end) {
    Label suppressed = label_new(generator), raised_again = begin_handler(generator, at, handler);
    emit(generator, at, OP_WITH_EXCEPT_START, 0);
    if (is_async)
        emit_await(generator, at, AWAIT_EXIT);
    EMIT(generator, NO_SPAN, {OP_TO_BOOL, 0}, {OP_POP_JUMP_IF_TRUE, suppressed}, {OP_RERAISE, 2});
    label_place(generator, suppressed);
    EMIT(generator, NO_SPAN, {OP_POP_TOP, 0}, {OP_POP_BLOCK, 0}, {OP_POP_EXCEPT, 0}, {OP_POP_TOP, 0},
         {OP_POP_TOP, 0}, {OP_JUMP_NO_INTERRUPT, end});
    end_handler(generator, raised_again);
}

/* `with a, b:` is `with a:` around `with b:`. */
static void generate_with_from(Generator *generator, const Node *statement, uint32_t index) {
    if (index == statement->With.items.count || generator->unit->error) {
        generate_statements(generator, statement->With.body);
        return;
    }
    bool is_async = statement->kind == NODE_AsyncWith;
    const Node *item = statement->With.items.items[index];
    Span at = item->withitem.context_expr->at;
    Label handler = label_new(generator), end = label_new(generator);
    generate_expression(generator, item->withitem.context_expr);
    emit(generator, at, is_async ? OP_BEFORE_ASYNC_WITH : OP_BEFORE_WITH, 0);
    if (is_async)
        emit_await(generator, at, AWAIT_ENTER);
    emit(generator, at, OP_SETUP_WITH, handler);

    Region region = {.kind = is_async ? REGION_ASYNC_WITH : REGION_WITH, .at = at};
    region_enter(generator, &region);
    if (item->withitem.optional_vars)
        generate_expression(generator, item->withitem.optional_vars);
    else
        emit(generator, at, OP_POP_TOP, 0);
    generate_with_from(generator, statement, index + 1);
    region_leave(generator);

    emit(generator, is_async ? at : NO_SPAN, OP_POP_BLOCK, 0);
    emit_exit_call(generator, at, is_async);
    emit(generator, at, OP_JUMP, end);
    emit_exit_after_raise(generator, at, handler, is_async, end);
    label_place(generator, end);
}

void generate_with(Generator *generator, const Node *statement) {
    if (statement->kind == NODE_AsyncWith && !in_async_function(generator))
        generator_refuse(generator, statement->at, "'async with' outside async function");
    generate_with_from(generator, statement, 0);
}
