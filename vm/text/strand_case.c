/* The classes and cases of a strand's characters. In bytes, only ASCII has any. */
#include "vm/text/scratch.h"
#include "vm/text/strand.h"

static ALWAYS_INLINE unsigned properties_of(const Strand *strand, uint32_t point) {
    if (point >= 0x80)
        return strand_is_str(strand) ? unicode_properties(point) : 0;
    return ascii_is_lower(point) * (UNICODE_ALPHA | UNICODE_LOWER) |
           ascii_is_upper(point) * (UNICODE_ALPHA | UNICODE_UPPER) |
           ascii_is_digit(point) * (UNICODE_DECIMAL | UNICODE_DIGIT | UNICODE_NUMERIC) |
           strand_is_space(strand, point) * UNICODE_SPACE | (point - ' ' < 95) * UNICODE_PRINTABLE;
}

/* Whether there are characters, and each has one of the properties. */
static ALWAYS_INLINE Value all_are(Value self, unsigned properties) {
    Strand strand = strand_of(self);
    for (const char *at = strand.text.bytes; at < text_end(strand.text);)
        if (!(properties_of(&strand, strand_next(&strand, &at)) & properties))
            return FALSE;
    return bool_from(strand.length);
}

VALUE_METHOD(Strand, isalpha) {
    return all_are(self, UNICODE_ALPHA);
}

VALUE_METHOD(Strand, isalnum) {
    return all_are(self, UNICODE_ALNUM);
}

VALUE_METHOD(Strand, isdigit) {
    return all_are(self, UNICODE_DIGIT);
}

VALUE_METHOD(Strand, isspace) {
    return all_are(self, UNICODE_SPACE);
}

VALUE_METHOD(Str, isdecimal) {
    return all_are(self, UNICODE_DECIMAL);
}

VALUE_METHOD(Str, isnumeric) {
    return all_are(self, UNICODE_NUMERIC);
}

VALUE_METHOD(Str, isprintable) {
    return AS(Str, self)->length ? all_are(self, UNICODE_PRINTABLE) : TRUE;
}

VALUE_METHOD(Str, isidentifier) {
    return bool_from(unicode_is_identifier(str_text(self)));
}

VALUE_METHOD(Strand, isascii) {
    Strand strand = strand_of(self);
    return bool_from(strand_is_str(&strand) ? strand.kind == STRAND_ASCII : utf8_is_ascii(strand.text));
}

/* Whether some character has a case, and each that does has one of `at_word_start` or of `within_word`. */
static ALWAYS_INLINE Value cases_are(Value self, unsigned at_word_start, unsigned within_word) {
    Strand strand = strand_of(self);
    unsigned previous = 0, seen = 0;
    for (const char *at = strand.text.bytes; at < text_end(strand.text);) {
        unsigned cases = properties_of(&strand, strand_next(&strand, &at)) & UNICODE_CASED;
        if (cases & ~(previous ? within_word : at_word_start))
            return FALSE;
        seen |= previous = cases;
    }
    return bool_from(seen);
}

VALUE_METHOD(Strand, islower) {
    return cases_are(self, UNICODE_LOWER, UNICODE_LOWER);
}

VALUE_METHOD(Strand, isupper) {
    return cases_are(self, UNICODE_UPPER, UNICODE_UPPER);
}

VALUE_METHOD(Strand, istitle) {
    return cases_are(self, UNICODE_UPPER | UNICODE_TITLE, UNICODE_LOWER);
}

typedef enum { TO_LOWER, TO_UPPER, TO_FOLDED, TO_CAPITALIZED, TO_TITLED, TO_SWAPPED } Recasing;

static ALWAYS_INLINE UnicodeCase target_case(Recasing recasing, bool is_first, unsigned previous,
                                             unsigned current) {
    switch (recasing) {
    case TO_LOWER:
        return CASE_LOWER;
    case TO_UPPER:
        return CASE_UPPER;
    case TO_FOLDED:
        return CASE_FOLD;
    case TO_CAPITALIZED:
        return is_first ? CASE_TITLE : CASE_LOWER;
    case TO_TITLED:
        return previous & UNICODE_CASED ? CASE_LOWER : CASE_TITLE;
    default:
        return current & UNICODE_UPPER ? CASE_LOWER : CASE_UPPER;
    }
}

static ALWAYS_INLINE char recase_byte(char byte, UnicodeCase target) {
    return target == CASE_LOWER || target == CASE_FOLD ? ascii_to_lower(byte) : ascii_to_upper(byte);
}

static Value recase_unicode(const Strand *strand, Recasing recasing) {
    SCRATCH(out);
    unsigned previous = 0;
    for (const char *at = strand->text.bytes; at < text_end(strand->text);) {
        size_t offset = at - strand->text.bytes;
        uint32_t point = utf8_decode(&at);
        unsigned current = recasing >= TO_TITLED ? properties_of(strand, point) : 0;
        UnicodeCase target = target_case(recasing, !offset, previous, current);
        if (point < 0x80)
            buffer_append_byte(&out, recase_byte((char)point, target));
        else if (recasing == TO_SWAPPED && !(current & (UNICODE_LOWER | UNICODE_UPPER)))
            utf8_append(&out, point);
        else
            unicode_append_case(&out, strand->text, offset, target);
        previous = current;
    }
    return str_from_buffer(&out);
}

static ALWAYS_INLINE Value recase(Value self, Recasing recasing) {
    Strand strand = strand_of(self);
    if (strand.kind == STRAND_UNICODE)
        return recase_unicode(&strand, recasing);
    char *out;
    Value result = strand_allocate(&strand, strand.length, strand.length, &out);
    if (result == RAISED)
        return RAISED;
    size_t at = 0;
    for (; recasing <= TO_FOLDED && at + SIMD_SIZE <= strand.length; at += SIMD_SIZE) {
        Simd bytes = simd_load(strand.text.bytes + at);
        bytes ^= (recasing == TO_UPPER ? simd_between(bytes, 'a', 'z') : simd_between(bytes, 'A', 'Z')) &
                 ('a' - 'A');
        memcpy(out + at, &bytes, sizeof bytes);
    }
    for (unsigned previous = 0; at < strand.length; at++) {
        unsigned current = properties_of(&strand, (uint8_t)strand.text.bytes[at]);
        out[at] = recase_byte(strand.text.bytes[at], target_case(recasing, !at, previous, current));
        previous = current;
    }
    return result;
}

VALUE_METHOD(Strand, lower) {
    return recase(self, TO_LOWER);
}

VALUE_METHOD(Strand, upper) {
    return recase(self, TO_UPPER);
}

VALUE_METHOD(Str, casefold) {
    return recase(self, TO_FOLDED);
}

VALUE_METHOD(Strand, capitalize) {
    return recase(self, TO_CAPITALIZED);
}

VALUE_METHOD(Strand, title) {
    return recase(self, TO_TITLED);
}

VALUE_METHOD(Strand, swapcase) {
    return recase(self, TO_SWAPPED);
}

const Member strand_case_members[] = {
    NATIVE(Strand, isalpha),    NATIVE(Strand, isalnum),
    NATIVE(Strand, isdigit),    NATIVE(Strand, isspace),
    NATIVE(Strand, isascii),    NATIVE(Strand, islower),
    NATIVE(Strand, isupper),    NATIVE(Strand, istitle),
    NATIVE(Strand, lower),      NATIVE(Strand, upper),
    NATIVE(Strand, capitalize), NATIVE(Strand, title),
    NATIVE(Strand, swapcase),   {0},
};

const Member str_case_members[] = {
    NATIVE(Str, isdecimal),    NATIVE(Str, isnumeric), NATIVE(Str, isprintable),
    NATIVE(Str, isidentifier), NATIVE(Str, casefold),  {0},
};
