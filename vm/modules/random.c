/* The _random module: Matsumoto and Nishimura's MT19937, which gives CPython's sequence for each seed. */
#include "vm/load/module.h"
#include "vm/numbers/limbs.h"
#include "vm/runtime.h"

#include <sys/random.h>

enum { STATE_WORDS = 624, TAP_DISTANCE = 397, WORD_BITS = 32 };

typedef struct {
    Object object;
    uint32_t state[STATE_WORDS];
    uint32_t used;
} Random;

static ALWAYS_INLINE uint32_t twist(uint32_t word, uint32_t following, uint32_t tapped) {
    uint32_t joined = (word & 0x80000000) | (following & 0x7fffffff);
    return tapped ^ joined >> 1 ^ (-(joined & 1) & 0x9908b0df);
}

static NEVER_INLINE void refill(Random *random) {
    uint32_t *state = random->state;
    for (size_t i = 0; i < STATE_WORDS - TAP_DISTANCE; i++)
        state[i] = twist(state[i], state[i + 1], state[i + TAP_DISTANCE]);
    for (size_t i = STATE_WORDS - TAP_DISTANCE; i < STATE_WORDS; i++)
        state[i] =
            twist(state[i], state[i + 1 < STATE_WORDS ? i + 1 : 0], state[i + TAP_DISTANCE - STATE_WORDS]);
    random->used = 0;
}

static ALWAYS_INLINE uint32_t next_word(Random *random) {
    if (UNLIKELY(random->used >= STATE_WORDS))
        refill(random);
    uint32_t word = random->state[random->used++];
    word ^= word >> 11;
    word ^= word << 7 & 0x9d2c5680;
    word ^= word << 15 & 0xefc60000;
    return word ^ word >> 18;
}

static uint32_t spread(uint32_t word, uint32_t multiplier) {
    return (word ^ word >> 30) * multiplier;
}

/* Seeding goes round all but the first word, which follows the last. */
static size_t next_seeded_position(uint32_t *state, size_t position) {
    if (position + 1 < STATE_WORDS)
        return position + 1;
    state[0] = state[position];
    return 1;
}

/* The key is the number's magnitude in words, least significant first. */
static void seed_with_int(Random *random, Value number) {
    Operand key;
    operand_of_int(&key, number);
    size_t key_words = MAX((int_bit_length(number) + WORD_BITS - 1) / WORD_BITS, 1), at = 1;
    uint32_t *state = random->state;
    state[0] = 19650218;
    for (size_t i = 1; i < STATE_WORDS; i++)
        state[i] = spread(state[i - 1], 1812433253) + i;
    for (size_t i = 0; i < MAX(key_words, STATE_WORDS); i++, at = next_seeded_position(state, at)) {
        size_t word = i % key_words;
        state[at] = (state[at] ^ spread(state[at - 1], 1664525)) +
                    (key.limbs[word / 2] >> word % 2 * WORD_BITS) + word;
    }
    for (size_t i = 1; i < STATE_WORDS; i++, at = next_seeded_position(state, at))
        state[at] = (state[at] ^ spread(state[at - 1], 1566083941)) - at;
    state[0] = 0x80000000;
    random->used = STATE_WORDS;
}

static Value seed_number(Value seed) {
    if (is_int(seed))
        return retain(seed);
    if (seed != NONE) {
        Hash hash = value_hash(seed);
        return hash == HASH_RAISED ? RAISED : int_from_wide((uint64_t)hash);
    }
    char entropy[256];
    return getentropy(entropy, sizeof entropy)
               ? raise_os_error(ABSENT)
               : int_from_bytes((Text){entropy, sizeof entropy}, false, false);
}

METHOD(Random, seed, POSITIONAL_OR(VALUE, "n", NONE)) {
    OWNED Value number = seed_number(args[0].value);
    if (number != RAISED)
        seed_with_int(self, number);
    return none_or_raised(number != RAISED);
}

static Value random_construct(Value type, const Arguments *call MAYBE_UNUSED) {
    return value_of(object_new(AS(Type, type)));
}

static Value random_initialize(Value self, const Arguments *call) {
    if (call->keywords)
        return raise_error(&TypeError, "Random() takes no keyword arguments");
    return call->count > 1 ? raise_error(&TypeError, "Random() requires 0 or 1 argument")
                           : Random_seed(self, call);
}

METHOD(Random, random) {
    uint64_t high = next_word(self) >> 5, low = next_word(self) >> 6;
    return float_from((double)(int64_t)(high << 26 | low) * 0x1p-53);
}

/* The last word gives up its low bits. */
static ALWAYS_INLINE mp_limb_t next_limb(Random *random, ptrdiff_t bits) {
    if (bits <= WORD_BITS)
        return next_word(random) >> (WORD_BITS - bits);
    mp_limb_t low = next_word(random);
    return low | (mp_limb_t)(next_word(random) >> (LIMB_BITS - MIN(bits, LIMB_BITS))) << WORD_BITS;
}

METHOD(Random, getrandbits, POSITIONAL(INDEX, "k")) {
    ptrdiff_t bits = args[0].index;
    if (bits < 0)
        return raise_error(&ValueError, "number of bits must be non-negative");
    if (bits <= LIMB_BITS)
        return limbs_from_wide(bits ? next_limb(self, bits) : 0, false);
    if (!limbs_admit(bits))
        return RAISED;
    size_t length = (bits - 1) / LIMB_BITS + 1;
    BigInt *result = limbs_allocate(length);
    for (size_t i = 0; i < length; i++, bits -= LIMB_BITS)
        result->limbs[i] = next_limb(self, bits);
    return limbs_finish(result, length, false);
}

METHOD(Random, getstate) {
    Value state = tuple_new(STATE_WORDS + 1);
    for (size_t i = 0; i <= STATE_WORDS; i++)
        tuple_items(state)[i] = small_int(i < STATE_WORDS ? self->state[i] : self->used);
    return state;
}

static bool check_state_word(Value word) {
    if (!is_int(word))
        return fail_with(&TypeError, "an integer is required");
    if (int_sign(word) < 0)
        return fail_with(&OverflowError, "can't convert negative value to unsigned int");
    return int_bit_length(word) <= LIMB_BITS ||
           fail_with(&OverflowError, "Python int too large to convert to C unsigned long");
}

METHOD(Random, setstate, POSITIONAL(VALUE, "state")) {
    if (!is_tuple(args[0].value))
        return raise_error(&TypeError, "state vector must be a tuple");
    if (tuple_length(args[0].value) != STATE_WORDS + 1)
        return raise_error(&ValueError, "state vector is the wrong size");
    const Value *words = tuple_items(args[0].value);
    for (size_t i = 0; i < STATE_WORDS; i++)
        if (!check_state_word(words[i]))
            return RAISED;
    ptrdiff_t used;
    if (!value_to_size(words[STATE_WORDS], &OverflowError, &used))
        return RAISED;
    if (used < 0 || used > STATE_WORDS)
        return raise_error(&ValueError, "invalid state");
    for (size_t i = 0; i < STATE_WORDS; i++)
        self->state[i] = int_low_bits(words[i]);
    self->used = used;
    return NONE;
}

static const Member random_members[] = {
    NATIVE(Random, random),   NATIVE(Random, getrandbits), NATIVE(Random, seed),
    NATIVE(Random, getstate), NATIVE(Random, setstate),    {0},
};

BUILTIN_TYPE(random_type, "_random.Random", .doc = "A Mersenne Twister.", .flags = TYPE_SUBCLASSABLE,
             .size = sizeof(Random),
             .slots = {.construct = random_construct, .initialize = random_initialize},
             .members = random_members);

static const Member members[] = {TYPE_MEMBER("Random", random_type), {0}};

NATIVE_MODULE(_random, members, NULL);
