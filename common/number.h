/* Arithmetic, hashing and set layout as CPython does them, for both the constant folder and the VM. */
#pragma once

#include "common/constant.h"

/* Each caller words the error, or declines to fold. */
typedef enum {
    NUMBER_OK,
    NUMBER_ZERO_DIVISION,
    NUMBER_OVERFLOW,
    NUMBER_IS_COMPLEX, /* (-8) ** 0.5: use number_complex_power */
} NumberStatus;

/* In these four the divisor is not zero, and the first two do not take INT64_MIN and -1. */
static inline int64_t number_int_floor_divide(int64_t left, int64_t right) {
    return left / right - (left % right != 0 && (left ^ right) < 0);
}

static inline int64_t number_int_modulo(int64_t left, int64_t right) {
    int64_t rest = left % right;
    return rest != 0 && (rest ^ right) < 0 ? rest + right : rest;
}

double number_float_floor_divide(double left, double right);
double number_float_modulo(double left, double right);

NumberStatus number_float_power(double base, double exponent, double *result);

static inline Complex number_complex_multiply(Complex left, Complex right) {
    return (Complex){left.real * right.real - left.imaginary * right.imaginary,
                     left.real * right.imaginary + left.imaginary * right.real};
}

NumberStatus number_complex_divide(Complex left, Complex right, Complex *result);
NumberStatus number_complex_power(Complex base, Complex exponent, Complex *result);

/* Both round to nearest, ties to even. */
NumberStatus number_big_to_double(mpz_srcptr value, double *result);
NumberStatus number_big_true_divide(mpz_srcptr left, mpz_srcptr right, double *result);

/* Hashes. Equal numbers hash alike, and no hash is -1. */

#define HASH_MODULUS ((INT64_C(1) << 61) - 1)
enum { HASH_INFINITY = 314159, HASH_IMAGINARY = 1000003 };
#define HASH_OF_NONE INT64_C(0xFCA86420)

static inline int64_t number_finish_hash(int64_t hash) {
    return hash == -1 ? -2 : hash;
}

static inline int64_t number_hash_int(int64_t value) {
    bool small = value > -HASH_MODULUS && value < HASH_MODULUS;
    return number_finish_hash(LIKELY(small) ? value : value % HASH_MODULUS);
}

int64_t number_hash_big(mpz_srcptr value);
/* CPython hashes a NaN by its address; here it counts as 0. */
int64_t number_hash_float(double value);
int64_t number_hash_complex(Complex value);

/* A tuple's hash is xxHash over its members' hashes: start, add each, finish. */
#define TUPLE_HASH_START UINT64_C(2870177450012600261)

static inline uint64_t tuple_hash_add(uint64_t state, int64_t member_hash) {
    state += (uint64_t)member_hash * UINT64_C(14029467366897019727);
    return (state << 31 | state >> 33) * UINT64_C(11400714785074694791);
}

static inline int64_t tuple_hash_finish(uint64_t state, size_t length) {
    state += length ^ (TUPLE_HASH_START ^ 3527539);
    return state == UINT64_MAX ? 1546275796 : (int64_t)state;
}

/* A frozenset's hash: start from 0, add each member in any order, finish. */
static inline uint64_t frozenset_hash_add(uint64_t state, int64_t member_hash) {
    uint64_t hash = member_hash;
    return state ^ (hash ^ 89869747 ^ hash << 16) * 3644798167U;
}

static inline int64_t frozenset_hash_finish(uint64_t state, size_t length) {
    state ^= (length + 1) * 1927868237;
    state ^= state >> 11 ^ state >> 25;
    state = state * 69069 + 907133923;
    return state == UINT64_MAX ? 590923713 : (int64_t)state;
}

/* A set iterates in slot order, so its layout shows. The table's size is a power of two. A search looks at a
 * short run of neighbouring slots and then leaps:
 *
 *     for (SetProbe probe = set_probe_start(hash, mask);; set_probe_next(&probe, mask))
 *         look at table[probe.slot]
 *
 * Growing inserts the members again, in slot order. */
enum { SET_MINIMUM_SIZE = 8, SET_RUN_LENGTH = 10 };

typedef struct {
    size_t slot, run_start;
    uint64_t unused_hash;
} SetProbe;

static inline SetProbe set_probe_start(int64_t hash, size_t mask) {
    return (SetProbe){hash & mask, hash & mask, hash};
}

static inline void set_probe_next(SetProbe *probe, size_t mask) {
    size_t run_end = probe->run_start + SET_RUN_LENGTH - 1;
    if (run_end <= mask && probe->slot < run_end) {
        probe->slot++;
        return;
    }
    probe->unused_hash >>= 5;
    probe->slot = probe->run_start = (probe->run_start * 5 + 1 + probe->unused_hash) & mask;
}

/* Asked after a member takes an empty slot. `filled` counts members and the marks of removed ones. Before
 * merging a set or dict, ask with its size added; the table then becomes set_size_above(2 * both sizes). */
static inline bool set_is_crowded(size_t filled, size_t mask) {
    return filled * 5 >= mask * 3;
}

static inline size_t set_size_above(size_t count) {
    size_t size = SET_MINIMUM_SIZE;
    while (size <= count)
        size *= 2;
    return size;
}

/* The size that a crowded table grows to. */
static inline size_t set_grown_size(size_t members) {
    return set_size_above(members * (members > 50000 ? 2 : 4));
}

/* hash() of a constant. Returns false if it differs between runs of CPython, as a string's does. */
bool number_hash_constant(const Constant *constant, int64_t *hash);

/* The iteration order of a set to which `members`, all different, are added in turn. It is written to
 * `ordered`, which may be members.items. If the order differs between runs of CPython, theirs is kept. */
void set_iteration_order(ConstantList members, const Constant **ordered);
