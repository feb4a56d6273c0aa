/* From the index of a code point to its byte offset and back, in a str that is not ASCII.
 *
 * Near either end a walk is quickest. Elsewhere the str builds an index, with the offset of every STRIDE-th
 * code point and the last position that was asked for, since most programs move along in small steps. */
#include "vm/runtime.h"
#include "vm/text/runs.h"

enum { STRIDE = 32 };

typedef struct {
    size_t index, offset;
} Position;

typedef struct {
    Position recent;
    size_t offsets[];
} Index;

static Index **index_place(Str *str) {
    return (Index **)(str->bytes + str_storage_size(str->size, str->length)) - 1;
}

static size_t landmark_count(const Str *str) {
    return str->length / STRIDE + 1;
}

static size_t index_size(const Str *str) {
    return sizeof(Index) + landmark_count(str) * sizeof(size_t);
}

static size_t walk_forward(const Str *str, size_t offset, size_t steps) {
    while (steps >= sizeof(uint64_t)) {
        steps -= text_points_in_word(str->bytes + offset);
        offset += sizeof(uint64_t);
    }
    for (;; offset++)
        if (!utf8_is_continuation(str->bytes[offset]) && !steps--)
            return offset;
}

static size_t walk_backward(const Str *str, size_t offset, size_t steps) {
    while (steps)
        steps -= !utf8_is_continuation(str->bytes[--offset]);
    return offset;
}

static Index *index_of(Str *str) {
    if (LIKELY(str->object.spare & STR_INDEXED))
        return *index_place(str);
    Index *index = heap_allocate(index_size(str));
    index->recent = (Position){0, 0};
    index->offsets[0] = 0;
    for (size_t i = 1; i < landmark_count(str); i++)
        index->offsets[i] = walk_forward(str, index->offsets[i - 1], STRIDE);
    str->object.spare |= STR_INDEXED;
    return *index_place(str) = index;
}

void str_drop_index(Str *str) {
    heap_free(*index_place(str), index_size(str));
    str->object.spare &= ~STR_INDEXED;
}

size_t str_find_offset(Str *str, size_t wanted) {
    if (wanted < STRIDE)
        return walk_forward(str, 0, wanted);
    if (str->length - wanted < STRIDE / 2)
        return walk_backward(str, str->size, str->length - wanted);
    Index *index = index_of(str);
    Position from = {wanted - wanted % STRIDE, index->offsets[wanted / STRIDE]};
    if (index->recent.index <= wanted && index->recent.index > from.index)
        from = index->recent;
    index->recent = (Position){wanted, walk_forward(str, from.offset, wanted - from.index)};
    return index->recent.offset;
}

static Position landmark_before(const Str *str, const Index *index, size_t offset) {
    size_t low = 0, high = landmark_count(str);
    while (high - low > 1) {
        size_t middle = (low + high) / 2;
        *(index->offsets[middle] <= offset ? &low : &high) = middle;
    }
    return (Position){low * STRIDE, index->offsets[low]};
}

size_t str_find_index(Str *str, size_t offset) {
    enum { NEAR = 4 * STRIDE };
    if (offset < NEAR)
        return utf8_count((Text){str->bytes, offset});
    if (str->size - offset < NEAR)
        return str->length - utf8_count((Text){str->bytes + offset, str->size - offset});
    Index *index = index_of(str);
    Position from =
        offset - index->recent.offset < NEAR ? index->recent : landmark_before(str, index, offset);
    size_t steps = utf8_count((Text){str->bytes + from.offset, offset - from.offset});
    index->recent = (Position){from.index + steps, offset};
    return index->recent.index;
}

uint32_t str_code_point_at(Str *str, size_t index) {
    const char *cursor = str->bytes + str_offset_of(str, index);
    return utf8_decode(&cursor);
}

Value str_substring(Value self, size_t start, size_t end) {
    Str *str = AS(Str, self);
    if (end - start == str->length)
        return str_exact(self);
    const char *first = str->bytes + str_offset_of(str, start);
    return str_from_counted(text_between(first, str->bytes + str_offset_of(str, end)), end - start);
}

Value str_between_offsets(Value self, size_t start, size_t end) {
    Str *str = AS(Str, self);
    if (end - start == str->size)
        return str_exact(self);
    Text text = {str->bytes + start, end - start};
    return str_is_ascii(str) ? str_from_ascii(text) : str_from_text(text);
}
