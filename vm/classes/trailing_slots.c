/* The __slots__ of a subclass of str. Nothing can follow its text at a fixed offset, so they count back from
 * the end of the block, after leaving the last word for a dict. */
#include "vm/classes/class.h"
#include "vm/classes/descriptor.h"
#include "vm/runtime.h"

/* `offset` is what the field's would be if the text took no room. */
static Value *place_of(Value instance, size_t offset) {
    Object *object = object_of(instance);
    return (Value *)((char *)object + object_block_size(object) - (offset - str_type.size)) - 1;
}

static size_t first_offset(void) {
    return str_type.size + sizeof(Value);
}

static void traverse(Value self, Visitor visit) {
    for (size_t offset = first_offset(); offset < type_of(self)->size; offset += sizeof(Value))
        visit(*place_of(self, offset));
}

static void clear(Value self) {
    str_type.clear(self);
    for (size_t offset = first_offset(); offset < type_of(self)->size; offset += sizeof(Value))
        release(value_move(place_of(self, offset)));
}

static Value get(Value self, Value instance, Value owner MAYBE_UNUSED) {
    return field_descriptor_get(self, instance, place_of);
}

static bool set(Value self, Value instance, Value value) {
    return field_descriptor_set(self, instance, value, place_of);
}

BUILTIN_TYPE(trailing_field_type, "member_descriptor", .base = &field_descriptor_type,
             .slots = {.descriptor_get = get, .descriptor_set = set});

Value trailing_slots_add(Type *type, Value name) {
    type->traverse = traverse;
    type->clear = clear;
    type->size = MAX(type->size, first_offset());
    Value descriptor = field_descriptor_new(type, name, type->size);
    AS(Object, descriptor)->shape = &trailing_field_type.shape;
    type->size += sizeof(Value);
    return descriptor;
}
