#include "common/datum.h"

#define DIGITS "0123456789"

bool datum_opens_as_json(const char *text) {
    return text[0] == '{' && text[1 + strspn(text + 1, " \t\r\n")] == '"';
}

static const Datum *find_own(const Datum *mapping, Text key) {
    for (size_t i = 0; i < mapping->count; i += 2)
        if (text_equal(mapping->items[i].text, key))
            return &mapping->items[i + 1];
    return NULL;
}

const Datum *datum_find(const Datum *mapping, Text key) {
    const Datum *value = find_own(mapping, key);
    const Datum *merged = value ? NULL : find_own(mapping, TEXT("<<"));
    if (!merged)
        return value;
    bool several = merged->kind == DATUM_LIST;
    const Datum *sources = several ? merged->items : merged;
    for (size_t i = 0; !value && i < (several ? merged->count : 1); i++)
        if (sources[i].kind == DATUM_MAPPING)
            value = datum_find(&sources[i], key);
    return value;
}

static bool is_one_of(const char *text, const char *lower, const char *title, const char *upper) {
    return strcmp(text, lower) == 0 || strcmp(text, title) == 0 || strcmp(text, upper) == 0;
}

static bool consists_of(const char *text, const char *characters) {
    return *text && !text[strspn(text, characters)];
}

static const char *after_sign(const char *text) {
    return text + (*text == '-' || *text == '+');
}

static bool is_integer(const char *text) {
    if (text[0] == '0' && text[1] == 'x')
        return consists_of(text + 2, DIGITS "abcdefABCDEF");
    text = after_sign(text);
    return consists_of(text, *text == '0' ? "01234567" : DIGITS);
}

/* YAML 1.1 wants a point, and a sign in the exponent. */
static bool is_float(const char *text) {
    const char *number = after_sign(text), *point = number + strspn(number, DIGITS);
    if (*point != '.')
        return false;
    if (is_one_of(number, ".inf", ".Inf", ".INF") || is_one_of(text, ".nan", ".NaN", ".NAN"))
        return true;
    const char *rest = point + 1 + strspn(point + 1, DIGITS);
    if (point == number && (number != text || rest == point + 1))
        return false;
    return !*rest || ((*rest == 'e' || *rest == 'E') && after_sign(rest + 1) == rest + 2 &&
                      consists_of(rest + 2, DIGITS));
}

DatumKind datum_resolve(Text plain) {
    const char *text = plain.bytes;
    if (is_integer(text))
        return DATUM_INTEGER;
    if (!*text || strcmp(text, "~") == 0 || is_one_of(text, "null", "Null", "NULL"))
        return DATUM_NULL;
    if (is_one_of(text, "true", "True", "TRUE") || is_one_of(text, "false", "False", "FALSE"))
        return DATUM_BOOLEAN;
    return is_float(text) ? DATUM_FLOAT : DATUM_TEXT;
}

bool datum_truth(const Datum *boolean) {
    return boolean->text.length == strlen("true");
}

const char *datum_digits(const Datum *integer, int *base) {
    const char *text = integer->text.bytes, *digits = after_sign(text);
    *base = digits[0] == '0' && digits[1] == 'x' ? 16 : 10;
    if (*base == 16)
        return digits + 2;
    if (digits[0] == '0' && strlen(digits + strspn(digits, "0")) > 1)
        return NULL;
    return text + (*text == '+');
}
