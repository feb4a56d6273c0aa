/* Escape sequences and line ends inside strings. No sequence is shorter than what it stands for, so the
 * result is written into a block of the source's size. */
#include "parse/literals/literal.h"

#include "common/unicode.h"

#include <ctype.h>

typedef struct {
    Arena *arena;
    const char *start, *cursor, *end;
    const char *backslash; /* of the sequence that is being read */
    char *out;
    bool is_bytes;
    EscapeFaults *faults;
} Unescaper;

static bool skip(Unescaper *state, char byte) {
    bool found = state->cursor < state->end && *state->cursor == byte;
    state->cursor += found;
    return found;
}

/* CPython counts in a copy of the text in which line ends are LF, each character outside ASCII is spelt
 * \UXXXXXXXX, and a backslash before one is spelt \u005c. */
static size_t position_of(const Unescaper *state, const char *place) {
    size_t position = 0;
    bool is_escaped = false;
    for (const char *byte = state->start; byte < place; byte++) {
        if ((uint8_t)*byte < 0x80)
            position += *byte != '\r' || byte[1] != '\n';
        else if (!utf8_is_continuation(*byte))
            position += sizeof "\\UXXXXXXXX" - 1 + (is_escaped ? sizeof "u005c" - 1 : 0);
        is_escaped = *byte == '\\' && !is_escaped;
    }
    return position;
}

/* The sequence up to the cursor is wrong. */
static COLD void fail(Unescaper *state, const char *reason) {
    SCOPED_BUFFER(message);
    size_t first = position_of(state, state->backslash), last = position_of(state, state->cursor) - 1;
    if (state->is_bytes)
        buffer_printf(&message, "invalid \\x escape at position %zu", first);
    else
        buffer_printf(&message, "'unicodeescape' codec can't decode bytes in position %zu-%zu: %s", first,
                      last, reason);
    state->faults->error = arena_copy_text(state->arena, buffer_text(&message)).bytes;
    state->cursor = state->end;
}

static void put(Unescaper *state, uint32_t point) {
    if (state->is_bytes)
        *state->out++ = (char)point;
    else
        state->out += utf8_encode(state->out, point);
}

static void note_unknown(Unescaper *state) {
    if (!state->faults->unknown)
        state->faults->unknown = state->backslash + 1;
}

static void read_hexadecimal(Unescaper *state, int digits, const char *if_truncated) {
    uint32_t point = 0;
    for (; digits && state->cursor < state->end && isxdigit((uint8_t)*state->cursor); digits--) {
        char digit = *state->cursor++;
        point = point * 16 + (digit <= '9' ? digit - '0' : (digit | 0x20) - 'a' + 10);
    }
    if (digits)
        fail(state, if_truncated);
    else if (point > UNICODE_MAX)
        fail(state, "illegal Unicode character");
    else
        put(state, point);
}

static bool sees_octal_digit(const Unescaper *state) {
    return state->cursor < state->end && *state->cursor >= '0' && *state->cursor <= '7';
}

static void read_octal(Unescaper *state) {
    uint32_t point = 0;
    for (int digits = 0; digits < 3 && sees_octal_digit(state); digits++)
        point = point * 8 + (*state->cursor++ - '0');
    if (point > 0377)
        note_unknown(state);
    put(state, point);
}

/* After `\N`. */
static void read_name(Unescaper *state) {
    const char *name = state->cursor + 1, *closing = NULL;
    if (skip(state, '{')) {
        closing = memchr(name, '}', state->end - name);
        state->cursor = closing ? closing + (closing > name) : state->end;
    }
    uint32_t point;
    if (!closing || closing == name)
        fail(state, "malformed \\N character escape");
    else if (!unicode_lookup((Text){name, closing - name}, &point))
        fail(state, "unknown Unicode character name");
    else
        put(state, point);
}

static bool skip_line_end(Unescaper *state) {
    bool has_return = skip(state, '\r');
    return skip(state, '\n') || has_return;
}

/* After a backslash. One that starts no sequence stands for itself. */
static void read_escape(Unescaper *state) {
    static const char simple[128] = {['\\'] = '\\', ['\''] = '\'', ['"'] = '"',  ['a'] = '\a', ['b'] = '\b',
                                     ['f'] = '\f',  ['n'] = '\n',  ['r'] = '\r', ['t'] = '\t', ['v'] = '\v'};
    uint8_t letter = *state->cursor;
    if (state->cursor == state->end || letter >= 0x80) {
        put(state, '\\');
    } else if (simple[letter]) {
        put(state, simple[letter]);
        state->cursor++;
    } else if (sees_octal_digit(state)) {
        read_octal(state);
    } else if (skip(state, 'x')) {
        read_hexadecimal(state, 2, "truncated \\xXX escape");
    } else if (!state->is_bytes && skip(state, 'u')) {
        read_hexadecimal(state, 4, "truncated \\uXXXX escape");
    } else if (!state->is_bytes && skip(state, 'U')) {
        read_hexadecimal(state, 8, "truncated \\UXXXXXXXX escape");
    } else if (!state->is_bytes && skip(state, 'N')) {
        read_name(state);
    } else if (!skip_line_end(state)) {
        note_unknown(state);
        put(state, '\\');
    }
}

static bool stands_for_itself(Text body, StringStyle style) {
    return (style.is_raw || !memchr(body.bytes, '\\', body.length)) && !memchr(body.bytes, '\r', body.length);
}

Text literal_decode(Arena *arena, Text body, StringStyle style, EscapeFaults *faults) {
    *faults = (EscapeFaults){0};
    if (stands_for_itself(body, style))
        return body;
    char *decoded = arena_allocate(arena, body.length);
    Unescaper state = {arena, body.bytes, body.bytes,     body.bytes + body.length,
                       NULL,  decoded,    style.is_bytes, faults};
    while (state.cursor < state.end) {
        if (*state.cursor == '\\' && !style.is_raw) {
            state.backslash = state.cursor++;
            read_escape(&state);
        } else if (*state.cursor == '\r') {
            skip_line_end(&state);
            *state.out++ = '\n';
        } else {
            *state.out++ = *state.cursor++;
        }
    }
    return (Text){decoded, state.out - decoded};
}
