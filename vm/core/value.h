/* A Python value in 64 bits, told apart by its low bits:
 *
 *     xx1   an int of 63 bits
 *     x10   a float, rotated so that two bits of its exponent serve as the tag
 *     100   the address of an Object, plus 4
 *     000   a singleton or a signal
 *
 * Larger ints and the remaining floats are Objects. Every NaN is one too, so that it has an identity.
 *
 * Only Objects count references. Arguments are borrowed and results are owned, unless a function's name or
 * contract says otherwise: one that consumes an argument ends in `_taking`. */
#pragma once

#include "common/base.h"

/* Never dereferenced: it is a pointer so that the C compiler keeps it apart from integers. */
typedef struct TaggedValue *Value;

#define ABSENT ((Value)0)     /* no value: an unbound local, an omitted argument, zeroed memory */
#define RAISED ((Value)8)     /* the call failed, and vm.raised holds the exception */
#define EXHAUSTED ((Value)16) /* the iterator has no more items */
#define NONE ((Value)24)
#define FALSE ((Value)32)
#define TRUE ((Value)40)
#define NOT_IMPLEMENTED ((Value)48)
#define ELLIPSIS ((Value)56)

/* The result of a test that can fail. */
typedef enum { ANSWER_RAISED = -1, ANSWER_NO, ANSWER_YES } Answer;

enum {
    OBJECT_TRACKED = 1,           /* may be part of a cycle */
    OBJECT_WEAKLY_REFERENCED = 2, /* has an entry in the table of weak references */
    OBJECT_FINALIZED = 4,         /* its finalizer has run, and never runs again */
    OBJECT_UNREACHED = 8,         /* during a collection: not yet found to be alive */
    OBJECT_IN_USE = 16,           /* while finalizers run: one that has yet to run may need it */
};

/* The start of every value that lives in memory. */
typedef struct {
    uint32_t references;
    uint8_t flags;
    uint8_t size_class;
    uint16_t spare; /* for the type's own use; starts as 0 */
    struct Shape *shape;
} Object;

enum { OBJECT_TAG = 4 };

/* A count that never falls to zero, for objects in static storage. */
enum { IMMORTAL = 1 << 30 };

static inline uint64_t value_bits(Value value) {
    return (uintptr_t)value;
}
static inline Value value_from_bits(uint64_t bits) {
    return (Value)(uintptr_t)bits;
}

static inline bool is_object(Value value) {
    return ((value_bits(value) - OBJECT_TAG) & 7) == 0;
}

/* Converts between a Value and a pointer to any struct that starts with an Object. Neither counts.
 * The arithmetic is on integers, so that a value may be converted before its type is tested. */
static inline void *object_of(Value value) {
    return (void *)((uintptr_t)value - OBJECT_TAG);
}
static inline Value value_of(const void *object) {
    return (Value)((char *)object + OBJECT_TAG);
}
#define AS(Struct, value) ((Struct *)object_of(value))

static inline Value bool_from(bool truth) {
    return truth ? TRUE : FALSE;
}
static inline bool is_bool(Value value) {
    return (value_bits(value) | 8) == value_bits(TRUE);
}
static inline Value bool_from_answer(Answer answer) {
    return answer == ANSWER_RAISED ? RAISED : bool_from(answer);
}
static inline Value none_or_raised(bool succeeded) {
    return succeeded ? NONE : RAISED;
}

#define SMALL_INT_MAX (INT64_MAX >> 1)
#define SMALL_INT_MIN (INT64_MIN >> 1)

static inline bool is_small_int(Value value) {
    return value_bits(value) & 1;
}
static inline bool are_small_ints(Value left, Value right) {
    return value_bits(left) & value_bits(right) & 1;
}
static inline bool fits_small_int(int64_t number) {
    return number >= SMALL_INT_MIN && number <= SMALL_INT_MAX;
}
static inline int64_t small_int_value(Value value) {
    return (int64_t)value_bits(value) >> 1;
}
static inline Value small_int(int64_t number) {
    return value_from_bits((uint64_t)number << 1 | 1);
}

/* Adding this to a double's bits leaves 10 in the second and third bits of the exponent for zero, for
 * infinity and for every magnitude from 2^-127 up to 2^129. */
#define SMALL_FLOAT_BIAS ((UINT64_C(1) << 59) + (UINT64_C(2) << 60))

static inline bool is_small_float(Value value) {
    return ((value_bits(value) - 2) & 3) == 0;
}

static inline double small_float_value(Value value) {
    uint64_t bits = (value_bits(value) >> 4 | value_bits(value) << 60) - SMALL_FLOAT_BIAS;
    double number;
    memcpy(&number, &bits, sizeof number);
    return number;
}

/* False if the number has no unboxed form. */
static inline bool small_float_encode(double number, Value *value) {
    uint64_t bits;
    memcpy(&bits, &number, sizeof bits);
    bits += SMALL_FLOAT_BIAS;
    *value = value_from_bits(bits << 4 | bits >> 60);
    return is_small_float(*value) && !__builtin_isnan(number);
}

void object_destroy(Object *object);

/* All of these accept any Value, signals included. */

static ALWAYS_INLINE Value retain(Value value) {
    if (is_object(value))
        AS(Object, value)->references++;
    return value;
}

static ALWAYS_INLINE Value retain_object(void *object) {
    ((Object *)object)->references++;
    return value_of(object);
}

/* May run a finalizer, and so any Python code. A pending exception is kept. */
static ALWAYS_INLINE void release_object(void *object) {
    if (UNLIKELY(--((Object *)object)->references == 0))
        object_destroy(object);
}

static ALWAYS_INLINE void release(Value value) {
    if (is_object(value))
        release_object(object_of(value));
}

/* Stores an owned value and then releases the old one, so that a finalizer sees a consistent place. */
static ALWAYS_INLINE void replace_taking(Value *place, Value value) {
    Value old = *place;
    *place = value;
    release(old);
}

static ALWAYS_INLINE void value_release(Value *place) {
    release(*place);
}

/* Marks a local that releases itself when it goes out of scope. */
#define OWNED __attribute__((cleanup(value_release), unused))

/* Takes the reference out of an OWNED local or a field. */
static ALWAYS_INLINE Value value_move(Value *place) {
    Value value = *place;
    *place = ABSENT;
    return value;
}

/* Whether an iterator gave an item. */
static inline bool is_item(Value value) {
    return value != RAISED && value != EXHAUSTED;
}
