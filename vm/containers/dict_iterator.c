/* Iterators over a dict's keys, values or items, in either direction. */
#include "vm/containers/dict_view.h"
#include "vm/containers/sequence.h"
#include "vm/runtime.h"

static ALWAYS_INLINE Value entry_part(const DictEntry *entry, DictPart part) {
    if (part != DICT_ITEMS)
        return retain(part == DICT_KEYS ? entry->key : entry->value);
    return tuple_pair_taking(retain(entry->key), retain(entry->value));
}

Value dict_entry_part(const DictEntry *entry, DictPart part) {
    return entry_part(entry, part);
}

static DictEntry *previous_entry(DictIterator *iterator) {
    const Dict *dict = AS(Dict, iterator->dict);
    iterator->position = MIN(iterator->position, dict->used);
    while (iterator->position > dict->first) {
        DictEntry *entry = &dict->entries[--iterator->position];
        if (entry->key)
            return entry;
    }
    return NULL;
}

static DictEntry *step_backward(DictIterator *iterator) {
    if (!iterator->remaining || dict_length(iterator->dict) != iterator->expected_length)
        return NULL;
    DictEntry *entry = previous_entry(iterator);
    iterator->remaining -= entry != NULL;
    return entry;
}

static NEVER_INLINE Value finish(DictIterator *iterator, bool backward) {
    if (!iterator->dict)
        return EXHAUSTED;
    if (dict_length(iterator->dict) != iterator->expected_length) {
        iterator->expected_length = -1;
        return raise_error(&RuntimeError, "dictionary changed size during iteration");
    }
    bool has_more = !backward && dict_next(iterator->dict, &iterator->position);
    iterator->remaining = 0;
    replace_taking(&iterator->dict, ABSENT);
    return has_more ? raise_error(&RuntimeError, "dictionary keys changed during iteration") : EXHAUSTED;
}

static ALWAYS_INLINE Value next_part(Value self, DictPart part, bool backward) {
    DictIterator *iterator = AS(DictIterator, self);
    const DictEntry *entry = backward ? step_backward(iterator) : dict_iterator_step(iterator);
    return LIKELY(entry) ? entry_part(entry, part) : finish(iterator, backward);
}

METHOD(DictIterator, __length_hint__) {
    return small_int(self->dict && dict_length(self->dict) == self->expected_length ? self->remaining : 0);
}

METHOD(DictIterator, __reduce__) {
    DictIterator *copy = object_new(object_type_of(self));
    OWNED Value held = value_of(copy);
    *copy = (DictIterator){copy->object, retain(self->dict), self->position, self->expected_length,
                           self->remaining};
    return sequence_reduce_to_rest(held);
}

static const Member members[] = {
    NATIVE(DictIterator, __length_hint__), NATIVE(DictIterator, __reduce__), {0}};

#define DICT_ITERATOR(variable, name, part, backward)                                                        \
    static Value variable##_next(Value self) {                                                               \
        return next_part(self, part, backward);                                                              \
    }                                                                                                        \
    BUILTIN_TYPE(variable, name, .size = sizeof(DictIterator),                                               \
                 .references = REFERENCES(DictIterator, dict, dict),                                         \
                 .slots = {.iter = iter_self, .next = variable##_next}, .members = members)

DICT_ITERATOR(dict_key_iterator_type, "dict_keyiterator", DICT_KEYS, false);
DICT_ITERATOR(dict_value_iterator_type, "dict_valueiterator", DICT_VALUES, false);
DICT_ITERATOR(dict_item_iterator_type, "dict_itemiterator", DICT_ITEMS, false);
DICT_ITERATOR(dict_reverse_key_iterator_type, "dict_reversekeyiterator", DICT_KEYS, true);
DICT_ITERATOR(dict_reverse_value_iterator_type, "dict_reversevalueiterator", DICT_VALUES, true);
DICT_ITERATOR(dict_reverse_item_iterator_type, "dict_reverseitemiterator", DICT_ITEMS, true);

Value dict_iterator_new(Value dict, DictPart part, bool backward) {
    static Type *const types[2][3] = {
        {&dict_key_iterator_type, &dict_value_iterator_type, &dict_item_iterator_type},
        {&dict_reverse_key_iterator_type, &dict_reverse_value_iterator_type,
         &dict_reverse_item_iterator_type}};
    const Dict *dict_value = AS(Dict, dict);
    DictIterator *iterator = object_allocate(&types[backward][part]->shape, sizeof *iterator, true);
    iterator->dict = retain(dict);
    iterator->expected_length = iterator->remaining = dict_value->length;
    if (backward)
        iterator->position = dict_value->used;
    else
        iterator->position =
            dict_value->length ? dict_first_entry(dict) - dict_value->entries : dict_value->used;
    return value_of(iterator);
}
