/* Writing JSON, all of it into one buffer. */
#include "common/repr.h"
#include "vm/codecs/codec.h"
#include "vm/containers/sequence.h"
#include "vm/json/json.h"
#include "vm/load/module.h"
#include "vm/text/scratch.h"

#include <math.h>

static void append_escape(Buffer *out, uint32_t point) {
    static const char specials[] = "\"\\\b\f\n\r\t", letters[] = "\"\\bfnrt";
    const char *special = point < 0x80 ? memchr(specials, (int)point, sizeof specials - 1) : NULL;
    if (special) {
        buffer_append(out, (Text){(char[]){'\\', letters[special - specials]}, 2});
        return;
    }
    uint32_t units[2];
    for (size_t i = 0, count = codec_to_utf16(point, units); i < count; i++) {
        char escape[] = "\\u0000";
        ascii_put_hex(escape + 2, units[i], 4);
        buffer_append(out, (Text){escape, sizeof escape - 1});
    }
}

static void append_quoted(Buffer *out, Text text, bool ascii_only) {
    buffer_append_byte(out, '"');
    for (const char *at = text.bytes, *end = text_end(text);;) {
        const char *start = at;
        at = json_skip_plain(at, end, ascii_only);
        buffer_append(out, text_between(start, at));
        if (at == end)
            break;
        append_escape(out, utf8_decode(&at));
    }
    buffer_append_byte(out, '"');
}

static Value quoted(Value str, bool ascii_only) {
    if (!is_str(str))
        return raise_error(&TypeError, "first argument must be a string, not %T", str);
    SCRATCH(out);
    append_quoted(&out, str_text(str), ascii_only);
    return str_from_buffer(&out);
}

FUNCTION(Json, encode_basestring, POSITIONAL(VALUE, "string")) {
    return quoted(args[0].value, false);
}

FUNCTION(Json, encode_basestring_ascii, POSITIONAL(VALUE, "string")) {
    return quoted(args[0].value, true);
}

typedef struct {
    Object object;
    Value fallback, string_encoder, indent, key_separator, item_separator;
    const Native *native_string_encoder; /* one of the two above, or NULL */
    bool checks_cycles, sorts_keys, skips_keys, allows_nan;
} JsonEncoder;

/* The values that are being written, innermost first. */
typedef struct Ancestor {
    Value value;
    const struct Ancestor *parent;
    size_t depth;
} Ancestor;

typedef struct {
    const JsonEncoder *encoder;
    Buffer *out;
    ptrdiff_t level; /* of indentation */
} Writing;

static bool write_value(Writing *writing, Value value, const Ancestor *parent);

static bool write_string(Writing *writing, Value str) {
    const JsonEncoder *encoder = writing->encoder;
    if (encoder->native_string_encoder) {
        append_quoted(writing->out, str_text(str),
                      encoder->native_string_encoder == &Json_encode_basestring_ascii_native);
        return true;
    }
    OWNED Value text = call_value(encoder->string_encoder, ARGUMENTS(str));
    if (text != RAISED && !is_str(text))
        return fail_with(&TypeError, "encoder() must return a string, not %T", text);
    if (text != RAISED)
        buffer_append(writing->out, str_text(text));
    return text != RAISED;
}

static bool is_scalar(Value value) {
    return value == NONE || is_int(value) || is_float(value);
}

static bool write_scalar(Writing *writing, Value value) {
    Buffer *out = writing->out;
    if (is_small_int(value)) {
        buffer_append_integer(out, small_int_value(value));
    } else if (value == NONE || is_bool(value)) {
        buffer_append(out, value == NONE ? TEXT("null") : value == TRUE ? TEXT("true") : TEXT("false"));
    } else if (!is_float(value)) {
        buffer_append(out, int_sign(value) < 0 ? TEXT("-") : TEXT(""));
        return int_append_digits(out, value, 10);
    } else if (isfinite(float_value(value))) {
        repr_float(out, float_value(value));
    } else if (writing->encoder->allows_nan) {
        buffer_append_string(out, isnan(float_value(value)) ? "NaN"
                                  : float_value(value) > 0  ? "Infinity"
                                                            : "-Infinity");
    } else {
        return fail_with(&ValueError, "Out of range float values are not JSON compliant: %R", value);
    }
    return true;
}

static void start_line(Writing *writing) {
    if (writing->encoder->indent == NONE)
        return;
    buffer_append_byte(writing->out, '\n');
    for (ptrdiff_t i = 0; i < writing->level; i++)
        buffer_append(writing->out, str_text(writing->encoder->indent));
}

static void start_item(Writing *writing, bool is_first) {
    if (is_first)
        writing->level++;
    else
        buffer_append(writing->out, str_text(writing->encoder->item_separator));
    start_line(writing);
}

static void close_container(Writing *writing, bool is_empty, char bracket) {
    if (!is_empty) {
        writing->level--;
        start_line(writing);
    }
    buffer_append_byte(writing->out, bracket);
}

static bool write_array(Writing *writing, const Ancestor *self) {
    OWNED Value items = sequence_from_iterable(self->value);
    if (items == RAISED)
        return false;
    buffer_append_byte(writing->out, '[');
    ptrdiff_t count = 0;
    for (; count < sequence_length(items); count++) {
        OWNED Value item = retain(sequence_items(items)[count]);
        start_item(writing, !count);
        if (!write_value(writing, item, self))
            return false;
    }
    close_container(writing, !count, ']');
    return true;
}

static bool write_key(Writing *writing, Value key) {
    if (is_str(key))
        return write_string(writing, key);
    SCRATCH(text);
    if (!write_scalar(&(Writing){writing->encoder, &text, 0}, key))
        return false;
    OWNED Value str = str_from_buffer(&text);
    return write_string(writing, str);
}

static bool write_member(Writing *writing, const Value pair[2], const Ancestor *parent, bool *is_first) {
    OWNED Value key = retain(pair[0]);
    OWNED Value value = retain(pair[1]);
    if (!is_str(key) && !is_scalar(key))
        return writing->encoder->skips_keys ||
               fail_with(&TypeError, "keys must be str, int, float, bool or None, not %s",
                         type_short_name(type_of(key)));
    start_item(writing, *is_first);
    *is_first = false;
    if (!write_key(writing, key))
        return false;
    buffer_append(writing->out, str_text(writing->encoder->key_separator));
    return write_value(writing, value, parent);
}

static bool write_listed_members(Writing *writing, const Ancestor *self, bool *is_first) {
    OWNED Value view = call_method(self->value, NAME("items"), NO_ARGUMENTS);
    OWNED Value pairs = view == RAISED ? RAISED : list_from_iterable(view);
    if (pairs == RAISED || (writing->encoder->sorts_keys && !list_sort(pairs, NONE, false)))
        return false;
    for (ptrdiff_t i = 0; i < sequence_length(pairs); i++) {
        Value pair = sequence_items(pairs)[i];
        if (!is_tuple(pair) || tuple_length(pair) != 2)
            return fail_with(&ValueError, "items must return 2-tuples");
        if (!write_member(writing, tuple_items(pair), self, is_first))
            return false;
    }
    return true;
}

static bool write_object(Writing *writing, const Ancestor *self) {
    bool is_first = true;
    buffer_append_byte(writing->out, '{');
    if (is_exact(self->value, &dict_type) && !writing->encoder->sorts_keys) {
        size_t position = 0;
        for (DictEntry *entry; (entry = dict_next(self->value, &position));)
            if (!write_member(writing, (Value[]){entry->key, entry->value}, self, &is_first))
                return false;
    } else if (dict_length(self->value) && !write_listed_members(writing, self, &is_first)) {
        return false;
    }
    close_container(writing, is_first, '}');
    return true;
}

/* Ancestors are searched only near the top and at each doubling of the depth, which keeps time linear. */
static bool closes_cycle(const Ancestor *self) {
    enum { SHALLOW = 32 };
    if (self->depth > SHALLOW && self->depth & (self->depth - 1))
        return false;
    for (const Ancestor *ancestor = self->parent; ancestor; ancestor = ancestor->parent)
        if (ancestor->value == self->value)
            return true;
    return false;
}

static bool write_value(Writing *writing, Value value, const Ancestor *parent) {
    if (is_str(value))
        return write_string(writing, value);
    if (is_scalar(value))
        return write_scalar(writing, value);
    const Ancestor self = {value, parent, parent ? parent->depth + 1 : 0};
    if (writing->encoder->checks_cycles && closes_cycle(&self))
        return fail_with(&ValueError, "Circular reference detected");
    if (!json_admits_depth(self.depth, " while encoding a JSON object"))
        return false;
    if (is_list(value) || is_tuple(value))
        return write_array(writing, &self);
    if (is_dict(value))
        return write_object(writing, &self);
    OWNED Value substitute = call_value(writing->encoder->fallback, ARGUMENTS(value));
    return substitute != RAISED && write_value(writing, substitute, &self);
}

DEFINE_NATIVE(encoder_call, "_iterencode", NATIVE_METHOD, JsonEncoder *self, object_of, NAMED(VALUE, "obj"),
              NAMED(INDEX, "_current_indent_level")) {
    SCRATCH(out);
    if (self->indent != NONE && !heap_admits(MAX(args[1].index, 0), AS(Str, self->indent)->size + 1))
        return RAISED;
    Writing writing = {self, &out, MAX(args[1].index, 0)};
    return write_value(&writing, args[0].value, NULL) ? TUPLE_TAKING(str_from_buffer(&out)) : RAISED;
}

CONSTRUCTOR(JsonEncoder, "make_encoder", NAMED(VALUE, "markers"), NAMED(VALUE, "default"),
            NAMED(VALUE, "encoder"), NAMED(VALUE, "indent"), NAMED(STR, "key_separator"),
            NAMED(STR, "item_separator"), NAMED(TRUTH, "sort_keys"), NAMED(TRUTH, "skipkeys"),
            NAMED(TRUTH, "allow_nan")) {
    if (args[0].value != NONE && !is_dict(args[0].value))
        return raise_error(&TypeError, "make_encoder() argument 1 must be dict or None, not %T",
                           args[0].value);
    if (args[3].value != NONE && !is_str(args[3].value))
        return raise_error(&TypeError, "make_encoder() argument 4 must be str or None, not %T",
                           args[3].value);
    JsonEncoder *encoder = object_new(type);
    encoder->checks_cycles = args[0].value != NONE;
    encoder->fallback = retain(args[1].value);
    encoder->string_encoder = retain(args[2].value);
    encoder->indent = retain(args[3].value);
    encoder->key_separator = retain(args[4].value);
    encoder->item_separator = retain(args[5].value);
    encoder->sorts_keys = args[6].truth;
    encoder->skips_keys = args[7].truth;
    encoder->allows_nan = args[8].truth;
    const Native *native =
        is_exact(args[2].value, &native_function_type) ? AS(NativeFunction, args[2].value)->native : NULL;
    if (native == &Json_encode_basestring_native || native == &Json_encode_basestring_ascii_native)
        encoder->native_string_encoder = native;
    return value_of(encoder);
}

BUILTIN_TYPE(json_encoder_type, "_json.Encoder", .size = sizeof(JsonEncoder),
             .references = REFERENCES(JsonEncoder, fallback, item_separator),
             .slots = {.construct = JsonEncoder_construct, .call = encoder_call});

static const Member members[] = {
    MORE_MEMBERS(json_scanner_members),
    TYPE_MEMBER("make_encoder", json_encoder_type),
    NATIVE(Json, encode_basestring),
    NATIVE(Json, encode_basestring_ascii),
    {0},
};

NATIVE_MODULE(_json, members, NULL);
