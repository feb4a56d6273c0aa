/* Properties of the assembler, the .pyc format and the alignment behind --diff, on seeded random input. */
#include "common/align.h"
#include "compile/compile.h"
#include "tests/unit/support.h"

static Span random_span(Random *random) {
    int32_t line = 1 + (int32_t)random_below(random, random_below(random, 4) ? 3 : 100000);
    int32_t column = (int32_t)random_below(random, 140),
            end_column = column + (int32_t)random_below(random, 20);
    switch (random_below(random, 6)) {
    case 0:
        return NO_SPAN;
    case 1:
        return (Span){line, NO_POSITION, line, NO_POSITION};
    case 2:
        return (Span){line, column, line + 2, end_column};
    default:
        return (Span){line, column, line, end_column};
    }
}

/* The code is well formed, but would not pass the verifier. */
static Code random_code(Unit *unit, Random *random) {
    const Name *name = unit_name(unit, TEXT("f"));
    Code code = {.name = name, .qualname = name, .firstlineno = 2};
    uint32_t count = 2 + random_below(random, 600);
    Instruction next = {.at = NO_SPAN, .handler.target = NO_HANDLER};
    while (code.instructions.count < count) {
        uint32_t at = code.instructions.count;
        next.op = random_below(random, FIRST_PSEUDO_OPCODE);
        OperandKind kind = opcode_operand(next.op);
        if (!opcode_is_public(next.op) || (kind == OPERAND_JUMP && at + 1 == count))
            continue;
        next.arg = kind == OPERAND_NONE        ? 0
                   : kind == OPERAND_JUMP      ? at + 1 + random_below(random, count - at - 1)
                   : kind == OPERAND_JUMP_BACK ? random_below(random, at + 1)
                                               : (uint32_t)random_bits(random) >> random_below(random, 32);
        if (random_below(random, 2))
            next.at = random_span(random);
        if (!random_below(random, 8))
            next.handler = (Handler){(int32_t)random_below(random, count), random_below(random, 99), at % 2};
        else if (!random_below(random, 8))
            next.handler = (Handler){.target = NO_HANDLER};
        LIST_PUSH(&unit->arena, &code.instructions, next);
    }
    return code;
}

Test(bytecode, instructions_survive_a_pyc_file) {
    Random random = {3};
    for (int round = 0; round < 200; round++) {
        Unit unit = {.file = "f.py"};
        Code code = random_code(&unit, &random);
        const uint32_t *offsets = code_assemble(&unit.arena, &code);
        SCOPED_BUFFER(pyc);
        unit.code = &code;
        cr_assert(pyc_write(&unit, PYC_CHECKED_HASH, round, &pyc) && pyc_read(&unit, buffer_text(&pyc)));
        cr_assert(unit.pyc->invalidation == PYC_CHECKED_HASH && unit.pyc->stamp == (uint64_t)round);
        const uint32_t *read_offsets = code_disassemble(&unit, unit.code);
        uint32_t count = code.instructions.count;
        cr_assert(read_offsets && unit.code != &code && unit.code->instructions.count == count);
        cr_assert_arr_eq(read_offsets, offsets, (count + 1) * sizeof *offsets);
        cr_assert_arr_eq(unit.code->instructions.items, code.instructions.items, count * sizeof(Instruction));
        unit_free(&unit);
    }
}

Test(bytecode, a_pyc_file_cut_at_any_byte_is_refused) {
    static const char source[64 * 3] =
        "def f(a):\n    return lambda: (a, 1.5, 2j, 9**30, b'x', '\\xe9', a in {1, 2})\n";
    Unit unit = {.file = "f.py", .raw_source = text_from_string(source)};
    SCOPED_BUFFER(pyc);
    cr_assert(stage_run(&unit, NULL, &compile_stage) && pyc_write(&unit, PYC_TIMESTAMP, 0, &pyc));
    for (size_t length = 0; length <= pyc.length; length++) {
        unit_reset(&unit);
        bool read = pyc_read(&unit, (Text){pyc.bytes, length}) && pyc_verify(&unit);
        cr_assert(read == (length == pyc.length) && read == !unit.error, "%zu bytes", length);
    }
    unit_free(&unit);
}

static void assert_refused(Text bytes, const char *part) {
    Unit unit = {0};
    Text file;
    cr_assert_null(marshal_read(&unit, &bytes, PYTHON_MINOR, &file));
    cr_assert(memmem(unit.error->message.bytes, unit.error->message.length, part, strlen(part)), "%s", part);
    unit_free(&unit);
}

/* A tuple of tuples, each of which holds the one before it `copies` times. */
static void append_chain(Buffer *out, uint16_t links, int copies) {
    buffer_append(out, (Text){(char[]){'(', (char)links, (char)(links >> 8), 0, 0, '\xa9', 0}, 7});
    for (int link = 0; link + 1 < links; link++) {
        buffer_append(out, (Text){(char[]){'\xa9', (char)copies}, 2});
        for (int copy = 0; copy < copies; copy++)
            buffer_append(out, (Text){(char[]){'r', (char)link, (char)(link >> 8), 0, 0}, 5});
    }
}

Test(marshal, references_cannot_make_a_value_endless_huge_or_deep) {
    assert_refused(TEXT("\xa9\x01r\0\0\0\0"), "a reference to an earlier value");
    assert_refused(TEXT("(\xff\xff\xff\x7fN"), "too short");
    assert_refused(TEXT("[\0\0\0\0"), "the type of a constant");
    SCOPED_BUFFER(huge);
    append_chain(&huge, 60, 2);
    assert_refused(buffer_text(&huge), "256 MB");
    SCOPED_BUFFER(deep);
    append_chain(&deep, MARSHAL_DEPTH_LIMIT, 1);
    assert_refused(buffer_text(&deep), "2000 levels");
}

enum { LONGEST_SEQUENCE = 700 };

static int longest_common_length(Sequence left, Sequence right) {
    int lengths[LONGEST_SEQUENCE + 1] = {0};
    for (int i = 0; i < left.count; i++) {
        for (int j = 0, diagonal = 0; j < right.count; j++) {
            int above = lengths[j + 1];
            lengths[j + 1] = left.items[i] == right.items[j] ? diagonal + 1 : MAX(above, lengths[j]);
            diagonal = above;
        }
    }
    return lengths[right.count];
}

Test(align, partners_are_equal_in_order_and_for_short_input_as_many_as_possible) {
    Random random = {5};
    Arena arena = {0};
    for (int round = 0; round < 300; round++, arena_reset(&arena)) {
        bool is_short = round % 10;
        uint32_t items[2][LONGEST_SEQUENCE];
        for (int i = 0; i < 2 * LONGEST_SEQUENCE; i++)
            items[i % 2][i / 2] = random_below(&random, 6);
        Sequence left = {items[0], (int32_t)random_below(&random, is_short ? 40 : LONGEST_SEQUENCE)};
        Sequence right = {items[1], (int32_t)random_below(&random, is_short ? 40 : LONGEST_SEQUENCE)};
        const int32_t *partners = align_sequences(&arena, left, right);
        int matched = 0;
        for (int32_t i = 0, last = -1; i < left.count; i++) {
            if (partners[i] == UNMATCHED)
                continue;
            cr_assert(partners[i] > last && partners[i] < right.count &&
                      left.items[i] == right.items[partners[i]]);
            last = partners[i];
            matched++;
        }
        cr_assert(!is_short || matched == longest_common_length(left, right));
    }
    arena_free(&arena);
}
