#include "common/constant.h"
#include "common/name.h"
#include "tests/unit/support.h"

#include <inttypes.h>
#include <stdio.h>

Test(arena, blocks_are_aligned_and_do_not_overlap) {
    Arena arena = {0};
    Random random = {1};
    struct {
        uint8_t *bytes;
        size_t size;
    } blocks[200];
    for (size_t i = 0; i < COUNT_OF(blocks); i++) {
        blocks[i].size = random_below(&random, i % 20 ? 100 : 200000);
        blocks[i].bytes = memset(arena_allocate(&arena, blocks[i].size), i, blocks[i].size);
        cr_assert_eq((uintptr_t)blocks[i].bytes % ARENA_ALIGNMENT, 0);
    }
    for (size_t i = 0; i < COUNT_OF(blocks); i++)
        cr_assert(!blocks[i].size || (blocks[i].bytes[0] == i && blocks[i].bytes[blocks[i].size - 1] == i));
    arena_free(&arena);
}

Test(arena, reset_keeps_the_memory) {
    Arena arena = {0};
    void *first = arena_allocate(&arena, 10), *large = arena_allocate(&arena, 1 << 20);
    arena_reset(&arena);
    cr_assert_eq(arena_allocate(&arena, 10), first);
    cr_assert_eq(arena_allocate(&arena, 1 << 20), large);
    arena_free(&arena);
}

Test(arena, a_list_keeps_its_items_as_it_grows) {
    Arena arena = {0};
    LIST(int) numbers = {0};
    for (int i = 0; i < 10000; i++)
        LIST_PUSH(&arena, &numbers, i);
    int expected = 0;
    FOR_EACH (number, numbers)
        cr_assert_eq(*number, expected++);
    cr_assert_eq(expected, 10000);
    arena_free(&arena);
}

Test(name, equal_names_are_one_pointer_with_a_dense_id) {
    Arena arena = {0};
    NameTable table = {0};
    for (int round = 0; round < 2; round++)
        for (uint32_t i = 0; i < 5000; i++) {
            char spelling[16];
            snprintf(spelling, sizeof spelling, "n%u", i);
            const Name *name = name_intern(&table, &arena, text_from_string(spelling));
            cr_assert_eq(name->id, i);
            cr_assert_str_eq(name->bytes, spelling);
        }
    cr_assert_neq(name_intern(&table, &arena, TEXT("a\0b")), name_intern(&table, &arena, TEXT("a\0c")));
    arena_free(&arena);
}

static void check_integer(int64_t value) {
    char expected[32], actual[INTEGER_TEXT_SIZE];
    snprintf(expected, sizeof expected, "%" PRId64, value);
    ASSERT_TEXT(((Text){actual, text_put_integer(actual, value) - actual}), text_from_string(expected));
}

Test(text, integers_are_written_as_printf_writes_them) {
    for (int64_t value = -10; value < 10100; value++)
        check_integer(value);
    check_integer(INT64_MIN);
    check_integer(INT64_MAX);
}

Test(text, order_is_by_unsigned_byte_then_length) {
    cr_assert_lt(text_compare(TEXT("z"), TEXT("é")), 0);
    cr_assert_gt(text_compare(TEXT("a\0"), TEXT("a")), 0);
    cr_assert_eq(text_compare(TEXT(""), (Text){0}), 0);
}

Test(text, lines_are_counted_in_long_runs) {
    SCOPED_BUFFER(text);
    buffer_append_repeated(&text, '\n', 10001);
    buffer_append_string(&text, "no end");
    cr_assert_eq(text_count_lines(buffer_text(&text)), 10001);
}

Test(text, printf_grows_the_buffer) {
    SCOPED_BUFFER(text);
    buffer_printf(&text, "<%1000d>", 7);
    cr_assert_eq(text.length, 1002);
    cr_assert_str_eq(text.bytes + 999, " 7>");
}

Test(constant, a_big_int_is_big_only_outside_a_word) {
    Arena arena = {0};
    mpz_t value;
    mpz_init_set_si(value, INT64_MIN);
    cr_assert_eq(constant_big_int(&arena, value)->kind, CONSTANT_INT);
    mpz_sub_ui(value, value, 1);
    const Constant *big = constant_big_int(&arena, value);
    cr_assert_eq(big->kind, CONSTANT_BIG_INT);
    cr_assert_eq(mpz_cmp(big->big, value), 0);
    mpz_clear(value);
    arena_free(&arena);
}
