/* The inside of memoryview.
 *
 * Views of more than one dimension come only from `cast`, and only the first dimension can be sliced. So a
 * view is always a run of rows, each of which is contiguous, that lie a fixed stride apart. */
#pragma once

#include "vm/buffers/export.h"
#include "vm/buffers/packed.h"

/* Keeps an exporter's memory in place for as long as any view made from it is left. */
typedef struct {
    Object object;
    Value exporter;
    Value lent_view; /* what a class's __buffer__ gave, or ABSENT */
    ByteView memory;
} Loan;

typedef struct {
    Object object;
    Value loan;  /* ABSENT once released */
    Value shape; /* a tuple, or ABSENT for one dimension */
    char *first_row;
    ptrdiff_t rows, stride;
    size_t row_size;
    size_t exports;
    Hash hash; /* 0 until it is computed */
    PackedFormat format;
    bool has_native_mark; /* the format was spelled with '@' */
    bool writable;
} MemoryView;

static inline size_t memoryview_size(const MemoryView *view) {
    return view->rows * view->row_size;
}
static inline bool memoryview_is_contiguous(const MemoryView *view) {
    return view->rows == 1 || view->stride == (ptrdiff_t)view->row_size;
}

bool memoryview_check_held(const MemoryView *view);
MemoryView *memoryview_copy(const MemoryView *view);
void memoryview_append(Buffer *out, const MemoryView *view);
bool memoryview_release(MemoryView *view);
