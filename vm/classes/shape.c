/* Where an instance keeps its own attributes: inline as its shape says, or in a dict. */
#include "vm/classes/shape.h"

#include "vm/runtime.h"

enum {
    MOST_INLINE_ATTRIBUTES = 62, /* with the header, the largest block that comes from a page */
    MOST_SHAPES = 512,           /* of one class, whose instances may be used as mappings with any keys */
};

int shape_find(const Shape *shape, Value name) {
    for (; shape->count; shape = shape->parent)
        if (shape->name == name)
            return shape->count - 1;
    return -1;
}

static Shape *add_child(Shape *parent, Value name, size_t count, size_t capacity) {
    Shape *child = heap_allocate(sizeof *child);
    *child = (Shape){.type = parent->type,
                     .count = count,
                     .capacity = capacity,
                     .name = retain(name),
                     .parent = parent,
                     .next_sibling = parent->first_child};
    parent->first_child = child;
    parent->type->shape_count++;
    return child;
}

Shape *shape_extend(Shape *shape, Value name) {
    if (shape->count == shape->capacity)
        return NULL;
    for (Shape *child = shape->first_child; child; child = child->next_sibling)
        if (child->name == name)
            return child;
    return shape->type->shape_count < MOST_SHAPES ? add_child(shape, name, shape->count + 1, shape->capacity)
                                                  : NULL;
}

void shape_reserve(Type *type, size_t capacity) {
    size_t end = type->attributes_offset + MIN(capacity, MOST_INLINE_ATTRIBUTES) * sizeof(Value);
    capacity = (heap_grains(end) * HEAP_GRAIN - type->attributes_offset) / sizeof(Value);
    if (capacity <= type->instance_shape->capacity)
        return;
    type->instance_shape = add_child(&type->shape, ABSENT, 0, capacity);
    type_modified(type);
}

uint32_t shape_version(Shape *shape) {
    static uint32_t latest;
    if (LIKELY(shape->version))
        return shape->version;
    Type *type = shape->type;
    if ((type->flags & TYPE_FOREIGN_MRO) || (shape != &type->shape && !shape_version(&type->shape)))
        return 0;
    for (size_t i = 0; i < type->superclasses.count; i++)
        if (!shape_version(&type->superclasses.items[i]->shape))
            return 0;
    if (latest < UINT32_MAX - 1)
        shape->version = ++latest;
    return shape->version;
}

void shape_clear_versions(Shape *shape) {
    shape->version = 0;
    for (Shape *child = shape->first_child; child; child = child->next_sibling)
        shape_clear_versions(child);
}

void shape_free_children(Shape *shape) {
    while (shape->first_child) {
        Shape *child = shape->first_child;
        shape->first_child = child->next_sibling;
        shape_free_children(child);
        release(child->name);
        heap_free(child, sizeof *child);
    }
}

static void add_inline_attributes(Value dict, const Shape *shape, const Value *values) {
    if (!shape->count)
        return;
    add_inline_attributes(dict, shape->parent, values);
    dict_store_name(dict, shape->name, values[shape->count - 1]);
}

Value shape_copy_attributes(Object *object) {
    const Shape *shape = object->shape;
    const Value *values = object_attributes(object);
    if (!shape->capacity)
        return values && *values && dict_length(*values) ? dict_copy(*values) : ABSENT;
    if (!shape->count)
        return ABSENT;
    Value dict = dict_new_sized(shape->count);
    add_inline_attributes(dict, shape, values);
    return dict;
}

Value shape_dict_of(Object *object) {
    Shape *shape = object->shape;
    Value *values = object_attributes(object);
    if (shape->capacity) {
        Value dict = shape_copy_attributes(object);
        for (size_t i = 0; i < shape->count; i++)
            release(values[i]); /* the dict holds it too, so nothing is freed */
        *values = dict;
        object->shape = &shape->type->shape;
    }
    if (!*values)
        *values = dict_new();
    return *values;
}

Value shape_load(Object *object, Value name) {
    const Value *values = object_attributes(object);
    if (!object->shape->capacity)
        return values && *values ? dict_lookup_name(*values, name) : ABSENT;
    int index = shape_find(object->shape, name);
    return index < 0 ? ABSENT : values[index];
}

static bool store_inline(Object *object, Value name, Value value) {
    Shape *shape = object->shape;
    Value *values = object_attributes(object);
    int index = shape_find(shape, name);
    if (index >= 0) {
        replace_taking(&values[index], retain(value));
        return true;
    }
    Shape *extended = shape_extend(shape, name);
    if (extended) {
        values[shape->count] = retain(value);
        object->shape = extended;
    } else if (shape->count == shape->capacity) {
        shape_reserve(shape->type, shape->capacity * 3 / 2 + 2);
    }
    return extended;
}

void shape_store(Object *object, Value name, Value value) {
    if (!object->shape->capacity || !store_inline(object, name, value))
        dict_store_name(shape_dict_of(object), name, value);
}

bool shape_delete(Object *object, Value name) {
    if (!shape_load(object, name))
        return false;
    Shape *shape = object->shape;
    if (shape->count && shape->name == name) {
        object->shape = shape->parent;
        release(value_move(&object_attributes(object)[shape->count - 1]));
        return true;
    }
    OWNED Value dict = retain(shape_dict_of(object));
    OWNED Value removed = dict_pop(dict, name);
    if (removed == RAISED)
        error_clear(); /* from a key of another type that has the name's hash */
    return true;
}

static Value get_instance_dict(Value self) {
    if (!object_attributes(object_of(self)))
        return raise_error(&AttributeError, "This object has no __dict__");
    /* Whoever changed a class's own dict would leave the caches behind. */
    Value dict = shape_dict_of(object_of(self));
    return is_type(self) ? mapping_proxy_new(dict) : retain(dict);
}

static bool set_instance_dict(Value self, Value dict) {
    Value *place = object_attributes(object_of(self));
    if (!place || is_type(self) || has_type_flag(self, TYPE_IS_MODULE))
        return fail_with(&AttributeError, "attribute '__dict__' of '%T' objects is not writable", self);
    if (!dict && type_builtin_base(type_of(self))->attributes_offset)
        return fail_with(&TypeError, "cannot delete __dict__");
    if (dict && !is_dict(dict))
        return fail_with(&TypeError, "__dict__ must be set to a dictionary, not a '%T'", dict);
    shape_dict_of(object_of(self));
    replace_taking(place, dict ? retain(dict) : dict_new());
    return true;
}

const Member instance_dict_members[] = {COMPUTED("__dict__", get_instance_dict, set_instance_dict), {0}};
