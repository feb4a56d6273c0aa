/* The expected values are CPython 3.13's. */
#include "common/unicode.h"
#include "tests/unit/support.h"

Test(utf8, every_code_point_survives_a_round_trip) {
    for (uint32_t point = 0; point <= UNICODE_MAX; point++) {
        char bytes[UTF8_MAX_LENGTH];
        Text text = {bytes, utf8_encode(bytes, point)};
        const char *cursor = bytes;
        if (utf8_decode(&cursor) != point || cursor != bytes + text.length ||
            !utf8_validate(text, UTF8_WITH_SURROGATES, NULL) ||
            utf8_validate(text, UTF8_STRICT, NULL) == unicode_is_surrogate(point) ||
            utf8_has_surrogate(text) != unicode_is_surrogate(point))
            cr_assert_fail("U+%04X", point);
    }
}

Test(utf8, a_fault_is_described_as_python_does) {
    static const struct {
        const char *bytes;
        Utf8Fault fault;
    } cases[] = {
        {"eight ok\x80", {8, 9, "invalid start byte"}},
        {"\xc0\x80", {0, 1, "invalid start byte"}},
        {"\xe0\x9f\x80", {0, 1, "invalid continuation byte"}},
        {"\xed\xa0\x80", {0, 1, "invalid continuation byte"}},
        {"\xf4\x90\x80\x80", {0, 1, "invalid continuation byte"}},
        {"é\xf0\x9f\x98x", {2, 5, "invalid continuation byte"}},
        {"\xe2\x82", {0, 2, "unexpected end of data"}},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        Utf8Fault fault;
        cr_assert_not(utf8_validate(text_from_string(cases[i].bytes), UTF8_STRICT, &fault));
        cr_assert(fault.start == cases[i].fault.start && fault.end == cases[i].fault.end, "case %zu", i);
        cr_assert_str_eq(fault.reason, cases[i].fault.reason);
    }
}

Test(utf8, counting_and_offsets_go_by_code_point) {
    Text text = TEXT("ten letters€😀é");
    cr_assert_eq(utf8_count(text), 14);
    cr_assert_eq(utf8_offset(text, 4), 4);
    cr_assert_eq(utf8_offset(text, 13), 18);
    cr_assert_eq(utf8_offset(text, 99), text.length);
}

Test(unicode, each_property_holds_for_as_many_code_points_as_in_python) {
    static const struct {
        unsigned property, count;
    } cases[] = {
        {UNICODE_ALPHA, 136726},
        {UNICODE_DECIMAL, 680},
        {UNICODE_DIGIT, 808},
        {UNICODE_NUMERIC, 1922},
        {UNICODE_ALNUM, 138557},
        {UNICODE_LOWER, 2544},
        {UNICODE_UPPER, 1951},
        {UNICODE_UPPER | UNICODE_TITLE, 1982},
        {UNICODE_SPACE, 29},
        {UNICODE_PRINTABLE, 149625},
        {UNICODE_LINE_BREAK, 10},
        {UNICODE_IDENTIFIER_START, 136945},
        {UNICODE_IDENTIFIER_CONTINUE, 140089},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        unsigned count = 0;
        for (uint32_t point = 0; point <= UNICODE_MAX; point++)
            count += unicode_is(point, cases[i].property);
        cr_assert_eq(count, cases[i].count, "case %zu: %u", i, count);
    }
}

Test(unicode, digits_and_identifiers) {
    cr_assert_eq(unicode_decimal_value(U'٧'), 7);
    cr_assert_eq(unicode_decimal_value(U'²'), -1);
    cr_assert_eq(unicode_digit_value(U'²'), 2);
    cr_assert(unicode_is_identifier(TEXT("_π2·")));
    cr_assert_not(unicode_is_identifier(TEXT("2π")) || unicode_is_identifier(TEXT("a€")) ||
                  unicode_is_identifier(TEXT("")));
}

static void assert_case(Text text, UnicodeCase target, Text expected) {
    SCOPED_BUFFER(out);
    for (size_t at = 0; at < text.length; at += utf8_sequence_length(text.bytes[at]))
        unicode_append_case(&out, text, at, target);
    ASSERT_TEXT(buffer_text(&out), expected);
}

Test(unicode, case_mappings_are_full_and_know_a_final_sigma) {
    assert_case(TEXT("aßﬃǆ"), CASE_UPPER, TEXT("ASSFFIǄ"));
    assert_case(TEXT("ßǆ"), CASE_TITLE, TEXT("Ssǅ"));
    assert_case(TEXT("ẞΣς"), CASE_FOLD, TEXT("ssσσ"));
    assert_case(TEXT("Σ ΑΣ Α'Σ' ΑΣ'Α İ"), CASE_LOWER, TEXT("σ ας α'ς' ασ'α i\u0307"));
}

static void assert_normal(Text text, NormalForm form, Text expected) {
    SCOPED_BUFFER(out);
    unicode_normalize(&out, text, form);
    ASSERT_TEXT(buffer_text(&out), expected);
}

Test(unicode, normal_forms_follow_unicode_15) {
    assert_normal(TEXT("ﬁⅨe\u0301\u1112\u1161\u11ab"), NORMAL_NFKC, TEXT("fiIX\u00e9\ud55c"));
    assert_normal(TEXT("ﬁ\u1e69"), NORMAL_NFD, TEXT("ﬁs\u0323\u0307"));
    assert_normal(TEXT("\U0001e030"), NORMAL_NFKC, TEXT("\u0430"));
    assert_normal(TEXT("q\u0301\U00010efd"), NORMAL_NFC, TEXT("q\U00010efd\u0301"));
    assert_normal(TEXT("\U0001ccd6"), NORMAL_NFKC, TEXT("\U0001ccd6")); /* "A" from Unicode 16 on */
}

Test(unicode, names_and_aliases) {
    static const struct {
        const char *name;
        uint32_t point; /* 0 if there is none */
    } cases[] = {
        {"Latin Small Letter a", 'a'},
        {"LF", '\n'},
        {"HANGUL SYLLABLE GA", 0xAC00},
        {"SHAKING FACE", 0x1FAE8},
        {"CJK UNIFIED IDEOGRAPH-2EBF0", 0x2EBF0},
        {"CJK UNIFIED IDEOGRAPH-04E00", 0},
        {"CJK UNIFIED IDEOGRAPH-41", 0},
        {"HARP", 0},
        {"LATIN SMALL LETTER A ", 0},
        {"", 0},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        uint32_t point;
        cr_assert_eq(unicode_lookup(text_from_string(cases[i].name), &point) ? point : 0, cases[i].point,
                     "%s", cases[i].name);
    }
    SCOPED_BUFFER(name);
    cr_assert_not(unicode_name(&name, '\n'));
    cr_assert(unicode_name(&name, 0x4E00));
    ASSERT_TEXT(buffer_text(&name), TEXT("CJK UNIFIED IDEOGRAPH-4E00"));
}
