/* Copies the keys that explorer.js uses, and only with the types that it expects. */
#include "disasm/explorer/trace.h"

#include "common/feed.h"
#include "disasm/explorer/front.h"

#include <errno.h>
#include <fcntl.h>
#include <stdlib.h>
#include <unistd.h>

static Text scalar_text(const Datum *value) {
    return value && value->kind != DATUM_NULL && value->kind < DATUM_LIST ? value->text : TEXT("");
}

static void copy_step(Writer *writer, const Datum *step) {
    const Text texts[] = {TEXT("function"), TEXT("op"), TEXT("event")};
    const Text numbers[] = {TEXT("offset"), TEXT("line")}, stacks[] = {TEXT("before"), TEXT("after")};
    writer_item(writer);
    writer_open_mapping(writer, LAYOUT_FLOW);
    for (size_t i = 0; i < COUNT_OF(texts); i++) {
        writer_key(writer, texts[i]);
        writer_text(writer, scalar_text(datum_find(step, texts[i])));
    }
    for (size_t i = 0; i < COUNT_OF(numbers); i++) {
        writer_key(writer, numbers[i]);
        writer_integer(writer, strtol(scalar_text(datum_find(step, numbers[i])).bytes, NULL, 10));
    }
    for (size_t i = 0; i < COUNT_OF(stacks); i++) {
        const Datum *stack = datum_find(step, stacks[i]);
        key_open(writer, stacks[i]);
        for (size_t n = 0; stack && stack->kind == DATUM_LIST && n < stack->count; n++)
            item_text(writer, scalar_text(&stack->items[n]));
        writer_close_list(writer);
    }
    writer_close_mapping(writer);
}

/* Returns the number of steps in `datum`, at any depth. */
static size_t copy_steps(Writer *writer, const Datum *datum) {
    if (datum->kind == DATUM_MAPPING && datum_find(datum, TEXT("op")) && datum_find(datum, TEXT("before"))) {
        copy_step(writer, datum);
        return 1;
    }
    size_t count = 0, items = datum->kind < DATUM_LIST ? 0 : datum->count;
    for (size_t i = 0; i < items; i++)
        count += copy_steps(writer, &datum->items[i]);
    return count;
}

static bool copy_documents(Writer *writer, Unit *unit, const char *path, Feed *feed, Arena *arena) {
    size_t steps = 0;
    for (Document document; feed_take_document(feed, &document); arena_reset(arena)) {
        DatumFault fault;
        const Datum *root = datum_opens_as_json(document.text.bytes)
                                ? datum_load_json(arena, document.text, &fault)
                                : datum_load_yaml(arena, document.text, &fault);
        if (!root)
            return unit_fail(unit, "StreamError", NO_SPAN, "the trace %s, line %zu: %s", path,
                             document.line + fault.line + 1, fault.message);
        steps += copy_steps(writer, root);
    }
    if (feed->error)
        return unit_fail(unit, "OSError", NO_SPAN, "cannot read the trace %s: %s", path,
                         strerror(feed->error));
    return steps ||
           unit_fail(unit, "StreamError", NO_SPAN, "%s holds no steps from pyvm --trace=json or =yaml", path);
}

bool trace_copy(Writer *writer, Unit *unit, const char *path) {
    Feed feed = {.file = open(path, O_RDONLY | O_CLOEXEC)};
    if (feed.file < 0)
        return unit_fail(unit, "OSError", NO_SPAN, "cannot read the trace %s: %s", path, strerror(errno));
    Arena arena = {0};
    bool copied = copy_documents(writer, unit, path, &feed, &arena);
    arena_free(&arena);
    buffer_free(&feed.buffer);
    close(feed.file);
    return copied;
}
