/* The table of interned strs. It holds no references: a str takes itself out when it is freed.
 *
 * Probing is linear, and removal moves later entries back, so that there are no marks of deleted ones. */
#include "common/memory.h"
#include "vm/runtime.h"
#include "vm/text/runs.h"

#include <stdlib.h>

enum { FIRST_SIZE = 1024 };

static Str *first_slots[FIRST_SIZE];

static struct {
    Str **slots;
    size_t mask, count;
} table = {first_slots, FIRST_SIZE - 1, 0};

/* The slot that holds this text, or the empty one where it belongs. */
static Str **find_slot(Text text, Hash hash) {
    for (size_t at = hash;; at++) {
        Str **slot = &table.slots[at & table.mask];
        if (!*slot || ((*slot)->hash == hash && text_equal(str_text(value_of(*slot)), text)))
            return slot;
    }
}

static void grow(void) {
    Str **old = table.slots;
    size_t old_size = table.mask + 1;
    table.slots = memory_allocate_zeroed(2 * old_size, sizeof *old);
    table.mask = 2 * old_size - 1;
    for (size_t i = 0; i < old_size; i++)
        if (old[i])
            *find_slot(str_text(value_of(old[i])), old[i]->hash) = old[i];
    if (old != first_slots)
        free(old);
}

static Value insert_taking(Str **slot, Value value, Hash hash) {
    Str *str = *slot = AS(Str, value);
    str->hash = hash;
    str->object.spare |= STR_INTERNED;
    if (++table.count > table.mask / 2)
        grow();
    return value;
}

Value str_intern_text(Text text) {
    if (text.length <= 1)
        return str_from_ascii(text);
    Hash hash = text_python_hash(text);
    Str **slot = find_slot(text, hash);
    return *slot ? retain_object(*slot) : insert_taking(slot, str_from_text(text), hash);
}

Value str_intern(Value str) {
    if (AS(Str, str)->object.spare & STR_INTERNED)
        return retain(str);
    if (AS(Str, str)->size <= 1)
        return str_from_ascii(str_text(str));
    Hash hash = str_hash(str);
    Str **slot = find_slot(str_text(str), hash);
    return *slot ? retain_object(*slot) : insert_taking(slot, str_exact(str), hash);
}

void str_forget_interned(Str *str) {
    size_t hole = str->hash & table.mask;
    while (table.slots[hole] != str)
        hole = (hole + 1) & table.mask;
    for (size_t at = (hole + 1) & table.mask; table.slots[at]; at = (at + 1) & table.mask) {
        size_t from_home = (at - table.slots[at]->hash) & table.mask;
        if (from_home >= ((at - hole) & table.mask)) {
            table.slots[hole] = table.slots[at];
            hole = at;
        }
    }
    table.slots[hole] = NULL;
    table.count--;
    str->object.spare &= ~STR_INTERNED;
}
