/* The writer, the scanner and the two libraries, held to each other on random documents. */
#include "common/document.h"
#include "common/unicode.h"
#include "common/writer.h"
#include "tests/unit/support.h"

/* A document is a tree of records, which uses every call of the reader and the writer. */
typedef struct Record {
    uint32_t word;
    Span at;
    Text text;
    ConstantList values;
    struct Record *inner;
    LIST(struct Record *) children;
} Record;

static const Text words[] = {TEXT("A"), TEXT("nullable"), TEXT("A_WORD_OF_MANY_BYTES_1"),
                             TEXT("A_WORD_OF_MANY_BYTES_2")};
static const Vocabulary vocabulary = VOCABULARY(words, "a word");

static Text random_text(Random *random, Arena *arena, bool surrogates) {
    static const uint32_t points[] = {'a',    ' ',    '"',    '\\',   '\n',    '\t',  '\r', 0,
                                      0x1b,   0x7f,   ':',    '#',    '\'',    0x85,  0xa0, 0xe9,
                                      0x2028, 0xfeff, 0xffff, 0x4e2d, 0x1f40d, 0xd800};
    SCOPED_BUFFER(text);
    for (size_t count = random_below(random, 6); count; count--) {
        buffer_append_repeated(&text, 'x', random_below(random, 4) ? 0 : random_below(random, 40));
        utf8_append(&text, points[random_below(random, COUNT_OF(points) - !surrogates)]);
    }
    return arena_copy_text(arena, buffer_text(&text));
}

static int64_t random_integer(Random *random) {
    return (int64_t)random_bits(random) >> random_below(random, 64);
}

static const Constant *random_constant(Random *random, Arena *arena) {
    ConstantList members = {0};
    switch (random_below(random, 9)) {
    case 0:
        return random_below(random, 2) ? &constant_none : &constant_ellipsis;
    case 1:
        return constant_bool(random_below(random, 2));
    case 2:
        return constant_float(arena, (double)random_integer(random) / (double)random_integer(random));
    case 3:
        return constant_complex(arena, (Complex){-0.0, (double)random_integer(random)});
    case 4:
        return constant_bytes(arena, random_text(random, arena, true));
    case 5:
        for (size_t count = random_below(random, 4); count; count--)
            LIST_PUSH(arena, &members, random_constant(random, arena));
        return random_below(random, 2) ? constant_tuple(arena, members) : constant_frozenset(arena, members);
    case 6:
        return constant_int(arena, random_integer(random));
    default:
        return constant_str(arena, random_text(random, arena, true));
    }
}

static int32_t random_position(Random *random) {
    return random_below(random, 20) ? (int32_t)random_below(random, 1 << random_below(random, 16)) - 1
                                    : NO_POSITION;
}

static Record *random_record(Random *random, Arena *arena, int depth) {
    Record *record = ARENA_NEW(arena, Record, 1);
    record->word = random_below(random, COUNT_OF(words));
    record->at = (Span){random_position(random), random_position(random), random_position(random), 7};
    record->text = random_text(random, arena, false);
    for (size_t count = random_below(random, 3); count; count--)
        LIST_PUSH(arena, &record->values, random_constant(random, arena));
    if (depth && random_below(random, 2)) {
        record->inner = random_record(random, arena, depth - 1);
    } else if (depth) {
        LIST_PUSH(arena, &record->children, random_record(random, arena, depth - 1));
        LIST_PUSH(arena, &record->children, random_record(random, arena, 0));
    }
    return record;
}

static void write_keys(Writer *writer, const Record *record);

static void write_record(Writer *writer, const Record *record) {
    writer_open_mapping(writer, record->word ? LAYOUT_BLOCK : LAYOUT_FLOW);
    write_keys(writer, record);
    writer_close_mapping(writer);
}

static void write_keys(Writer *writer, const Record *record) {
    writer_key(writer, TEXT("word"));
    writer_word(writer, words[record->word]);
    writer_key(writer, TEXT("at"));
    writer_span(writer, record->at);
    if (record->text.length) {
        writer_key(writer, TEXT("text"));
        writer_text(writer, record->text);
    }
    writer_key(writer, TEXT("values"));
    writer_open_list(writer, LAYOUT_BLOCK);
    FOR_EACH (value, record->values) {
        writer_item(writer);
        writer_constant(writer, *value, NULL);
    }
    writer_close_list(writer);
    if (record->inner) {
        writer_key(writer, TEXT("inner"));
        write_record(writer, record->inner);
    }
    if (!record->children.count)
        return;
    writer_key(writer, TEXT("children"));
    writer_open_list(writer, LAYOUT_BLOCK);
    FOR_EACH (child, record->children) {
        writer_item(writer);
        write_record(writer, *child);
    }
    writer_close_list(writer);
}

static Text write_document(Arena *arena, const Record *record, bool json) {
    Writer writer = {.json = json};
    writer_open_document(&writer);
    write_keys(&writer, record);
    writer_close_document(&writer);
    Text text = arena_copy_text(arena, (Text){writer.out.bytes, writer.out.length - json});
    buffer_free(&writer.out);
    return text;
}

static void read_keys(Reader *reader, void *context);

static Record *read_record(Reader *reader) {
    Record *record = ARENA_NEW(&reader_unit(reader)->arena, Record, 1);
    reader_open_mapping(reader);
    read_keys(reader, record);
    reader_close_mapping(reader);
    return record;
}

static void read_keys(Reader *reader, void *context) {
    Arena *arena = &reader_unit(reader)->arena;
    Record *record = context;
    reader_need(reader, TEXT("word"));
    *record = (Record){.word = reader_word(reader, &vocabulary)};
    record->at = reader_has(reader, TEXT("at")) ? reader_span(reader) : NO_SPAN;
    if (reader_has(reader, TEXT("text")))
        record->text = reader_text(reader);
    if (reader_given(reader, TEXT("values")))
        for (reader_open_list(reader); reader_next_item(reader);)
            LIST_PUSH(arena, &record->values, reader_constant(reader, NULL));
    if (reader_given(reader, TEXT("inner")))
        record->inner = read_record(reader);
    if (reader_given(reader, TEXT("children")))
        for (reader_open_list(reader); reader_next_item(reader);)
            LIST_PUSH(arena, &record->children, read_record(reader));
}

static Unit unit;

static void free_unit(void) {
    unit_free(&unit);
}

TestSuite(streams, .fini = free_unit);

typedef struct {
    DocumentOutcome outcome;
    Text result; /* the document in the tools' YAML, or the error */
} Reading;

/* A suffix that means nothing is enough to turn the scanner away. */
static Reading read_document(Text text, Text suffix) {
    char *padded = arena_allocate_zeroed(&unit.arena, text.length + suffix.length + DOCUMENT_PADDING);
    memcpy(mempcpy(padded, text.bytes, text.length), suffix.bytes, suffix.length);
    Record record;
    unit.error = NULL;
    Document document = {{padded, text.length + suffix.length}, "test", 0};
    DocumentOutcome outcome = document_decode(document, &unit, read_keys, &record);
    return (Reading){outcome, unit.error ? unit.error->message : write_document(&unit.arena, &record, false)};
}

Test(streams, the_scanner_and_the_libraries_read_what_the_writer_wrote) {
    Random random = {1};
    for (int round = 0; round < 600; round++, unit_reset(&unit)) {
        Record *record = random_record(&random, &unit.arena, round % 45);
        Text yaml = write_document(&unit.arena, record, false);
        Text text = write_document(&unit.arena, record, round % 2);
        Reading scanned = read_document(text, TEXT("")), loaded = read_document(text, TEXT("\n"));
        ASSERT_TEXT(scanned.result, yaml);
        ASSERT_TEXT(loaded.result, yaml);
        cr_assert_eq(scanned.outcome, DOCUMENT_SCANNED);
        cr_assert_eq(loaded.outcome, DOCUMENT_LOADED);
    }
}

static Text damage(Random *random, Text text) {
    static const char bytes[] = " \n\t\r-:,[]{}\"'\\#&*!|019.enxu_\x80\xc2";
    size_t at = random_below(random, text.length);
    SCOPED_BUFFER(damaged);
    buffer_append(&damaged, (Text){text.bytes, at});
    buffer_append_repeated(&damaged, bytes[random_below(random, sizeof bytes)], random_below(random, 3));
    size_t removed = random_below(random, 3);
    at = MIN(at + removed, text.length);
    buffer_append(&damaged, (Text){text.bytes + at, text.length - at});
    return arena_copy_text(&unit.arena, buffer_text(&damaged));
}

Test(streams, whatever_the_scanner_takes_the_libraries_read_alike) {
    Random random = {2};
    int taken = 0;
    for (int round = 0; round < 40000; round++, unit_reset(&unit)) {
        Record *record = random_record(&random, &unit.arena, round % 3);
        Text text = damage(&random, write_document(&unit.arena, record, round % 4 == 0));
        Reading scanned = read_document(text, TEXT(""));
        if (scanned.outcome != DOCUMENT_SCANNED)
            continue;
        Reading loaded = read_document(text, TEXT("\n"));
        cr_assert(text_equal(scanned.result, loaded.result), "%s\n%s", text.bytes, loaded.result.bytes);
        taken++;
    }
    cr_assert_gt(taken, 4000);
}

/* What a constant that is spelled so is written back as, or the error. */
static Text respell(const char *value) {
    SCOPED_BUFFER(text);
    buffer_printf(&text, "word: A\nvalues:\n- %s\n", value);
    Reading reading = read_document(buffer_text(&text), TEXT(""));
    if (reading.outcome == DOCUMENT_REFUSED)
        return reading.result;
    const char *item = strstr(reading.result.bytes, "\n- ") + strlen("\n- ");
    return (Text){item, strcspn(item, "\n")};
}

Test(streams, a_plain_scalar_is_text_unless_both_versions_of_yaml_say_otherwise) {
    static const char *const texts[] = {"1e3",  "09",  "1:30",  "yes",       "off",   "1_000",
                                        "0o17", "0b1", "-.5",   "1.e3",      "-0x1f", "nULL",
                                        ".",    "inf", "-.nan", "2001-01-01"};
    for (size_t i = 0; i < COUNT_OF(texts); i++) {
        SCOPED_BUFFER(quoted);
        buffer_printf(&quoted, "\"%s\"", texts[i]);
        ASSERT_TEXT(respell(texts[i]), buffer_text(&quoted));
    }
}

Test(streams, constants_may_be_spelled_in_other_ways) {
    static const char *const pairs[][2] = {
        {"~", "null"},
        {"", "null"},
        {"TRUE", "true"},
        {"False", "false"},
        {"+12", "12"},
        {"007", "7"},
        {"0x1F", "31"},
        {"9007199254740991", "9007199254740991"},
        {"-9007199254740992", "{int: \"-9007199254740992\"}"},
        {"18446744073709551616", "{int: \"18446744073709551616\"}"},
        {"{int: 5}", "5"},
        {"1.5", "{float: \"1.5\"}"},
        {"1.0e+100", "{float: \"1e+100\"}"},
        {"-.inf", "{float: \"-inf\"}"},
        {"{float: -nan}", "{float: \"-nan\"}"},
        {"{float: 2}", "{float: \"2.0\"}"},
        {"{bytes: 0010}", "{bytes: \"0010\"}"},
        {"{str: [97, 55296], note: ignored}", "{str: [97, 55296]}"},
        {"{str: [97]}", "\"a\""},
        {"!!str 12", "\"12\""},
        {"!!int \"12\"", "12"},
        {"{tuple: [&one 1, *one]}", "{tuple: [1, 1]}"},
        {"{<<: {ellipsis: true}}", "{ellipsis: true}"},
    };
    for (size_t i = 0; i < COUNT_OF(pairs); i++)
        ASSERT_TEXT(respell(pairs[i][0]), text_from_string(pairs[i][1]));
}

Test(streams, a_wrong_constant_is_refused_with_its_path) {
    static const char *const pairs[][2] = {
        {"010", ".values[0]: expected an integer without leading zeros, not 010"},
        {"[1]", ".values[0]: expected a constant, not a list"},
        {"{int: 1x}", ".values[0].int: expected decimal digits, not \"1x\""},
        {"{float: --1}", ".values[0].float: expected a float, not \"--1\""},
        {"{bytes: zz}", ".values[0].bytes: expected hexadecimal digits, not \"zz\""},
        {"{str: [1114112]}", ".values[0].str[0]: expected an integer from 0 to 1114111, not 1114112"},
        {"{complex: [1]}", ".values[0].complex: expected two floats: the real and the imaginary part"},
        {"{int: 1, float: 1}", ".values[0].float: a constant has only one type"},
        {"{code: {}}", ".values[0].code: a code object cannot stand here"},
        {"{int: 1, int: 2}", "the key 'int' is repeated: did two documents run together?"},
        {"&loop {tuple: [*loop]}", "the alias *loop names no complete value"},
        {"!!binary YQ==", "expected plain data, not the tag tag:yaml.org,2002:binary"},
    };
    for (size_t i = 0; i < COUNT_OF(pairs); i++)
        ASSERT_TEXT(respell(pairs[i][0]), text_from_string(pairs[i][1]));
}

Test(streams, the_layout_is_fixed) {
    Record leaf = {.at = NO_SPAN, .text = TEXT("é\x7f\"\n\xff")};
    Record branch = {.word = 1, .at = {1, 0, 12345, NO_POSITION}, .inner = &leaf}, *children[] = {&branch};
    Record root = {.at = NO_SPAN, .children = {children, 1, 1}};
    ASSERT_TEXT(write_document(&unit.arena, &root, false),
                TEXT("---\nword: A\nat: null\nvalues: []\nchildren:\n"
                     "- word: nullable\n"
                     "  at: [1, 0, 12345, null]\n"
                     "  values: []\n"
                     "  inner: {word: A, at: null, text: \"é\\u007f\\\"\\n\uFFFD\", values: []}\n"
                     "...\n"));
    ASSERT_TEXT(write_document(&unit.arena, &leaf, true),
                TEXT("{\"word\":\"A\",\"at\":null,\"text\":\"é\\u007f\\\"\\n\uFFFD\",\"values\":[]}"));
}
