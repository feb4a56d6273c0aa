/* Trial deletion: take away the references that tracked objects hold, and whatever is still counted is
 * referred to from outside, by a running frame or by C. All that those objects reach is alive.
 *
 * There are no generations. A collection is due when the heap has doubled since the last one, so the total
 * work is linear in what is allocated, and a program that frees as fast as it allocates never collects. */
#include "vm/core/collector.h"

#include "common/memory.h"
#include "vm/classes/weakref.h"
#include "vm/runtime.h"

#include <stdlib.h>

enum { SMALLEST_COLLECTED_HEAP = 2 << 20, HEAP_GROWTH = 2 };

Collector collector = {.enabled = true, .next_heap_size = SMALLEST_COLLECTED_HEAP};

typedef struct {
    Object **items;
    size_t count, capacity;
} Objects;

static Objects candidates, to_visit;

static void push(Objects *objects, Object *object) {
    if (UNLIKELY(objects->count == objects->capacity)) {
        objects->capacity = objects->capacity * 2 + 1024;
        objects->items = memory_resize(objects->items, objects->capacity * sizeof(Object *));
    }
    objects->items[objects->count++] = object;
}

static void forget(Objects *objects) {
    free(objects->items);
    *objects = (Objects){0};
}

void collector_notice_heap_size(size_t bytes) {
    if (bytes >= collector.next_heap_size && collector.enabled)
        pending_work_request(PENDING_COLLECTION);
}

static void add_candidate(void *block) {
    Object *object = block;
    if (object->flags & OBJECT_TRACKED)
        push(&candidates, object);
}

static void uncount(Value value) {
    if (is_object(value))
        AS(Object, value)->references--;
}

static void recount(Value value) {
    retain(value);
}

static void reach(Object *object) {
    if (object->flags & OBJECT_UNREACHED) {
        object->flags &= ~OBJECT_UNREACHED;
        push(&to_visit, object);
    }
}

static void recount_and_reach(Value value) {
    if (is_object(value))
        reach(object_of(retain(value)));
}

/* Marks the candidates that only other candidates refer to as OBJECT_UNREACHED, and restores every count.
 * `own_references` is how many the collector itself holds to each. */
static void mark_garbage(uint32_t own_references) {
    FOR_EACH (object, candidates) {
        (*object)->flags |= OBJECT_UNREACHED;
        object_traverse(*object, uncount);
    }
    FOR_EACH (object, candidates) {
        if ((*object)->references > own_references)
            reach(*object);
        while (to_visit.count)
            object_traverse(to_visit.items[--to_visit.count], recount_and_reach);
    }
    FOR_EACH (object, candidates) {
        if ((*object)->flags & OBJECT_UNREACHED)
            object_traverse(*object, recount);
    }
}

static void keep_only_garbage(void) {
    size_t kept = 0;
    FOR_EACH (object, candidates) {
        if ((*object)->flags & OBJECT_UNREACHED)
            candidates.items[kept++] = object_of(retain_object(*object));
    }
    candidates.count = kept;
}

/* Gives a list of the weak references whose callbacks are due. */
static Value detach_weak_references(void) {
    Value due = list_new();
    FOR_EACH (object, candidates) {
        if (((*object)->flags & OBJECT_UNREACHED) && ((*object)->flags & OBJECT_WEAKLY_REFERENCED))
            weakref_detach(*object, due);
    }
    return due;
}

static bool awaits_finalizer(const Object *object) {
    return object_type_of(object)->slots.finalize && !(object->flags & OBJECT_FINALIZED);
}

static void mark_in_use(Value value) {
    if (is_object(value) && awaits_finalizer(object_of(value)))
        AS(Object, value)->flags |= OBJECT_IN_USE;
}

static void finalize_unused(const List *due, uint32_t class_flag) {
    for (ptrdiff_t i = 0; i < due->length; i++) {
        Object *object = object_of(due->items[i]);
        if (!(object->flags & OBJECT_IN_USE) && (object_type_of(object)->flags & TYPE_CLASS) == class_flag)
            object_finalize(object);
    }
}

/* An object is finalized before those that it refers to, so that a text file flushes into a buffer that is
 * still open; and instances of classes come first, as they may write to any file. The last round takes the
 * rest, which may form a cycle. */
static void finalize_in_order(const List *due) {
    enum { ROUNDS = 5 };
    for (int round = 1; round <= ROUNDS; round++) {
        for (ptrdiff_t i = 0; i < due->length; i++)
            AS(Object, due->items[i])->flags &= ~OBJECT_IN_USE;
        for (ptrdiff_t i = 0; i < due->length && round < ROUNDS; i++) {
            if (awaits_finalizer(object_of(due->items[i])))
                object_traverse(object_of(due->items[i]), mark_in_use);
        }
        finalize_unused(due, TYPE_CLASS);
        finalize_unused(due, 0);
    }
}

/* Returns whether any Python code may have run, which could have brought garbage back to life. */
static bool run_callbacks_and_finalizers(void) {
    OWNED Value references = detach_weak_references();
    weakref_run_callbacks(references);
    OWNED Value due = list_new();
    FOR_EACH (object, candidates) {
        if (awaits_finalizer(*object))
            list_append(due, value_of(*object));
    }
    finalize_in_order(AS(List, due));
    return AS(List, references)->length || AS(List, due)->length;
}

static size_t free_garbage(void) {
    size_t count = 0;
    release(detach_weak_references()); /* those that the finalizers made */
    FOR_EACH (object, candidates) {
        if ((*object)->flags & OBJECT_UNREACHED) {
            (*object)->flags &= ~OBJECT_UNREACHED;
            object_clear(*object);
            count++;
        }
    }
    FOR_EACH (object, candidates)
        release_object(*object);
    return count;
}

static void tell_callbacks(Value phase, size_t collected) {
    enum { OLDEST_GENERATION = 2 };
    for (ptrdiff_t i = 0; collector.callbacks && i < AS(List, collector.callbacks)->length; i++) {
        OWNED Value callback = retain(AS(List, collector.callbacks)->items[i]);
        OWNED Value facts = dict_new();
        dict_store_name(facts, NAME("generation"), small_int(OLDEST_GENERATION));
        dict_store_name(facts, NAME("collected"), small_int((int64_t)collected));
        dict_store_name(facts, NAME("uncollectable"), small_int(0));
        OWNED Value result = call_value(callback, ARGUMENTS(phase, facts));
        if (result == RAISED)
            error_report_unraisable(callback);
    }
}

size_t collector_run(void) {
    static bool running;
    if (running)
        return 0;
    running = true;
    collector.next_heap_size = SIZE_MAX;
    tell_callbacks(NAME("start"), 0);
    heap_each_tracked(add_candidate);
    mark_garbage(0);
    keep_only_garbage();
    if (run_callbacks_and_finalizers())
        mark_garbage(1);
    size_t count = free_garbage();
    forget(&candidates);
    forget(&to_visit);

    size_t next = heap_trim() * HEAP_GROWTH;
    collector.next_heap_size = next > SMALLEST_COLLECTED_HEAP ? next : SMALLEST_COLLECTED_HEAP;
    collector.collections++;
    collector.collected += count;
    tell_callbacks(NAME("stop"), count);
    running = false;
    return count;
}

static Value list_candidates(void (*add)(void *block)) {
    Objects interrupted = candidates; /* a finalizer may be asking */
    candidates = (Objects){0};
    heap_each_tracked(add);
    Value list = list_new();
    FOR_EACH (object, candidates)
        list_append(list, value_of(*object));
    forget(&candidates);
    candidates = interrupted;
    return list;
}

Value collector_tracked_objects(void) {
    return list_candidates(add_candidate);
}

static void add_if_awaiting_finalizer(void *block) {
    Object *object = block;
    if ((object->flags & OBJECT_TRACKED) && awaits_finalizer(object))
        push(&candidates, object);
}

void collector_exempt(Value value) {
    if (is_object(value) && awaits_finalizer(object_of(value))) {
        AS(Object, value)->flags |= OBJECT_FINALIZED;
        object_traverse(object_of(value), collector_exempt);
    }
}

void collector_finalize_all(Value first) {
    OWNED Value due = list_new();
    const DictEntry *entry;
    for (size_t position = 0; (entry = dict_next(first, &position));) {
        if (is_object(entry->value) && awaits_finalizer(object_of(entry->value)))
            list_append(due, entry->value);
    }
    OWNED Value others = list_candidates(add_if_awaiting_finalizer);
    list_extend(due, others);
    finalize_in_order(AS(List, due));
}
