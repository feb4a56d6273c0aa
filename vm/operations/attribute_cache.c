/* A step remembers one shape. When it meets another, it is rewritten from a table shared by all steps, so a
 * place that sees many classes costs one table look-up more than a place that sees one. */
#include "vm/operations/attribute_cache.h"

#include "vm/classes/descriptor.h"
#include "vm/classes/shape.h"
#include "vm/collections/collections.h"
#include "vm/interpreter/function.h"
#include "vm/load/module.h"
#include "vm/runtime.h"

typedef struct {
    Operation operation;
    int32_t offset; /* of a field, or of the dict */
    void *cache;    /* the place of a value in a class, or the next shape */
} Access;

typedef struct {
    Value name; /* counted, so that its address is not used again */
    uint32_t version;
    Access access;
} Entry;

enum { TABLE_SIZE = 512 };

static Entry loads[TABLE_SIZE], stores[TABLE_SIZE];

static int32_t inline_offset(const Shape *shape, int index) {
    return shape->type->attributes_offset + index * (int32_t)sizeof(Value);
}

static const FieldDescriptor *field_for(const Type *type, Value descriptor) {
    const FieldDescriptor *field = AS(FieldDescriptor, descriptor);
    return is_exact(descriptor, &field_descriptor_type) && type_is_subtype(type, AS(Type, field->owner))
               ? field
               : NULL;
}

/* An instance of a class counts, since its class may gain a __set__ without any shape's knowing. */
static bool may_be_data_descriptor(Value found) {
    return type_of(found)->slots.descriptor_set || has_type_flag(found, TYPE_CLASS);
}

static Access resolve_descriptor_load(Type *type, Value *place) {
    const FieldDescriptor *field = field_for(type, *place);
    if (field)
        return (Access){OPERATION_load_field, (int32_t)field->offset, NULL};
    if (is_exact(*place, &tuple_getter_type) && (type->flags & TYPE_IS_TUPLE))
        return (Access){OPERATION_load_tuple_field, 0, place};
    /* With __getattr__, an AttributeError from the property would have to be caught. */
    if (is_exact(*place, &property_type) && type->slots.get_attribute == attribute_get_generic)
        return (Access){OPERATION_load_property, 0, place};
    return (Access){OPERATION_load_attribute, 0, NULL};
}

static Access resolve_load(Shape *shape, Value name) {
    Type *type = shape->type;
    BinarySlot get = type->slots.get_attribute;
    Value *place = type_lookup_place(type, name);
    if (get == attribute_get_of_type && !place)
        return (Access){OPERATION_load_from_class, 0, NULL};
    if (get != attribute_get_generic && get != attribute_get_with_fallback &&
        get != module_type.slots.get_attribute)
        return (Access){OPERATION_load_attribute, 0, NULL};
    if (place && type_of(*place)->slots.descriptor_set)
        return resolve_descriptor_load(type, place);
    int index = shape_find(shape, name);
    bool has_dict = type->attributes_offset && !shape->capacity;
    if (index >= 0 || has_dict) {
        if ((place && may_be_data_descriptor(*place)) || type->attributes_offset == ATTRIBUTES_AT_END)
            return (Access){OPERATION_load_attribute, 0, NULL};
        if (has_dict)
            return (Access){OPERATION_load_from_dict, type->attributes_offset, place};
        return (Access){OPERATION_load_field, inline_offset(shape, index), NULL};
    }
    if (!place)
        return (Access){OPERATION_load_attribute, 0, NULL};
    return (Access){has_type_flag(*place, TYPE_BINDS_SELF) ? OPERATION_load_method
                                                           : OPERATION_load_class_value,
                    0, place};
}

static Access resolve_store(Shape *shape, Value name) {
    const Access general = {OPERATION_store_attribute, 0, NULL};
    Type *type = shape->type;
    if (type->slots.set_attribute != attribute_set_generic)
        return general;
    Value *place = type_lookup_place(type, name);
    if (place && may_be_data_descriptor(*place)) {
        const FieldDescriptor *field = field_for(type, *place);
        if (field && field->writable)
            return (Access){OPERATION_store_field, (int32_t)field->offset, NULL};
        return is_exact(*place, &property_type) ? (Access){OPERATION_store_property, 0, place} : general;
    }
    int index = shape_find(shape, name);
    if (index >= 0)
        return (Access){OPERATION_store_field, inline_offset(shape, index), NULL};
    Shape *next = shape->capacity ? shape_extend(shape, name) : NULL;
    return next ? (Access){OPERATION_store_new_field, inline_offset(shape, shape->count), next} : general;
}

static ALWAYS_INLINE void prepare(Step *step, Shape *shape, Entry *table, Access (*resolve)(Shape *, Value),
                                  Operation general) {
    Value name = step->constant;
    uint32_t version = LIKELY(shape->version) ? shape->version : shape_version(shape);
    Entry *entry = &table[(version * 5 ^ value_bits(name) >> 4) % TABLE_SIZE];
    if (UNLIKELY(entry->version != version || entry->name != name)) {
        replace_taking(&entry->name, retain(name));
        entry->version = version;
        entry->access = version ? resolve(shape, name) : (Access){general, 0, NULL};
    }
    step->version = version;
    step->right = entry->access.offset;
    step->cache = entry->access.cache;
    bool binds = entry->access.operation == OPERATION_load_method && !(step->mode & FOR_CALL);
    step_become(step, binds ? OPERATION_load_class_value : entry->access.operation);
}

void attribute_cache_prepare_load(Step *step, Shape *shape) {
    prepare(step, shape, loads, resolve_load, OPERATION_load_attribute);
}

void attribute_cache_prepare_store(Step *step, Shape *shape) {
    prepare(step, shape, stores, resolve_store, OPERATION_store_attribute);
}
