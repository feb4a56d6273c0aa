/* The _csv module: dialects, a reader that is a state machine over characters, and a writer. */
#include "vm/containers/item_reader.h"
#include "vm/load/module.h"
#include "vm/runtime.h"
#include "vm/text/runs.h"
#include "vm/text/scratch.h"

typedef enum { QUOTE_MINIMAL, QUOTE_ALL, QUOTE_NONNUMERIC, QUOTE_NONE, QUOTE_STRINGS, QUOTE_NOTNULL } Quoting;

/* Beyond Unicode, so that no character equals them. */
enum { NO_CHARACTER = UNICODE_MAX + 1, END_OF_LINE };

typedef struct {
    Object object;
    Value terminator;
    uint32_t delimiter, quote, escape;
    Quoting quoting;
    bool doubles_quotes, skips_initial_space, strict;
} Dialect;

extern Type dialect_type;

static Type *csv_error;
static Value dialects;
static ptrdiff_t field_limit = 1 << 17;

static Value registered_dialect(Value name) {
    Value dialect = dict_lookup(dialects, name);
    return dialect ? retain(dialect) : raise_error(csv_error, "unknown dialect");
}

static bool read_character(Value value, const char *name, bool optional, uint32_t *character) {
    if (!value)
        return true;
    *character = NO_CHARACTER;
    if (optional && value == NONE)
        return true;
    if (!is_str(value))
        return fail_with(&TypeError, "\"%s\" must be string%s, not %T", name, optional ? " or None" : "",
                         value);
    if (AS(Str, value)->length != 1)
        return fail_with(&TypeError, "\"%s\" must be a 1-character string", name);
    *character = str_code_point_at(AS(Str, value), 0);
    return true;
}

static bool read_switch(Value value, bool *setting) {
    Answer answer = value ? value_truth(value) : *setting;
    *setting = answer == ANSWER_YES;
    return answer != ANSWER_RAISED;
}

static bool terminator_has(const Dialect *dialect, uint32_t point) {
    char bytes[UTF8_MAX_LENGTH];
    return point < NO_CHARACTER &&
           text_find(str_text(dialect->terminator), (Text){bytes, utf8_encode(bytes, point)}) != NOT_FOUND;
}

static bool check_characters(const Dialect *dialect) {
    const char *const names[] = {"delimiter", "escapechar", "quotechar"};
    const uint32_t characters[] = {dialect->delimiter, dialect->escape, dialect->quote};
    for (size_t i = 0; i < COUNT_OF(names); i++) {
        if (characters[i] == '\r' || characters[i] == '\n' ||
            (i && characters[i] == ' ' && dialect->skips_initial_space))
            return fail_with(&ValueError, "bad %s value", names[i]);
        if (terminator_has(dialect, characters[i]))
            return fail_with(&ValueError, "bad %s or lineterminator value", names[i]);
    }
    for (size_t i = 0; i < COUNT_OF(names); i++)
        for (size_t j = i + 1; j < COUNT_OF(names); j++)
            if (characters[i] == characters[j] && characters[i] != NO_CHARACTER)
                return fail_with(&ValueError, "bad %s or %s value", names[i], names[j]);
    return true;
}

/* In the order of the constructor's parameters. */
enum {
    BASE,
    DELIMITER,
    DOUBLEQUOTE,
    ESCAPECHAR,
    LINETERMINATOR,
    QUOTECHAR,
    QUOTING,
    SKIPINITIALSPACE,
    STRICT,
    SETTING_COUNT
};

static bool configure(Dialect *dialect, const Value *settings) {
    if (!read_character(settings[DELIMITER], "delimiter", false, &dialect->delimiter) ||
        !read_switch(settings[DOUBLEQUOTE], &dialect->doubles_quotes) ||
        !read_character(settings[ESCAPECHAR], "escapechar", true, &dialect->escape))
        return false;
    if (settings[LINETERMINATOR] && !is_str(settings[LINETERMINATOR]))
        return fail_with(&TypeError, "\"lineterminator\" must be a string");
    dialect->terminator = retain(settings[LINETERMINATOR] ? settings[LINETERMINATOR] : NAME("\r\n"));
    if (!read_character(settings[QUOTECHAR], "quotechar", true, &dialect->quote))
        return false;
    Value quoting = settings[QUOTING] ? settings[QUOTING]
                                      : small_int(settings[QUOTECHAR] == NONE ? QUOTE_NONE : QUOTE_MINIMAL);
    if (type_of(quoting) != &int_type)
        return fail_with(&TypeError, "\"quoting\" must be an integer");
    if (!read_switch(settings[SKIPINITIALSPACE], &dialect->skips_initial_space) ||
        !read_switch(settings[STRICT], &dialect->strict))
        return false;
    if (!is_small_int(quoting) || (uint64_t)small_int_value(quoting) > QUOTE_NOTNULL)
        return fail_with(&TypeError, "bad \"quoting\" value");
    dialect->quoting = small_int_value(quoting);
    if (dialect->quote == NO_CHARACTER && dialect->quoting != QUOTE_NONE)
        return fail_with(&TypeError, "quotechar must be set if quoting enabled");
    return check_characters(dialect);
}

#define SETTING(name) NAMED_OR(VALUE, name, ABSENT)

CONSTRUCTOR(Dialect, "Dialect", SETTING("dialect"), SETTING("delimiter"), SETTING("doublequote"),
            SETTING("escapechar"), SETTING("lineterminator"), SETTING("quotechar"), SETTING("quoting"),
            SETTING("skipinitialspace"), SETTING("strict")) {
    OWNED Value base = args[BASE].value && is_str(args[BASE].value) ? registered_dialect(args[BASE].value)
                                                                    : retain(args[BASE].value);
    bool overrides = false;
    for (int i = DELIMITER; i < SETTING_COUNT; i++)
        overrides |= args[i].value != ABSENT;
    if (base == RAISED || (base && !overrides && has_type(base, &dialect_type)))
        return value_move(&base);
    OWNED Value settings = tuple_new(SETTING_COUNT);
    for (int i = DELIMITER; i < SETTING_COUNT; i++) {
        OWNED Value name = str_intern_text(text_from_string(Dialect_construct_parameters[i].name));
        Value setting = args[i].value || !base ? retain(args[i].value) : attribute_find(base, name);
        if (setting == RAISED)
            return RAISED;
        tuple_items(settings)[i] = setting;
    }
    Dialect *dialect = object_new(type);
    OWNED Value result = value_of(dialect);
    dialect->delimiter = ',';
    dialect->quote = '"';
    dialect->escape = NO_CHARACTER;
    dialect->doubles_quotes = true;
    return configure(dialect, tuple_items(settings)) ? value_move(&result) : RAISED;
}

static Value character_value(uint32_t character) {
    return character == NO_CHARACTER ? NONE : str_from_code_point(character);
}

#define GETTER(field, convert)                                                                               \
    static Value get_##field(Value self) {                                                                   \
        return convert(AS(Dialect, self)->field);                                                            \
    }

GETTER(delimiter, character_value)
GETTER(quote, character_value)
GETTER(escape, character_value)
GETTER(quoting, small_int)
GETTER(doubles_quotes, bool_from)
GETTER(skips_initial_space, bool_from)
GETTER(strict, bool_from)

VALUE_METHOD(Dialect, __reduce__, REST("protocol")) {
    return raise_error(&TypeError, "cannot pickle '%s' instances", type_short_name(type_of(self)));
}

static const Member dialect_members[] = {
    COMPUTED("delimiter", get_delimiter, NULL),
    COMPUTED("quotechar", get_quote, NULL),
    COMPUTED("escapechar", get_escape, NULL),
    COMPUTED("quoting", get_quoting, NULL),
    COMPUTED("doublequote", get_doubles_quotes, NULL),
    COMPUTED("skipinitialspace", get_skips_initial_space, NULL),
    COMPUTED("strict", get_strict, NULL),
    FIELD("lineterminator", Dialect, terminator),
    NATIVE(Dialect, __reduce__),
    NATIVE_AS("__reduce_ex__", Dialect, __reduce__),
    {0},
};

BUILTIN_TYPE(dialect_type, "_csv.Dialect", .size = sizeof(Dialect), .flags = TYPE_SUBCLASSABLE,
             .doc = "The conventions of a CSV file.",
             .references = REFERENCES(Dialect, terminator, terminator), .members = dialect_members,
             .slots = {.construct = Dialect_construct});

/* From the arguments after the first. */
static Value dialect_of_call(const char *function, const Arguments *call) {
    if (!native_check_count(function, call->count, 1, 2))
        return RAISED;
    Arguments settings = arguments_after_first(call);
    return Dialect_construct(value_of(&dialect_type), &settings);
}

typedef enum {
    START_OF_RECORD,
    START_OF_FIELD,
    IN_FIELD,
    AFTER_ESCAPE,
    AFTER_ESCAPED_BREAK,
    IN_QUOTES,
    AFTER_ESCAPE_IN_QUOTES,
    AFTER_QUOTE_IN_QUOTES,
    AFTER_RECORD,
} State;

typedef struct {
    const Dialect *dialect;
    State state;
    Value fields;
    Buffer *field;
    ptrdiff_t length; /* of the field, in characters */
    bool quoted;
} Record;

static bool add_character(Record *record, uint32_t point, State next) {
    utf8_append(record->field, point == END_OF_LINE ? '\n' : point);
    record->state = next;
    return ++record->length <= field_limit ||
           fail_with(csv_error, "field larger than field limit (%zd)", field_limit);
}

static bool end_field(Record *record, State next) {
    Quoting quoting = record->quoted ? QUOTE_ALL : record->dialect->quoting;
    OWNED Value field = str_from_counted(buffer_text(record->field), record->length);
    if (!record->length && (quoting == QUOTE_NOTNULL || quoting == QUOTE_STRINGS))
        replace_taking(&field, NONE);
    else if (record->length && (quoting == QUOTE_NONNUMERIC || quoting == QUOTE_STRINGS))
        replace_taking(&field, float_parse(field));
    if (field == RAISED)
        return false;
    list_append_taking(record->fields, value_move(&field));
    record->field->length = record->length = 0;
    record->quoted = false;
    record->state = next;
    return true;
}

static bool move_to(Record *record, State next) {
    record->state = next;
    return true;
}

static bool is_break(uint32_t point) {
    return point == '\n' || point == '\r' || point == END_OF_LINE;
}

static bool read_unquoted(Record *record, uint32_t point) {
    if (is_break(point))
        return end_field(record, point == END_OF_LINE ? START_OF_RECORD : AFTER_RECORD);
    if (point == record->dialect->delimiter)
        return end_field(record, START_OF_FIELD);
    if (point == record->dialect->escape)
        return move_to(record, AFTER_ESCAPE);
    return add_character(record, point,
                         record->state == AFTER_ESCAPED_BREAK ? AFTER_ESCAPED_BREAK : IN_FIELD);
}

static bool read_point(Record *record, uint32_t point) {
    const Dialect *dialect = record->dialect;
    bool is_quote = point == dialect->quote && dialect->quoting != QUOTE_NONE;
    if (record->state == START_OF_RECORD && !is_break(point))
        record->state = START_OF_FIELD;
    switch (record->state) {
    case START_OF_FIELD:
        record->quoted = is_quote;
        if (is_quote)
            return move_to(record, IN_QUOTES);
        return (point == ' ' && dialect->skips_initial_space) || read_unquoted(record, point);
    case IN_FIELD:
        return read_unquoted(record, point);
    case AFTER_ESCAPE:
        return add_character(record, point, point == '\n' || point == '\r' ? AFTER_ESCAPED_BREAK : IN_FIELD);
    case AFTER_ESCAPED_BREAK:
        return point == END_OF_LINE || read_unquoted(record, point);
    case IN_QUOTES:
        if (point == dialect->escape || is_quote)
            return move_to(record, !is_quote                 ? AFTER_ESCAPE_IN_QUOTES
                                   : dialect->doubles_quotes ? AFTER_QUOTE_IN_QUOTES
                                                             : IN_FIELD);
        return point == END_OF_LINE || add_character(record, point, IN_QUOTES);
    case AFTER_ESCAPE_IN_QUOTES:
        return add_character(record, point, IN_QUOTES);
    case AFTER_QUOTE_IN_QUOTES:
        if (point == dialect->delimiter || is_break(point))
            return read_unquoted(record, point);
        if (!is_quote && dialect->strict)
            return fail_with(csv_error, "'%c' expected after '%c'", dialect->delimiter, dialect->quote);
        return add_character(record, point, is_quote ? IN_QUOTES : IN_FIELD);
    default:
        if (!is_break(point))
            return fail_with(
                csv_error,
                "new-line character seen in unquoted field - do you need to open the file with newline=''?");
        return move_to(record, point == END_OF_LINE ? START_OF_RECORD : AFTER_RECORD);
    }
}

/* The end of the printable ASCII from `at` on that has no meaning in the dialect. */
static const char *skip_ordinary(const Dialect *dialect, const char *at) {
    for (uint32_t byte; (byte = (uint8_t)*at) - ' ' < 0x60; at++)
        if (byte == dialect->delimiter || byte == dialect->quote || byte == dialect->escape)
            break;
    return at;
}

static bool read_line(Record *record, Text line) {
    for (const char *at = line.bytes; at < text_end(line);) {
        if (!read_point(record, utf8_decode(&at)))
            return false;
        if (record->state == IN_FIELD || record->state == IN_QUOTES) {
            Text run = text_between(at, skip_ordinary(record->dialect, at));
            run.length = MIN(run.length, (size_t)MAX(field_limit - record->length, 0));
            buffer_append(record->field, run);
            record->length += (ptrdiff_t)run.length;
            at += run.length;
        }
    }
    return read_point(record, END_OF_LINE);
}

typedef struct {
    Object object;
    Value dialect, lines, line_number;
} Reader;

static Value reader_next(Value self) {
    Reader *reader = AS(Reader, self);
    SCRATCH(field);
    OWNED Value fields = list_new();
    Record record = {AS(Dialect, reader->dialect), START_OF_RECORD, fields, &field, 0, false};
    do {
        OWNED Value line = iter_next(reader->lines);
        if (line == EXHAUSTED && (record.length || record.state == IN_QUOTES)) {
            if (record.dialect->strict)
                return raise_error(csv_error, "unexpected end of data");
            return end_field(&record, START_OF_RECORD) ? value_move(&fields) : RAISED;
        }
        if (!is_item(line))
            return line;
        if (!is_str(line))
            return raise_error(
                csv_error, "iterator should return strings, not %T (the file should be opened in text mode)",
                line);
        reader->line_number = small_int(small_int_value(reader->line_number) + 1);
        if (!read_line(&record, str_text(line)))
            return RAISED;
    } while (record.state != START_OF_RECORD);
    return value_move(&fields);
}

static const Member reader_members[] = {
    FIELD("dialect", Reader, dialect), FIELD("line_num", Reader, line_number), {0}};

BUILTIN_TYPE(csv_reader_type, "_csv.reader", .size = sizeof(Reader),
             .references = REFERENCES(Reader, dialect, lines), .members = reader_members,
             .slots = {.iter = iter_self, .next = reader_next});

UNBOUND_NATIVE(Csv, reader, NATIVE_FUNCTION) {
    OWNED Value lines = call->count ? iter_open(call->values[0]) : ABSENT;
    Value dialect = lines == RAISED ? RAISED : dialect_of_call("reader", call);
    if (dialect == RAISED)
        return RAISED;
    Reader *reader = object_new(&csv_reader_type);
    reader->dialect = dialect;
    reader->lines = value_move(&lines);
    reader->line_number = small_int(0);
    return value_of(reader);
}

typedef struct {
    Object object;
    Value dialect, write;
} Writer;

static bool is_special(const Dialect *dialect, uint32_t point) {
    return point == dialect->delimiter || point == dialect->escape || point == dialect->quote ||
           is_break(point) || terminator_has(dialect, point);
}

/* Appends a field's text with its escapes, and finds out whether it needs quotes. */
static bool append_escaped(Buffer *out, const Dialect *dialect, Text text, bool *quoted) {
    bool has_usual_terminator =
        strspn(str_chars(dialect->terminator), "\r\n") == AS(Str, dialect->terminator)->size;
    for (const char *at = text.bytes; at < text_end(text);) {
        const char *start = at;
        if (has_usual_terminator && (at = skip_ordinary(dialect, at)) > start) {
            buffer_append(out, text_between(start, at));
            continue;
        }
        uint32_t point = utf8_decode(&at);
        if (is_special(dialect, point)) {
            bool escaped = dialect->quoting == QUOTE_NONE || point == dialect->escape ||
                           (point == dialect->quote && !dialect->doubles_quotes);
            if (escaped && dialect->escape == NO_CHARACTER)
                return fail_with(csv_error, "need to escape, but no escapechar set");
            if (escaped || point == dialect->quote)
                utf8_append(out, escaped ? dialect->escape : point);
            *quoted |= !escaped;
        }
        utf8_append(out, point);
    }
    return true;
}

static bool is_number(Value value) {
    const Slots *slots = &type_of(value)->slots;
    return slots->to_index || slots->to_int || slots->to_float || has_type(value, &complex_type);
}

static bool always_quotes(Quoting quoting, Value field) {
    return quoting == QUOTE_ALL || (quoting == QUOTE_NONNUMERIC && !is_number(field)) ||
           (quoting == QUOTE_STRINGS && is_str(field)) || (quoting == QUOTE_NOTNULL && field != NONE);
}

static bool may_quote_empty(Quoting quoting, Value field) {
    return quoting != QUOTE_NONE &&
           !(field == NONE && (quoting == QUOTE_STRINGS || quoting == QUOTE_NOTNULL));
}

static bool append_field(Buffer *out, const Dialect *dialect, Value field) {
    OWNED Value str = is_str(field) ? retain(field) : field == NONE ? retain(empty_str) : value_str(field);
    bool quoted = always_quotes(dialect->quoting, field);
    SCRATCH(text);
    if (str == RAISED || !append_escaped(&text, dialect, str_text(str), &quoted))
        return false;
    if (!text.length && dialect->delimiter == ' ' && dialect->skips_initial_space) {
        if (!may_quote_empty(dialect->quoting, field))
            return fail_with(
                csv_error, "empty field must be quoted if delimiter is a space and skipinitialspace is true");
        quoted = true;
    }
    if (quoted)
        utf8_append(out, dialect->quote);
    buffer_append(out, buffer_text(&text));
    if (quoted)
        utf8_append(out, dialect->quote);
    return true;
}

static Value write_row(Writer *writer, Value row) {
    const Dialect *dialect = AS(Dialect, writer->dialect);
    ITEM_READER(reader, row);
    if (reader.iterator == RAISED)
        return error_catch(&TypeError) ? raise_error(csv_error, "iterable expected, not %T", row) : RAISED;
    SCRATCH(out);
    size_t count = 0;
    bool may_quote_last = true;
    for (; item_reader_next(&reader); count++) {
        if (count)
            utf8_append(&out, dialect->delimiter);
        if (!append_field(&out, dialect, reader.item))
            return RAISED;
        may_quote_last = may_quote_empty(dialect->quoting, reader.item);
    }
    if (reader.item == RAISED)
        return RAISED;
    if (count && !out.length) { /* an empty line would be read as no field */
        if (!may_quote_last)
            return raise_error(csv_error, "single empty field record must be quoted");
        utf8_append(&out, dialect->quote);
        utf8_append(&out, dialect->quote);
    }
    buffer_append(&out, str_text(dialect->terminator));
    OWNED Value line = str_from_buffer(&out);
    return call_value(writer->write, ARGUMENTS(line));
}

METHOD(Writer, writerow, POSITIONAL(VALUE, "row")) {
    return write_row(self, args[0].value);
}

METHOD(Writer, writerows, POSITIONAL(VALUE, "rows")) {
    ITEM_READER(reader, args[0].value);
    while (item_reader_next(&reader)) {
        OWNED Value result = write_row(self, reader.item);
        if (result == RAISED)
            return RAISED;
    }
    return none_or_raised(reader.item != RAISED);
}

static const Member writer_members[] = {
    FIELD("dialect", Writer, dialect), NATIVE(Writer, writerow), NATIVE(Writer, writerows), {0}};

BUILTIN_TYPE(csv_writer_type, "_csv.writer", .size = sizeof(Writer),
             .references = REFERENCES(Writer, dialect, write), .members = writer_members);

UNBOUND_NATIVE(Csv, writer, NATIVE_FUNCTION) {
    OWNED Value write = call->count ? attribute_find(call->values[0], NAME("write")) : ABSENT;
    if (call->count && write != RAISED && (!write || !type_of(write)->slots.call))
        return raise_error(&TypeError, "argument 1 must have a \"write\" method");
    Value dialect = write == RAISED ? RAISED : dialect_of_call("writer", call);
    if (dialect == RAISED)
        return RAISED;
    Writer *writer = object_new(&csv_writer_type);
    writer->dialect = dialect;
    writer->write = value_move(&write);
    return value_of(writer);
}

UNBOUND_NATIVE(Csv, register_dialect, NATIVE_FUNCTION) {
    if (call->count && !is_str(call->values[0]))
        return raise_error(&TypeError, "dialect name must be a string");
    OWNED Value dialect = dialect_of_call("register_dialect", call);
    return none_or_raised(dialect != RAISED && dict_store(dialects, call->values[0], dialect));
}

FUNCTION(Csv, unregister_dialect, NAMED(VALUE, "name")) {
    OWNED Value dialect = dict_pop(dialects, args[0].value);
    return dialect ? none_or_raised(dialect != RAISED) : raise_error(csv_error, "unknown dialect");
}

FUNCTION(Csv, get_dialect, NAMED(VALUE, "name")) {
    return registered_dialect(args[0].value);
}

FUNCTION(Csv, list_dialects) {
    return list_from_iterable(dialects);
}

FUNCTION(Csv, field_size_limit, NAMED_OR(VALUE, "new_limit", ABSENT)) {
    ptrdiff_t old_limit = field_limit, limit = field_limit;
    if (args[0].value && type_of(args[0].value) != &int_type)
        return raise_error(&TypeError, "limit must be an integer");
    if (args[0].value && !value_to_size(args[0].value, &OverflowError, &limit))
        return RAISED;
    field_limit = limit;
    return int_from(old_limit);
}

#define CONSTANT(name) INTEGER_MEMBER(#name, name)

static const Member members[] = {
    NATIVE(Csv, reader),
    NATIVE(Csv, writer),
    NATIVE(Csv, register_dialect),
    NATIVE(Csv, unregister_dialect),
    NATIVE(Csv, get_dialect),
    NATIVE(Csv, list_dialects),
    NATIVE(Csv, field_size_limit),
    TYPE_MEMBER("Dialect", dialect_type),
    TYPE_MEMBER("Reader", csv_reader_type),
    TYPE_MEMBER("Writer", csv_writer_type),
    CONSTANT(QUOTE_MINIMAL),
    CONSTANT(QUOTE_ALL),
    CONSTANT(QUOTE_NONNUMERIC),
    CONSTANT(QUOTE_NONE),
    CONSTANT(QUOTE_STRINGS),
    CONSTANT(QUOTE_NOTNULL),
    {0},
};

static bool initialize(Value module) {
    if (!dialects)
        dialects = dict_new();
    module_add_taking(module, "_dialects", retain(dialects));
    module_add_error(module, &csv_error, "_csv.Error", &Exception);
    return true;
}

NATIVE_MODULE(_csv, members, initialize);
