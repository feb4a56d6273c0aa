/* Making, hashing and concatenating strs. */
#include "common/unicode.h"
#include "vm/runtime.h"
#include "vm/text/runs.h"

Value empty_str, ascii_characters[128];

void str_initialize(void) {
    static uint64_t storage[COUNT_OF(ascii_characters) + 1][sizeof(Str) / sizeof(uint64_t) + 1];
    for (size_t i = 0; i < COUNT_OF(storage); i++) {
        Str *str = (Str *)storage[i];
        str->object = (Object){.references = IMMORTAL, .spare = STR_INTERNED, .shape = &str_type.shape};
        if (i == COUNT_OF(ascii_characters)) {
            empty_str = value_of(str);
        } else {
            str->length = str->size = 1;
            str->bytes[0] = (char)i;
            str_compute_hash(str);
            ascii_characters[i] = value_of(str);
        }
    }
}

static ALWAYS_INLINE Value str_new(Text text, size_t length) {
    if (text.length <= 1)
        return retain_object(object_of(text.length ? ascii_characters[(uint8_t)text.bytes[0]] : empty_str));
    Str *str = str_allocate(text.length, length);
    if (HEAP_SMALL_LIMIT > 0 && text.length < SIMD_SIZE) {
        /* A small block ends with a whole word. The second word is overwritten unless it is needed. */
        SimdWords words = (SimdWords)simd_prefix(simd_load_short(text.bytes, text.length), text.length);
        memcpy(str->bytes + (text.length & sizeof(uint64_t)), &(uint64_t){words[1]}, sizeof(uint64_t));
        memcpy(str->bytes, &(uint64_t){words[0]}, sizeof(uint64_t));
    } else {
        text_copy(str->bytes, text);
    }
    return value_of(str);
}

Value str_from_counted(Text text, size_t length) {
    return str_new(text, length);
}

Value str_from_ascii(Text text) {
    return str_new(text, text.length);
}

Value str_from_text(Text text) {
    return str_new(text, utf8_count(text));
}

Value str_from_code_point(uint32_t code_point) {
    char bytes[UTF8_MAX_LENGTH];
    return str_from_counted((Text){bytes, utf8_encode(bytes, code_point)}, 1);
}

Value str_from_integer(int64_t number) {
    char digits[INTEGER_TEXT_SIZE];
    return str_from_ascii((Text){digits, text_put_integer(digits, number) - digits});
}

Value str_exact(Value str) {
    return is_exact(str, &str_type) ? retain(str) : str_from_counted(str_text(str), AS(Str, str)->length);
}

const char *str_to_c_string(Value str) {
    OWNED Value encodable = str_is_ascii(AS(Str, str)) ? NONE : str_encode(str, NULL, NULL);
    if (encodable == RAISED)
        return NULL;
    if (strlen(str_chars(str)) == AS(Str, str)->size)
        return str_chars(str);
    raise_error(&ValueError, "embedded null character");
    return NULL;
}

Hash str_compute_hash(Str *str) {
    return str->hash = text_python_hash((Text){str->bytes, str->size});
}

Value str_concatenate(const Value *parts, size_t count) {
    size_t size = 0, length = 0;
    Value last_with_text = empty_str;
    for (size_t i = 0; i < count; i++) {
        const Str *part = AS(Str, parts[i]);
        size += part->size;
        length += part->length;
        last_with_text = part->size ? parts[i] : last_with_text;
    }
    if (AS(Str, last_with_text)->size == size)
        return str_exact(last_with_text);
    if (!text_admits(size))
        return RAISED;
    Str *str = str_allocate(size, length);
    char *out = str->bytes;
    for (size_t i = 0; i < count; i++)
        out = text_copy(out, str_text(parts[i]));
    return value_of(str);
}

/* A copy with a block of `needed` bytes, or with more if it is large enough for copying to hurt. */
static Str *copy_with_room(const Str *str, size_t needed) {
    size_t room = needed > HEAP_SMALL_LIMIT ? needed + needed / 2 : needed;
    if (!text_admits(room))
        return NULL;
    Str *copy = object_allocate(&str_type.shape, room, false);
    copy->size = str->size;
    text_copy(copy->bytes, (Text){str->bytes, str->size});
    return copy;
}

Value str_append_taking(Value left, Value right) {
    Str *str = AS(Str, left);
    if (str->object.references != 1 || str->object.spare || left == right) {
        OWNED Value consumed = left;
        return str_concatenate((Value[]){left, right}, 2);
    }
    size_t size = str->size + AS(Str, right)->size, length = str->length + AS(Str, right)->length;
    size_t needed = sizeof(Str) + str_storage_size(size, length);
    if (needed > object_block_size(&str->object)) {
        str = copy_with_room(str, needed);
        release(left);
        if (!str)
            return RAISED;
    }
    *text_copy(str->bytes + str->size, str_text(right)) = 0;
    str->hash = 0;
    str->size = size;
    str->length = length;
    return value_of(str);
}
