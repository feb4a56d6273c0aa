/* The unicodedata module. Its functions are also the methods of `ucd_3_2_0`, the database that IDNA needs.
 *
 * What str itself needs is in common/. The rest is a table of runs of code points that share their facts. */
#include "vm/load/module.h"
#include "vm/runtime.h"
#include "vm/text/runs.h"
#include "vm/text/scratch.h"

#include <strings.h>

typedef struct {
    uint8_t category, bidirectional, width, decomposition_tag; /* indexes into `words` */
    bool mirrored;
    int8_t decimal;
    uint8_t numeric; /* one more than an index into `numbers`, or 0 */
} Facts;

typedef struct {
    Facts current, old;
} Record;

typedef char Word[12];

/* A decomposition that was mended after Unicode 3.2. */
typedef struct {
    uint32_t point, old_equivalent;
} Correction;

typedef struct {
    char name[72], text[16];
} Sequence;

#include "generated/unicode_database.h"

extern Type old_database_type;

static const Facts *facts_of(Value database, uint32_t point) {
    size_t low = 0, high = COUNT_OF(run_starts);
    while (high - low > 1) {
        size_t middle = (low + high) / 2;
        *(run_starts[middle] <= point ? &low : &high) = middle;
    }
    const Record *record = &records[run_records[low]];
    return is_exact(database, &old_database_type) ? &record->old : &record->current;
}

static bool is_too_new(Value database, uint32_t point) {
    return is_exact(database, &old_database_type) &&
           !strcmp(words[facts_of(database, point)->category], "Cn");
}

typedef Value (*Query)(Value database, uint32_t point);

/* A query gives ABSENT if the character has no such thing, and then `lack` is the message. */
static Value ask(Value database, const Argument *args, const char *function, Query query, const char *lack) {
    Value character = args[0].value;
    if (!is_str(character) || AS(Str, character)->length != 1)
        return raise_error(&TypeError, "%s() argument%s must be a unicode character, not %T", function,
                           lack ? " 1" : "", character);
    Value answer = query(database, str_code_point_at(AS(Str, character), 0));
    return answer ? answer : args[1].value ? retain(args[1].value) : raise_error(&ValueError, lack);
}

/* Each opens the body of a Query. */
#define QUERY_WITH(name, lack, ...)                                                                          \
    static Value query_##name(Value database, uint32_t point);                                               \
    FUNCTION(Module, name, __VA_ARGS__) {                                                                    \
        return ask(self, args, #name, query_##name, lack);                                                   \
    }                                                                                                        \
    VALUE_METHOD(Old, name, __VA_ARGS__) {                                                                   \
        return Module_##name##_body(self, args);                                                             \
    }                                                                                                        \
    static Value query_##name(Value database, uint32_t point)
#define QUERY(name) QUERY_WITH(name, NULL, POSITIONAL(VALUE, "chr"))
#define PARTIAL_QUERY(name, lack)                                                                            \
    QUERY_WITH(name, lack, POSITIONAL(VALUE, "chr"), POSITIONAL_OR(VALUE, "default", ABSENT))

static Value word(uint8_t index) {
    return str_intern_text(text_from_string(words[index]));
}

QUERY(category) {
    return word(facts_of(database, point)->category);
}

QUERY(bidirectional) {
    return word(facts_of(database, point)->bidirectional);
}

QUERY(east_asian_width) {
    return word(facts_of(database, point)->width);
}

QUERY(mirrored) {
    return small_int(facts_of(database, point)->mirrored);
}

QUERY(combining) {
    return small_int(is_too_new(database, point) ? 0 : unicode_combining_class(point));
}

QUERY(decomposition) {
    uint32_t parts[UNICODE_MAX_DECOMPOSITION_LENGTH];
    int count = is_too_new(database, point) ? 0 : unicode_decompose(point, true, parts);
    SCRATCH(out);
    if (point >= 0xAC00 && point <= 0xD7A3) { /* a Hangul syllable is shown fully decomposed */
        uint32_t last = parts[1];
        if (count == 2 && parts[0] >= 0xAC00 && unicode_decompose(parts[0], false, parts))
            parts[count++] = last;
    }
    buffer_append_string(&out, words[facts_of(database, point)->decomposition_tag]);
    for (int i = 0; i < count; i++)
        buffer_printf(&out, out.length ? " %04X" : "%04X", parts[i]);
    return str_from_buffer(&out);
}

PARTIAL_QUERY(decimal, "not a decimal") {
    return facts_of(database, point)->decimal < 0 ? ABSENT : small_int(facts_of(database, point)->decimal);
}

PARTIAL_QUERY(digit, "not a digit") {
    (void)database;
    return unicode_digit_value(point) < 0 ? ABSENT : small_int(unicode_digit_value(point));
}

PARTIAL_QUERY(numeric, "not a numeric character") {
    size_t numeric = facts_of(database, point)->numeric;
    return numeric ? float_from(numbers[numeric - 1]) : ABSENT;
}

PARTIAL_QUERY(name, "no such name") {
    SCRATCH(out);
    return !is_too_new(database, point) && unicode_name(&out, point) ? str_from_buffer(&out) : ABSENT;
}

/* Unicode 3.2 has no aliases and no named sequences. */
static Value look_up(Value database, Text name) {
    bool is_old = is_exact(database, &old_database_type);
    uint32_t point;
    if (unicode_lookup(name, &point)) {
        SCRATCH(official);
        bool is_official = is_old && !is_too_new(database, point) && unicode_name(&official, point) &&
                           official.length == name.length &&
                           !strncasecmp(official.bytes, name.bytes, name.length);
        return !is_old || is_official ? str_from_code_point(point) : ABSENT;
    }
    for (size_t i = 0; !is_old && i < COUNT_OF(sequences); i++)
        if (strlen(sequences[i].name) == name.length &&
            !strncasecmp(sequences[i].name, name.bytes, name.length))
            return str_from_string(sequences[i].text);
    return ABSENT;
}

FUNCTION(Module, lookup, POSITIONAL(VALUE, "name")) {
    enum { LONGEST_NAME = 256 };
    Value name = args[0].value;
    if (!is_str(name) && !is_bytes(name))
        return raise_error(&TypeError, "a bytes-like object is required, not '%T'", name);
    Text text = is_str(name) ? str_text(name) : bytes_text(name);
    if (text.length > LONGEST_NAME)
        return raise_error(&KeyError, "name too long");
    Value found = look_up(self, text);
    return found ? found : raise_error(&KeyError, "undefined character name '%s'", text.bytes);
}

/* Characters that Unicode 3.2 lacks stay as they are, and part the text. */
static void normalize_as_of_old(Buffer *out, Value database, Text text, NormalForm form) {
    SCRATCH(run);
    for (const char *at = text.bytes; at < text_end(text);) {
        uint32_t point = utf8_decode(&at);
        for (size_t i = 0; i < COUNT_OF(corrections); i++)
            if (corrections[i].point == point)
                point = corrections[i].old_equivalent;
        if (is_too_new(database, point)) {
            unicode_normalize(out, buffer_text(&run), form);
            run.length = 0;
        }
        utf8_append(is_too_new(database, point) ? out : &run, point);
    }
    unicode_normalize(out, buffer_text(&run), form);
}

#define NORMALIZE_PARAMETERS POSITIONAL(STR, "form"), POSITIONAL(STR, "unistr")

FUNCTION(Module, normalize, NORMALIZE_PARAMETERS) {
    static const char *const forms[] = {
        [NORMAL_NFC] = "NFC", [NORMAL_NFD] = "NFD", [NORMAL_NFKC] = "NFKC", [NORMAL_NFKD] = "NFKD"};
    Value str = args[1].value;
    NormalForm form = 0;
    while (form < COUNT_OF(forms) && !text_equal(str_text(args[0].value), text_from_string(forms[form])))
        form++;
    if (form == COUNT_OF(forms) && AS(Str, str)->size)
        return raise_error(&ValueError, "invalid normalization form");
    if (str_is_ascii(AS(Str, str)))
        return str_exact(str);
    SCRATCH(out);
    if (is_exact(self, &old_database_type))
        normalize_as_of_old(&out, self, str_text(str), form);
    else
        unicode_normalize(&out, str_text(str), form);
    return str_from_buffer(&out);
}

FUNCTION(Module, is_normalized, NORMALIZE_PARAMETERS) {
    OWNED Value normal = Module_normalize_body(self, args);
    return normal == RAISED ? RAISED : bool_from(str_equal(normal, args[1].value));
}

VALUE_METHOD(Old, lookup, POSITIONAL(VALUE, "name")) {
    return Module_lookup_body(self, args);
}

VALUE_METHOD(Old, normalize, NORMALIZE_PARAMETERS) {
    return Module_normalize_body(self, args);
}

VALUE_METHOD(Old, is_normalized, NORMALIZE_PARAMETERS) {
    return Module_is_normalized_body(self, args);
}

#define QUERIES(Prefix)                                                                                      \
    NATIVE(Prefix, category), NATIVE(Prefix, bidirectional), NATIVE(Prefix, east_asian_width),               \
        NATIVE(Prefix, mirrored), NATIVE(Prefix, combining), NATIVE(Prefix, decomposition),                  \
        NATIVE(Prefix, decimal), NATIVE(Prefix, digit), NATIVE(Prefix, numeric), NATIVE(Prefix, name),       \
        NATIVE(Prefix, lookup), NATIVE(Prefix, normalize), NATIVE(Prefix, is_normalized)

static Value get_old_version(Value self MAYBE_UNUSED) {
    return str_from_string("3.2.0");
}

static const Member old_members[] = {QUERIES(Old), COMPUTED("unidata_version", get_old_version, NULL), {0}};

BUILTIN_TYPE(old_database_type, "unicodedata.UCD", .size = sizeof(Object), .members = old_members);

static const Member members[] = {QUERIES(Module), TYPE_MEMBER("UCD", old_database_type), {0}};

static bool initialize(Value module) {
    module_add_taking(module, "unidata_version", str_from_string(DATABASE_VERSION));
    module_add_taking(module, "ucd_3_2_0", value_of(object_new(&old_database_type)));
    return true;
}

NATIVE_MODULE(unicodedata, members, initialize);
