/* The operations of a pattern's code that test one character. */
#include "common/unicode.h"
#include "vm/regex/code.h"

#include <ctype.h>

enum { BITMAP_WORDS = 256 / 32, BITMAP_INDEX_WORDS = 256 / sizeof(RegexWord), FORMS_PER_FOLD = 4 };

static bool ignores_case(RegexWord operation) {
    return operation >= RE_GROUPREF_IGNORE && operation <= RE_NOT_LITERAL_UNI_IGNORE;
}

RegexOperation regex_plain_operation(RegexWord operation) {
    static const RegexOperation forms[FORMS_PER_FOLD] = {RE_GROUPREF, RE_IN, RE_LITERAL, RE_NOT_LITERAL};
    return ignores_case(operation) ? forms[(operation - RE_GROUPREF_IGNORE) % FORMS_PER_FOLD] : operation;
}

RegexFold regex_operation_fold(RegexWord operation) {
    return ignores_case(operation) ? FOLD_ASCII + (operation - RE_GROUPREF_IGNORE) / FORMS_PER_FOLD
                                   : FOLD_NOTHING;
}

static uint32_t change_case(uint32_t character, RegexFold fold, UnicodeCase target) {
    if (fold == FOLD_LOCALE && character <= UINT8_MAX)
        return target == CASE_LOWER ? tolower((int)character) : toupper((int)character);
    if (fold == FOLD_NOTHING || character > (fold == FOLD_UNICODE ? UNICODE_MAX : 0x7F))
        return character;
    if (character <= 0x7F)
        return character - (target == CASE_LOWER ? 'A' : 'a') < 26 ? character ^ 0x20 : character;
    uint32_t mapped[UNICODE_MAX_CASE_LENGTH];
    unicode_map_case(character, target, mapped);
    return mapped[0];
}

uint32_t regex_lower(uint32_t character, RegexFold fold) {
    return change_case(character, fold, CASE_LOWER);
}

uint32_t regex_upper(uint32_t character, RegexFold fold) {
    return change_case(character, fold, CASE_UPPER);
}

static bool in_plain_category(RegexCategory category, uint32_t character) {
    switch (category) {
    case CATEGORY_DIGIT:
        return character - '0' < 10;
    case CATEGORY_SPACE:
        return character == ' ' || character - '\t' < 5;
    case CATEGORY_WORD:
        return regex_is_ascii_word(character);
    case CATEGORY_LINEBREAK:
        return character == '\n';
    case CATEGORY_LOC_WORD:
        return character == '_' || (character <= UINT8_MAX && isalnum((int)character));
    case CATEGORY_UNI_DIGIT:
        return unicode_is(character, UNICODE_DECIMAL);
    case CATEGORY_UNI_SPACE:
        return unicode_is(character, UNICODE_SPACE);
    case CATEGORY_UNI_WORD:
        return character == '_' || unicode_is(character, UNICODE_ALNUM);
    default:
        return unicode_is(character, UNICODE_LINE_BREAK);
    }
}

bool regex_in_category(RegexWord category, uint32_t character) {
    return in_plain_category(category & ~1U, character) != (category & 1);
}

/* The words that a member of a set takes, or 0 if it is no member. Two of them can be read. */
static size_t member_size(const RegexWord *member) {
    switch (member[0]) {
    case RE_NEGATE:
        return 1;
    case RE_LITERAL:
        return 2;
    case RE_CATEGORY:
        return member[1] < CATEGORY_COUNT ? 2 : 0;
    case RE_RANGE:
    case RE_RANGE_UNI_IGNORE:
        return 3;
    case RE_CHARSET:
        return 1 + BITMAP_WORDS;
    case RE_BIGCHARSET:
        return 2 + BITMAP_INDEX_WORDS + (size_t)member[1] * BITMAP_WORDS;
    default:
        return 0;
    }
}

static bool has_bit(const RegexWord *bitmap, uint8_t bit) {
    return bitmap[bit / 32] >> bit % 32 & 1;
}

static bool big_charset_has(const RegexWord *member, uint32_t character) {
    RegexWord bitmap = character <= UINT16_MAX ? ((const uint8_t *)&member[2])[character >> 8] : member[1];
    return bitmap < member[1] && has_bit(&member[2 + BITMAP_INDEX_WORDS + bitmap * BITMAP_WORDS], character);
}

static bool in_range(const RegexWord *range, uint32_t character) {
    return range[1] <= character && character <= range[2];
}

static bool member_has(const RegexWord *member, uint32_t character) {
    switch (member[0]) {
    case RE_LITERAL:
        return character == member[1];
    case RE_CATEGORY:
        return regex_in_category(member[1], character);
    case RE_RANGE:
        return in_range(member, character);
    case RE_RANGE_UNI_IGNORE:
        return in_range(member, character) || in_range(member, regex_upper(character, FOLD_UNICODE));
    case RE_CHARSET:
        return character <= UINT8_MAX && has_bit(&member[1], character);
    case RE_BIGCHARSET:
        return big_charset_has(member, character);
    default:
        return false;
    }
}

static bool set_has(const RegexWord *member, uint32_t character) {
    bool negated = false;
    for (; *member != RE_FAILURE; member += member_size(member)) {
        negated ^= *member == RE_NEGATE;
        if (member_has(member, character))
            return !negated;
    }
    return negated;
}

static const RegexWord *set_end(const RegexWord *member, const RegexWord *limit) {
    while (limit - member >= 2 && member_size(member) && member_size(member) < (size_t)(limit - member))
        member += member_size(member);
    return member < limit && *member == RE_FAILURE ? member + 1 : NULL;
}

const RegexWord *regex_test_end(const RegexWord *test, const RegexWord *limit) {
    if (test >= limit)
        return NULL;
    RegexOperation operation = regex_plain_operation(*test);
    if (operation == RE_ANY || operation == RE_ANY_ALL)
        return test + 1;
    if (limit - test < 2)
        return NULL;
    if (operation == RE_LITERAL || operation == RE_NOT_LITERAL ||
        (operation == RE_CATEGORY && member_size(test)))
        return test + 2;
    return operation == RE_IN ? set_end(test + 2, limit) : NULL;
}

/* Under a locale the pattern keeps its own case, so the character is tried in each. */
bool regex_test_accepts(const RegexWord *test, uint32_t character) {
    RegexOperation operation = regex_plain_operation(*test);
    RegexFold fold = regex_operation_fold(*test);
    uint32_t lower = fold ? regex_lower(character, fold) : character;
    uint32_t upper = fold == FOLD_LOCALE ? regex_upper(character, fold) : lower;
    switch (operation) {
    case RE_ANY:
        return character != '\n';
    case RE_ANY_ALL:
        return true;
    case RE_CATEGORY:
        return regex_in_category(test[1], character);
    case RE_IN:
        return set_has(test + 2, lower) || (upper != lower && set_has(test + 2, upper));
    default:
        return (lower == test[1] || upper == test[1]) == (operation == RE_LITERAL);
    }
}

static bool is_locale_category(const RegexWord *member) {
    return member[0] == RE_CATEGORY && (member[1] & ~1U) == CATEGORY_LOC_WORD;
}

bool regex_test_uses_locale(const RegexWord *test) {
    if (regex_plain_operation(*test) == RE_IN)
        for (const RegexWord *member = test + 2; *member != RE_FAILURE; member += member_size(member))
            if (is_locale_category(member))
                return true;
    return regex_operation_fold(*test) == FOLD_LOCALE || is_locale_category(test);
}
