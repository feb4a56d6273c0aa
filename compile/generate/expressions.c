/* Operators, attributes, subscripts, yield and await, and the dispatch to the other expressions. An
 * expression whose context is Store takes the value on top of the stack. */
#include "common/unicode.h"
#include "compile/generate/generator.h"

void emit_yield(Generator *generator, Span at) {
    const Scope *scope = generator->routine->scope;
    if (scope->is_generator && scope->is_coroutine)
        emit(generator, at, OP_CALL_INTRINSIC_1, INTRINSIC_ASYNC_GEN_WRAP);
    EMIT(generator, at, {OP_YIELD_VALUE, 0}, {OP_RESUME, RESUME_AFTER_YIELD});
}

/* The yield raises only if throw() or close() is called, in which case the delegate may yet return. */
void emit_delegation(Generator *generator, Span at, uint32_t resumes_as) {
    Label send = label_new(generator), thrown = label_new(generator), returned = label_new(generator);
    emit_none(generator, at);
    label_place(generator, send);
    EMIT(generator, at, {OP_SEND, returned}, {OP_SETUP_FINALLY, thrown}, {OP_YIELD_VALUE, 1});
    emit(generator, NO_SPAN, OP_POP_BLOCK, 0);
    EMIT(generator, at, {OP_RESUME, resumes_as}, {OP_JUMP_NO_INTERRUPT, send});
    label_place(generator, thrown);
    emit(generator, at, OP_CLEANUP_THROW, 0);
    label_place(generator, returned);
    emit(generator, at, OP_END_SEND, 0);
}

void emit_await(Generator *generator, Span at, AwaitReason reason) {
    emit(generator, at, OP_GET_AWAITABLE, reason);
    emit_delegation(generator, at, RESUME_AFTER_AWAIT);
}

static void generate_yield(Generator *generator, const Node *yield) {
    if (!scope_is_function_like(generator->routine->scope))
        generator_refuse(generator, yield->at, "'yield' outside function");
    if (yield->Yield.value)
        generate_expression(generator, yield->Yield.value);
    else
        emit_none(generator, yield->at);
    emit_yield(generator, yield->at);
}

static void generate_yield_from(Generator *generator, const Node *yield) {
    if (!scope_is_function_like(generator->routine->scope))
        generator_refuse(generator, yield->at, "'yield from' outside function");
    else if (in_async_function(generator))
        generator_refuse(generator, yield->at, "'yield from' inside async function");
    generate_expression(generator, yield->YieldFrom.value);
    emit(generator, yield->at, OP_GET_YIELD_FROM_ITER, 0);
    emit_delegation(generator, yield->at, RESUME_AFTER_YIELD_FROM);
}

static void generate_await(Generator *generator, const Node *await) {
    const Scope *scope = generator->routine->scope;
    if (!in_async_function(generator) && !scope->comprehension)
        generator_refuse(generator, await->at, "'await' outside %s",
                         scope_is_function_like(scope) ? "async function" : "function");
    generate_expression(generator, await->Await.value);
    emit_await(generator, await->at, AWAIT_EXPRESSION);
}

static void generate_unary(Generator *generator, const Node *operation) {
    generate_expression(generator, operation->UnaryOp.operand);
    switch (operation->UnaryOp.op) {
    case OPERATOR_Invert:
        return emit(generator, operation->at, OP_UNARY_INVERT, 0);
    case OPERATOR_Not:
        return EMIT(generator, operation->at, {OP_TO_BOOL, 0}, {OP_UNARY_NOT, 0});
    case OPERATOR_UAdd:
        return emit(generator, operation->at, OP_CALL_INTRINSIC_1, INTRINSIC_UNARY_POSITIVE);
    case OPERATOR_USub:
        return emit(generator, operation->at, OP_UNARY_NEGATIVE, 0);
    }
}

Span span_from_attribute(Span at, const Node *attribute) {
    if (at.line == attribute->at.end_line)
        return at;
    int32_t column = attribute->at.end_column - (int32_t)utf8_count(name_text(attribute->Attribute.attr));
    at.line = attribute->at.end_line;
    at.end_line = MAX(at.line, at.end_line);
    if (column < 0)
        return (Span){at.line, NO_POSITION, at.end_line, NO_POSITION};
    at.column = column;
    if (at.line == at.end_line)
        at.end_column = MAX(at.column, at.end_column);
    return at;
}

/* `self.name = ...` anywhere in a class's methods is listed in its __static_attributes__. */
static void note_static_attribute(Generator *generator, const Node *attribute) {
    const Node *owner = attribute->Attribute.value;
    if (owner->kind != NODE_Name || !text_equal(name_text(owner->Name.id), TEXT("self")))
        return;
    Routine *class = generator->routine->outer;
    while (class && class->scope->type != SCOPE_CLASS)
        class = class->outer;
    if (class)
        pool_add(generator->arena, &class->static_attributes, attribute->Attribute.attr);
}

static void generate_attribute(Generator *generator, const Node *attribute) {
    Context context = attribute->Attribute.ctx;
    if (context == CONTEXT_Load && generate_super_attribute(generator, attribute, false))
        return;
    generate_expression(generator, attribute->Attribute.value);
    Span at = span_from_attribute(attribute->at, attribute);
    uint32_t name = routine_add_name(generator, attribute->Attribute.attr);
    if (context == CONTEXT_Load) {
        emit(generator, at, OP_LOAD_ATTR, name << 1);
    } else if (context == CONTEXT_Store) {
        check_assignable(generator, at, attribute->Attribute.attr);
        note_static_attribute(generator, attribute);
        emit(generator, at, OP_STORE_ATTR, name);
    } else {
        emit(generator, at, OP_DELETE_ATTR, name);
    }
}

static void generate_or_none(Generator *generator, const Node *expression, Span at) {
    if (expression)
        generate_expression(generator, expression);
    else
        emit_none(generator, at);
}

static void generate_bounds(Generator *generator, const Node *slice) {
    generate_or_none(generator, slice->Slice.lower, slice->at);
    generate_or_none(generator, slice->Slice.upper, slice->at);
}

static void generate_slice(Generator *generator, const Node *slice) {
    generate_bounds(generator, slice);
    if (slice->Slice.step)
        generate_expression(generator, slice->Slice.step);
    emit(generator, slice->at, OP_BUILD_SLICE, slice->Slice.step ? 3 : 2);
}

/* How the operands of a subscript or attribute lie on the stack, and the instructions that use them. */
typedef struct {
    uint32_t operands;
    Opcode ops[CONTEXT_Del + 1];
} Access;

/* `a[i:j]` is loaded and stored without making a slice. */
static Access generate_subscript_operands(Generator *generator, const Node *subscript) {
    const Node *index = subscript->Subscript.slice;
    generate_expression(generator, subscript->Subscript.value);
    if (index->kind == NODE_Slice && !index->Slice.step && subscript->Subscript.ctx != CONTEXT_Del) {
        generate_bounds(generator, index);
        return (Access){3, {OP_BINARY_SLICE, OP_STORE_SLICE}};
    }
    generate_expression(generator, index);
    return (Access){2, {OP_BINARY_SUBSCR, OP_STORE_SUBSCR, OP_DELETE_SUBSCR}};
}

static void generate_subscript(Generator *generator, const Node *subscript) {
    if (subscript->Subscript.ctx == CONTEXT_Load)
        warn_about_subscript(generator, subscript);
    Access access = generate_subscript_operands(generator, subscript);
    emit(generator, subscript->at, access.ops[subscript->Subscript.ctx], 0);
}

static void generate_in_place_operation(Generator *generator, const Node *statement) {
    generate_expression(generator, statement->AugAssign.value);
    emit(generator, statement->at, OP_BINARY_OP, binary_op_of(statement->AugAssign.op) + NB_INPLACE_ADD);
}

/* The target's operands are evaluated once, and copied for the load. */
void generate_augmented_assignment(Generator *generator, const Node *statement) {
    const Node *target = statement->AugAssign.target;
    if (target->kind == NODE_Name) {
        emit_variable(generator, target->at, target->Name.id, CONTEXT_Load);
        generate_in_place_operation(generator, statement);
        emit_variable(generator, target->at, target->Name.id, CONTEXT_Store);
    } else if (target->kind == NODE_Attribute) {
        generate_expression(generator, target->Attribute.value);
        emit(generator, target->at, OP_COPY, 1);
        Span at = span_from_attribute(target->at, target);
        uint32_t name = routine_add_name(generator, target->Attribute.attr);
        emit(generator, at, OP_LOAD_ATTR, name << 1);
        generate_in_place_operation(generator, statement);
        EMIT(generator, at, {OP_SWAP, 2}, {OP_STORE_ATTR, name});
    } else {
        Access access = generate_subscript_operands(generator, target);
        for (uint32_t i = 0; i < access.operands; i++)
            emit(generator, target->at, OP_COPY, access.operands);
        emit(generator, target->at, access.ops[CONTEXT_Load], 0);
        generate_in_place_operation(generator, statement);
        emit_rotation(generator, target->at, access.operands + 1);
        emit(generator, target->at, access.ops[CONTEXT_Store], 0);
    }
}

static void generate_list_or_tuple(Generator *generator, const Node *sequence) {
    if (sequence->List.ctx == CONTEXT_Load)
        generate_display(generator, sequence->at, sequence->kind == NODE_List ? DISPLAY_LIST : DISPLAY_TUPLE,
                         0, sequence->List.elts);
    else if (sequence->List.ctx == CONTEXT_Store)
        generate_unpacking(generator, sequence->at, sequence->List.elts);
    else
        generate_expressions(generator, sequence->List.elts);
}

void generate_expression(Generator *generator, const Node *expression) {
    Span at = expression->at;
    switch (expression->kind) {
    case NODE_Name:
        return emit_variable(generator, at, expression->Name.id, expression->Name.ctx);
    case NODE_Constant:
        return emit_constant(generator, at, expression->Constant.value);
    case NODE_Attribute:
        return generate_attribute(generator, expression);
    case NODE_Subscript:
        return generate_subscript(generator, expression);
    case NODE_Slice:
        return generate_slice(generator, expression);
    case NODE_Call:
        return generate_call(generator, expression);
    case NODE_BinOp:
        generate_expression(generator, expression->BinOp.left);
        generate_expression(generator, expression->BinOp.right);
        return emit(generator, at, OP_BINARY_OP, binary_op_of(expression->BinOp.op));
    case NODE_UnaryOp:
        return generate_unary(generator, expression);
    case NODE_BoolOp:
        return generate_bool_op(generator, expression);
    case NODE_Compare:
        return generate_comparison(generator, expression);
    case NODE_IfExp:
        return generate_conditional(generator, expression);
    case NODE_NamedExpr:
        generate_expression(generator, expression->NamedExpr.value);
        emit(generator, at, OP_COPY, 1);
        return generate_expression(generator, expression->NamedExpr.target);
    case NODE_Lambda:
        return generate_lambda(generator, expression);
    case NODE_List:
    case NODE_Tuple:
        return generate_list_or_tuple(generator, expression);
    case NODE_Set:
        return generate_display(generator, at, DISPLAY_SET, 0, expression->Set.elts);
    case NODE_Dict:
        return generate_dict(generator, expression);
    case NODE_ListComp:
    case NODE_SetComp:
    case NODE_DictComp:
    case NODE_GeneratorExp:
        return generate_comprehension(generator, expression);
    case NODE_JoinedStr:
        return generate_joined_string(generator, expression);
    case NODE_FormattedValue:
        return generate_formatted_value(generator, expression);
    case NODE_Yield:
        return generate_yield(generator, expression);
    case NODE_YieldFrom:
        return generate_yield_from(generator, expression);
    case NODE_Await:
        return generate_await(generator, expression);
    case NODE_Starred:
        return generator_refuse(generator, at,
                                expression->Starred.ctx == CONTEXT_Store
                                    ? "starred assignment target must be in a list or tuple"
                                    : "can't use starred expression here");
    default:
        assert(expression->kind == NODE_TemplateStr || expression->kind == NODE_Interpolation);
        return generator_refuse_feature(generator, at, "template strings", "3.14");
    }
}

void generate_expressions(Generator *generator, NodeList expressions) {
    for (uint32_t i = 0; i < expressions.count; i++)
        generate_expression(generator, expressions.items[i]);
}
