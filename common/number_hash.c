/* CPython's hashes of constants, and the order that they give a set. A number hashes to its value modulo the
 * prime 2^61 - 1, whatever its type. */
#include "common/number.h"

#include "common/memory.h"

#include <float.h>
#include <math.h>
#include <stdlib.h>

int64_t number_hash_big(mpz_srcptr value) {
    return number_finish_hash((int64_t)mpz_tdiv_ui(value, HASH_MODULUS) * mpz_sgn(value));
}

int64_t number_hash_float(double value) {
    enum { HASH_BITS = 61 };
    if (!isfinite(value))
        return isnan(value) ? 0 : value > 0 ? HASH_INFINITY : -HASH_INFINITY;
    int exponent;
    uint64_t significand = frexp(fabs(value), &exponent) * (double)(UINT64_C(1) << DBL_MANT_DIG);
    /* As 2^61 is 1 to this modulus, multiplying by a power of two is a rotation. */
    int turn = ((exponent - DBL_MANT_DIG) % HASH_BITS + HASH_BITS) % HASH_BITS;
    int64_t hash = (significand << turn & HASH_MODULUS) | significand >> (HASH_BITS - turn);
    return number_finish_hash(value < 0 ? -hash : hash);
}

int64_t number_hash_complex(Complex value) {
    uint64_t imaginary = number_hash_float(value.imaginary);
    return number_finish_hash(number_hash_float(value.real) + HASH_IMAGINARY * imaginary);
}

static bool hash_members(const Constant *constant, int64_t *hash) {
    bool is_tuple = constant->kind == CONSTANT_TUPLE;
    uint64_t state = is_tuple ? TUPLE_HASH_START : 0;
    FOR_EACH (member, constant->members) {
        if (!number_hash_constant(*member, hash))
            return false;
        state = is_tuple ? tuple_hash_add(state, *hash) : frozenset_hash_add(state, *hash);
    }
    size_t count = constant->members.count;
    *hash = is_tuple ? tuple_hash_finish(state, count) : frozenset_hash_finish(state, count);
    return true;
}

bool number_hash_constant(const Constant *constant, int64_t *hash) {
    switch (constant->kind) {
    case CONSTANT_NONE:
        *hash = HASH_OF_NONE;
        return true;
    case CONSTANT_BOOL:
        *hash = constant->truth;
        return true;
    case CONSTANT_INT:
        *hash = number_hash_int(constant->integer);
        return true;
    case CONSTANT_BIG_INT:
        *hash = number_hash_big(constant->big);
        return true;
    case CONSTANT_FLOAT:
        *hash = number_hash_float(constant->real);
        return !isnan(constant->real);
    case CONSTANT_COMPLEX:
        *hash = number_hash_complex(constant->complex_number);
        return !isunordered(constant->complex_number.real, constant->complex_number.imaginary);
    case CONSTANT_STR:
    case CONSTANT_BYTES:
        *hash = 0;
        return constant->text.length == 0;
    case CONSTANT_TUPLE:
    case CONSTANT_FROZENSET:
        return hash_members(constant, hash);
    default:
        return false;
    }
}

typedef struct {
    const Constant *member;
    int64_t hash;
} Slot;

static void place(Slot *table, size_t size, Slot slot) {
    SetProbe probe = set_probe_start(slot.hash, size - 1);
    while (table[probe.slot].member)
        set_probe_next(&probe, size - 1);
    table[probe.slot] = slot;
}

static Slot *resize(Slot *table, size_t size, size_t new_size) {
    Slot *grown = memory_allocate_zeroed(new_size, sizeof *grown);
    for (size_t i = 0; i < size; i++)
        if (table[i].member)
            place(grown, new_size, table[i]);
    free(table);
    return grown;
}

void set_iteration_order(ConstantList members, const Constant **ordered) {
    size_t size = SET_MINIMUM_SIZE, count = 0;
    Slot *table = memory_allocate_zeroed(size, sizeof *table);
    for (int64_t hash; count < members.count && number_hash_constant(members.items[count], &hash);) {
        place(table, size, (Slot){members.items[count++], hash});
        if (set_is_crowded(count, size - 1)) {
            table = resize(table, size, set_grown_size(count));
            size = set_grown_size(count);
        }
    }
    if (count < members.count) {
        memmove(ordered, members.items, members.count * sizeof *ordered);
    } else {
        for (size_t i = 0; i < size; i++)
            if (table[i].member)
                *ordered++ = table[i].member;
    }
    free(table);
}
