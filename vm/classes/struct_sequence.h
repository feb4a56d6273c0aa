/* Tuples whose items also have names, such as sys.version_info and os.stat_result. */
#pragma once

#include "vm/containers/tuple.h"
#include "vm/core/native.h"

typedef struct StructSequence {
    size_t visible; /* the length of the tuple; the remaining fields can be read only by name */
    size_t count;
    const char *const *names; /* "" for an item that has none */
} StructSequence;

/* Defines one: STRUCT_SEQUENCE(size_type, "os.terminal_size", 2, "columns", "lines"); */
#define STRUCT_SEQUENCE(variable, type_name, visible, ...)                                                   \
    static const char *const variable##_names[] = {__VA_ARGS__};                                             \
    static const StructSequence variable##_fields = {visible, COUNT_OF(variable##_names), variable##_names}; \
    static const Member variable##_members[] = {                                                             \
        {MEMBER_STRUCT_SEQUENCE, .struct_sequence = &variable##_fields}, {0}};                               \
    BUILTIN_TYPE(variable, type_name, .base = &tuple_type, .members = variable##_members,                    \
                 .traverse = struct_sequence_traverse, .clear = struct_sequence_clear,                       \
                 .slots = {.construct = struct_sequence_construct, .repr = struct_sequence_repr})

/* From an owned value for each field, any of which may be RAISED to make the result so. */
#define STRUCT_SEQUENCE_TAKING(type, ...)                                                                    \
    struct_sequence_new_taking(type, (const Value[]){__VA_ARGS__}, COUNT_OF(((const Value[]){__VA_ARGS__})))

/* Fields beyond `count` are None. */
Value struct_sequence_new_taking(Type *type, const Value *values, size_t count);

void struct_sequence_add_members(Type *type);
void struct_sequence_traverse(Value self, Visitor visit);
void struct_sequence_clear(Value self);
Value struct_sequence_construct(Value type, const Arguments *call);
Value struct_sequence_repr(Value self);
