/* Counts of executed instructions, by opcode, by function and by line. */
#include "vm/observe/watch.h"
#include "vm/runtime.h"

typedef struct {
    Value code; /* counted, so that the step that points here stays too */
    const Step *step;
    int64_t count;
} Counter;

static Arena arena;
static LIST(Counter *) counters;

void profile_count(Frame *frame, Step *step) {
    if (UNLIKELY(!step->cache)) {
        Counter *counter = step->cache = ARENA_NEW(&arena, Counter, 1);
        *counter = (Counter){retain_object(frame_code(frame)), step, 0};
        LIST_PUSH(&arena, &counters, counter);
    }
    ((Counter *)step->cache)->count++;
}

static Value place(const CodeObject *code, int32_t line) {
    const char *slash = strrchr(str_chars(code->filename), '/');
    const char *file = slash ? slash + 1 : str_chars(code->filename);
    return line == NO_POSITION ? str_from_format("%s", file) : str_from_format("%s:%d", file, line);
}

static Value opcode_label(const Counter *counter) {
    return str_from_string(opcode_name(observed_opcode(counter->step)));
}

static Value function_label(const Counter *counter) {
    const CodeObject *code = AS(CodeObject, counter->code);
    OWNED Value start = place(code, code->first_line);
    return str_from_format("%S (%S)", code->qualname, start);
}

static Value line_label(const Counter *counter) {
    return place(AS(CodeObject, counter->code), observed_line(counter->step));
}

/* A list of (minus the count, label), most frequent first. */
static Value totals_by(Value (*label_of)(const Counter *)) {
    OWNED Value totals = dict_new();
    FOR_EACH (counter, counters) {
        OWNED Value label = label_of(*counter);
        Value so_far = dict_lookup_name(totals, label);
        dict_store_name(totals, label, small_int((so_far ? small_int_value(so_far) : 0) - (*counter)->count));
    }
    Value rows = list_new();
    const DictEntry *entry;
    for (size_t position = 0; (entry = dict_next(totals, &position));)
        list_append_taking(rows, TUPLE_OF(entry->value, entry->key));
    list_sort(rows, NONE, false);
    return rows;
}

static void append_section(Buffer *out, const char *title, Value (*label_of)(const Counter *),
                           int64_t total) {
    OWNED Value rows = totals_by(label_of);
    buffer_printf(out, "\n%12s  %6s  %s\n", "count", "share", title);
    for (ptrdiff_t i = 0; i < AS(List, rows)->length; i++) {
        const Value *row = tuple_items(AS(List, rows)->items[i]);
        int64_t count = -small_int_value(row[0]);
        buffer_printf(out, "%12ld  %5.1f%%  %s\n", (long)count, 100.0 * (double)count / (double)total,
                      str_chars(row[1]));
    }
}

void profile_append_report(Buffer *out) {
    int64_t total = 0;
    FOR_EACH (counter, counters)
        total += (*counter)->count;
    buffer_printf(out, "%ld instructions\n", (long)total);
    append_section(out, "opcode", opcode_label, total);
    append_section(out, "function", function_label, total);
    append_section(out, "line", line_label, total);
}
