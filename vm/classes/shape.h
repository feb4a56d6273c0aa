/* Inline attributes and the versions that guard attribute caches. vm/core/type.h describes shapes. */
#pragma once

#include "vm/core/type.h"

/* The index of an inline attribute, or -1. Names are interned. */
int shape_find(const Shape *shape, Value name);

/* The shape with one more attribute, or NULL if the instance has no room for it. */
Shape *shape_extend(Shape *shape, Value name);

/* The shape's version, which is assigned now if it has none. Never UINT32_MAX; 0 once they have run out. */
uint32_t shape_version(Shape *shape);

/* Makes a class's new instances start with room for at least this many inline attributes. */
void shape_reserve(Type *type, size_t capacity);

void shape_clear_versions(Shape *shape); /* of it and all that extend it */
void shape_free_children(Shape *shape);

/* An attribute of the object itself, borrowed; or ABSENT. */
Value shape_load(Object *object, Value name);

/* These two need an object that can have attributes. */
void shape_store(Object *object, Value name, Value value);
bool shape_delete(Object *object, Value name); /* false if it has no such attribute */

/* A copy of the object's __dict__, which leaves inline attributes as they are; ABSENT if it is empty. */
Value shape_copy_attributes(Object *object);

/* The object's __dict__, borrowed. It is made from the inline attributes if need be. */
Value shape_dict_of(Object *object);
