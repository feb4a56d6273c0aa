/* Truth, equality, and the operators of constant strings, bytes and tuples. */
#include "compile/fold/value.h"

#include "common/number.h"
#include "common/unicode.h"

/* Limits on the result of `sequence * count`. */
enum { LONGEST_TEXT = 4096, LONGEST_TUPLE = 256, MOST_NESTED_MEMBERS = 1024 };

bool value_is_true(const Constant *value) {
    switch (value->kind) {
    case CONSTANT_NONE:
        return false;
    case CONSTANT_BOOL:
        return value->truth;
    case CONSTANT_INT:
        return value->integer != 0;
    case CONSTANT_FLOAT:
        return value->real != 0;
    case CONSTANT_COMPLEX:
        return value->complex_number.real != 0 || value->complex_number.imaginary != 0;
    case CONSTANT_STR:
    case CONSTANT_BYTES:
        return value->text.length != 0;
    case CONSTANT_TUPLE:
    case CONSTANT_FROZENSET:
        return value->members.count != 0;
    default:
        return true;
    }
}

static bool is_sequence(const Constant *value) {
    return value->kind == CONSTANT_STR || value->kind == CONSTANT_BYTES || value->kind == CONSTANT_TUPLE;
}

static size_t sequence_length(const Constant *sequence) {
    if (sequence->kind == CONSTANT_TUPLE)
        return sequence->members.count;
    return sequence->kind == CONSTANT_STR ? utf8_count(sequence->text) : sequence->text.length;
}

/* Sequences of all three kinds are joined and repeated as the bytes that store them. */
static Text storage_of(const Constant *sequence) {
    if (sequence->kind != CONSTANT_TUPLE)
        return sequence->text;
    return (Text){(const char *)sequence->members.items, sequence->members.count * sizeof(Constant *)};
}

static const Constant *sequence_from_storage(Arena *arena, ConstantKind kind, Text storage) {
    if (kind != CONSTANT_TUPLE)
        return kind == CONSTANT_STR ? constant_str(arena, storage) : constant_bytes(arena, storage);
    uint32_t count = storage.length / sizeof(Constant *);
    return constant_tuple(arena, (ConstantList){(const Constant **)storage.bytes, count, count});
}

/* Growing the last sum in place keeps `a + b + c + ...` linear. */
static const Constant *concatenate(Evaluator *evaluator, const Constant *left, const Constant *right) {
    Text head = storage_of(left), tail = storage_of(right);
    if (!head.length || !tail.length)
        return head.length ? left : right;
    size_t length = head.length + tail.length;
    char *sum = (char *)evaluator->last_sum.bytes;
    if (head.bytes != sum || head.length != evaluator->last_sum.length || length > evaluator->last_room) {
        evaluator->last_room = 2 * length;
        sum = memcpy(arena_allocate(evaluator->arena, evaluator->last_room), head.bytes, head.length);
    }
    memcpy(sum + head.length, tail.bytes, tail.length);
    evaluator->last_sum = (Text){sum, length};
    return sequence_from_storage(evaluator->arena, left->kind, evaluator->last_sum);
}

/* What is left of `allowance` after the members of tuples at every depth; negative if it runs out. */
static int64_t charge_members(const Constant *value, int64_t allowance) {
    if (value->kind != CONSTANT_TUPLE && value->kind != CONSTANT_FROZENSET)
        return allowance;
    allowance -= value->members.count;
    for (uint32_t i = 0; allowance >= 0 && i < value->members.count; i++)
        allowance = charge_members(value->members.items[i], allowance);
    return allowance;
}

static bool to_index(const Constant *value, int64_t *index) {
    if (value->kind != CONSTANT_INT && value->kind != CONSTANT_BOOL)
        return false;
    *index = value->kind == CONSTANT_BOOL ? value->truth : value->integer;
    return true;
}

static const Constant *repeat(Arena *arena, const Constant *sequence, const Constant *times) {
    int64_t count, length = (int64_t)sequence_length(sequence);
    if (!to_index(times, &count))
        return NULL;
    if (!length)
        return sequence;
    if (count < 0 || count > (sequence->kind == CONSTANT_TUPLE ? LONGEST_TUPLE : LONGEST_TEXT) / length)
        return NULL;
    if (count && charge_members(sequence, MOST_NESTED_MEMBERS / count) < 0)
        return NULL;
    Text once = storage_of(sequence);
    char *repeated = arena_allocate(arena, once.length * count);
    for (int64_t i = 0; i < count; i++)
        memcpy(repeated + i * once.length, once.bytes, once.length);
    return sequence_from_storage(arena, sequence->kind, (Text){repeated, once.length * count});
}

const Constant *value_unary(Evaluator *evaluator, UnaryOperator op, const Constant *operand) {
    if (op == OPERATOR_Not)
        return constant_bool(!value_is_true(operand));
    return value_is_number(operand) ? value_number_unary(evaluator->arena, op, operand) : NULL;
}

const Constant *value_binary(Evaluator *evaluator, BinaryOp op, const Constant *left, const Constant *right) {
    if (value_is_number(left) && value_is_number(right))
        return value_number_binary(evaluator->arena, op, left, right);
    if (op == NB_ADD && is_sequence(left) && left->kind == right->kind)
        return concatenate(evaluator, left, right);
    if (op == NB_MULTIPLY && is_sequence(left))
        return repeat(evaluator->arena, left, right);
    if (op == NB_MULTIPLY && is_sequence(right))
        return repeat(evaluator->arena, right, left);
    return NULL;
}

const Constant *value_item(Evaluator *evaluator, const Constant *sequence, const Constant *index) {
    int64_t at;
    if (!is_sequence(sequence) || !to_index(index, &at))
        return NULL;
    int64_t length = (int64_t)sequence_length(sequence);
    if (at < -length || at >= length)
        return NULL;
    at += at < 0 ? length : 0;
    if (sequence->kind == CONSTANT_TUPLE)
        return sequence->members.items[at];
    if (sequence->kind == CONSTANT_BYTES)
        return constant_int(evaluator->arena, (uint8_t)sequence->text.bytes[at]);
    const char *character = sequence->text.bytes + utf8_offset(sequence->text, at);
    return constant_str(evaluator->arena, (Text){character, utf8_sequence_length(*character)});
}

static uint64_t hash_value(const Constant *value) {
    int64_t hash = 0;
    if (value->kind == CONSTANT_STR || value->kind == CONSTANT_BYTES)
        return text_hash(value->text);
    if (value->kind == CONSTANT_TUPLE) {
        uint64_t state = TUPLE_HASH_START;
        FOR_EACH (member, value->members)
            state = tuple_hash_add(state, (int64_t)hash_value(*member));
        return state;
    }
    if (value_is_number(value))
        number_hash_constant(value, &hash);
    return hash;
}

static bool values_equal(const Constant *left, const Constant *right) {
    if (left == right)
        return true;
    if (value_is_number(left) && value_is_number(right))
        return value_numbers_equal(left, right);
    if (left->kind != right->kind || !is_sequence(left))
        return false;
    if (left->kind != CONSTANT_TUPLE)
        return text_equal(left->text, right->text);
    bool equal = left->members.count == right->members.count;
    for (uint32_t i = 0; equal && i < left->members.count; i++)
        equal = values_equal(left->members.items[i], right->members.items[i]);
    return equal;
}

ValueSet value_set_new(Arena *arena, size_t most_members) {
    size_t size = set_size_above(2 * most_members);
    return (ValueSet){ARENA_NEW(arena, const Constant *, size), size - 1};
}

bool value_set_add(ValueSet *set, const Constant *value) {
    uint64_t hash = hash_value(value);
    for (SetProbe probe = set_probe_start((int64_t)hash, set->mask);; set_probe_next(&probe, set->mask)) {
        const Constant **slot = &set->slots[probe.slot];
        if (!*slot) {
            *slot = value;
            return true;
        }
        if (hash_value(*slot) == hash && values_equal(*slot, value))
            return false;
    }
}

const Constant *value_frozenset(Arena *arena, ConstantList members) {
    ValueSet seen = value_set_new(arena, members.count);
    ConstantList distinct = {0};
    FOR_EACH (member, members)
        if (value_set_add(&seen, *member))
            LIST_PUSH(arena, &distinct, *member);
    set_iteration_order(distinct, distinct.items);
    return constant_frozenset(arena, distinct);
}
