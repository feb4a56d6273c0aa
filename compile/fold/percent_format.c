/* `'%s is %5r' % (a, b)` runs faster as f'{a!s} is {b!r:>5}'. Only %s, %r and %a are sure to mean the same.
 */
#include "compile/fold/fold.h"

enum { MOST_DIGITS = 2, ABSENT = -1 };

typedef struct {
    const char *next, *end;
} Cursor;

/* NUL at the end, which is no part of any conversion. */
static char peek(const Cursor *cursor) {
    return cursor->next < cursor->end ? *cursor->next : '\0';
}

/* A longer number leaves a digit behind, which is then taken for an unknown conversion. */
static int read_number(Cursor *cursor, int if_absent) {
    int number = 0, digits = 0;
    for (; digits < MOST_DIGITS && peek(cursor) >= '0' && peek(cursor) <= '9'; digits++)
        number = number * 10 + *cursor->next++ - '0';
    return digits ? number : if_absent;
}

static Node *text_node(Arena *arena, const Buffer *text) {
    return text->length
               ? constant_node(arena, NO_SPAN, constant_str(arena, arena_copy_text(arena, buffer_text(text))))
               : NULL;
}

/* The text up to the next conversion, or NULL if there is none. */
static Node *read_literal(Arena *arena, Cursor *cursor) {
    SCOPED_BUFFER(text);
    for (; cursor->next < cursor->end; cursor->next++) {
        if (*cursor->next == '%') {
            if (cursor->next + 1 == cursor->end || cursor->next[1] != '%')
                break;
            cursor->next++;
        }
        buffer_append_byte(&text, *cursor->next);
    }
    return text_node(arena, &text);
}

/* The cursor is just past a '%'. */
static Node *read_conversion(Arena *arena, Cursor *cursor, Node *value) {
    bool aligns_left = false;
    while (peek(cursor) && strchr("-+ #0", peek(cursor)))
        aligns_left |= *cursor->next++ == '-';
    int width = read_number(cursor, ABSENT), precision = ABSENT;
    if (peek(cursor) == '.') {
        cursor->next++;
        precision = read_number(cursor, 0);
    }
    if (!peek(cursor) || !strchr("sra", peek(cursor)))
        return NULL;
    SCOPED_BUFFER(spec);
    if (width != ABSENT)
        buffer_printf(&spec, aligns_left ? "%d" : ">%d", width);
    if (precision != ABSENT)
        buffer_printf(&spec, ".%d", precision);
    Node *field = node_new(arena, NODE_FormattedValue, value->at);
    field->FormattedValue.value = value;
    field->FormattedValue.conversion = (unsigned char)*cursor->next++;
    field->FormattedValue.format_spec = text_node(arena, &spec);
    return field;
}

Node *fold_percent_format(Arena *arena, const Node *operation) {
    Text format = operation->BinOp.left->Constant.value->text;
    NodeList values = operation->BinOp.right->Tuple.elts;
    if (has_starred(values) || !format.length)
        return NULL;
    Cursor cursor = {format.bytes, format.bytes + format.length};
    Node *string = node_new(arena, NODE_JoinedStr, operation->at);
    for (uint32_t used = 0;; used++) {
        Node *literal = read_literal(arena, &cursor);
        if (literal)
            LIST_PUSH(arena, &string->JoinedStr.values, literal);
        if (cursor.next == cursor.end || used == values.count)
            return cursor.next == cursor.end && used == values.count ? string : NULL;
        cursor.next++;
        Node *field = read_conversion(arena, &cursor, values.items[used]);
        if (!field)
            return NULL;
        LIST_PUSH(arena, &string->JoinedStr.values, field);
    }
}
