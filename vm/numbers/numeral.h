/* Reading the text of a number, for int(), float() and complex(). */
#pragma once

#include "common/text.h"
#include "vm/core/value.h"

/* The text of a str or a bytes-like object, without space around it. A str's other digits and spaces become
 * ASCII, for which `scratch` may be used. False if a bytes-like object cannot be viewed. */
bool numeral_text(Value source, Buffer *scratch, Text *text);

Text numeral_strip(Text text);

static inline void numeral_skip(Text *text, size_t count) {
    text->bytes += count;
    text->length -= count;
}

/* Each of these removes what it reads from the front of the text. */

/* `word` is in lower case, and is matched in either. */
bool numeral_take_word(Text *text, const char *word);

/* Whether there was a minus sign. */
bool numeral_take_sign(Text *text);

/* An infinity or a NaN, by name and without a sign. */
bool numeral_take_special(Text *text, double *number);

/* The longest float that is there, with any sign and underscores. */
bool numeral_take_float(Text *text, double *number);

/* The double nearest to digits * radix^exponent, or infinity. */
double numeral_round_exactly(const char *digits, int base, int radix, int64_t exponent);

/* The value of a digit in bases up to 36, or a number above those. */
static inline unsigned numeral_digit(char character) {
    if (character >= '0' && character <= '9')
        return character - '0';
    char letter = (char)(character | 0x20);
    return letter >= 'a' && letter <= 'z' ? letter - 'a' + 10 : UINT8_MAX;
}

/* Those that a double holds exactly. */
enum { LARGEST_EXACT_POWER_OF_TEN = 22 };
extern const double numeral_powers_of_ten[LARGEST_EXACT_POWER_OF_TEN + 1];
