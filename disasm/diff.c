/* --diff: two programs or functions side by side.
 *
 * Instructions are compared by opcode and by what the operand means, so that offsets, lines and the order of
 * the constants do not count. Two jumps, or two handlers, are equal if they lead to corresponding places. */
#include "common/align.h"
#include "common/memory.h"
#include "common/unicode.h"
#include "disasm/listing.h"
#include "disasm/style.h"

#include <stdlib.h>

enum { LEFT, RIGHT, SIDES };
enum { LABEL_WIDTH = 5, NARROWEST_COLUMN = 20, NOWHERE = -1 };

typedef struct {
    Text text;
    int32_t target, handler; /* indexes of lines, or NOWHERE */
} Line;

typedef struct Function {
    const Name *key; /* its qualified name below the function that was asked for */
    Text title;
    LIST(Line) lines;
    LIST(uint32_t) meanings; /* for each line: a number that equal instructions share */
    struct Function *partner, *next_alike;
} Function;

typedef LIST(Function) FunctionList;

struct Diff {
    Arena arena;
    NameTable texts;
    FunctionList sides[SIDES];
    int added;
    bool names_function;
};

Diff *diff_new(void) {
    return memory_allocate_zeroed(1, sizeof(Diff));
}

/* A class body stores its own line number. */
static bool loads_first_line(const Listing *listing, const Step *step) {
    NameList names = listing->operands.code->names;
    const Step *next = step + 1;
    return next < listing->steps.items + listing->steps.count && !strcmp(next->op->name, "STORE_NAME") &&
           next->arg < names.count && !strcmp(names.items[next->arg]->bytes, "__firstlineno__");
}

static void add_line(Diff *diff, Function *function, const Listing *listing, const Step *step,
                     uint32_t label) {
    SCOPED_BUFFER(text);
    if (label)
        buffer_printf(&text, "L%u:", label);
    buffer_append_repeated(&text, ' ', LABEL_WIDTH - MIN(text.length, LABEL_WIDTH - 1));
    size_t start = text.length;
    listing_append_name(&text, listing, step);
    size_t name_end = text.length;
    if (step->op->operand != OPERAND_NONE)
        buffer_append_byte(&text, ' ');
    listing_summarize(&text, listing, step);
    Text meaning = {text.bytes + start, (dialect_is_jump(step->op) ? name_end : text.length) - start};
    Arena *arena = &diff->arena;
    LIST_PUSH(arena, &function->meanings,
              name_intern(&diff->texts, arena, loads_first_line(listing, step) ? TEXT("") : meaning)->id);
    LIST_PUSH(arena, &function->lines, (Line){arena_copy_text(arena, buffer_text(&text)), NOWHERE, NOWHERE});
}

static void add_lines(Diff *diff, Function *function, Arena *scratch, const Listing *listing) {
    const Step *steps = listing->steps.items;
    int32_t *line_of = ARENA_NEW(scratch, int32_t, listing->steps.count + 1);
    uint32_t label = 0;
    for (uint32_t i = 0; i < listing->steps.count; i++) {
        line_of[i] = (int32_t)function->lines.count;
        label = label ? label : listing_label(listing, steps[i].offset);
        if (!steps[i].is_prefix) {
            add_line(diff, function, listing, &steps[i], label);
            label = 0;
        }
    }
    for (uint32_t i = 0, handler = 0; i < listing->steps.count; i++) {
        if (steps[i].is_prefix)
            continue;
        Line *line = &function->lines.items[line_of[i]];
        const ExceptionEntry *entries = listing->handlers.items;
        while (handler < listing->handlers.count && entries[handler].end <= steps[i].offset)
            handler++;
        if (handler < listing->handlers.count && entries[handler].start <= steps[i].offset)
            line->handler = line_of[listing_step_at(listing, entries[handler].target)];
        if (dialect_is_jump(steps[i].op))
            line->target = line_of[listing_step_at(listing, steps[i].target)];
    }
}

/* Versions before 3.11 store no qualified names, so functions go by the names of those around them. */
static void add_functions(Diff *diff, Unit *unit, Arena *scratch, const Code *code, Buffer *path) {
    Arena *arena = &diff->arena;
    SCOPED_BUFFER(title);
    buffer_printf(&title, "%s:%s", unit->pyc ? unit->pyc->path : unit->file, code->qualname->bytes);
    if (unit->pyc)
        buffer_printf(&title, " (3.%d)", unit->pyc->minor);
    Function function = {.key = name_intern(&diff->texts, arena, buffer_text(path)),
                         .title = arena_copy_text(arena, buffer_text(&title))};
    Listing listing = listing_decode(scratch, unit, code);
    add_lines(diff, &function, scratch, &listing);
    arena_reset(scratch);
    LIST_PUSH(arena, &diff->sides[diff->added], function);
    size_t length = path->length;
    FOR_EACH (constant, code->consts) {
        if ((*constant)->kind == CONSTANT_CODE) {
            buffer_printf(path, ".%s", (*constant)->code->name->bytes);
            add_functions(diff, unit, scratch, (*constant)->code, path);
            path->length = length;
        }
    }
}

bool diff_add(Diff *diff, Unit *unit, const char *function) {
    if (diff->added == SIDES)
        return unit_fail(unit, "ValueError", NO_SPAN, "--diff compares two modules, and this is a third");
    CodeList selected = listing_select(unit, &(ViewOptions){.function = function});
    if (!selected.count)
        return unit_fail(unit, "LookupError", NO_SPAN, "there is no function named %s", function);
    SCOPED_BUFFER(path);
    Arena scratch = {0};
    buffer_append_byte(&path, '.');
    add_functions(diff, unit, &scratch, selected.items[0], &path);
    arena_free(&scratch);
    diff->names_function |= function != NULL;
    diff->added++;
    return true;
}

/* Functions of the same name, such as lambdas, pair off in order. */
static void pair_functions(Diff *diff) {
    Function **waiting = ARENA_NEW(&diff->arena, Function *, diff->texts.count);
    for (uint32_t i = diff->sides[RIGHT].count; i--;) {
        Function *right = &diff->sides[RIGHT].items[i];
        right->next_alike = waiting[right->key->id];
        waiting[right->key->id] = right;
    }
    FOR_EACH (left, diff->sides[LEFT]) {
        if ((left->partner = waiting[left->key->id])) {
            left->partner->partner = left;
            waiting[left->key->id] = left->partner->next_alike;
        }
    }
}

typedef struct {
    Buffer *out;
    size_t widest, width;
    bool color;
} Table;

static void put_cell(const Table *table, Text text, const char *style, bool pad) {
    size_t length = utf8_count(text);
    style_set(table->out, table->color, style);
    if (length > table->width) {
        buffer_append(table->out, (Text){text.bytes, utf8_offset(text, table->width - strlen("..."))});
        buffer_append(table->out, TEXT("..."));
    } else {
        buffer_append(table->out, text);
    }
    style_set(table->out, table->color && *style, STYLE_PLAIN);
    if (pad && length < table->width)
        buffer_append_repeated(table->out, ' ', table->width - length);
}

/* The marks are those of diff --side-by-side. */
static void put_row(const Table *table, Text left, char mark, Text right) {
    put_cell(table, left, mark == ' ' ? "" : STYLE_RED, true);
    buffer_printf(table->out, right.length ? " %c " : " %c", mark);
    put_cell(table, right, mark == ' ' ? "" : STYLE_GREEN, false);
    buffer_append_byte(table->out, '\n');
}

typedef struct {
    const Function *left, *right;
    const int32_t *partners;
    int32_t *lowest, *highest; /* for each left line: the range of right lines that may stand for it */
} Pairing;

static Pairing pair_lines(Arena *arena, const Function *left, const Function *right) {
    int32_t count = (int32_t)left->lines.count;
    Pairing pairing = {left, right,
                       align_sequences(arena, (Sequence){left->meanings.items, count},
                                       (Sequence){right->meanings.items, (int32_t)right->lines.count}),
                       ARENA_NEW(arena, int32_t, count + 1), ARENA_NEW(arena, int32_t, count + 1)};
    pairing.highest[count] = (int32_t)right->lines.count;
    for (int32_t i = 0, back = count - 1; i < count; i++, back--) {
        const int32_t *partners = pairing.partners;
        pairing.lowest[i + 1] = partners[i] == UNMATCHED ? pairing.lowest[i] : partners[i] + 1;
        pairing.highest[back] = partners[back] == UNMATCHED ? pairing.highest[back + 1] : partners[back];
    }
    return pairing;
}

static bool places_correspond(const Pairing *pairing, int32_t left, int32_t right) {
    if (left == NOWHERE || right == NOWHERE)
        return left == right;
    return right >= pairing->lowest[left] && right <= pairing->highest[left];
}

/* Returns whether any row shows a difference. */
static bool put_lines(const Table *table, const Pairing *pairing) {
    const Line *left = pairing->left->lines.items, *right = pairing->right->lines.items;
    int32_t left_count = (int32_t)pairing->left->lines.count;
    bool differs = false;
    for (int32_t i = 0, j = 0; i < left_count || j < pairing->highest[left_count];) {
        bool left_waits = i == left_count || pairing->partners[i] != UNMATCHED;
        bool right_waits = j == pairing->highest[i];
        bool same = left_waits && right_waits &&
                    places_correspond(pairing, left[i].target, right[j].target) &&
                    places_correspond(pairing, left[i].handler, right[j].handler);
        char mark = same ? ' ' : left_waits == right_waits ? '|' : left_waits ? '>' : '<';
        Text left_text = mark == '>' ? TEXT("") : left[i++].text;
        put_row(table, left_text, mark, mark == '<' ? TEXT("") : right[j++].text);
        differs |= !same;
    }
    return differs;
}

static size_t measure(const Function *function) {
    size_t width = utf8_count(function->title);
    FOR_EACH (line, function->lines)
        width = MAX(width, utf8_count(line->text));
    return width;
}

/* Either function may be missing. Returns whether they differ, and keeps equal ones only if asked to. */
static bool put_functions(Table table, Arena *arena, const Function *left, const Function *right, bool keep) {
    static const Function missing = {.title = {"(none)", sizeof "(none)" - 1}};
    left = left ? left : &missing;
    right = right ? right : &missing;
    size_t start = table.out->length;
    table.width = MIN(table.widest, MAX(measure(left), measure(right)));
    put_cell(&table, left->title, STYLE_BOLD, true);
    buffer_append(table.out, TEXT("   "));
    put_cell(&table, right->title, STYLE_BOLD, false);
    buffer_append_byte(table.out, '\n');
    Pairing pairing = pair_lines(arena, left, right);
    bool differs = put_lines(&table, &pairing);
    buffer_append_byte(table.out, '\n');
    if (!differs && !keep)
        table.out->length = start;
    arena_reset(arena);
    return differs;
}

static void put_diff(Diff *diff, Table table) {
    Arena arena = {0};
    size_t total = 0, changed = 0;
    pair_functions(diff);
    FOR_EACH (left, diff->sides[LEFT])
        changed += put_functions(table, &arena, left, left->partner, !total++ && diff->names_function);
    FOR_EACH (right, diff->sides[RIGHT]) {
        if (!right->partner) {
            changed += put_functions(table, &arena, NULL, right, false);
            total++;
        }
    }
    buffer_printf(table.out, "%zu changed, %zu the same\n", changed, total - changed);
    arena_free(&arena);
}

void diff_finish(Diff *diff, int columns, bool color, Buffer *out) {
    int widest = MAX((columns - (int)strlen(" | ")) / SIDES, NARROWEST_COLUMN);
    if (diff->added == SIDES)
        put_diff(diff, (Table){.out = out, .widest = widest, .color = color});
    arena_free(&diff->arena);
    free(diff);
}
