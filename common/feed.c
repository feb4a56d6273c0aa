/* Documents are found without parsing them: in YAML a marker at the start of a line is one wherever it
 * stands, and JSON ends where its braces balance. Places are offsets from `start`, since reading moves the
 * bytes. */
#include "common/feed.h"

#include "common/unicode.h"

#include <errno.h>
#include <unistd.h>

enum {
    READ_SIZE = 128 << 10, /* small enough to still be in the cache when it is scanned */
    OPENING_SIZE = 256,
    MARKER_SIZE = 3,
    BLOCK_SIZE = 64,
};

static const char *bytes(const Feed *feed) {
    return feed->buffer.bytes + feed->start;
}

static size_t available(const Feed *feed) {
    return feed->buffer.length - feed->start;
}

static bool read_more(Feed *feed) {
    if (feed->ended)
        return false;
    Buffer *buffer = &feed->buffer;
    if (feed->start) {
        buffer->length = available(feed);
        memmove(buffer->bytes, bytes(feed), buffer->length);
        feed->start = 0;
    }
    char *room = buffer_reserve(buffer, READ_SIZE + DOCUMENT_PADDING);
    ssize_t count = TEMP_FAILURE_RETRY(read(feed->file, room, READ_SIZE));
    buffer->length += MAX(count, 0);
    memset(buffer->bytes + buffer->length, 0, DOCUMENT_PADDING);
    feed->error = count < 0 ? errno : buffer->length > FEED_SIZE_LIMIT ? EFBIG : 0;
    feed->ended = count == 0 || feed->error;
    return !feed->ended;
}

/* Returns false if the input ends before it has `count` bytes. */
static bool await(Feed *feed, size_t count) {
    while (available(feed) < count)
        if (!read_more(feed))
            return false;
    return true;
}

Text feed_take_rest(Feed *feed) {
    await(feed, SIZE_MAX);
    Text rest = {bytes(feed), available(feed)};
    feed->start += rest.length;
    return rest;
}

static Text take(Feed *feed, size_t length) {
    Text text = {bytes(feed), length};
    feed->start += length;
    feed->line += text_count_lines(text);
    return text;
}

/* The place of the first byte from `at` on that is not among `skipped`, or of the end. */
static size_t skip_over(Feed *feed, size_t at, const char *skipped) {
    while (await(feed, at + 1) && bytes(feed)[at] && strchr(skipped, bytes(feed)[at]))
        at++;
    return at;
}

static size_t next_line(Feed *feed, size_t at) {
    while (await(feed, at + 1) && bytes(feed)[at] != '\n' && bytes(feed)[at] != '\r')
        at++;
    return MIN(at + 1, available(feed));
}

static bool has_byte_order_mark(Feed *feed) {
    return await(feed, UTF8_BOM.length) && text_starts_at(bytes(feed), UTF8_BOM);
}

/* The place of the first content from `at` on, past blank lines, comments and directives. */
static size_t find_content(Feed *feed, size_t at) {
    for (;; at = next_line(feed, at)) {
        at = skip_over(feed, at, " \t\r\n");
        if (bytes(feed)[at] != '#' && bytes(feed)[at] != '%')
            return at;
    }
}

const char *feed_opening(Feed *feed) {
    size_t content = find_content(feed, has_byte_order_mark(feed) ? UTF8_BOM.length : 0);
    size_t key = skip_over(feed, content, "{ \t\r\n");
    for (size_t at = key; at < key + OPENING_SIZE && await(feed, at + 1) && bytes(feed)[at] != '\n';)
        at++;
    return bytes(feed) + content;
}

bool feed_is_marker(const char *line, char mark) {
    return line[0] == mark && line[1] == mark && line[2] == mark && strchr(" \t\r\n", line[MARKER_SIZE]);
}

static ALWAYS_INLINE Simd likely_markers(const char *at) {
    return (simd_load(at) == '\n') & ((simd_load(at + 2) | 3) == '/');
}

/* The first line break from `at` on whose next line has one of ",-./" as its second byte, or else `end`. */
static const char *find_likely_marker(const char *at, const char *end) {
    while (end - at >= BLOCK_SIZE && !simd_bits(likely_markers(at) | likely_markers(at + 16) |
                                                likely_markers(at + 32) | likely_markers(at + 48)))
        at += BLOCK_SIZE;
    for (; at < end; at += SIMD_SIZE) {
        unsigned found = simd_first(likely_markers(at));
        if (found < SIMD_SIZE)
            return MIN(at + found, end);
    }
    return end;
}

/* PyYAML writes the next document's directives with no `...` before them. */
static size_t before_directives(const Feed *feed, size_t marker) {
    const char *line = memrchr(bytes(feed), '\n', marker - 1);
    while (line && (strncmp(line, "\n%YAML ", 7) == 0 || strncmp(line, "\n%TAG ", 6) == 0)) {
        marker = line + 1 - bytes(feed);
        line = memrchr(bytes(feed), '\n', marker - 1);
    }
    return marker;
}

static size_t find_yaml_end(Feed *feed, size_t at) {
    enum { NEEDED = 1 + MARKER_SIZE + 1 };
    while (await(feed, at + NEEDED)) {
        const char *end = bytes(feed) + available(feed) - (NEEDED - 1);
        const char *newline = find_likely_marker(bytes(feed) + at, end);
        at = newline - bytes(feed);
        if (newline == end)
            continue;
        at++;
        if (feed_is_marker(newline + 1, '-'))
            return before_directives(feed, at);
        if (feed_is_marker(newline + 1, '.'))
            return next_line(feed, at);
    }
    return available(feed);
}

/* A bit for each byte of a block that equals `byte`. */
static ALWAYS_INLINE uint64_t find_all(const char *block, int8_t byte) {
    uint64_t bits = 0;
#pragma GCC unroll 4
    for (int at = 0; at < BLOCK_SIZE; at += SIMD_SIZE)
        bits |= (uint64_t)simd_bits(simd_load(block + at) == byte) << at;
    return bits;
}

/* What one block of JSON leaves to the next, each as the bit of the next one's first byte. */
typedef struct {
    uint64_t escaped, quoted;
} JsonCarry;

/* A bit for each byte of the block that is inside a string. */
static uint64_t find_quoted(const char *block, JsonCarry *carry) {
    uint64_t escaped = carry->escaped;
    carry->escaped = 0;
    for (uint64_t rest = find_all(block, '\\'); rest; rest &= rest - 1) {
        uint64_t backslash = rest & -rest & ~escaped;
        escaped |= backslash << 1;
        carry->escaped = backslash >> (BLOCK_SIZE - 1);
    }
    uint64_t quoted = (find_all(block, '"') & ~escaped) ^ carry->quoted;
#pragma GCC unroll 6
    for (int shift = 1; shift < BLOCK_SIZE; shift *= 2)
        quoted ^= quoted << shift;
    carry->quoted = quoted >> (BLOCK_SIZE - 1);
    return quoted;
}

/* A block that has only partly arrived is padded with NULs, and is looked at again when there is more. */
static size_t find_json_end(Feed *feed) {
    JsonCarry carry = {0};
    for (size_t at = 0, depth = 0;;) {
        const char *block = bytes(feed) + at;
        JsonCarry next_carry = carry;
        size_t next_depth = depth;
        uint64_t braces = (find_all(block, '{') | find_all(block, '}')) & ~find_quoted(block, &next_carry);
        for (; braces; braces &= braces - 1) {
            int place = __builtin_ctzll(braces);
            next_depth += block[place] == '{' ? 1 : -1;
            if (!next_depth)
                return at + place + 1;
        }
        if (at + BLOCK_SIZE <= available(feed)) {
            at += BLOCK_SIZE;
            carry = next_carry;
            depth = next_depth;
        } else if (!read_more(feed)) {
            return available(feed);
        }
    }
}

/* Moves past stray `...` lines and byte order marks, and returns the place of the next document's content. */
static size_t find_document(Feed *feed) {
    for (;;) {
        take(feed, skip_over(feed, 0, "\r\n"));
        if (has_byte_order_mark(feed))
            take(feed, UTF8_BOM.length);
        size_t content = find_content(feed, 0);
        await(feed, content + MARKER_SIZE + 1);
        if (!feed_is_marker(bytes(feed) + content, '.'))
            return content;
        take(feed, next_line(feed, content));
    }
}

bool feed_take_document(Feed *feed, Document *document) {
    size_t content = find_document(feed);
    if (content == available(feed))
        return false;
    skip_over(feed, content + 1, " \t\r\n");
    bool json = datum_opens_as_json(bytes(feed) + content);
    if (json)
        take(feed, content);
    document->line = feed->line;
    document->text = take(feed, json ? find_json_end(feed) : find_yaml_end(feed, content));
    return true;
}
