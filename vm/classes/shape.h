/* Inline attributes and the versions that guard attribute caches. vm/core/type.h describes shapes. */
#pragma once

#include "vm/core/type.h"

/* The index of an inline attribute, or -1. Names are interned. */
int shape_find(const Shape *shape, Value name);

/* The shape with one more attribute, or NULL if the instance has no room for it. */
Shape *shape_extend(Shape *shape, Value name);

/* The shape's version, which is assigned now if it has none. Never UINT32_MAX; 0 once they have run out. */
uint32_t shape_version(Shape *shape);

/* The object's __dict__, borrowed. It is made from the inline attributes if need be. */
Value shape_dict_of(Object *object);
