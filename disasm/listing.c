/* Decodes bytecode of any known version, and words its operands. */
#include "disasm/listing.h"

static bool is_named(const Code *code, const char *name) {
    return strcmp(code->qualname->bytes, name) == 0 || strcmp(code->name->bytes, name) == 0;
}

static void select_within(Arena *arena, CodeList *selected, Code *code, const char *function) {
    if (function && is_named(code, function))
        function = NULL;
    if (!function)
        LIST_PUSH(arena, selected, code);
    FOR_EACH (constant, code->consts)
        if ((*constant)->kind == CONSTANT_CODE)
            select_within(arena, selected, (*constant)->code, function);
}

CodeList listing_select(Unit *unit, const ViewOptions *options) {
    CodeList selected = {0};
    select_within(&unit->arena, &selected, unit->code, options->function);
    return selected;
}

bool disasm_selects_any(Unit *unit, const ViewOptions *options) {
    return listing_select(unit, options).count;
}

/* Before 3.11 the line table is pairs of bytes: a step in the code and a signed step in the lines. Up to 3.9
 * the new line starts after the step in the code; in 3.10 it covers that step, and -128 means no line. */
static Span old_position_at(PositionReader *reader, uint32_t offset, int minor) {
    const uint8_t *pair = (const uint8_t *)reader->rest.bytes, *end = pair + reader->rest.length / 2 * 2;
    for (; pair < end && offset >= reader->end_offset + (minor < 10 ? pair[0] : 0); pair += 2) {
        bool has_line = minor < 10 || (int8_t)pair[1] != INT8_MIN;
        reader->end_offset += pair[0];
        reader->line = (int32_t)((uint32_t)reader->line + (has_line ? (int8_t)pair[1] : 0));
        reader->at.line = has_line ? reader->line : NO_POSITION;
        reader->rest = (Text){reader->rest.bytes + 2, reader->rest.length - 2};
    }
    int32_t line = minor < 10 ? reader->line : reader->at.line;
    return line < 0 ? NO_SPAN : (Span){line, NO_POSITION, line, NO_POSITION};
}

static int64_t target_of(const Step *step, int minor) {
    int64_t distance = (int64_t)step->arg * (minor < 10 ? 1 : CODE_UNIT_SIZE);
    int64_t next = step->offset + (1 + step->op->caches) * CODE_UNIT_SIZE;
    if (step->op->is_absolute)
        return distance;
    return step->op->operand == OPERAND_JUMP_BACK ? next - distance : next + distance;
}

static void decode_steps(Arena *arena, Listing *listing, Bytecode bytecode, int32_t firstlineno) {
    int minor = listing->minor;
    const DialectOp *ops = dialect_ops(minor);
    const uint8_t *bytes = (const uint8_t *)bytecode.code.bytes;
    PositionReader positions = positions_open(bytecode.line_table, firstlineno);
    uint32_t high_bits = 0;
    listing->steps.items = arena_allocate(arena, listing->size / CODE_UNIT_SIZE * sizeof(Step));
    for (uint32_t offset = 0; offset < listing->size;) {
        const DialectOp *op = &ops[bytes[offset]];
        Step step = {op,
                     offset,
                     high_bits | bytes[offset + 1],
                     NO_TARGET,
                     minor < 11 ? old_position_at(&positions, offset, minor)
                                : positions_at(&positions, offset),
                     memcmp(op->name, "EXTENDED_ARG", sizeof "EXTENDED_ARG") == 0};
        if (dialect_is_jump(op))
            step.target = target_of(&step, minor);
        listing->steps.items[listing->steps.count++] = step;
        high_bits = step.is_prefix ? step.arg << 8 : 0;
        offset += (1 + op->caches) * CODE_UNIT_SIZE;
    }
}

static void mark(Listing *listing, int64_t offset) {
    if (offset >= 0 && offset <= listing->size)
        listing->labels[offset / CODE_UNIT_SIZE] = 1;
}

/* From 3.13 on, dis also labels the ends of each handler's range. */
static void number_labels(Arena *arena, Listing *listing) {
    uint32_t count = listing->size / CODE_UNIT_SIZE + 1;
    listing->labels = ARENA_NEW(arena, uint32_t, count);
    FOR_EACH (step, listing->steps)
        mark(listing, step->target);
    FOR_EACH (handler, listing->handlers) {
        mark(listing, handler->target);
        if (listing->minor >= PYTHON_MINOR) {
            mark(listing, handler->start);
            mark(listing, handler->end);
        }
    }
    for (uint32_t i = 0; i < count; i++)
        if (listing->labels[i])
            listing->labels[i] = ++listing->label_count;
}

Listing listing_decode(Arena *arena, const Unit *unit, const Code *code) {
    Code assembled = *code;
    if (!unit->pyc)
        code_assemble(arena, &assembled);
    Listing listing = {.minor = listing_version(unit),
                       .operands = {code, code_slot_names(arena, code), unit->file},
                       .size = assembled.bytecode.code.length / CODE_UNIT_SIZE * CODE_UNIT_SIZE};
    Code only_cells = {.cellvars = code->cellvars, .freevars = code->freevars};
    listing.cells = listing.minor < 11 ? code_slot_names(arena, &only_cells) : listing.operands.slots;
    decode_steps(arena, &listing, assembled.bytecode, code->firstlineno);
    for (ExceptionEntry entry; exception_table_next(&assembled.bytecode.exception_table, &entry);)
        LIST_PUSH(arena, &listing.handlers, entry);
    number_labels(arena, &listing);
    return listing;
}

uint32_t listing_step_at(const Listing *listing, int64_t offset) {
    uint32_t low = 0, high = listing->steps.count;
    while (low < high) {
        uint32_t middle = low + (high - low) / 2;
        if (listing->steps.items[middle].offset < offset)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

void listing_append_name(Buffer *out, const Listing *listing, const Step *step) {
    if (step->op->name[0])
        buffer_append_string(out, step->op->name);
    else
        buffer_printf(out, "<%td>", step->op - dialect_ops(listing->minor));
}

void listing_resolve(Buffer *out, const Listing *listing, const Step *step) {
    const DialectOp *op = step->op;
    OperandContext context = listing->operands;
    if (op->operand == OPERAND_CELL)
        context.slots = listing->cells;
    if (op->operand == OPERAND_NUMBER)
        buffer_append_string(out, dialect_form(op, listing->minor, step->arg));
    else
        code_resolve_operand(out, &context, op->operand, step->arg >> op->index_shift);
}

static void append_label(Buffer *out, const Listing *listing, int64_t target) {
    buffer_append_byte(out, 'L');
    buffer_append_integer(out, listing_label(listing, target));
}

void listing_describe(Buffer *out, const Listing *listing, const Step *step) {
    const DialectOp *op = step->op;
    if (listing->minor == PYTHON_MINOR && !dialect_is_jump(op)) {
        code_describe_operand(out, &listing->operands, op->operand, step->arg);
        return;
    }
    const char *form = dialect_form(op, listing->minor, step->arg);
    const char *hole = op->operand == OPERAND_NUMBER ? NULL : strchr(form, '%');
    if (!hole) {
        buffer_append_string(out, form);
        return;
    }
    buffer_append(out, (Text){form, hole - form});
    size_t start = out->length;
    if (!dialect_is_jump(op))
        listing_resolve(out, listing, step);
    else if (listing->minor < PYTHON_MINOR)
        buffer_append_integer(out, step->target);
    else
        append_label(out, listing, step->target);
    if (out->length > start) /* `from . import x` has no name, and so no note on it */
        buffer_append_string(out, hole + 1);
}

void listing_summarize(Buffer *out, const Listing *listing, const Step *step) {
    ConstantList constants = listing->operands.code->consts;
    OperandKind kind = step->op->operand;
    size_t start = out->length;
    if (dialect_is_jump(step->op))
        append_label(out, listing, step->target);
    else if (kind == OPERAND_CONST && step->arg < constants.count &&
             constants.items[step->arg]->kind == CONSTANT_CODE)
        buffer_printf(out, "<code %s>", constants.items[step->arg]->code->name->bytes);
    else
        listing_describe(out, listing, step);
    if (out->length == start && kind != OPERAND_NONE)
        buffer_append_integer(out, step->arg);
}
