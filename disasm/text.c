/* The listing that `python -m dis` prints. Its layout changed in 3.13: labels took the place of offsets. */
#include "disasm/listing.h"
#include "disasm/origin.h"
#include "disasm/style.h"

enum { NAME_WIDTH = 20, ARG_WIDTH = 5, NARROWEST_LINE = 3, NARROWEST_OFFSET = 4, NARROWEST_LABEL = 4 };

enum { WIDEST_COLUMN = 48 }; /* a position of four ten-digit numbers */

#define NO_LINE "  --"

typedef struct {
    Buffer *out;
    const ViewOptions *options;
    LineList source;
    const Listing *listing;
    bool has_labels;
    int line_width, label_width, offset_width; /* 0 for a column that is left out */
} Page;

static int count_digits(uint32_t number) {
    int count = 1;
    for (; number >= 10; number /= 10)
        count++;
    return count;
}

static void paint(const Page *page, const char *style) {
    style_set(page->out, page->options->color, style);
}

/* Filling a fixed number of bytes takes a few stores and no call. */
static ALWAYS_INLINE void put_spaces(const Page *page, int count) {
    assert(count <= WIDEST_COLUMN);
    memset(buffer_reserve(page->out, WIDEST_COLUMN), ' ', WIDEST_COLUMN);
    page->out->length += MAX(count, 0);
}

static ALWAYS_INLINE void put_number(const Page *page, uint32_t number, int width) {
    put_spaces(page, width - count_digits(number));
    buffer_append_integer(page->out, number);
}

static int measure_lines(const Page *page) {
    int32_t highest = 0;
    bool lacks_line = false;
    FOR_EACH (step, page->listing->steps) {
        highest = MAX(highest, step->at.line);
        lacks_line |= step->at.line < 0;
    }
    if (!page->has_labels)
        return MAX(count_digits(highest), NARROWEST_LINE);
    return highest ? MAX(count_digits(highest), lacks_line ? (int)strlen(NO_LINE) : NARROWEST_LINE) : 0;
}

static int measure_positions(const Page *page) {
    int widest = 0;
    FOR_EACH (step, page->listing->steps) {
        Span at = step->at;
        if (at.line >= 0)
            widest = MAX(widest, count_digits(at.line) + count_digits(MAX(at.column, 0)) +
                                     count_digits(MAX(at.end_line, 0)) + count_digits(MAX(at.end_column, 0)));
    }
    return widest ? widest + (int)strlen(":-: ") : 0;
}

static void put_position(const Page *page, Span at) {
    Buffer *out = page->out;
    size_t start = out->length;
    const int32_t parts[] = {at.line, at.column, at.end_line, at.end_column};
    if (at.line < 0)
        buffer_append(out, TEXT(NO_LINE));
    for (size_t i = 0; at.line >= 0 && i < COUNT_OF(parts); i++) {
        if (i)
            buffer_append_byte(out, i == 2 ? '-' : ':');
        if (parts[i] < 0)
            buffer_append_byte(out, '?');
        else
            buffer_append_integer(out, parts[i]);
    }
    put_spaces(page, page->line_width - (int)(out->length - start));
}

static void put_line(const Page *page, Span at, bool starts_line) {
    if (!page->line_width)
        return;
    paint(page, STYLE_FAINT);
    if (page->options->positions) {
        put_position(page, at);
    } else if (!starts_line) {
        put_spaces(page, page->line_width);
    } else if (at.line >= 0) {
        put_number(page, at.line, page->line_width);
    } else {
        put_spaces(page, page->line_width - (int)strlen(NO_LINE));
        buffer_append(page->out, TEXT(NO_LINE));
    }
    paint(page, STYLE_PLAIN);
    buffer_append_byte(page->out, ' ');
}

static void put_label(const Page *page, uint32_t label) {
    if (!label) {
        put_spaces(page, page->label_width);
        return;
    }
    put_spaces(page, page->label_width -
                         (int)(page->has_labels ? count_digits(label) + strlen("L:") : strlen(">>")));
    paint(page, STYLE_YELLOW);
    if (page->has_labels) {
        buffer_append_byte(page->out, 'L');
        buffer_append_integer(page->out, label);
    }
    buffer_append(page->out, page->has_labels ? TEXT(":") : TEXT(">>"));
    paint(page, STYLE_PLAIN);
}

/* All that comes before the opcode's name. */
static void put_margin(const Page *page, Span at, bool starts_line, uint32_t label, uint32_t offset) {
    put_line(page, at, starts_line);
    put_label(page, label);
    if (page->offset_width)
        put_number(page, offset, 1 + page->offset_width);
    put_spaces(page, !page->has_labels ? 1 : page->offset_width ? 7 : 5);
}

/* From 3.13 on, a long name takes its room from the operand. */
static void put_arg(const Page *page, int name_length, uint32_t arg) {
    int excess = page->has_labels ? MAX(name_length - NAME_WIDTH, 0) : 0;
    put_spaces(page, MAX(NAME_WIDTH - name_length, 0) + 1);
    put_number(page, arg, ARG_WIDTH - excess);
}

static void put_description(const Page *page, const Step *step) {
    Buffer *out = page->out;
    size_t before = out->length;
    buffer_append(out, TEXT(" ("));
    paint(page, dialect_is_jump(step->op)            ? STYLE_YELLOW
                : step->op->operand == OPERAND_CONST ? STYLE_GREEN
                                                     : "");
    size_t start = out->length;
    listing_describe(out, page->listing, step);
    if (out->length == start) {
        out->length = before;
        return;
    }
    paint(page, STYLE_PLAIN);
    buffer_append_byte(out, ')');
}

static void put_step(const Page *page, const Step *step, bool starts_line) {
    Buffer *out = page->out;
    put_margin(page, step->at, starts_line, listing_label(page->listing, step->offset), step->offset);
    paint(page, dialect_is_jump(step->op) || step->op->ends_flow ? STYLE_MAGENTA : STYLE_CYAN);
    size_t start = out->length;
    listing_append_name(out, page->listing, step);
    int name_length = (int)(out->length - start);
    paint(page, STYLE_PLAIN);
    if (step->op->operand != OPERAND_NONE) {
        put_arg(page, name_length, step->arg);
        put_description(page, step);
    }
    buffer_append_byte(out, '\n');
}

static void put_caches(const Page *page, const Step *step) {
    const char *field = dialect_cache_fields(step->op, page->listing->minor);
    for (uint32_t i = 1; i <= step->op->caches; i++) {
        int length = (int)strcspn(field, ",");
        put_margin(page, step->at, false, 0, step->offset + i * CODE_UNIT_SIZE);
        paint(page, STYLE_FAINT);
        buffer_append(page->out, TEXT("CACHE"));
        put_arg(page, strlen("CACHE"), 0);
        if (length && page->listing->minor > 11) /* 3.11 names only the caches of running code */
            buffer_printf(page->out, " (%.*s: 0)", length, field);
        paint(page, STYLE_PLAIN);
        buffer_append_byte(page->out, '\n');
        field += length + (field[length] == ',');
    }
}

static void put_source(const Page *page, int32_t line) {
    if (line < 1 || (uint32_t)line > page->source.count)
        return;
    paint(page, STYLE_BOLD);
    buffer_append(page->out, TEXT("# "));
    buffer_append(page->out, page->source.items[line - 1]);
    paint(page, STYLE_PLAIN);
    buffer_append_byte(page->out, '\n');
}

static void put_steps(const Page *page) {
    int32_t line = -1; /* neither a line nor NO_POSITION */
    FOR_EACH (step, page->listing->steps) {
        bool starts_line = step->at.line != line && (page->has_labels || step->at.line >= 0);
        if (starts_line) {
            line = step->at.line;
            if (step->offset && page->line_width)
                buffer_append_byte(page->out, '\n');
            put_source(page, line);
        }
        put_step(page, step, starts_line);
        if (page->options->caches)
            put_caches(page, step);
    }
}

static void put_handlers(const Page *page) {
    const Listing *listing = page->listing;
    if (listing->handlers.count)
        buffer_append(page->out, TEXT("ExceptionTable:\n"));
    FOR_EACH (entry, listing->handlers) {
        if (page->has_labels)
            buffer_printf(page->out, "  L%u to L%u -> L%u", listing_label(listing, entry->start),
                          listing_label(listing, entry->end), listing_label(listing, entry->target));
        else
            buffer_printf(page->out, "  %u to %u -> %u", entry->start, entry->end - CODE_UNIT_SIZE,
                          entry->target);
        buffer_printf(page->out, " [%u]%s\n", entry->depth, entry->lasti ? " lasti" : "");
    }
}

static void put_listing(Page page, const Listing *listing) {
    page.listing = listing;
    page.has_labels = listing->minor >= PYTHON_MINOR;
    page.line_width = page.options->positions ? measure_positions(&page) : measure_lines(&page);
    page.label_width =
        page.has_labels ? NARROWEST_LABEL + count_digits(listing->label_count) : (int)strlen("    >>");
    if (page.options->offsets || !page.has_labels)
        page.offset_width =
            MAX(count_digits(listing->size - MIN(listing->size, CODE_UNIT_SIZE)), NARROWEST_OFFSET);
    put_steps(&page);
    put_handlers(&page);
}

static void put_heading(const Page *page, Code *code, const char *file) {
    paint(page, STYLE_BOLD);
    buffer_append(page->out, TEXT("Disassembly of "));
    code_describe_constant(page->out, &(Constant){CONSTANT_CODE, .code = code}, file);
    buffer_append_byte(page->out, ':');
    paint(page, STYLE_PLAIN);
    buffer_append_byte(page->out, '\n');
}

void disasm_write_text(Unit *unit, const ViewOptions *options, Buffer *out) {
    CodeList selected = listing_select(unit, options);
    if (!selected.count)
        return;
    Page page = {.out = out, .options = options};
    Text source = options->source ? origin_source(unit) : TEXT("");
    page.source = origin_split_lines(&unit->arena, source);
    if (!source.bytes)
        unit_warn(unit, "UserWarning", NO_SPAN, "the source cannot be read, so no lines are quoted");
    if (options->file_name)
        buffer_printf(out, "==> %s <==\n", unit->file);
    if (unit->pyc)
        origin_write_header(unit, out);
    Arena arena = {0};
    FOR_EACH (code, selected) {
        if (code != selected.items)
            buffer_append_byte(out, '\n');
        if (*code != unit->code)
            put_heading(&page, *code, unit->file);
        Listing listing = listing_decode(&arena, unit, *code);
        put_listing(page, &listing);
        arena_reset(&arena);
    }
    arena_free(&arena);
}
