/* The exceptions that have fields of their own. A field is ABSENT until it is set, and then reads as None. */
#pragma once

#include "vm/core/native.h"
#include "vm/errors/error.h"

/* StopIteration's `value`, SystemExit's `code` and NameError's `name`. */
typedef struct {
    ExceptionObject base;
    Value value;
} ValuedException;

typedef struct {
    ExceptionObject base;
    Value name, owner;
} AttributeErrorObject;

typedef struct {
    ExceptionObject base;
    Value message, name, path, name_from;
} ImportErrorObject;

typedef struct {
    ExceptionObject base;
    Value number, description, filename, second_filename, characters_written;
} OSErrorObject;

typedef struct {
    ExceptionObject base;
    Value message, filename, line, offset, text, end_line, end_offset, print_file_and_line;
} SyntaxErrorObject;

typedef struct {
    ExceptionObject base;
    Value encoding, subject, start, end, reason;
} UnicodeErrorObject;

typedef struct {
    ExceptionObject base;
    Value message, exceptions; /* a str and a tuple */
} ExceptionGroupObject;

/* BaseException's own slots, on which the others build. */
Value exception_construct(Value type, const Arguments *call);
Value exception_initialize(Value self, const Arguments *call);
Value exception_str(Value self);

void exception_set_arguments(Value self, const Value *values, size_t count);
bool exception_add_note(Value self, Value note);

/* The result of __reduce__, given a tuple and a dict that may be ABSENT. */
Value exception_reduce(Value self, Value arguments, Value state);

/* Defines an exception whose struct ends with the field `last`. */
#define EXCEPTION_TYPE(name, base_type, Struct, last, ...)                                                   \
    BUILTIN_TYPE(                                                                                            \
        name, #name, .base = &base_type, .flags = TYPE_SUBCLASSABLE | TYPE_IS_EXCEPTION,                     \
        .size = sizeof(Struct),                                                                              \
        .references = {offsetof(ExceptionObject, dict),                                                      \
                       (offsetof(Struct, last) - offsetof(ExceptionObject, dict)) / sizeof(Value) + 1},      \
        __VA_ARGS__)
