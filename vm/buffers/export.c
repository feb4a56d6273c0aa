/* Borrowing an object's memory, and the buffer protocol of classes. */
#include "vm/buffers/memoryview.h"
#include "vm/text/runs.h"

enum { BUFFER_SIMPLE = 0, BUFFER_WRITABLE = 1, BUFFER_FULL_READ_ONLY = 0x11C };

static void loan_clear(Value self) {
    Loan *loan = AS(Loan, self);
    view_unpin(&loan->memory);
    loan->memory.exports = NULL;
}

static void loan_finalize(Value self) {
    Loan *loan = AS(Loan, self);
    if (!loan->lent_view)
        return;
    loan_clear(self);
    OWNED Value method = attribute_find_special(loan->exporter, NAME("__release_buffer__"));
    bool is_callable =
        method && method != RAISED && method != NONE && !is_exact(method, &native_function_type);
    OWNED Value result = is_callable ? call_value(method, ARGUMENTS(loan->lent_view)) : NONE;
    if (vm.raised)
        error_report_unraisable(loan->exporter);
}

BUILTIN_TYPE(loan_type, "managedbuffer", .size = sizeof(Loan),
             .references = REFERENCES(Loan, exporter, lent_view), .clear = loan_clear,
             .slots = {.finalize = loan_finalize});

static Value loan_new(Value exporter, Value lent_view, ByteView memory) {
    Loan *loan = object_new(&loan_type);
    loan->exporter = retain(exporter);
    loan->lent_view = retain(lent_view);
    loan->memory = view_pin(memory);
    return value_of(loan);
}

static Value view_of_memory(Value exporter, ByteView memory) {
    MemoryView *view = object_new(&memoryview_type);
    view->loan = loan_new(exporter, ABSENT, memory);
    packed_native_format(memory.item_format ? memory.item_format : 'B', &view->format);
    view->first_row = memory.bytes;
    view->stride = (ptrdiff_t)(view->row_size = view->format.size);
    view->rows = (ptrdiff_t)(memory.length / view->row_size);
    view->writable = memory.writable;
    return value_of(view);
}

static Value view_of_view(Value source) {
    return memoryview_check_held(AS(MemoryView, source)) ? value_of(memoryview_copy(AS(MemoryView, source)))
                                                         : RAISED;
}

static Value view_of_instance(Value exporter, int flags) {
    OWNED Value method = attribute_find_special(exporter, NAME("__buffer__"));
    OWNED Value lent =
        method == RAISED ? RAISED : call_value(method ? method : NONE, ARGUMENTS(small_int(flags)));
    if (lent != RAISED && !is_exact(lent, &memoryview_type))
        return raise_error(&TypeError, "__buffer__ returned non-memoryview object");
    Value view = lent == RAISED ? RAISED : view_of_view(lent);
    if (view != RAISED)
        replace_taking(&AS(MemoryView, view)->loan,
                       loan_new(exporter, lent, (ByteView){.exports = &AS(MemoryView, lent)->exports}));
    return view;
}

Value memoryview_from_object(Value exporter) {
    if (is_exact(exporter, &memoryview_type))
        return view_of_view(exporter);
    if (!is_bytes_like(exporter))
        return raise_error(&TypeError, "memoryview: a bytes-like object is required, not '%T'", exporter);
    if (type_of(exporter)->slots.view_bytes == export_view_of_class)
        return view_of_instance(exporter, BUFFER_FULL_READ_ONLY);
    ByteView memory;
    return value_view_bytes(exporter, &memory) ? view_of_memory(exporter, memory) : RAISED;
}

/* A ByteView is never handed back, so what it points into is kept while it is recent or pinned. */
static bool lend_from(Value memoryview, ByteView *view) {
    enum { RECENT = 4 };
    static Value kept;
    if (!kept)
        kept = list_new();
    for (ptrdiff_t i = 0; i < AS(List, kept)->length - RECENT; i++)
        if (!AS(MemoryView, AS(List, kept)->items[i])->exports)
            item_set(kept, small_int(i--), ABSENT);
    list_append(kept, memoryview);
    return value_view_bytes(memoryview, view);
}

/* It lends a copy, so that __release_buffer__ can be called at once. */
bool export_view_of_class(Value self, ByteView *view) {
    OWNED Value source = view_of_instance(self, BUFFER_SIMPLE);
    if (source == RAISED || !value_view_bytes(source, view))
        return false;
    OWNED Value bytes = bytes_from_text(view_text(*view));
    OWNED Value copy = memoryview_from_object(bytes);
    release(value_move(&source));
    return lend_from(copy, view);
}

bool export_view_writable(Value exporter, const char *function, ByteView *view) {
    bool is_instance = type_of(exporter)->slots.view_bytes == export_view_of_class;
    OWNED Value source = is_instance ? view_of_instance(exporter, BUFFER_WRITABLE) : ABSENT;
    if (source != RAISED && (source ? lend_from(source, view) : value_view_bytes(exporter, view)) &&
        view->writable)
        return true;
    error_clear();
    return fail_with(&TypeError, "%s() argument must be read-write bytes-like object, not %T", function,
                     exporter);
}

bool export_append(Buffer *out, Value exporter) {
    ByteView view;
    if (is_exact(exporter, &memoryview_type)) {
        if (!memoryview_check_held(AS(MemoryView, exporter)))
            return false;
        memoryview_append(out, AS(MemoryView, exporter));
        return true;
    }
    if (!value_view_bytes(exporter, &view))
        return false;
    buffer_append(out, view_text(view));
    return true;
}

VALUE_METHOD(Exporter, __buffer__, POSITIONAL(INDEX, "flags")) {
    Type *type = type_of(self);
    while (type->flags & TYPE_CLASS)
        type = type->base;
    ByteView memory;
    OWNED Value view = type == &memoryview_type                ? view_of_view(self)
                       : type->slots.view_bytes(self, &memory) ? view_of_memory(self, memory)
                                                               : RAISED;
    if (view != RAISED && args[0].index & BUFFER_WRITABLE && !AS(MemoryView, view)->writable)
        return raise_error(&BufferError, "Object is not writable.");
    return value_move(&view);
}

VALUE_METHOD(Exporter, __release_buffer__, POSITIONAL(VALUE, "buffer")) {
    if (!is_exact(args[0].value, &memoryview_type))
        return raise_error(&TypeError, "expected a memoryview object");
    MemoryView *view = AS(MemoryView, args[0].value);
    if (view->loan && AS(Loan, view->loan)->exporter != self && !is_exact(self, &memoryview_type))
        return raise_error(&ValueError, "memoryview's buffer does not point to this object");
    return none_or_raised(memoryview_release(view));
}

const Member export_members[] = {NATIVE(Exporter, __buffer__), {0}};
const Member export_release_members[] = {NATIVE(Exporter, __release_buffer__), {0}};

size_t export_delete_stepped(char *items, size_t count, size_t item_size, SliceRange range) {
    size_t step = MAX(range.step, -range.step);
    size_t first = range.step < 0 && range.count ? range.start + (range.count - 1) * range.step : range.start;
    for (size_t i = 0; i < (size_t)range.count; i++) {
        size_t from = first + i * step + 1, to = i + 1 < (size_t)range.count ? from + step - 1 : count;
        memmove(items + (from - i - 1) * item_size, items + from * item_size, (to - from) * item_size);
    }
    return count - range.count;
}

void export_reverse(char *items, size_t count, size_t item_size) {
    for (size_t low = 0; low < count / 2; low++) {
        char *left = items + low * item_size, *right = items + (count - 1 - low) * item_size;
        for (size_t i = 0; i < item_size; i++) {
            char byte = left[i];
            left[i] = right[i];
            right[i] = byte;
        }
    }
}
