/* The verifier's checks on a code object's fields and on each instruction by itself. */
#include "compile/stored/verify.h"

enum { GENERATOR_KINDS = CODE_GENERATOR | CODE_COROUTINE | CODE_ASYNC_GENERATOR };

bool verify_fail(const Verifier *verifier, uint32_t index, const char *format, ...) {
    SCOPED_BUFFER(fault);
    va_list arguments;
    va_start(arguments, format);
    buffer_vprintf(&fault, format, arguments);
    va_end(arguments);
    *verifier->faulty = index;
    return unit_fail(verifier->unit, "ValueError", NO_SPAN, "%s, instruction %u of %s: %.*s",
                     opcode_name(verifier->instructions[index].op), index, verifier->code->qualname->bytes,
                     (int)fault.length, fault.bytes);
}

static bool refuse_code(const Verifier *verifier, const char *expected) {
    return unit_fail(verifier->unit, "ValueError", NO_SPAN, "code of %s: expected %s",
                     verifier->code->qualname->bytes, expected);
}

static bool check_fields(const Verifier *verifier) {
    const Code *code = verifier->code;
    if (!verifier->count)
        return refuse_code(verifier, "at least one instruction");
    if (code_parameter_count(code) > code->varnames.count)
        return refuse_code(verifier, "a name in varnames for each parameter");
    if (code->posonlyargcount > code->argcount)
        return refuse_code(verifier, "posonlyargcount to be at most argcount");
    if (__builtin_popcount(code->flags & GENERATOR_KINDS) > 1)
        return refuse_code(verifier, "at most one of the flags GENERATOR, COROUTINE and ASYNC_GENERATOR");
    return code->stacksize <= STACK_DEPTH_LIMIT || refuse_code(verifier, "a stacksize of at most 2^24");
}

static bool check_index(const Verifier *verifier, uint32_t at, uint32_t index, uint32_t count,
                        const char *list) {
    return index < count ||
           verify_fail(verifier, at, "expected an index below %u, the number of %s, but found %u", count,
                       list, index);
}

static bool check_range(const Verifier *verifier, uint32_t at, uint32_t least, uint32_t most) {
    uint32_t arg = verifier->instructions[at].arg;
    return (arg >= least && arg <= most) ||
           verify_fail(verifier, at, "expected an operand from %u to %u, but found %u", least, most, arg);
}

static bool check_slot(const Verifier *verifier, uint32_t at, uint32_t slot) {
    return check_index(verifier, at, slot, verifier->slots.count, "local slots");
}

static bool check_number(const Verifier *verifier, uint32_t at) {
    switch (verifier->instructions[at].op) {
    case OP_CALL_FUNCTION_EX:
    case OP_CONTAINS_OP:
    case OP_IS_OP:
    case OP_YIELD_VALUE:
        return check_range(verifier, at, 0, 1);
    case OP_GET_AWAITABLE:
    case OP_RAISE_VARARGS:
    case OP_RERAISE:
        return check_range(verifier, at, 0, 2);
    case OP_BUILD_SLICE:
        return check_range(verifier, at, 2, 3);
    case OP_RESUME:
        return check_range(verifier, at, 0, RESUME_PLACE_MASK | RESUME_OUTSIDE_TRY);
    case OP_COPY:
    case OP_SWAP:
    case OP_DICT_MERGE:
    case OP_DICT_UPDATE:
    case OP_LIST_APPEND:
    case OP_LIST_EXTEND:
    case OP_MAP_ADD:
    case OP_SET_ADD:
    case OP_SET_UPDATE:
        return check_range(verifier, at, 1, STACK_DEPTH_LIMIT);
    case OP_UNPACK_EX:
        return true;
    default:
        return check_range(verifier, at, 0, STACK_DEPTH_LIMIT);
    }
}

static bool op_is(const Verifier *verifier, uint32_t index, Opcode op) {
    return index < verifier->count && verifier->instructions[index].op == op;
}

static bool check_jump(const Verifier *verifier, uint32_t at) {
    Opcode op = verifier->instructions[at].op;
    uint32_t target = verifier->instructions[at].arg;
    if (!check_index(verifier, at, target, verifier->count, "instructions"))
        return false;
    verifier->is_target[target] = true;
    if ((target <= at) != (opcode_operand(op) == OPERAND_JUMP_BACK))
        return verify_fail(verifier, at, "expected a target %s",
                           target <= at ? "ahead; only JUMP_BACKWARD goes back" : "that is not ahead");
    if (op == OP_FOR_ITER &&
        !(op_is(verifier, target, OP_END_FOR) && op_is(verifier, target + 1, OP_POP_TOP)))
        return verify_fail(verifier, at, "expected END_FOR and POP_TOP at its target");
    if (op == OP_SEND && !op_is(verifier, target, OP_END_SEND))
        return verify_fail(verifier, at, "expected END_SEND at its target");
    return true;
}

static bool check_operand(const Verifier *verifier, uint32_t at) {
    const Code *code = verifier->code;
    OperandKind kind = opcode_operand(verifier->instructions[at].op);
    uint32_t arg = verifier->instructions[at].arg;
    switch (kind) {
    case OPERAND_NONE:
    case OPERAND_HANDLER:
        break;
    case OPERAND_NUMBER:
        return check_number(verifier, at);
    case OPERAND_CONST:
        return check_index(verifier, at, arg, code->consts.count, "consts");
    case OPERAND_NAME:
    case OPERAND_GLOBAL:
    case OPERAND_ATTRIBUTE:
    case OPERAND_SUPER_ATTRIBUTE:
        return check_index(verifier, at, arg >> operand_name_shift(kind), code->names.count, "names");
    case OPERAND_LOCAL:
        return check_slot(verifier, at, arg);
    case OPERAND_LOCAL_PAIR:
        return check_slot(verifier, at, arg >> 4) && check_slot(verifier, at, arg & 15);
    case OPERAND_CELL:
        return check_slot(verifier, at, arg) &&
               (verify_holds_cell(verifier, arg) ||
                verify_fail(verifier, at, "expected one of cellvars or freevars, but found '%s'",
                            verifier->slots.items[arg]->bytes));
    case OPERAND_JUMP:
    case OPERAND_JUMP_BACK:
        return check_jump(verifier, at);
    case OPERAND_BINARY:
        return check_range(verifier, at, 0, BINARY_OP_COUNT - 1);
    case OPERAND_COMPARE:
        return check_range(verifier, at, 0, (COMPARE_OP_COUNT << COMPARE_OP_SHIFT) - 1);
    case OPERAND_CONVERSION:
        return check_range(verifier, at, CONVERT_STR, CONVERT_ASCII);
    case OPERAND_FUNCTION_ATTRIBUTE:
        return (arg <= FUNCTION_CLOSURE && __builtin_popcount(arg) == 1) ||
               verify_fail(verifier, at, "expected an operand of 1, 2, 4 or 8, but found %u", arg);
    case OPERAND_INTRINSIC_1:
        return check_range(verifier, at, 1, INTRINSIC_1_COUNT - 1);
    case OPERAND_INTRINSIC_2:
        return check_range(verifier, at, 1, INTRINSIC_2_COUNT - 1);
    }
    return true;
}

static bool check_instruction(const Verifier *verifier, uint32_t at) {
    const Instruction *instruction = &verifier->instructions[at];
    assert(opcode_is_public(instruction->op));
    if (instruction->handler.target != NO_HANDLER) {
        if (!check_index(verifier, at, instruction->handler.target, verifier->count, "instructions"))
            return false;
        verifier->is_target[instruction->handler.target] = true;
    }
    return check_operand(verifier, at);
}

/* Finds the end of [COPY_FREE_VARS] [MAKE_CELL... RETURN_GENERATOR], which sets a frame up. */
static bool check_prologue(const Verifier *verifier, uint32_t *end) {
    const Code *code = verifier->code;
    *end = op_is(verifier, 0, OP_COPY_FREE_VARS);
    if (*end && !check_range(verifier, 0, code->freevars.count, code->freevars.count))
        return false;
    if (code->flags & GENERATOR_KINDS) {
        while (op_is(verifier, *end, OP_MAKE_CELL))
            ++*end;
        if (!op_is(verifier, (*end)++, OP_RETURN_GENERATOR))
            return refuse_code(verifier, "a generator or coroutine to start with RETURN_GENERATOR");
    }
    for (uint32_t at = 0; at < *end; at++)
        if (verifier->is_target[at])
            return verify_fail(verifier, at, "it must run only once, but a jump or handler leads to it");
    return true;
}

static bool check_body(const Verifier *verifier, uint32_t start) {
    bool is_generator = verifier->code->flags & GENERATOR_KINDS;
    for (uint32_t at = start; at < verifier->count; at++) {
        Opcode op = verifier->instructions[at].op;
        if (!is_generator && (op == OP_YIELD_VALUE || op == OP_RETURN_GENERATOR))
            return verify_fail(verifier, at, "expected the flag GENERATOR, COROUTINE or ASYNC_GENERATOR");
        if (op == OP_COPY_FREE_VARS || op == OP_RETURN_GENERATOR)
            return verify_fail(verifier, at, "expected it only at the start of the code");
    }
    return true;
}

const int32_t *verify_code(Unit *unit, Code *code, uint32_t *faulty) {
    Arena *arena = &unit->arena;
    Verifier verifier = {.unit = unit,
                         .code = code,
                         .instructions = code->instructions.items,
                         .count = code->instructions.count,
                         .slots = code_slot_names(arena, code),
                         .slot_kinds = code_slot_kinds(arena, code),
                         .is_target = ARENA_NEW(arena, bool, code->instructions.count),
                         .faulty = faulty};
    if (!check_fields(&verifier))
        return NULL;
    for (uint32_t at = 0; at < verifier.count; at++)
        if (!check_instruction(&verifier, at))
            return NULL;
    uint32_t body;
    return check_prologue(&verifier, &body) && check_body(&verifier, body) ? verify_flow(&verifier) : NULL;
}

const int32_t *code_verify(Unit *unit, Code *code) {
    uint32_t faulty;
    return verify_code(unit, code, &faulty);
}
