/* What the files that make and change classes share. */
#pragma once

#include "vm/core/native.h"

/* object.__new__ and type.__new__ */
Value object_construct(Value self, const Arguments *call);
Value class_construct(Value metatype, const Arguments *call);

/* The most derived of `metatype` and the types of the bases, or NULL with a TypeError. */
Type *class_choose_metatype(Type *metatype, Value bases);

/* Enters a class among the subclasses of each of its `bases`, instead of those it had before. */
void class_link_to_bases(Type *type);
void class_unlink_from_bases(Type *type);

/* The `traverse` and `clear` of `type`. */
void class_traverse(Value self, Visitor visit);
void class_clear(Value self);

/* Whether one of the attributes that every type has may be set to `value`. False with a TypeError. */
bool class_check_settable(const Type *type, const char *attribute, Value value);
bool class_set_name(Type *type, Value name);

/* type.__subclasses__() */
Value class_subclasses(Type *type);

/* The setters of `__bases__` and `__class__`. */
bool class_set_bases(Value self, Value bases);
bool class_set_of_instance(Value self, Value class);

/* The base whose layout a class with these bases extends, or NULL with a TypeError. */
Type *layout_choose_base(Value bases);

/* Lays out the instances of a new class that has its base and dict, and adds the descriptors for them. */
bool layout_define(Type *type);

/* Makes room for one more slot in a subclass of str, and gives its descriptor. */
Value trailing_slots_add(Type *type, Value name);

/* Gives a new class that has its MRO the shape in which its instances start. */
void layout_reserve_attributes(Type *type);

/* Whether a class's instances have all the fields that code written for `other` expects. */
bool layout_extends(Type *type, Type *other);

/* Whether instances of one type can become instances of the other. False with a TypeError about `attribute`.
 */
bool layout_check_interchangeable(Type *old, Type *new, const char *attribute);

/* The C3 linearisation of a type's bases, as a list. */
Value mro_linearize(Type *type);

/* Sets a class's MRO from its metaclass's mro(). */
bool mro_update(Type *type);

/* Adds the names in a class and its bases to a dict, for dir(). */
bool class_collect_names(Value names, Value class);

/* object.__reduce_ex__ and its kin. */
extern const Member object_pickling_members[];
