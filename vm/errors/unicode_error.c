/* The errors of encoding, decoding and translating text. */
#include "common/unicode.h"
#include "vm/errors/fields.h"
#include "vm/runtime.h"

static bool set_position(Value *field, Value value) {
    ptrdiff_t position;
    if (!value)
        return fail_with(&TypeError, "can't delete numeric/char attribute");
    if (!value_to_size(value, &OverflowError, &position))
        return false;
    replace_taking(field, int_from(position));
    return true;
}

static bool set_str(Value *field, const Arguments *call, size_t index) {
    Value value = call->values[index];
    if (!is_str(value))
        return fail_with(&TypeError, "argument %zu must be str, not %s", index + 1,
                         value == NONE ? "None" : type_of(value)->name);
    replace_taking(field, retain(value));
    return true;
}

static bool set_bytes(Value *field, Value value) {
    ByteView view;
    if (!value_view_bytes(value, &view))
        return false;
    replace_taking(field, is_bytes(value) ? retain(value) : bytes_from_text((Text){view.bytes, view.length}));
    return true;
}

/* The arguments are the encoding, unless it is a translation, and then object, start, end and reason. */
static Value initialize(Value self, const Arguments *call, const Type *kind) {
    UnicodeErrorObject *error = AS(UnicodeErrorObject, self);
    size_t first = kind != &UnicodeTranslateError;
    if (exception_initialize(self, call) == RAISED)
        return RAISED;
    if (call->count != first + 4)
        return raise_error(&TypeError, "function takes exactly %zu arguments (%zu given)", first + 4,
                           call->count);
    return none_or_raised((!first || set_str(&error->encoding, call, 0)) &&
                          (kind == &UnicodeDecodeError ? set_bytes(&error->subject, call->values[first])
                                                       : set_str(&error->subject, call, first)) &&
                          set_position(&error->start, call->values[first + 1]) &&
                          set_position(&error->end, call->values[first + 2]) &&
                          set_str(&error->reason, call, first + 3));
}

static int64_t position_in(Value field) {
    int64_t position = 0;
    if (field)
        int_to_int64(field, &position);
    return position;
}

/* Appends "byte 0xff in position 3", "characters in position 3-4" and so on. */
static void describe_fault(Buffer *text, const UnicodeErrorObject *error, bool of_bytes) {
    int64_t start = position_in(error->start);
    int64_t last = (int64_t)((uint64_t)position_in(error->end) - 1);
    Text subject = of_bytes ? bytes_text(error->subject) : str_text(error->subject);
    size_t length = of_bytes ? subject.length : AS(Str, error->subject)->length;
    if (start != last || (size_t)start >= length) {
        buffer_printf(text, "%s in position %ld-%ld", of_bytes ? "bytes" : "characters", start, last);
    } else if (of_bytes) {
        buffer_printf(text, "byte 0x%02x in position %ld", (uint8_t)subject.bytes[start], start);
    } else {
        const char *cursor = subject.bytes + utf8_offset(subject, start);
        uint32_t point = utf8_decode(&cursor);
        buffer_printf(text, "character '\\%c%0*x' in position %ld",
                      point <= 0xff     ? 'x'
                      : point <= 0xffff ? 'u'
                                        : 'U',
                      point <= 0xff     ? 2
                      : point <= 0xffff ? 4
                                        : 8,
                      point, start);
    }
}

static Value describe(Value self, const Type *kind, const char *verb) {
    const UnicodeErrorObject *error = AS(UnicodeErrorObject, self);
    if (!error->subject)
        return retain(NAME(""));
    bool of_bytes = kind == &UnicodeDecodeError;
    if (of_bytes ? !is_bytes(error->subject) : !is_str(error->subject))
        return raise_error(&TypeError, "object attribute must be %s", of_bytes ? "bytes" : "unicode");
    SCOPED_BUFFER(fault);
    describe_fault(&fault, error, of_bytes);
    OWNED Value reason = retain(error->reason ? error->reason : NAME("<NULL>"));
    OWNED Value encoding = retain(error->encoding ? error->encoding : NAME("<NULL>"));
    if (kind == &UnicodeTranslateError)
        return str_from_format("can't %s %.*s: %S", verb, (int)fault.length, fault.bytes, reason);
    return str_from_format("'%S' codec can't %s %.*s: %S", encoding, verb, (int)fault.length, fault.bytes,
                           reason);
}

static Value get_start(Value self) {
    return int_from(position_in(AS(UnicodeErrorObject, self)->start));
}

static bool set_start(Value self, Value value) {
    return set_position(&AS(UnicodeErrorObject, self)->start, value);
}

static Value get_end(Value self) {
    return int_from(position_in(AS(UnicodeErrorObject, self)->end));
}

static bool set_end(Value self, Value value) {
    return set_position(&AS(UnicodeErrorObject, self)->end, value);
}

static const Member members[] = {
    WRITABLE_FIELD("encoding", UnicodeErrorObject, encoding),
    WRITABLE_FIELD("object", UnicodeErrorObject, subject),
    COMPUTED("start", get_start, set_start),
    COMPUTED("end", get_end, set_end),
    WRITABLE_FIELD("reason", UnicodeErrorObject, reason),
    {0},
};

#define UNICODE_ERROR(name, verb)                                                                            \
    static Value verb##_initialize(Value self, const Arguments *call) {                                      \
        return initialize(self, call, &name);                                                                \
    }                                                                                                        \
    static Value verb##_str(Value self) {                                                                    \
        return describe(self, &name, #verb);                                                                 \
    }                                                                                                        \
    EXCEPTION_TYPE(name, UnicodeError, UnicodeErrorObject, reason, .members = members,                       \
                   .slots = {.initialize = verb##_initialize, .str = verb##_str})

UNICODE_ERROR(UnicodeEncodeError, encode);
UNICODE_ERROR(UnicodeDecodeError, decode);
UNICODE_ERROR(UnicodeTranslateError, translate);
