/* The code that the library's re._compiler makes of a pattern, and what it says of single characters. */
#pragma once

#include "common/base.h"

typedef uint32_t RegexWord;

enum { REGEX_MAGIC = 20230612, REGEX_MOST_GROUPS = INT32_MAX / 2 };
#define REGEX_UNBOUNDED UINT32_MAX

/* These three enums are in the order of re._constants. A skip is counted from its own word. */
typedef enum {
    RE_FAILURE,
    RE_SUCCESS,
    RE_ANY,
    RE_ANY_ALL,
    RE_ASSERT,          /* skip, characters back, pattern, SUCCESS */
    RE_ASSERT_NOT,      /* likewise */
    RE_AT,              /* anchor */
    RE_BRANCH,          /* (skip, pattern, JUMP, skip)..., 0 */
    RE_CATEGORY,        /* category */
    RE_CHARSET,         /* a bitmap */
    RE_BIGCHARSET,      /* a count, a bitmap's number for each high byte, that many bitmaps */
    RE_GROUPREF,        /* group */
    RE_GROUPREF_EXISTS, /* group, skip + 1, pattern, [JUMP, skip, pattern] */
    RE_IN,              /* skip, members, FAILURE */
    RE_INFO,            /* skip, flags, least length, more hints */
    RE_JUMP,
    RE_LITERAL, /* character */
    RE_MARK,    /* mark */
    RE_MAX_UNTIL,
    RE_MIN_UNTIL,
    RE_NOT_LITERAL, /* character */
    RE_NEGATE,
    RE_RANGE,      /* first, last */
    RE_REPEAT,     /* skip, least, most, pattern; then MAX_UNTIL or MIN_UNTIL */
    RE_REPEAT_ONE, /* skip, least, most, one character's pattern, SUCCESS */
    RE_SUBPATTERN,
    RE_MIN_REPEAT_ONE,
    RE_ATOMIC_GROUP,      /* skip, pattern, SUCCESS */
    RE_POSSESSIVE_REPEAT, /* as REPEAT; then SUCCESS */
    RE_POSSESSIVE_REPEAT_ONE,
    RE_GROUPREF_IGNORE,
    RE_IN_IGNORE,
    RE_LITERAL_IGNORE,
    RE_NOT_LITERAL_IGNORE,
    RE_GROUPREF_LOC_IGNORE,
    RE_IN_LOC_IGNORE,
    RE_LITERAL_LOC_IGNORE,
    RE_NOT_LITERAL_LOC_IGNORE,
    RE_GROUPREF_UNI_IGNORE,
    RE_IN_UNI_IGNORE,
    RE_LITERAL_UNI_IGNORE,
    RE_NOT_LITERAL_UNI_IGNORE,
    RE_RANGE_UNI_IGNORE,
} RegexOperation;

typedef enum {
    AT_BEGINNING,
    AT_BEGINNING_LINE,
    AT_BEGINNING_STRING,
    AT_BOUNDARY,
    AT_NON_BOUNDARY,
    AT_END,
    AT_END_LINE,
    AT_END_STRING,
    AT_LOC_BOUNDARY,
    AT_LOC_NON_BOUNDARY,
    AT_UNI_BOUNDARY,
    AT_UNI_NON_BOUNDARY,
    ANCHOR_COUNT
} RegexAnchor;

/* Each is followed by its complement. */
typedef enum {
    CATEGORY_DIGIT = 0,
    CATEGORY_SPACE = 2,
    CATEGORY_WORD = 4,
    CATEGORY_LINEBREAK = 6,
    CATEGORY_LOC_WORD = 8,
    CATEGORY_UNI_DIGIT = 10,
    CATEGORY_UNI_SPACE = 12,
    CATEGORY_UNI_WORD = 14,
    CATEGORY_UNI_LINEBREAK = 16,
    CATEGORY_COUNT = 18
} RegexCategory;

/* How case is ignored. */
typedef enum { FOLD_NOTHING, FOLD_ASCII, FOLD_LOCALE, FOLD_UNICODE } RegexFold;

/* The operation of which this is a form that ignores case, or itself; and how it does that. */
RegexOperation regex_plain_operation(RegexWord operation);
RegexFold regex_operation_fold(RegexWord operation);

uint32_t regex_lower(uint32_t character, RegexFold fold);
uint32_t regex_upper(uint32_t character, RegexFold fold);
bool regex_in_category(RegexWord category, uint32_t character);

/* Where an operation that tests one character ends. NULL if it is no such operation or is malformed. */
const RegexWord *regex_test_end(const RegexWord *test, const RegexWord *limit);

/* These take a test that has an end. */
bool regex_test_accepts(const RegexWord *test, uint32_t character);
bool regex_test_uses_locale(const RegexWord *test);

static inline bool regex_is_ascii_word(uint32_t character) {
    return (character | 0x20) - 'a' < 26 || character - '0' < 10 || character == '_';
}
