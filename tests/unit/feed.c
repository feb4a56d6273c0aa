/* A stream is cut at the same places however its bytes arrive. */
#include "common/feed.h"
#include "tests/unit/support.h"

#include <sys/socket.h>
#include <unistd.h>

static void append_random_document(Buffer *stream, Random *random) {
    static const char *const parts[] = {
        "\\\\", "\\\"", "{", "}", "x", "\\n---\\n", "0123456789abcdefghijklm"};
    static const char *const frames[][2] = {
        {"{\"a\": [{\"b\": \"", "\"}, {}]}"},
        {"{\n  \"a\": \"", "\"\n}"},
        {"---\na:\n- \"", "\"\n-- b\n....\n...\n"},
    };
    const char *const *frame = frames[random_below(random, COUNT_OF(frames))];
    buffer_append_string(stream, frame[0]);
    for (size_t count = random_below(random, 40); count; count--)
        buffer_append_string(stream, parts[random_below(random, COUNT_OF(parts))]);
    buffer_append_string(stream, frame[1]);
}

/* Each read of a packet socket returns what one write sent. */
static int deliver_in_parts(Text stream, Random *random) {
    int ends[2];
    cr_assert_eq(socketpair(AF_UNIX, SOCK_SEQPACKET, 0, ends), 0);
    for (size_t at = 0, size; at < stream.length; at += size) {
        size = 1 + random_below(random, 80);
        size = MIN(size, stream.length - at);
        cr_assert_eq(write(ends[1], stream.bytes + at, size), (ssize_t)size);
    }
    close(ends[1]);
    return ends[0];
}

Test(feed, documents_and_their_lines_are_found_across_reads) {
    Random random = {3};
    for (int round = 0; round < 1000; round++) {
        SCOPED_BUFFER(stream);
        size_t starts[6] = {0};
        for (size_t i = 1; i < COUNT_OF(starts); i++) {
            append_random_document(&stream, &random);
            starts[i] = stream.length;
        }
        Feed feed = {.file = deliver_in_parts(buffer_text(&stream), &random)};
        Document document;
        for (size_t i = 0; i + 1 < COUNT_OF(starts); i++) {
            cr_assert(feed_take_document(&feed, &document));
            ASSERT_TEXT(document.text, ((Text){stream.bytes + starts[i], starts[i + 1] - starts[i]}));
            cr_assert_eq(document.line, text_count_lines((Text){stream.bytes, starts[i]}));
        }
        cr_assert_not(feed_take_document(&feed, &document));
        close(feed.file);
        buffer_free(&feed.buffer);
    }
}
