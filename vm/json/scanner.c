/* Reading JSON, by recursive descent over a str's bytes. The NUL after those ends every loop. */
#include "vm/codecs/codec.h"
#include "vm/json/json.h"
#include "vm/load/import.h"
#include "vm/numbers/numeral.h"
#include "vm/text/scratch.h"

typedef struct {
    Object object;
    Value object_hook, object_pairs_hook, parse_float, parse_int, parse_constant;
    bool strict;
} Scanner;

enum { KEY_CACHE_SIZE = 128 };

typedef struct {
    const Scanner *scanner;
    Value document;
    const char *at, *end;
    size_t depth;
    bool strict;
    Value *keys; /* recent ones by hash, so that the objects of a document share theirs */
} Scan;

static Value index_of(const Scan *scan, const char *place) {
    return small_int((int64_t)str_index_at(AS(Str, scan->document), place - str_chars(scan->document)));
}

static COLD Value complain(const Scan *scan, const char *message, const char *place) {
    OWNED Value type = import_attribute("json.decoder", "JSONDecodeError");
    OWNED Value text = str_from_string(message);
    OWNED Value error =
        type == RAISED ? RAISED : call_value(type, ARGUMENTS(text, scan->document, index_of(scan, place)));
    return error == RAISED ? RAISED : raise_exception(error);
}

static void skip_space(Scan *scan) {
    while (*scan->at == ' ' || *scan->at == '\n' || *scan->at == '\t' || *scan->at == '\r')
        scan->at++;
}

/* -1 unless four hexadecimal digits are there. */
static int32_t read_unit(const char *digits) {
    int32_t unit = 0;
    for (int i = 0; i < 4; i++) {
        int digit = ascii_hex_value(digits[i]);
        if (digit < 0)
            return -1;
        unit = unit << 4 | digit;
    }
    return unit;
}

static bool read_escape(Scan *scan, Buffer *out) {
    static const char letters[] = "\"\\/bfnrt", meanings[] = "\"\\/\b\f\n\r\t";
    const char *simple = memchr(letters, scan->at[1], sizeof letters - 1);
    if (simple) {
        buffer_append_byte(out, meanings[simple - letters]);
        scan->at += 2;
        return true;
    }
    if (scan->at[1] != 'u')
        return complain(scan, "Invalid \\escape", scan->at) != RAISED;
    int32_t point = read_unit(scan->at + 2);
    if (point < 0 || scan->at + 6 == scan->end)
        return complain(scan, "Invalid \\uXXXX escape", scan->at + 1) != RAISED;
    scan->at += 6;
    int32_t low = codec_is_high_surrogate(point) && scan->at[0] == '\\' && scan->at[1] == 'u'
                      ? read_unit(scan->at + 2)
                      : -1;
    if (codec_is_low_surrogate(low)) {
        point = (int32_t)codec_join_surrogates(point, low);
        scan->at += 6;
    }
    utf8_append(out, point);
    return true;
}

static Value read_string_with_escapes(Scan *scan) {
    const char *opening = scan->at - (scan->at > str_chars(scan->document));
    SCRATCH(out);
    for (;;) {
        const char *start = scan->at;
        scan->at = json_skip_plain(start, scan->end, false);
        buffer_append(&out, text_between(start, scan->at));
        if (scan->at + (*scan->at == '\\') == scan->end)
            return complain(scan, "Unterminated string starting at", opening);
        if (*scan->at == '"') {
            scan->at++;
            return str_from_buffer(&out);
        }
        if (*scan->at != '\\' && scan->strict)
            return complain(scan, "Invalid control character at", scan->at);
        if (*scan->at != '\\')
            buffer_append_byte(&out, *scan->at++);
        else if (!read_escape(scan, &out))
            return RAISED;
    }
}

static Value str_of_part(const Scan *scan, Text text) {
    return str_is_ascii(AS(Str, scan->document)) ? str_from_ascii(text) : str_from_text(text);
}

static Value key_of_part(Scan *scan, Text text) {
    Hash hash = text_python_hash(text);
    Value *recent = &scan->keys[hash % KEY_CACHE_SIZE];
    if (!*recent || AS(Str, *recent)->hash != hash || !text_equal(str_text(*recent), text)) {
        replace_taking(recent, str_of_part(scan, text));
        AS(Str, *recent)->hash = hash;
    }
    return retain(*recent);
}

/* From after the opening quote. */
static ALWAYS_INLINE Value read_string(Scan *scan, bool is_key) {
    Text text = text_between(scan->at, json_skip_plain(scan->at, scan->end, false));
    if (*text_end(text) != '"')
        return read_string_with_escapes(scan);
    scan->at = text_end(text) + 1;
    return is_key ? key_of_part(scan, text) : str_of_part(scan, text);
}

static Value read_value(Scan *scan);

/* After a member or an element: answers whether another follows. */
static ALWAYS_INLINE Answer read_separator(Scan *scan, char closing) {
    skip_space(scan);
    const char *separator = scan->at;
    if (*separator != closing && *separator != ',') {
        complain(scan, "Expecting ',' delimiter", separator);
        return ANSWER_RAISED;
    }
    scan->at++;
    if (*separator == closing) {
        scan->depth--;
        return ANSWER_NO;
    }
    skip_space(scan);
    if (*scan->at != closing)
        return ANSWER_YES;
    complain(scan,
             closing == '}' ? "Illegal trailing comma before end of object"
                            : "Illegal trailing comma before end of array",
             separator);
    return ANSWER_RAISED;
}

/* After an opening bracket: answers whether anything is inside. */
static Answer read_opening(Scan *scan, char closing, const char *activity) {
    if (!json_admits_depth(scan->depth, activity))
        return ANSWER_RAISED;
    skip_space(scan);
    bool is_empty = *scan->at == closing;
    scan->at += is_empty;
    scan->depth += !is_empty;
    return !is_empty;
}

static bool read_member(Scan *scan, Value members) {
    if (*scan->at != '"')
        return complain(scan, "Expecting property name enclosed in double quotes", scan->at) != RAISED;
    scan->at++;
    OWNED Value key = read_string(scan, true);
    if (key == RAISED)
        return false;
    skip_space(scan);
    if (*scan->at != ':')
        return complain(scan, "Expecting ':' delimiter", scan->at) != RAISED;
    scan->at++;
    skip_space(scan);
    OWNED Value value = read_value(scan);
    if (value == RAISED)
        return false;
    if (scan->scanner->object_pairs_hook == NONE)
        dict_store_name_taking(members, key, value_move(&value));
    else
        list_append_taking(members, TUPLE_OF(key, value));
    return true;
}

static Value read_object(Scan *scan) {
    Value pairs_hook = scan->scanner->object_pairs_hook,
          hook = pairs_hook == NONE ? scan->scanner->object_hook : pairs_hook;
    OWNED Value members = pairs_hook == NONE ? dict_new() : list_new();
    Answer more = read_opening(scan, '}', " while decoding a JSON object from a unicode string");
    while (more == ANSWER_YES)
        more = read_member(scan, members) ? read_separator(scan, '}') : ANSWER_RAISED;
    if (more == ANSWER_RAISED)
        return RAISED;
    return hook == NONE ? value_move(&members) : call_value(hook, ARGUMENTS(members));
}

static Value read_array(Scan *scan) {
    OWNED Value elements = list_new();
    Answer more = read_opening(scan, ']', " while decoding a JSON array from a unicode string");
    for (; more == ANSWER_YES; more = read_separator(scan, ']')) {
        Value element = read_value(scan);
        if (element == RAISED)
            return RAISED;
        list_append_taking(elements, element);
    }
    return more == ANSWER_RAISED ? RAISED : value_move(&elements);
}

static Value hand_to(Value parser, Text text) {
    double number;
    if (parser == value_of(&float_type) && numeral_take_float(&text, &number))
        return float_from(number);
    OWNED Value str = str_from_ascii(text);
    return call_value(parser, ARGUMENTS(str));
}

static const char *skip_digits(const char *at) {
    while (ascii_is_digit(*at))
        at++;
    return at;
}

static Value read_number(Scan *scan) {
    enum { SAFE_DIGITS = 18 };
    const char *start = scan->at, *digits = start + (*start == '-');
    if (!ascii_is_digit(*digits))
        return raise_with_value(&StopIteration, index_of(scan, start));
    const char *whole_end = *digits == '0' ? digits + 1 : skip_digits(digits), *at = whole_end;
    if (at[0] == '.' && ascii_is_digit(at[1]))
        at = skip_digits(at + 1);
    if (at[0] == 'e' || at[0] == 'E') {
        const char *exponent = at + 1 + (at[1] == '-' || at[1] == '+');
        at = ascii_is_digit(*exponent) ? skip_digits(exponent) : at;
    }
    scan->at = at;
    if (at != whole_end)
        return hand_to(scan->scanner->parse_float, text_between(start, at));
    if (at - digits > SAFE_DIGITS || scan->scanner->parse_int != value_of(&int_type))
        return hand_to(scan->scanner->parse_int, text_between(start, at));
    int64_t number = 0;
    while (digits < at)
        number = number * 10 + *digits++ - '0';
    return small_int(*start == '-' ? -number : number);
}

static ALWAYS_INLINE bool accept(Scan *scan, Text word) {
    bool found = *scan->at == word.bytes[0] && text_starts_with(text_between(scan->at, scan->end), word);
    scan->at += found ? word.length : 0;
    return found;
}

static Value read_value(Scan *scan) {
    const char *start = scan->at;
    if (accept(scan, TEXT("\"")))
        return read_string(scan, false);
    if (accept(scan, TEXT("{")))
        return read_object(scan);
    if (accept(scan, TEXT("[")))
        return read_array(scan);
    if (accept(scan, TEXT("null")))
        return NONE;
    if (accept(scan, TEXT("true")) || accept(scan, TEXT("false")))
        return bool_from(*start == 't');
    if (accept(scan, TEXT("NaN")) || accept(scan, TEXT("Infinity")) || accept(scan, TEXT("-Infinity")))
        return hand_to(scan->scanner->parse_constant, text_between(start, scan->at));
    return read_number(scan);
}

static Scan scan_from(Value document, size_t index) {
    Text text = str_text(document);
    return (Scan){.document = document,
                  .at = text.bytes + str_offset_of(AS(Str, document), index),
                  .end = text_end(text)};
}

DEFINE_NATIVE(scanner_call, "scan_once", NATIVE_METHOD, Scanner *self, object_of, NAMED(VALUE, "string"),
              NAMED(INDEX, "idx")) {
    if (!is_str(args[0].value))
        return raise_error(&TypeError, "first argument must be a string, not %T", args[0].value);
    if (args[1].index < 0)
        return raise_error(&ValueError, "idx cannot be negative");
    if ((size_t)args[1].index >= AS(Str, args[0].value)->length)
        return raise_with_value(&StopIteration, small_int(args[1].index));
    Value keys[KEY_CACHE_SIZE] = {0};
    Scan scan = scan_from(args[0].value, args[1].index);
    scan.scanner = self;
    scan.strict = self->strict;
    scan.keys = keys;
    Value value = read_value(&scan);
    for (size_t i = 0; i < COUNT_OF(keys); i++)
        release(keys[i]);
    return TUPLE_TAKING(value, index_of(&scan, scan.at));
}

static bool take_setting(Value context, Value name, Value *setting) {
    Value value = attribute_get(context, name);
    *setting = value == RAISED ? ABSENT : value;
    return value != RAISED;
}

CONSTRUCTOR(Scanner, "make_scanner", NAMED(VALUE, "context")) {
    Value context = args[0].value;
    OWNED Value strict = attribute_get(context, NAME("strict"));
    Answer is_strict = strict == RAISED ? ANSWER_RAISED : value_truth(strict);
    Scanner *scanner = object_new(type);
    OWNED Value result = value_of(scanner);
    scanner->strict = is_strict;
    bool ready = is_strict != ANSWER_RAISED &&
                 take_setting(context, NAME("object_hook"), &scanner->object_hook) &&
                 take_setting(context, NAME("object_pairs_hook"), &scanner->object_pairs_hook) &&
                 take_setting(context, NAME("parse_float"), &scanner->parse_float) &&
                 take_setting(context, NAME("parse_int"), &scanner->parse_int) &&
                 take_setting(context, NAME("parse_constant"), &scanner->parse_constant);
    return ready ? value_move(&result) : RAISED;
}

BUILTIN_TYPE(json_scanner_type, "_json.Scanner", .size = sizeof(Scanner),
             .references = REFERENCES(Scanner, object_hook, parse_constant),
             .slots = {.construct = Scanner_construct, .call = scanner_call});

FUNCTION(Json, scanstring, POSITIONAL(VALUE, "string"), POSITIONAL(INDEX, "end"),
         POSITIONAL_OR(TRUTH, "strict", true)) {
    if (!is_str(args[0].value))
        return raise_error(&TypeError, "first argument must be a string, not %T", args[0].value);
    if ((size_t)args[1].index > AS(Str, args[0].value)->length)
        return raise_error(&ValueError, "end is out of bounds");
    Scan scan = scan_from(args[0].value, args[1].index);
    scan.strict = args[2].truth;
    Value str = read_string(&scan, false);
    return TUPLE_TAKING(str, index_of(&scan, scan.at));
}

const Member json_scanner_members[] = {
    TYPE_MEMBER("make_scanner", json_scanner_type), NATIVE(Json, scanstring), {0}};
