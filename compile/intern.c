/* Containers are interned from the inside out, so they are hashed and compared by their members' addresses.
 */
#include "compile/intern.h"

#include "compile/compile.h"

#include <math.h>
#include <stdlib.h>

typedef struct InternedConstant {
    const Constant *constant;
    uint64_t hash;
} InternedConstant;

enum { FIRST_CAPACITY = 256 };

static uint64_t mix(uint64_t hash, uint64_t word) {
    hash = (hash ^ word) * UINT64_C(0x9E3779B97F4A7C15);
    return hash ^ hash >> 32;
}

#define BYTES_OF(value) ((Text){(const char *)&(value), sizeof(value)})
#define ITEM_BYTES(list) ((Text){(const char *)(list).items, (list).count * sizeof *(list).items})

static bool holds_nan(const Constant *constant) {
    if (constant->kind == CONSTANT_COMPLEX)
        return isnan(constant->complex_number.real) || isnan(constant->complex_number.imaginary);
    return constant->kind == CONSTANT_FLOAT && isnan(constant->real);
}

/* The bytes that make up the value, for the kinds that have such. */
static Text value_bytes(const Constant *constant) {
    switch (constant->kind) {
    case CONSTANT_INT:
        return BYTES_OF(constant->integer);
    case CONSTANT_BIG_INT:
        return (Text){(const char *)mpz_limbs_read(constant->big),
                      mpz_size(constant->big) * sizeof(mp_limb_t)};
    case CONSTANT_FLOAT:
        return BYTES_OF(constant->real);
    case CONSTANT_COMPLEX:
        return BYTES_OF(constant->complex_number);
    case CONSTANT_TUPLE:
        return ITEM_BYTES(constant->members);
    default:
        return constant->text;
    }
}

static uint64_t hash_code(const Code *code) {
    uint64_t hash = mix((uintptr_t)code->qualname, code->firstlineno);
    hash = mix(hash, text_hash(ITEM_BYTES(code->consts)));
    hash = mix(hash, text_hash(ITEM_BYTES(code->names)));
    hash = mix(hash, text_hash(ITEM_BYTES(code->varnames)));
    hash = mix(hash, text_hash(ITEM_BYTES(code->freevars)));
    FOR_EACH (instruction, code->instructions)
        hash = hash * 31 + (instruction->op ^ instruction->arg << 8 ^ (uint64_t)instruction->at.column << 32);
    return mix(hash, 0);
}

static uint64_t hash_constant(const Constant *constant) {
    switch (constant->kind) {
    case CONSTANT_INT:
        return mix(0, constant->integer);
    case CONSTANT_CODE:
        return hash_code(constant->code);
    case CONSTANT_FROZENSET: {
        uint64_t sum = 0;
        FOR_EACH (member, constant->members)
            sum += mix(0, (uintptr_t)*member);
        return sum;
    }
    default:
        return holds_nan(constant) ? mix(0, (uintptr_t)constant) : text_hash(value_bytes(constant));
    }
}

/* The body of a `finally` is compiled more than once, and the functions in it are then equal. */
static bool same_code(const Code *left, const Code *right) {
    return left->name == right->name && left->qualname == right->qualname &&
           left->firstlineno == right->firstlineno && left->flags == right->flags &&
           left->argcount == right->argcount && left->posonlyargcount == right->posonlyargcount &&
           left->kwonlyargcount == right->kwonlyargcount &&
           text_equal(ITEM_BYTES(left->consts), ITEM_BYTES(right->consts)) &&
           text_equal(ITEM_BYTES(left->names), ITEM_BYTES(right->names)) &&
           text_equal(ITEM_BYTES(left->varnames), ITEM_BYTES(right->varnames)) &&
           text_equal(ITEM_BYTES(left->cellvars), ITEM_BYTES(right->cellvars)) &&
           text_equal(ITEM_BYTES(left->freevars), ITEM_BYTES(right->freevars)) &&
           text_equal(ITEM_BYTES(left->instructions), ITEM_BYTES(right->instructions));
}

static int compare_addresses(const void *left, const void *right) {
    uintptr_t a = *(const uintptr_t *)left, b = *(const uintptr_t *)right;
    return (a > b) - (a < b);
}

static Text sorted_members(Arena *arena, ConstantList members) {
    members.items = arena_copy(arena, members.items, ITEM_BYTES(members).length);
    qsort(members.items, members.count, sizeof *members.items, compare_addresses);
    return ITEM_BYTES(members);
}

static bool same_constant(Arena *arena, const Constant *left, const Constant *right) {
    if (left == right)
        return true;
    if (left->kind != right->kind || holds_nan(left))
        return false;
    switch (left->kind) {
    case CONSTANT_BIG_INT:
        return !mpz_cmp(left->big, right->big);
    case CONSTANT_FROZENSET:
        return text_equal(sorted_members(arena, left->members), sorted_members(arena, right->members));
    case CONSTANT_CODE:
        return same_code(left->code, right->code);
    default:
        return text_equal(value_bytes(left), value_bytes(right));
    }
}

static void grow(ConstantTable *table) {
    uint32_t capacity = table->capacity ? table->capacity * 4 : FIRST_CAPACITY;
    InternedConstant *slots = ARENA_NEW(table->arena, InternedConstant, capacity);
    for (uint32_t i = 0; i < table->capacity; i++) {
        if (!table->slots[i].constant)
            continue;
        uint32_t at = table->slots[i].hash & (capacity - 1);
        while (slots[at].constant)
            at = (at + 1) & (capacity - 1);
        slots[at] = table->slots[i];
    }
    table->slots = slots;
    table->capacity = capacity;
}

static const Constant *with_interned_members(ConstantTable *table, const Constant *container) {
    Constant *copy = arena_copy(table->arena, container, sizeof *container);
    copy->members.items = ARENA_NEW(table->arena, const Constant *, container->members.count);
    for (uint32_t i = 0; i < container->members.count; i++)
        copy->members.items[i] = intern_constant(table, container->members.items[i]);
    return copy;
}

const Constant *intern_constant(ConstantTable *table, const Constant *constant) {
    switch (constant->kind) {
    case CONSTANT_NONE:
        return &constant_none;
    case CONSTANT_ELLIPSIS:
        return &constant_ellipsis;
    case CONSTANT_BOOL:
        return constant_bool(constant->truth);
    case CONSTANT_TUPLE:
    case CONSTANT_FROZENSET:
        constant = with_interned_members(table, constant);
        break;
    default:
        break;
    }
    if (table->count * 2 >= table->capacity)
        grow(table);
    uint64_t hash = hash_constant(constant);
    for (uint32_t mask = table->capacity - 1, at = hash & mask;; at = (at + 1) & mask) {
        InternedConstant *slot = &table->slots[at];
        if (!slot->constant) {
            *slot = (InternedConstant){constant, hash};
            table->count++;
            return constant;
        }
        if (slot->hash == hash && same_constant(table->arena, slot->constant, constant))
            return slot->constant;
    }
}
