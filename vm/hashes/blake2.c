/* _blake2, on libb2. */
#include "vm/hashes/digest.h"
#include "vm/load/module.h"

#include <blake2.h>
#include <endian.h>

typedef struct {
    Object object;
    size_t digest_size;
    union {
        blake2b_state wide;
        blake2s_state narrow;
    } state;
} Blake;

extern Type blake2b_type, blake2s_type;

typedef enum {
    DATA,
    DIGEST_SIZE,
    KEY,
    SALT,
    PERSON,
    FANOUT,
    DEPTH,
    LEAF_SIZE,
    NODE_OFFSET,
    NODE_DEPTH,
    INNER_SIZE,
    LAST_NODE
} Setting;

static bool is_wide(const Type *type) {
    return type == &blake2b_type;
}

/* Of a key or a digest. A salt is a quarter of that, and a block twice. */
static ptrdiff_t largest_size(const Type *type) {
    return is_wide(type) ? BLAKE2B_OUTBYTES : BLAKE2S_OUTBYTES;
}

static void absorb(Blake *blake, const void *bytes, size_t length) {
    if (is_wide(object_type_of(blake)))
        blake2b_update(&blake->state.wide, bytes, length);
    else
        blake2s_update(&blake->state.narrow, bytes, length);
}

static bool feed(Blake *blake, Value data) {
    ByteView view = {0};
    if (!digest_read_data(data, &view))
        return false;
    absorb(blake, view.bytes, view.length);
    return true;
}

static size_t length_of(Argument argument) {
    return argument.bytes.bytes ? argument.bytes.length : 0;
}

static bool check_settings(const Type *type, const Argument *args, ptrdiff_t digest_size) {
    ptrdiff_t largest = largest_size(type);
    const struct {
        const char *name;
        ptrdiff_t value, least, most;
    } ranges[] = {
        {"digest_size", digest_size, 1, largest},
        {"key length", (ptrdiff_t)length_of(args[KEY]), 0, largest},
        {"salt length", (ptrdiff_t)length_of(args[SALT]), 0, largest / 4},
        {"person length", (ptrdiff_t)length_of(args[PERSON]), 0, largest / 4},
        {"fanout", args[FANOUT].index, 0, UINT8_MAX},
        {"depth", args[DEPTH].index, 1, UINT8_MAX},
        {"leaf_size", args[LEAF_SIZE].index, 0, UINT32_MAX},
        {"node_offset", args[NODE_OFFSET].index, 0, is_wide(type) ? PTRDIFF_MAX : (INT64_C(1) << 48) - 1},
        {"node_depth", args[NODE_DEPTH].index, 0, UINT8_MAX},
        {"inner_size", args[INNER_SIZE].index, 0, largest},
    };
    for (size_t i = 0; i < COUNT_OF(ranges); i++) {
        if (ranges[i].value < ranges[i].least || ranges[i].value > ranges[i].most)
            return fail_with(&ValueError, "%s must be between %zd and %zd", ranges[i].name, ranges[i].least,
                             ranges[i].most);
    }
    return true;
}

static void copy_given(void *place, Argument argument) {
    if (length_of(argument))
        memcpy(place, argument.bytes.bytes, argument.bytes.length);
}

/* The two variants' parameter blocks have the same fields, in different sizes. */
#define START(variant, state)                                                                                \
    do {                                                                                                     \
        variant##_param block = {.digest_length = blake->digest_size,                                        \
                                 .key_length = length_of(args[KEY]),                                         \
                                 .fanout = args[FANOUT].index,                                               \
                                 .depth = args[DEPTH].index,                                                 \
                                 .leaf_length = htole32(args[LEAF_SIZE].index),                              \
                                 .node_depth = args[NODE_DEPTH].index,                                       \
                                 .inner_length = args[INNER_SIZE].index};                                    \
        memcpy(&block.node_offset, &(uint64_t){htole64(args[NODE_OFFSET].index)}, sizeof block.node_offset); \
        copy_given(block.salt, args[SALT]);                                                                  \
        copy_given(block.personal, args[PERSON]);                                                            \
        variant##_init_param(&(state), &block);                                                              \
        (state).last_node = args[LAST_NODE].truth;                                                           \
    } while (0)

static void start(Blake *blake, const Argument *args) {
    const Type *type = object_type_of(blake);
    if (is_wide(type))
        START(blake2b, blake->state.wide);
    else
        START(blake2s, blake->state.narrow);
    uint8_t key_block[BLAKE2B_BLOCKBYTES] = {0};
    copy_given(key_block, args[KEY]);
    absorb(blake, key_block, length_of(args[KEY]) ? 2 * largest_size(type) : 0);
}

CONSTRUCTOR(Blake, "blake2", NAMED_OR(VALUE, "data", ABSENT), KEYWORD_OR(VALUE, "digest_size", ABSENT),
            KEYWORD_OR(BYTES, "key", ABSENT), KEYWORD_OR(BYTES, "salt", ABSENT),
            KEYWORD_OR(BYTES, "person", ABSENT), KEYWORD_OR(INDEX, "fanout", 1),
            KEYWORD_OR(INDEX, "depth", 1), KEYWORD_OR(INDEX, "leaf_size", 0),
            KEYWORD_OR(INDEX, "node_offset", 0), KEYWORD_OR(INDEX, "node_depth", 0),
            KEYWORD_OR(INDEX, "inner_size", 0), KEYWORD_OR(TRUTH, "last_node", false),
            KEYWORD_OR(TRUTH, "usedforsecurity", true)) {
    ptrdiff_t digest_size = largest_size(type);
    if (args[DIGEST_SIZE].value && !is_small_int(args[DIGEST_SIZE].value))
        return raise_error(&TypeError, "digest_size must be a small int, not %T", args[DIGEST_SIZE].value);
    if (args[DIGEST_SIZE].value)
        digest_size = small_int_value(args[DIGEST_SIZE].value);
    if (!check_settings(type, args, digest_size))
        return RAISED;
    OWNED Value blake = value_of(object_new(type));
    AS(Blake, blake)->digest_size = digest_size;
    start(AS(Blake, blake), args);
    return !args[DATA].value || feed(AS(Blake, blake), args[DATA].value) ? value_move(&blake) : RAISED;
}

static Value conclude(const Blake *blake, bool as_hex) {
    Blake copy = *blake;
    uint8_t digest[BLAKE2B_OUTBYTES];
    if (is_wide(object_type_of(blake)))
        blake2b_final(&copy.state.wide, digest, blake->digest_size);
    else
        blake2s_final(&copy.state.narrow, digest, blake->digest_size);
    return digest_result((Text){(const char *)digest, blake->digest_size}, as_hex);
}

METHOD(Blake, update, POSITIONAL(VALUE, "data")) {
    return none_or_raised(feed(self, args[0].value));
}

METHOD(Blake, copy) {
    Blake *copy = object_new(object_type_of(self));
    copy->digest_size = self->digest_size;
    copy->state = self->state;
    return value_of(copy);
}

METHOD(Blake, digest) {
    return conclude(self, false);
}

METHOD(Blake, hexdigest) {
    return conclude(self, true);
}

static Value get_name(Value self) {
    return str_from_string(type_short_name(type_of(self)));
}

static Value get_digest_size(Value self) {
    return small_int((int64_t)AS(Blake, self)->digest_size);
}

static Value get_block_size(Value self) {
    return small_int(2 * largest_size(type_of(self)));
}

static const Member blake_members[] = {
    NATIVE(Blake, copy),
    NATIVE(Blake, digest),
    NATIVE(Blake, hexdigest),
    NATIVE(Blake, update),
    COMPUTED("block_size", get_block_size, NULL),
    COMPUTED("digest_size", get_digest_size, NULL),
    COMPUTED("name", get_name, NULL),
    {0},
};

#define VARIANT(name, NAME)                                                                                  \
    static const Member name##_members[] = {INTEGER_MEMBER("MAX_DIGEST_SIZE", NAME##_OUTBYTES),              \
                                            INTEGER_MEMBER("MAX_KEY_SIZE", NAME##_KEYBYTES),                 \
                                            INTEGER_MEMBER("PERSON_SIZE", NAME##_PERSONALBYTES),             \
                                            INTEGER_MEMBER("SALT_SIZE", NAME##_SALTBYTES),                   \
                                            MORE_MEMBERS(blake_members),                                     \
                                            {0}};                                                            \
    BUILTIN_TYPE(name##_type, "_blake2." #name, .size = sizeof(Blake), .members = name##_members,            \
                 .slots = {.construct = Blake_construct})

VARIANT(blake2b, BLAKE2B);
VARIANT(blake2s, BLAKE2S);

static const Member module_members[] = {
    TYPE_MEMBER("blake2b", blake2b_type), TYPE_MEMBER("blake2s", blake2s_type), {0}};

NATIVE_MODULE(_blake2, module_members, NULL);
