/* The life of an object, as its type's layout describes it. */
#include "vm/core/object.h"

#include "common/memory.h"
#include "vm/classes/weakref.h"
#include "vm/runtime.h"

/* Most objects are a few grains, for which a call to memset costs more than the stores. */
static ALWAYS_INLINE void clear_grains(void *start, size_t count) {
    enum { FEW = 8 };
    if (count > FEW) {
        memset(start, 0, count * HEAP_GRAIN);
        return;
    }
    for (char *grain = start; count--; grain += HEAP_GRAIN) {
        KEEP_SCALAR(grain);
        memset(grain, 0, HEAP_GRAIN);
    }
}

void *object_new_sized(Type *type, size_t extra) {
    Shape *shape = type->instance_shape;
    size_t size = type->size + extra;
    if (type->attributes_offset == ATTRIBUTES_AT_END) {
        size += sizeof(Value);
    } else if (type->attributes_offset) {
        size_t end = type->attributes_offset + (shape->capacity ? shape->capacity : 1) * sizeof(Value);
        size = end > size ? end : size;
    }
    Object *object = object_allocate(shape, size, type->flags & TYPE_TRACKED);
    clear_grains(object + 1, heap_grains(size) - 1);
    if (type->flags & TYPE_CLASS)
        retain_object(type);
    return object;
}

static bool is_in_page(const Object *object) {
    return object->size_class % HEAP_TRACKED_CLASSES;
}

size_t object_block_size(const Object *object) {
    if (is_in_page(object))
        return (size_t)object->size_class % HEAP_TRACKED_CLASSES * HEAP_GRAIN;
    return object->references >= IMMORTAL / 2 ? 0 : heap_large_size(object);
}

typedef struct {
    Value *values;
    size_t count;
} Places;

static ALWAYS_INLINE Places places_of(Object *object, References references) {
    return (Places){(Value *)((char *)object + references.offset), references.count};
}

/* The inline attributes or the dict, unless the dict is a field that the type's `references` cover. */
static ALWAYS_INLINE Places attribute_places(Object *object, const Type *type) {
    const Shape *shape = object->shape;
    if (LIKELY(shape->capacity))
        return (Places){(Value *)((char *)object + type->attributes_offset), shape->count};
    Places fields = places_of(object, type->references);
    Value *dict = object_attributes(object);
    return (Places){dict, dict && (dict < fields.values || dict >= fields.values + fields.count)};
}

static ALWAYS_INLINE void visit_places(Places places, Visitor visit) {
    for (size_t i = 0; i < places.count; i++)
        visit(places.values[i]);
}

static ALWAYS_INLINE void clear_places(Places places) {
    for (size_t i = 0; i < places.count; i++)
        release(value_move(&places.values[i]));
}

void object_traverse(Object *object, Visitor visit) {
    Type *type = object_type_of(object);
    if (type->traverse)
        type->traverse(value_of(object), visit);
    visit_places(places_of(object, type->references), visit);
    if (type->flags & TYPE_CLASS) {
        visit_places(places_of(object, type->class_slots), visit);
        visit_places(attribute_places(object, type), visit);
        visit(value_of(type));
    }
}

static ALWAYS_INLINE void clear(Object *object, const Type *type) {
    if (type->clear)
        type->clear(value_of(object));
    clear_places(places_of(object, type->references));
    if (type->flags & TYPE_CLASS) {
        clear_places(places_of(object, type->class_slots));
        clear_places(attribute_places(object, type));
    }
}

void object_clear(Object *object) {
    clear(object, object_type_of(object));
}

void object_finalize(Object *object) {
    void (*finalize)(Value) = object_type_of(object)->slots.finalize;
    if (!finalize || (object->flags & OBJECT_FINALIZED))
        return;
    object->flags |= OBJECT_FINALIZED;
    Value pending = error_take();
    finalize(value_of(object));
    error_restore_taking(pending);
}

/* Runs the finalizer and the weak references' callbacks. False if the finalizer kept the object alive. */
static NEVER_INLINE bool take_leave(Object *object) {
    object->references = 1;
    object_finalize(object);
    if (--object->references)
        return false;
    if (object->flags & OBJECT_WEAKLY_REFERENCED) {
        object->flags &= ~OBJECT_TRACKED;
        OWNED Value due = list_new();
        weakref_detach(object, due);
        weakref_run_callbacks(due);
    }
    return true;
}

static ALWAYS_INLINE void free_block(Object *object) {
    if (LIKELY(is_in_page(object)))
        heap_return_block(object, object->size_class);
    else
        heap_free_large(object);
}

static ALWAYS_INLINE void free_container(Object *object) {
    Type *type = object_type_of(object);
    clear(object, type);
    free_block(object);
    if (type->flags & TYPE_CLASS)
        release_object(type);
}

/* Freeing a long chain must not take a C frame for each link, so past this depth objects wait their turn. */
enum { DEEPEST_DESTRUCTION = 64 };

static struct {
    unsigned depth;
    Object **waiting;
    size_t count, capacity;
} destruction;

static NEVER_INLINE void postpone(Object *object) {
    if (destruction.count == destruction.capacity) {
        destruction.capacity = destruction.capacity * 2 + 16;
        destruction.waiting = memory_resize(destruction.waiting, destruction.capacity * sizeof(Object *));
    }
    destruction.waiting[destruction.count++] = object;
}

static NEVER_INLINE void free_postponed(void) {
    while (destruction.count)
        free_container(destruction.waiting[--destruction.count]);
}

static ALWAYS_INLINE void destroy_nested(Object *object, void (*free_it)(Object *)) {
    object->flags = 0;
    if (UNLIKELY(destruction.depth >= DEEPEST_DESTRUCTION)) {
        postpone(object);
        return;
    }
    destruction.depth++;
    free_it(object);
    if (UNLIKELY(destruction.count) && destruction.depth == 1)
        free_postponed();
    destruction.depth--;
}

static NEVER_INLINE void destroy_any(Object *object) {
    bool awaits_finalizer = object_type_of(object)->slots.finalize && !(object->flags & OBJECT_FINALIZED);
    if (UNLIKELY((object->flags & OBJECT_WEAKLY_REFERENCED) || awaits_finalizer) && !take_leave(object))
        return;
    destroy_nested(object, free_container);
}

/* The commonest kinds skip the description of their layout. */

static ALWAYS_INLINE void release_backward(const Value *values, size_t count) {
    while (count)
        release(values[--count]);
}

static ALWAYS_INLINE void free_tuple(Object *object) {
    release_backward(((Tuple *)object)->items, ((Tuple *)object)->length);
    free_block(object);
}

static ALWAYS_INLINE void free_list(Object *object) {
    const List *list = (List *)object;
    release_backward(list->items, list->length);
    heap_free(list->items, list->capacity * sizeof(Value));
    free_block(object);
}

static NEVER_INLINE void destroy_tuple(Object *object) {
    destroy_nested(object, free_tuple);
}

static NEVER_INLINE void destroy_list(Object *object) {
    destroy_nested(object, free_list);
}

void object_destroy(Object *object) {
    const Shape *shape = object->shape;
    if (shape == &int_type.shape || (shape == &str_type.shape && !object->spare))
        free_block(object);
    else if (shape == &tuple_type.shape)
        destroy_tuple(object);
    else if (shape == &list_type.shape)
        destroy_list(object);
    else
        destroy_any(object);
}
