/* Simple statements, and the dispatch to the others. */
#include "compile/generate/generator.h"

static void generate_expression_statement(Generator *generator, const Node *statement) {
    const Node *value = statement->Expr.value;
    bool is_echoed =
        generator->unit->tree->kind == NODE_Interactive && generator->routine == generator->module;
    if (value->kind == NODE_Constant && !is_echoed) {
        emit(generator, statement->at, OP_NOP, 0);
        return;
    }
    generate_expression(generator, value);
    if (is_echoed)
        emit(generator, statement->at, OP_CALL_INTRINSIC_1, INTRINSIC_PRINT);
    emit(generator, NO_SPAN, OP_POP_TOP, 0);
}

static void generate_assignment(Generator *generator, const Node *statement) {
    NodeList targets = statement->Assign.targets;
    generate_expression(generator, statement->Assign.value);
    for (uint32_t i = 0; i < targets.count; i++) {
        if (i + 1 < targets.count)
            emit(generator, statement->at, OP_COPY, 1);
        generate_expression(generator, targets.items[i]);
    }
}

static void evaluate_and_drop(Generator *generator, const Node *expression) {
    if (!expression)
        return;
    generate_expression(generator, expression);
    emit(generator, expression->at, OP_POP_TOP, 0);
}

static void evaluate_parts_of_index(Generator *generator, const Node *index) {
    if (index->kind == NODE_Slice) {
        evaluate_and_drop(generator, index->Slice.lower);
        evaluate_and_drop(generator, index->Slice.upper);
        evaluate_and_drop(generator, index->Slice.step);
    } else if (index->kind == NODE_Tuple) {
        FOR_EACH (part, index->Tuple.elts)
            evaluate_parts_of_index(generator, *part);
    } else {
        evaluate_and_drop(generator, index);
    }
}

/* `a.b: int` and `a[b]: int` assign nothing, but must raise if `a` or `b` would. */
static void evaluate_parts_of_target(Generator *generator, const Node *statement) {
    const Node *target = statement->AnnAssign.target;
    if (target->kind == NODE_Name) {
        check_assignable(generator, statement->at, target->Name.id);
    } else if (target->kind == NODE_Attribute) {
        check_assignable(generator, statement->at, target->Attribute.attr);
        evaluate_and_drop(generator, target->Attribute.value);
    } else {
        evaluate_and_drop(generator, target->Subscript.value);
        evaluate_parts_of_index(generator, target->Subscript.slice);
    }
}

static void generate_annotated_assignment(Generator *generator, const Node *statement) {
    const Node *target = statement->AnnAssign.target;
    if (statement->AnnAssign.value) {
        generate_expression(generator, statement->AnnAssign.value);
        generate_expression(generator, target);
    } else {
        evaluate_parts_of_target(generator, statement);
    }
    if (scope_is_function_like(generator->routine->scope))
        return;
    if (statement->AnnAssign.simple) {
        generate_annotation(generator, statement->AnnAssign.annotation, statement->at);
        emit(generator, statement->at, OP_LOAD_NAME,
             routine_add_name(generator, KNOWN_NAME(generator, "__annotations__")));
        emit_string(generator, statement->at, name_text(variable_mangle(generator, target->Name.id)));
        emit(generator, statement->at, OP_STORE_SUBSCR, 0);
    } else if (!(generator->routine->code->flags & CODE_FUTURE_ANNOTATIONS)) {
        evaluate_and_drop(generator, statement->AnnAssign.annotation);
    }
}

static void generate_raise(Generator *generator, const Node *statement) {
    const Node *exception = statement->Raise.exc, *cause = statement->Raise.cause;
    if (exception)
        generate_expression(generator, exception);
    if (cause)
        generate_expression(generator, cause);
    emit(generator, statement->at, OP_RAISE_VARARGS, !!exception + !!cause);
}

static void generate_assert(Generator *generator, const Node *statement) {
    warn_about_assertion(generator, statement);
    if (generator->unit->options.optimize)
        return;
    Label holds = label_new(generator);
    generate_branch(generator, statement->Assert.test, true, holds);
    emit(generator, statement->at, OP_LOAD_ASSERTION_ERROR, 0);
    if (statement->Assert.msg) {
        generate_expression(generator, statement->Assert.msg);
        emit(generator, statement->at, OP_CALL, 0);
    }
    emit(generator, statement->Assert.test->at, OP_RAISE_VARARGS, 1);
    label_place(generator, holds);
}

static void generate_statement(Generator *generator, const Node *statement) {
    switch (statement->kind) {
    case NODE_Expr:
        return generate_expression_statement(generator, statement);
    case NODE_Assign:
        return generate_assignment(generator, statement);
    case NODE_AugAssign:
        return generate_augmented_assignment(generator, statement);
    case NODE_AnnAssign:
        return generate_annotated_assignment(generator, statement);
    case NODE_Delete:
        return generate_expressions(generator, statement->Delete.targets);
    case NODE_Pass:
        return emit(generator, statement->at, OP_NOP, 0);
    case NODE_Raise:
        return generate_raise(generator, statement);
    case NODE_Assert:
        return generate_assert(generator, statement);
    case NODE_Import:
        return generate_import(generator, statement);
    case NODE_ImportFrom:
        return generate_import_from(generator, statement);
    case NODE_If:
        return generate_if(generator, statement);
    case NODE_While:
        return generate_while(generator, statement);
    case NODE_For:
        return generate_for(generator, statement);
    case NODE_AsyncFor:
        return generate_async_for(generator, statement);
    case NODE_Return:
        return generate_return(generator, statement);
    case NODE_Break:
    case NODE_Continue:
        return generate_break_or_continue(generator, statement);
    case NODE_Try:
    case NODE_TryStar:
        return generate_try(generator, statement);
    case NODE_With:
    case NODE_AsyncWith:
        return generate_with(generator, statement);
    case NODE_Match:
        return generate_match(generator, statement);
    case NODE_FunctionDef:
    case NODE_AsyncFunctionDef:
        return generate_function(generator, statement);
    case NODE_ClassDef:
        return generate_class(generator, statement);
    case NODE_TypeAlias:
        return generate_type_alias(generator, statement);
    default:
        assert(statement->kind == NODE_Global || statement->kind == NODE_Nonlocal);
    }
}

void generate_statements(Generator *generator, NodeList statements) {
    for (uint32_t i = 0; i < statements.count && generator_can_go_on(generator, statements.items[i]->at);
         i++) {
        if (statements.items[i]->kind != NODE_ImportFrom)
            generator->is_past_futures = true;
        generate_statement(generator, statements.items[i]);
    }
}

static bool has_annotations(NodeList body);

static bool is_or_holds_annotation(const Node *node) {
    switch (node->kind) {
    case NODE_AnnAssign:
        return true;
    case NODE_If:
        return has_annotations(node->If.body) || has_annotations(node->If.orelse);
    case NODE_While:
        return has_annotations(node->While.body) || has_annotations(node->While.orelse);
    case NODE_For:
    case NODE_AsyncFor:
        return has_annotations(node->For.body) || has_annotations(node->For.orelse);
    case NODE_With:
    case NODE_AsyncWith:
        return has_annotations(node->With.body);
    case NODE_Try:
    case NODE_TryStar:
        return has_annotations(node->Try.body) || has_annotations(node->Try.handlers) ||
               has_annotations(node->Try.orelse) || has_annotations(node->Try.finalbody);
    case NODE_ExceptHandler:
        return has_annotations(node->ExceptHandler.body);
    case NODE_Match:
        return has_annotations(node->Match.cases);
    case NODE_match_case:
        return has_annotations(node->match_case.body);
    default:
        return false;
    }
}

static bool has_annotations(NodeList body) {
    FOR_EACH (node, body)
        if (is_or_holds_annotation(*node))
            return true;
    return false;
}

void emit_annotations_setup(Generator *generator, Span at, NodeList body) {
    if (has_annotations(body))
        emit(generator, at, OP_SETUP_ANNOTATIONS, 0);
}

void generate_namespace_body(Generator *generator, Span at, NodeList body) {
    emit_annotations_setup(generator, at, body);
    const Constant *docstring = docstring_as_stored(generator, body);
    if (docstring) {
        emit_constant(generator, body.items[0]->Expr.value->at, docstring);
        emit_variable(generator, NO_SPAN, KNOWN_NAME(generator, "__doc__"), CONTEXT_Store);
    }
    generate_statements(generator, docstring_skip(body));
}
