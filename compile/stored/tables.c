/* Writes and reads line tables and exception tables. */
#include "compile/stored/tables.h"

static void put_varint(Buffer *out, uint32_t value) {
    for (; value > VARINT_MASK; value >>= VARINT_BITS)
        buffer_append_byte(out, VARINT_MORE | (value & VARINT_MASK));
    buffer_append_byte(out, value);
}

static void put_signed_varint(Buffer *out, int32_t value) {
    put_varint(out, value < 0 ? -(uint32_t)value << 1 | 1 : (uint32_t)value << 1);
}

static PositionForm choose_form(Span at, int32_t step) {
    if (at.column < 0 || at.end_column < 0)
        return at.end_line <= at.line ? POSITION_NO_COLUMNS : POSITION_LONG;
    if (at.end_line != at.line)
        return POSITION_LONG;
    if (step == 0 && at.column < 80 && at.end_column >= at.column && at.end_column - at.column < 16)
        return POSITION_SHORT + at.column / 8;
    bool is_near = step >= 0 && step < POSITION_NO_COLUMNS - POSITION_ONE_LINE;
    return is_near && at.column < 128 && at.end_column < 128 ? POSITION_ONE_LINE + step : POSITION_LONG;
}

static void put_position(Buffer *out, Span at, uint32_t units, int32_t *line) {
    int32_t step = at.line < 0 ? 0 : at.line - *line;
    PositionForm form = at.line < 0 ? POSITION_NONE : choose_form(at, step);
    *line += step;
    buffer_append_byte(out, ENTRY_START | form << POSITION_FORM_SHIFT | (units - 1));
    if (form < POSITION_ONE_LINE) {
        buffer_append_byte(out, at.column % 8 << 4 | (at.end_column - at.column));
    } else if (form < POSITION_NO_COLUMNS) {
        buffer_append_byte(out, at.column);
        buffer_append_byte(out, at.end_column);
    } else if (form != POSITION_NONE) {
        put_signed_varint(out, step);
    }
    if (form == POSITION_LONG) {
        put_varint(out, MAX(at.end_line, at.line) - at.line);
        put_varint(out, MAX(at.column, -1) + 1U);
        put_varint(out, MAX(at.end_column, -1) + 1U);
    }
}

Text tables_write_positions(Arena *arena, const Code *code, const uint32_t *starts) {
    SCOPED_BUFFER(table);
    const Instruction *items = code->instructions.items;
    int32_t line = code->firstlineno;
    for (uint32_t first = 0, end = 0; first < code->instructions.count; first = end) {
        while (++end < code->instructions.count && !memcmp(&items[end].at, &items[first].at, sizeof(Span)))
            continue;
        for (uint32_t unit = starts[first]; unit < starts[end]; unit += POSITION_MAX_UNITS)
            put_position(&table, items[first].at, MIN(starts[end] - unit, POSITION_MAX_UNITS), &line);
    }
    return arena_copy_text(arena, buffer_text(&table));
}

static uint8_t take_byte(Text *text) {
    if (!text->length)
        return 0;
    text->length--;
    return *text->bytes++;
}

static uint32_t take_varint(Text *text) {
    uint32_t value = 0;
    for (uint32_t shift = 0, byte = VARINT_MORE; byte & VARINT_MORE && shift < 32; shift += VARINT_BITS) {
        byte = take_byte(text);
        value |= (byte & VARINT_MASK) << shift;
    }
    return value;
}

/* A negative number stands for no position at all. */
static int32_t coordinate(uint32_t value) {
    return value > INT32_MAX ? NO_POSITION : (int32_t)value;
}

static Span take_position(PositionReader *reader, PositionForm form) {
    Text *rest = &reader->rest;
    uint32_t line = reader->line, extra_lines = 0, column = -1, end_column = -1;
    if (form < POSITION_ONE_LINE) {
        uint8_t byte = take_byte(rest);
        column = form * 8 + (byte >> 4 & 7);
        end_column = column + (byte & 15);
    } else if (form < POSITION_NO_COLUMNS) {
        line += form - POSITION_ONE_LINE;
        column = take_byte(rest);
        end_column = take_byte(rest);
    } else if (form != POSITION_NONE) {
        uint32_t step = take_varint(rest);
        line += step & 1 ? -(step >> 1) : step >> 1;
    }
    if (form == POSITION_LONG) {
        extra_lines = take_varint(rest);
        column = take_varint(rest) - 1;
        end_column = take_varint(rest) - 1;
    }
    reader->line = (int32_t)line;
    if (form == POSITION_NONE || reader->line < 0)
        return NO_SPAN;
    return (Span){reader->line, coordinate(column), coordinate(line + extra_lines), coordinate(end_column)};
}

Span positions_at(PositionReader *reader, uint32_t offset) {
    while (offset >= reader->end_offset) {
        if (!reader->rest.length)
            return NO_SPAN;
        uint8_t first = take_byte(&reader->rest);
        reader->end_offset += (first % POSITION_MAX_UNITS + 1) * CODE_UNIT_SIZE;
        reader->at = take_position(reader, (first & ~ENTRY_START) >> POSITION_FORM_SHIFT);
    }
    return reader->at;
}

/* Unlike the line table, the exception table puts a number's high bits first. */
static void put_entry_number(Buffer *out, uint32_t value, uint8_t mark) {
    for (int shift = 5 * VARINT_BITS; shift; shift -= VARINT_BITS) {
        if (value >> shift) {
            buffer_append_byte(out, mark | VARINT_MORE | (value >> shift & VARINT_MASK));
            mark = 0;
        }
    }
    buffer_append_byte(out, mark | (value & VARINT_MASK));
}

static bool same_handler(Handler left, Handler right) {
    return left.target == right.target && left.depth == right.depth && left.lasti == right.lasti;
}

Text tables_write_handlers(Arena *arena, const Code *code, const uint32_t *starts) {
    SCOPED_BUFFER(table);
    const Instruction *items = code->instructions.items;
    for (uint32_t first = 0, end = 0; first < code->instructions.count; first = end) {
        Handler handler = items[end++].handler;
        if (handler.target == NO_HANDLER)
            continue;
        while (end < code->instructions.count && same_handler(items[end].handler, handler))
            end++;
        put_entry_number(&table, starts[first], ENTRY_START);
        put_entry_number(&table, starts[end] - starts[first], 0);
        put_entry_number(&table, starts[handler.target], 0);
        put_entry_number(&table, (uint32_t)handler.depth << 1 | handler.lasti, 0);
    }
    return arena_copy_text(arena, buffer_text(&table));
}

static bool take_entry_number(Text *table, uint32_t *value) {
    for (*value = 0; table->length;) {
        uint8_t byte = take_byte(table);
        *value = *value << VARINT_BITS | (byte & VARINT_MASK);
        if (!(byte & VARINT_MORE))
            return true;
    }
    return false;
}

bool exception_table_next(Text *table, ExceptionEntry *entry) {
    Text rest = *table;
    uint32_t start, length, target, depth;
    if (!take_entry_number(&rest, &start) || !take_entry_number(&rest, &length) ||
        !take_entry_number(&rest, &target) || !take_entry_number(&rest, &depth))
        return false;
    *entry = (ExceptionEntry){start * CODE_UNIT_SIZE, (start + length) * CODE_UNIT_SIZE,
                              target * CODE_UNIT_SIZE, depth >> 1, depth & 1};
    *table = rest;
    return true;
}
