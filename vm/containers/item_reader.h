/* Reads the items of any iterable in a C loop. A list or tuple is read directly, with no iterator:
 *
 *     ITEM_READER(reader, iterable);
 *     while (item_reader_next(&reader))
 *         use reader.item
 *     if (reader.item == RAISED) ...
 */
#pragma once

#include "vm/containers/sequence.h"
#include "vm/core/protocol.h"
#include "vm/core/state.h"

/* iter_next, without a call for the commonest source. */
static ALWAYS_INLINE Value item_next(Value iterator) {
    if (is_exact(iterator, &list_iterator_type)) {
        SequenceIterator *self = AS(SequenceIterator, iterator);
        if (LIKELY(self->sequence && (size_t)self->next < (size_t)sequence_length(self->sequence)))
            return retain(AS(List, self->sequence)->items[self->next++]);
    }
    return iter_next(iterator);
}

typedef struct {
    Value sequence; /* borrowed; ABSENT if there is an iterator */
    Value iterator;
    ptrdiff_t position;
    Value item; /* held until the next one; after the last it is EXHAUSTED or RAISED */
} ItemReader;

static ALWAYS_INLINE ItemReader item_reader_open(Value iterable) {
    return is_exact_sequence(iterable) ? (ItemReader){.sequence = iterable}
                                       : (ItemReader){.iterator = iter_open(iterable)};
}

static ALWAYS_INLINE void item_reader_close(ItemReader *reader) {
    release(reader->item);
    release(reader->iterator);
}

#define ITEM_READER(name, iterable)                                                                          \
    __attribute__((cleanup(item_reader_close))) ItemReader name = item_reader_open(iterable)

/* An iterator may never end, so this lets Ctrl-C and the collector in. */
static ALWAYS_INLINE bool item_reader_next(ItemReader *reader) {
    release(reader->item);
    if (!reader->sequence)
        reader->item = reader->iterator == RAISED || (UNLIKELY(vm.pending) && !pending_work_run())
                           ? RAISED
                           : iter_next(reader->iterator);
    else if (reader->position < sequence_length(reader->sequence))
        reader->item = retain(sequence_items(reader->sequence)[reader->position++]);
    else
        reader->item = EXHAUSTED;
    return is_item(reader->item);
}
