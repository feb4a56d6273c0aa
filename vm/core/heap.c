/* Pages and large blocks.
 *
 * Each size class has one free list for all its pages, which keeps allocation and freeing to a few
 * instructions. Pages that have become empty are found by counting, after a collection. */
#include "vm/core/heap.h"

#include "common/memory.h"
#include "vm/core/collector.h"
#include "vm/errors/error.h"

#include <stdlib.h>
#include <sys/mman.h>
#include <sys/resource.h>
#include <unistd.h>

enum {
    PAGE_BYTES = 8 << 10,
    REGION_BYTES = 2 << 20, /* taken from the system at once; the size of a huge page */
    HUGE_PAGES_FROM = 4 << 20,
    ALWAYS_ADMITTED = 64 << 20,
};

typedef struct Page {
    struct Page *next;
    uint32_t block_size;
    uint32_t free_count; /* during heap_trim */
    char blocks[];
} Page;

typedef struct LargeBlock {
    struct LargeBlock *previous, *next; /* among the tracked ones; NULL in any other */
    size_t size;
    _Alignas(HEAP_GRAIN) char bytes[];
} LargeBlock;

FreeBlock *heap_free_lists[HEAP_CLASS_COUNT];

static struct {
    Page *pages[HEAP_CLASS_COUNT];
    Page *empty_pages;
    char *region_next, *region_end;
    size_t bytes;
    LargeBlock tracked_blocks;
} heap = {.tracked_blocks = {&heap.tracked_blocks, &heap.tracked_blocks, 0}};

static void count_growth(size_t bytes) {
    heap.bytes += bytes;
    collector_notice_heap_size(heap.bytes);
}

static void add_region(void) {
    size_t padded = 2 * REGION_BYTES;
    char *start = mmap(NULL, padded, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    if (start == MAP_FAILED)
        memory_exhausted();
    size_t skipped = -(uintptr_t)start & (REGION_BYTES - 1);
    heap.region_next = start + skipped;
    heap.region_end = heap.region_next + REGION_BYTES;
    munmap(start, skipped);
    munmap(heap.region_end, REGION_BYTES - skipped);
    if (heap.bytes >= HUGE_PAGES_FROM)
        madvise(heap.region_next, REGION_BYTES, MADV_HUGEPAGE);
}

static Page *take_page(void) {
    Page *page = heap.empty_pages;
    if (page) {
        heap.empty_pages = page->next;
        return page;
    }
    if (heap.region_next == heap.region_end)
        add_region();
    page = (Page *)heap.region_next;
    heap.region_next += PAGE_BYTES;
    return page;
}

static size_t page_capacity(const Page *page) {
    return (PAGE_BYTES - sizeof(Page)) / page->block_size;
}

static Page *page_of(const void *block) {
    return (Page *)((uintptr_t)block & -(uintptr_t)PAGE_BYTES);
}

FreeBlock *heap_add_page(size_t size_class) {
    Page *page = take_page();
    *page =
        (Page){.next = heap.pages[size_class], .block_size = size_class % HEAP_TRACKED_CLASSES * HEAP_GRAIN};
    heap.pages[size_class] = page;
    for (size_t i = page_capacity(page); i-- > 0;)
        heap_return_block(page->blocks + i * page->block_size, size_class);
    count_growth(PAGE_BYTES);
    return heap_free_lists[size_class];
}

static LargeBlock *large_block_of(const void *bytes) {
    return (LargeBlock *)((char *)bytes - offsetof(LargeBlock, bytes));
}

void *heap_allocate_large(size_t size, bool tracked) {
    size = heap_grains(size) * HEAP_GRAIN;
    LargeBlock *block = memory_allocate(sizeof(LargeBlock) + size);
    *block = (LargeBlock){.size = size};
    if (tracked) {
        block->next = &heap.tracked_blocks;
        block->previous = heap.tracked_blocks.previous;
        block->previous->next = block->next->previous = block;
    }
    count_growth(size);
    return block->bytes;
}

void heap_free_large(void *bytes) {
    LargeBlock *block = large_block_of(bytes);
    if (block->next) {
        block->next->previous = block->previous;
        block->previous->next = block->next;
    }
    heap.bytes -= block->size;
    free(block);
}

size_t heap_large_size(const void *bytes) {
    return large_block_of(bytes)->size;
}

void *heap_resize(void *bytes, size_t old_size, size_t new_size) {
    if (old_size > HEAP_SMALL_LIMIT && new_size > HEAP_SMALL_LIMIT) {
        heap.bytes -= heap_large_size(bytes);
        new_size = heap_grains(new_size) * HEAP_GRAIN;
        LargeBlock *block = memory_resize(large_block_of(bytes), sizeof(LargeBlock) + new_size);
        block->size = new_size;
        count_growth(new_size);
        return block->bytes;
    }
    void *moved = heap_allocate(new_size);
    if (old_size && new_size)
        memcpy(moved, bytes, old_size < new_size ? old_size : new_size);
    heap_free(bytes, old_size);
    return moved;
}

static size_t largest_block(void) {
    size_t limit = (size_t)sysconf(_SC_PHYS_PAGES) * (size_t)sysconf(_SC_PAGESIZE);
    struct rlimit address_space;
    if (getrlimit(RLIMIT_AS, &address_space) == 0 && address_space.rlim_cur / 2 < limit)
        limit = address_space.rlim_cur / 2;
    return limit;
}

bool heap_admits(size_t count, size_t item_size) {
    size_t size;
    if (!__builtin_mul_overflow(count, item_size, &size) &&
        (size <= ALWAYS_ADMITTED || size <= largest_block()))
        return true;
    raise_with_value(&MemoryError, ABSENT);
    return false;
}

void heap_each_tracked(void (*visit)(void *block)) {
    for (size_t size_class = HEAP_TRACKED_CLASSES; size_class < HEAP_CLASS_COUNT; size_class++) {
        for (Page *page = heap.pages[size_class]; page; page = page->next) {
            for (size_t i = 0, capacity = page_capacity(page); i < capacity; i++)
                visit(page->blocks + i * page->block_size);
        }
    }
    for (LargeBlock *block = heap.tracked_blocks.next; block != &heap.tracked_blocks; block = block->next)
        visit(block->bytes);
}

static bool page_is_empty(const Page *page) {
    return page->free_count == page_capacity(page);
}

static void trim_class(size_t size_class) {
    for (FreeBlock *block = heap_free_lists[size_class]; block; block = block->next)
        page_of(block)->free_count++;
    for (FreeBlock **link = &heap_free_lists[size_class]; *link;) {
        if (page_is_empty(page_of(*link)))
            *link = (*link)->next;
        else
            link = &(*link)->next;
    }
    for (Page **link = &heap.pages[size_class]; *link;) {
        Page *page = *link;
        if (page_is_empty(page)) {
            *link = page->next;
            page->next = heap.empty_pages;
            heap.empty_pages = page;
            heap.bytes -= PAGE_BYTES;
        } else {
            page->free_count = 0;
            link = &page->next;
        }
    }
}

size_t heap_trim(void) {
    for (size_t size_class = 0; size_class < HEAP_CLASS_COUNT; size_class++)
        trim_class(size_class);
    return heap.bytes;
}
