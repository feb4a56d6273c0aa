/* The steps that each bytecode instruction becomes. */
#include "vm/operations/general.h"
#include "vm/translate/translator.h"

static const Instruction *current(const Translator *translator) {
    return &translator->instructions.items[translator->index];
}

/* The opcode `distance` instructions on, or NOP if control can also get there from elsewhere. */
static Opcode upcoming(const Translator *translator, uint32_t distance) {
    for (uint32_t i = translator->index + 1; i <= translator->index + distance; i++) {
        if (i >= translator->instructions.count || translator->is_label[i])
            return OP_NOP;
    }
    return current(translator)[distance].op;
}

static Value name_of(const Translator *translator, const Instruction *instruction) {
    int shift = operand_name_shift(opcode_operand(instruction->op));
    return shift < 0 ? ABSENT : tuple_items(translator->code->names)[instruction->arg >> shift];
}

static void push_constant(Translator *translator, Value constant) {
    stack_push_deferred(translator, (Deferred){.constant = constant});
}

static void push_local(Translator *translator, uint32_t slot) {
    stack_push_deferred(translator, (Deferred){.source = register_of_slot(slot)});
}

static void emit_effect(Translator *translator, Operation operation, Step step, uint32_t pops) {
    translator_emit(translator, operation, step);
    stack_pop(translator, pops);
}

static void use_left(Translator *translator, Step *step, uint32_t position) {
    step->left = stack_operand(translator, step, position, OWNS_LEFT);
}

static void use_value(Translator *translator, Step *step, uint32_t position) {
    step->target = stack_operand(translator, step, position, OWNS_VALUE);
}

static Step with_two_operands(Translator *translator) {
    Step step = {0};
    use_left(translator, &step, 2);
    stack_right_operand(translator, &step, 1);
    return step;
}

/* Jumps */

static void emit_jump(Translator *translator, Operation operation, Step step, uint32_t label) {
    step.jump = (int32_t)label;
    LIST_PUSH(translator->arena, &translator->jumps, translator->steps.count);
    translator_emit(translator, operation, step);
}

static bool is_branch_on_truth(Opcode op) {
    return op == OP_POP_JUMP_IF_TRUE || op == OP_POP_JUMP_IF_FALSE;
}

/* Emits a test of the top `count` slots together with the branch that is `distance` instructions on. */
static void emit_branch(Translator *translator, Operation operation, Step step, uint32_t count,
                        uint32_t distance, bool negated) {
    const Instruction *branch = current(translator) + distance;
    stack_fill_below(translator, count);
    if ((branch->op == OP_POP_JUMP_IF_TRUE || branch->op == OP_POP_JUMP_IF_NONE) != negated)
        step.mode |= JUMPS_IF_TRUE;
    emit_jump(translator, operation, step, branch->arg);
    stack_pop(translator, count);
    translator->index += distance;
}

static void branch_on_value(Translator *translator, Operation operation, Step step, uint32_t distance) {
    use_left(translator, &step, 1);
    emit_branch(translator, operation, step, 1, distance, false);
}

static void compare_op(Translator *translator, uint32_t arg) {
    static const Operation branches[] = {
        [RELATION_LT] = OPERATION_branch_less,    [RELATION_LE] = OPERATION_branch_less_or_equal,
        [RELATION_EQ] = OPERATION_branch_equal,   [RELATION_NE] = OPERATION_branch_not_equal,
        [RELATION_GT] = OPERATION_branch_greater, [RELATION_GE] = OPERATION_branch_greater_or_equal,
    };
    Step step = with_two_operands(translator);
    step.variant = arg >> COMPARE_OP_SHIFT;
    step.argument = arg & COMPARE_TO_BOOL;
    if (is_branch_on_truth(upcoming(translator, 1)))
        emit_branch(translator, branches[step.variant], step, 2, 1, false);
    else
        stack_emit_result(translator, OPERATION_compare, step, 2, RESULT_MOVABLE);
}

static void test_truth(Translator *translator, Opcode op) {
    if (op == OP_TO_BOOL && is_branch_on_truth(upcoming(translator, 1))) {
        branch_on_value(translator, OPERATION_branch_truth, (Step){0}, 1);
        return;
    }
    bool is_then_negated = op == OP_TO_BOOL && upcoming(translator, 1) == OP_UNARY_NOT;
    Step step = {.argument = op == OP_UNARY_NOT || is_then_negated};
    use_left(translator, &step, 1);
    stack_emit_result(translator, OPERATION_test_truth, step, 1, RESULT_MOVABLE);
    translator->index += is_then_negated;
}

static void test_identity(Translator *translator, bool negated) {
    Step step = with_two_operands(translator);
    step.argument = negated;
    if (is_branch_on_truth(upcoming(translator, 1)))
        emit_branch(translator, OPERATION_branch_is, step, 2, 1, negated);
    else
        stack_emit_result(translator, OPERATION_test_identity, step, 2, RESULT_MOVABLE);
}

static void for_iter(Translator *translator, uint32_t label) {
    stack_fill_below(translator, 0);
    Step step = {
        .target = stack_home(translator, 0), .left = stack_home(translator, 1), .right = sizeof(Step)};
    emit_jump(translator, OPERATION_next, step, label);
    translator->last_result = RESULT_MOVABLE;
    stack_push_held(translator, 1);
}

/* A jump back to the head of a `for` or `yield from` loop becomes a copy of the head that goes on into the
 * body. */
static void jump_backward(Translator *translator, Operation plain_jump, uint32_t label) {
    Opcode op = translator->instructions.items[label].op;
    stack_fill_below(translator, 0);
    if ((op != OP_FOR_ITER && (op != OP_SEND || plain_jump == OPERATION_loop)) || translations_are_observed) {
        emit_jump(translator, plain_jump, (Step){0}, label);
        return;
    }
    uint32_t head = translator->first_step[label], copy = translator->steps.count;
    Step step = translator->steps.items[head];
    step.right = ((int32_t)head + 1 - (int32_t)copy) * (int32_t)sizeof(Step);
    emit_jump(translator, step.operation, step, step.jump);
    Origin *origin = &translator->origins.items[copy], as_head = translator->origins.items[head];
    as_head.entry = origin->entry;
    *origin = as_head;
}

/* Operators */

static void binary_op(Translator *translator, uint32_t arg) {
    static const Operation operations[] = {
        [NUMBER_ADD] = OPERATION_add,
        [NUMBER_AND] = OPERATION_bitwise_and,
        [NUMBER_FLOOR_DIVIDE] = OPERATION_floor_divide,
        [NUMBER_LSHIFT] = OPERATION_shift_left,
        [NUMBER_MATRIX_MULTIPLY] = OPERATION_binary,
        [NUMBER_MULTIPLY] = OPERATION_multiply,
        [NUMBER_REMAINDER] = OPERATION_remainder,
        [NUMBER_OR] = OPERATION_bitwise_or,
        [NUMBER_POWER] = OPERATION_binary,
        [NUMBER_RSHIFT] = OPERATION_shift_right,
        [NUMBER_SUBTRACT] = OPERATION_subtract,
        [NUMBER_TRUE_DIVIDE] = OPERATION_true_divide,
        [NUMBER_XOR] = OPERATION_bitwise_xor,
    };
    NumberOperator kind = arg % NB_INPLACE_ADD;
    const Deferred *left = stack_deferred(translator, 2);
    bool swaps = left && !left->source && (kind == NUMBER_ADD || kind == NUMBER_MULTIPLY);
    Step step = {.variant = kind, .argument = arg >= NB_INPLACE_ADD, .mode = swaps ? SWAPPED : 0};
    use_left(translator, &step, swaps ? 1 : 2);
    stack_right_operand(translator, &step, swaps ? 2 : 1);
    stack_emit_result(translator, operations[kind], step, 2, RESULT_MOVABLE);
}

static void build(Translator *translator, Operation operation, uint32_t count) {
    stack_fill_top(translator, count);
    stack_emit_result(translator, operation, (Step){.left = stack_home(translator, count), .argument = count},
                      count, RESULT_MOVABLE);
}

static void load_attribute(Translator *translator, const Instruction *instruction) {
    bool for_call = instruction->arg & 1;
    Step step = {
        .constant = name_of(translator, instruction), .version = NO_VERSION, .mode = for_call ? FOR_CALL : 0};
    use_left(translator, &step, 1);
    stack_emit_result(translator, OPERATION_load_attribute, step, 1,
                      for_call ? RESULT_FIXED : RESULT_MOVABLE);
    stack_push_held(translator, for_call);
}

static void load_super_method(Translator *translator, const Instruction *instruction) {
    stack_fill_top(translator, 3);
    Step step = {
        .constant = name_of(translator, instruction), .version = NO_VERSION, .variant = instruction->arg & 3};
    stack_emit_result(translator, OPERATION_load_super_method, step, 3, RESULT_FIXED);
    stack_push_held(translator, 1);
}

static Step with_name(const Translator *translator, const Instruction *instruction) {
    bool in_namespace = instruction->op == OP_LOAD_NAME || instruction->op == OP_STORE_NAME;
    return (Step){.constant = name_of(translator, instruction),
                  .version = NO_VERSION,
                  .mode = in_namespace ? IN_NAMESPACE : 0};
}

/* Calls */

/* Emits a step that takes the top `count` slots away at once, and leaves a result. */
static void emit_handing_over(Translator *translator, Operation operation, Step step, uint32_t count) {
    step.left = stack_home(translator, count);
    stack_pop(translator, count);
    stack_emit_result(translator, operation, step, 0, RESULT_DISCARDABLE);
}

/* The stack has the callable, self or NULL, and `count` more. */
static void call(Translator *translator, Operation operation, uint32_t count, uint32_t arg) {
    const Deferred *self = stack_deferred(translator, count + 1);
    Step step = {.right = (Register)arg, .version = NO_VERSION};
    step.mode = self && !self->source && !self->constant ? WITHOUT_SELF : 0;
    stack_fill_at(translator, count + 2);
    stack_fill_top(translator, step.mode ? count : count + 1);
    emit_handing_over(translator, operation, step, count + 2);
}

static void return_value(Translator *translator) {
    while (translator->depth > 1) {
        stack_swap(translator, 2);
        stack_discard(translator);
    }
    Step step = {.argument = translator->local_count};
    stack_right_operand(translator, &step, 1);
    if (step.mode & OWNS_RIGHT)
        step.mode = OWNS_LEFT;
    step.left = step.right;
    stack_pop(translator, 1);
    translator_emit(translator, OPERATION_return_value, step);
}

static void yield_value(Translator *translator) {
    const Instruction *next = current(translator) + 1;
    Step step = {.variant = next->op == OP_RESUME ? next->arg : RESUME_AFTER_YIELD};
    if ((step.variant & RESUME_PLACE_MASK) > RESUME_AFTER_YIELD)
        stack_fill_below(translator, 1);
    use_left(translator, &step, 1);
    stack_pop(translator, 1);
    stack_emit_result(translator, OPERATION_yield_value, step, 0, RESULT_DISCARDABLE);
}

static void send(Translator *translator, uint32_t label) {
    stack_fill_below(translator, 0);
    Step step = {
        .target = stack_home(translator, 1), .left = stack_home(translator, 2), .right = sizeof(Step)};
    stack_pop(translator, 1);
    emit_jump(translator, OPERATION_send, step, label);
    stack_push_held(translator, 1);
}

/* The rest */

typedef enum { GENERAL_RESULT, GENERAL_EFFECT, GENERAL_EDIT } GeneralKind;

static const struct {
    GeneralFunction *function;
    GeneralKind kind;
} general_instructions[OPCODE_LIMIT] = {
#define GENERAL(opcode, kind) [OP_##opcode] = {general_##opcode, GENERAL_##kind},
#include "vm/operations/general.def"
#undef GENERAL
};

static void general(Translator *translator, const Instruction *instruction) {
    GeneralKind kind = general_instructions[instruction->op].kind;
    StackUse use = opcode_stack_use(instruction->op, instruction->arg);
    uint32_t kept = kind == GENERAL_EDIT ? use.pops : use.pushes - (kind == GENERAL_RESULT);
    assert(general_instructions[instruction->op].function);
    stack_fill_top(translator, use.pops);
    Step step = {
        .left = stack_home(translator, use.pops),
        .right = stack_home(translator, use.pops - kept),
        .jump = stack_home(translator, 0),
        .argument = instruction->arg,
        .constant = name_of(translator, instruction),
        .cache = general_instructions[instruction->op].function,
    };
    if (kind == GENERAL_RESULT) {
        stack_emit_result(translator, OPERATION_general, step, use.pops - kept, RESULT_DISCARDABLE);
    } else {
        step.mode = DISCARDS_RESULT;
        emit_effect(translator, OPERATION_general, step, use.pops);
        stack_push_held(translator, use.pushes);
    }
}

/* Translates an instruction that only moves values, or says that it is not one. */
static bool translate_move(Translator *translator, const Instruction *instruction) {
    uint32_t arg = instruction->arg;
    Step step = {0};
    switch (instruction->op) {
    case OP_NOP:
    case OP_RESUME:
        break;
    case OP_LOAD_CONST:
        push_constant(translator, tuple_items(translator->code->consts)[arg]);
        break;
    case OP_PUSH_NULL:
        push_constant(translator, ABSENT);
        break;
    case OP_LOAD_FAST_CHECK:
        translator_emit(translator, OPERATION_check_bound, (Step){.left = register_of_slot(arg)});
        push_local(translator, arg);
        break;
    case OP_LOAD_FAST:
        push_local(translator, arg);
        break;
    case OP_LOAD_FAST_LOAD_FAST:
        push_local(translator, arg >> 4);
        push_local(translator, arg & 15);
        break;
    case OP_LOAD_FAST_AND_CLEAR:
        stack_fill_below(translator, 0);
        stack_emit_result(translator, OPERATION_take_local, (Step){.left = register_of_slot(arg)}, 0,
                          RESULT_FIXED);
        break;
    case OP_STORE_FAST:
        stack_store_local(translator, arg);
        break;
    case OP_STORE_FAST_LOAD_FAST:
        stack_store_local(translator, arg >> 4);
        push_local(translator, arg & 15);
        break;
    case OP_STORE_FAST_STORE_FAST:
        stack_store_local(translator, arg >> 4);
        stack_store_local(translator, arg & 15);
        break;
    case OP_POP_TOP:
        stack_discard(translator);
        break;
    case OP_END_FOR: /* an exhausted `next` leaves nothing there */
        stack_pop(translator, 1);
        break;
    case OP_COPY:
        stack_copy(translator, arg);
        break;
    case OP_SWAP:
        stack_swap(translator, arg);
        break;
    case OP_MAKE_CELL:
    case OP_DELETE_FAST:
        stack_fill_below(translator, 0);
        general(translator, instruction);
        break;
    case OP_COPY_FREE_VARS:
        step = (Step){.target = register_of_slot(translator->local_count - arg), .argument = arg};
        translator_emit(translator, OPERATION_copy_closure, step);
        break;
    case OP_LOAD_DEREF:
        stack_emit_result(translator, OPERATION_load_cell, (Step){.left = register_of_slot(arg)}, 0,
                          RESULT_MOVABLE);
        break;
    case OP_STORE_DEREF:
        step.left = register_of_slot(arg);
        use_value(translator, &step, 1);
        emit_effect(translator, OPERATION_store_cell, step, 1);
        break;
    case OP_LOAD_NAME:
    case OP_LOAD_GLOBAL:
        stack_emit_result(translator, OPERATION_load_global, with_name(translator, instruction), 0,
                          RESULT_MOVABLE);
        if (instruction->op == OP_LOAD_GLOBAL && (arg & 1))
            push_constant(translator, ABSENT);
        break;
    case OP_STORE_NAME:
    case OP_STORE_GLOBAL:
        step = with_name(translator, instruction);
        use_value(translator, &step, 1);
        emit_effect(translator, OPERATION_store_global, step, 1);
        break;
    default:
        return false;
    }
    return true;
}

/* The same for jumps, calls and the ways out of a frame. */
static bool translate_control(Translator *translator, const Instruction *instruction) {
    uint32_t arg = instruction->arg;
    switch (instruction->op) {
    case OP_JUMP_FORWARD:
        stack_fill_below(translator, 0);
        emit_jump(translator, OPERATION_jump, (Step){0}, arg);
        break;
    case OP_JUMP_BACKWARD:
        jump_backward(translator, OPERATION_loop, arg);
        break;
    case OP_JUMP_BACKWARD_NO_INTERRUPT:
        jump_backward(translator, OPERATION_jump, arg);
        break;
    case OP_POP_JUMP_IF_TRUE:
    case OP_POP_JUMP_IF_FALSE:
        branch_on_value(translator, OPERATION_branch_truth, (Step){0}, 0);
        break;
    case OP_POP_JUMP_IF_NONE:
    case OP_POP_JUMP_IF_NOT_NONE:
        branch_on_value(translator, OPERATION_branch_is, (Step){.constant = NONE, .mode = CONSTANT_RIGHT}, 0);
        break;
    case OP_TO_BOOL:
    case OP_UNARY_NOT:
        test_truth(translator, instruction->op);
        break;
    case OP_COMPARE_OP:
        compare_op(translator, arg);
        break;
    case OP_IS_OP:
        test_identity(translator, arg);
        break;
    case OP_CONTAINS_OP:
        if (!is_branch_on_truth(upcoming(translator, 1)))
            return false;
        emit_branch(translator, OPERATION_branch_in, with_two_operands(translator), 2, 1, arg);
        break;
    case OP_FOR_ITER:
        for_iter(translator, arg);
        break;
    case OP_SEND:
        send(translator, arg);
        break;
    case OP_CALL:
        call(translator, OPERATION_call, arg, arg);
        break;
    case OP_CALL_KW:
        call(translator, OPERATION_call_with_keywords, arg + 1, arg);
        break;
    case OP_CALL_FUNCTION_EX:
        call(translator, OPERATION_call_unpacking, 1 + (arg & 1), 1 + (arg & 1));
        break;
    case OP_RETURN_CONST:
        push_constant(translator, tuple_items(translator->code->consts)[arg]);
        return_value(translator);
        break;
    case OP_RETURN_VALUE:
        return_value(translator);
        break;
    case OP_YIELD_VALUE:
        yield_value(translator);
        break;
    case OP_RETURN_GENERATOR:
        stack_emit_result(translator, OPERATION_return_generator, (Step){0}, 0, RESULT_DISCARDABLE);
        break;
    default:
        return false;
    }
    return true;
}

void translate_instruction(Translator *translator) {
    const Instruction *instruction = current(translator);
    if (translate_move(translator, instruction) || translate_control(translator, instruction))
        return;
    uint32_t arg = instruction->arg;
    Step step = {0};
    switch (instruction->op) {
    case OP_BINARY_OP:
        binary_op(translator, arg);
        break;
    case OP_UNARY_NEGATIVE:
        use_left(translator, &step, 1);
        stack_emit_result(translator, OPERATION_negate, step, 1, RESULT_MOVABLE);
        break;
    case OP_BINARY_SUBSCR:
        stack_emit_result(translator, OPERATION_load_item, with_two_operands(translator), 2, RESULT_MOVABLE);
        break;
    case OP_STORE_SUBSCR:
        step = with_two_operands(translator);
        use_value(translator, &step, 3);
        emit_effect(translator, OPERATION_store_item, step, 3);
        break;
    case OP_LOAD_ATTR:
        load_attribute(translator, instruction);
        break;
    case OP_STORE_ATTR:
        step = with_name(translator, instruction);
        use_left(translator, &step, 1);
        use_value(translator, &step, 2);
        emit_effect(translator, OPERATION_store_attribute, step, 2);
        break;
    case OP_LOAD_SUPER_ATTR:
        if (arg & 1)
            load_super_method(translator, instruction);
        else
            general(translator, instruction);
        break;
    case OP_BUILD_TUPLE:
        if (arg)
            build(translator, OPERATION_build_tuple, arg);
        else
            push_constant(translator, value_of(&empty_tuple));
        break;
    case OP_BUILD_LIST:
        build(translator, OPERATION_build_list, arg);
        break;
    case OP_GET_ITER:
        use_left(translator, &step, 1);
        stack_emit_result(translator, OPERATION_open_iterator, step, 1, RESULT_FIXED);
        break;
    case OP_LIST_APPEND:
        step.left = stack_operand(translator, &step, arg + 1, 0);
        use_value(translator, &step, 1);
        emit_effect(translator, OPERATION_append, step, 1);
        break;
    case OP_UNPACK_SEQUENCE:
        use_left(translator, &step, 1);
        step.target = stack_home(translator, 1);
        step.argument = arg;
        emit_effect(translator, OPERATION_unpack, step, 1);
        stack_push_held(translator, arg);
        break;
    default:
        general(translator, instruction);
    }
}
