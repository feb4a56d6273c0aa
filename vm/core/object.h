/* Making and freeing objects. */
#pragma once

#include "vm/core/heap.h"
#include "vm/core/type.h"

/* An object of exactly a builtin type, with one reference and its fields not cleared. The caller sets them
 * all before any Python code runs. `tracked` says whether it can be part of a cycle. */
static ALWAYS_INLINE void *object_allocate(Shape *shape, size_t size, bool tracked) {
    size_t size_class = tracked ? HEAP_TRACKED_CLASSES : 0;
    Object *object;
    if (LIKELY(heap_is_small(size))) {
        size_class += heap_grains(size);
        object = heap_take_block(size_class);
    } else {
        object = heap_allocate_large(size, tracked);
    }
    *object = (Object){
        .references = 1, .flags = tracked ? OBJECT_TRACKED : 0, .size_class = size_class, .shape = shape};
    return object;
}

/* A zeroed object of any type or class, with `extra` bytes after its struct if the type has variable size. */
void *object_new_sized(Type *type, size_t extra);

static inline void *object_new(Type *type) {
    return object_new_sized(type, 0);
}

/* The size of the object's block, or 0 if it is static. */
size_t object_block_size(const Object *object);

/* Where the object's dict or first inline attribute is, or NULL if it can have no attributes. */
static inline Value *object_attributes(Object *object) {
    int32_t offset = object->shape->type->attributes_offset;
    if (UNLIKELY(offset == ATTRIBUTES_AT_END))
        return (Value *)((char *)object + object_block_size(object)) - 1;
    return offset ? (Value *)((char *)object + offset) : NULL;
}

/* Shows `visit` every reference that the object holds. */
void object_traverse(Object *object, Visitor visit);

/* Releases every reference that the object holds, except that to its class. */
void object_clear(Object *object);

/* Runs the object's finalizer unless it has run before. A pending exception is kept. */
void object_finalize(Object *object);
