/* The explorer's data on the stages before the compiler. */
#pragma once

#include "common/writer.h"

/* Writes the keys `tokens`, `nodes` and `scope`. They are empty where the unit lacks that product. */
void front_write(Writer *writer, Unit *unit);

/* Items of a list. */
static inline void item_text(Writer *writer, Text text) {
    writer_item(writer);
    writer_text(writer, text);
}

static inline void item_integer(Writer *writer, int64_t value) {
    writer_item(writer);
    writer_integer(writer, value);
}

static inline void item_span(Writer *writer, Span at) {
    writer_item(writer);
    writer_span(writer, at);
}

static inline void item_open(Writer *writer) {
    writer_item(writer);
    writer_open_list(writer, LAYOUT_FLOW);
}

static inline void key_open(Writer *writer, Text key) {
    writer_key(writer, key);
    writer_open_list(writer, LAYOUT_FLOW);
}
