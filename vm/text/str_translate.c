/* str.translate and str.maketrans. */
#include "vm/text/scratch.h"
#include "vm/text/strand.h"

/* What the table has for a code point, or ABSENT. */
static Value look_up(Value table, uint32_t point) {
    Value found = item_find(table, small_int(point));
    return found == RAISED && error_catch(&LookupError) ? ABSENT : found;
}

static bool append_translation(Buffer *out, Value table, uint32_t point) {
    OWNED Value found = look_up(table, point);
    if (found == RAISED)
        return false;
    if (found == ABSENT) {
        utf8_append(out, point);
    } else if (is_str(found)) {
        buffer_append(out, str_text(found));
    } else if (is_int(found)) {
        int64_t number;
        if (!int_to_int64(found, &number) || number < 0 || number > UNICODE_MAX)
            return fail_with(&ValueError, "character mapping must be in range(0x110000)");
        utf8_append(out, number);
    } else if (found != NONE) {
        return fail_with(&TypeError, "character mapping must return integer, None or str");
    }
    return true;
}

VALUE_METHOD(Str, translate, POSITIONAL(VALUE, "table")) {
    /* What ASCII characters turned out to become, where that is one byte or none. */
    enum { UNKNOWN = 0x80, DELETED };
    uint8_t known[0x80];
    memset(known, UNKNOWN, sizeof known);
    SCRATCH(out);
    for (const char *at = str_chars(self), *end = text_end(str_text(self)); at < end;) {
        uint32_t point = utf8_decode(&at);
        size_t before = out.length;
        if (point < sizeof known && known[point] != UNKNOWN) {
            if (known[point] != DELETED)
                buffer_append_byte(&out, (char)known[point]);
        } else if (!append_translation(&out, args[0].value, point)) {
            return RAISED;
        } else if (point < sizeof known && out.length - before <= 1) {
            known[point] = out.length == before ? DELETED : out.bytes[before];
        }
    }
    return str_from_buffer(&out);
}

static Value table_from_dict(Value dict) {
    if (!is_exact(dict, &dict_type))
        return raise_error(&TypeError, "if you give only one argument to maketrans it must be a dict");
    OWNED Value table = dict_new();
    size_t position = 0;
    for (DictEntry *entry; (entry = dict_next(dict, &position));) {
        OWNED Value key = retain(entry->key);
        OWNED Value value = retain(entry->value);
        if (!is_str(key) && !is_int(key))
            return raise_error(&TypeError, "keys in translate table must be strings or integers");
        if (is_str(key) && AS(Str, key)->length != 1)
            return raise_error(&ValueError, "string keys in translate table must be of length 1");
        if (!dict_store(table, is_str(key) ? small_int(str_code_point_at(AS(Str, key), 0)) : key, value))
            return RAISED;
    }
    return value_move(&table);
}

STATIC_METHOD(Str, maketrans, POSITIONAL(VALUE, "x"), POSITIONAL_OR(STR, "y", ABSENT),
              POSITIONAL_OR(STR, "z", ABSENT)) {
    Value from = args[0].value, to = args[1].value, deleted = args[2].value;
    if (!to)
        return table_from_dict(from);
    if (!is_str(from))
        return raise_error(&TypeError,
                           "first maketrans argument must be a string if there is a second argument");
    if (AS(Str, from)->length != AS(Str, to)->length)
        return raise_error(&ValueError, "the first two maketrans arguments must have equal length");
    Value table = dict_new();
    for (size_t i = 0; i < AS(Str, from)->length; i++)
        dict_store(table, small_int(str_code_point_at(AS(Str, from), i)),
                   small_int(str_code_point_at(AS(Str, to), i)));
    for (size_t i = 0; deleted && i < AS(Str, deleted)->length; i++)
        dict_store(table, small_int(str_code_point_at(AS(Str, deleted), i)), NONE);
    return table;
}

const Member str_translate_members[] = {NATIVE(Str, translate), NATIVE(Str, maketrans), {0}};
