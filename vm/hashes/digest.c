/* _md5, _sha1, _sha2 and _sha3, on libgcrypt. */
#include "vm/hashes/digest.h"

#include "vm/load/module.h"

#include <gcrypt.h>

bool digest_read_data(Value data, ByteView *view) {
    if (is_str(data))
        return fail_with(&TypeError, "Strings must be encoded before hashing");
    if (!type_of(data)->slots.view_bytes)
        return fail_with(&TypeError, "object supporting the buffer API required");
    return value_view_bytes(data, view);
}

Value digest_result(Text digest, bool as_hex) {
    OWNED Value bytes = bytes_from_text(digest);
    return as_hex ? call_method(bytes, NAME("hex"), NO_ARGUMENTS) : value_move(&bytes);
}

typedef struct {
    const char *name;
    int number; /* libgcrypt's */
    int block_size;
} Algorithm;

typedef struct {
    Object object;
    const Algorithm *algorithm;
    gcry_md_hd_t state;
} Digest;

extern Type digest_type;

static Value raise_library_error(gcry_error_t error) {
    return raise_error(&ValueError, "%s", gcry_strerror(error));
}

static Value digest_around(const Algorithm *algorithm, gcry_md_hd_t state) {
    Digest *digest = object_new(&digest_type);
    digest->algorithm = algorithm;
    digest->state = state;
    return value_of(digest);
}

static bool feed(Digest *digest, Value data) {
    ByteView view = {0};
    if (!digest_read_data(data, &view))
        return false;
    gcry_md_write(digest->state, view.bytes, view.length);
    return true;
}

static Value digest_new(const Algorithm *algorithm, Value data) {
    gcry_md_hd_t state;
    gcry_error_t error = gcry_md_open(&state, algorithm->number, 0);
    OWNED Value digest = error ? raise_library_error(error) : digest_around(algorithm, state);
    return error || (data && !feed(AS(Digest, digest), data)) ? RAISED : value_move(&digest);
}

static Value digest_copy(const Digest *digest) {
    gcry_md_hd_t state;
    gcry_error_t error = gcry_md_copy(&state, digest->state);
    return error ? raise_library_error(error) : digest_around(digest->algorithm, state);
}

/* 0 for a SHAKE, whose caller chooses. */
static size_t fixed_size(const Digest *digest) {
    return gcry_md_get_algo_dlen(digest->algorithm->number);
}

/* Reading ends a state, so it is done on a copy. */
static Value conclude(const Digest *digest, Value length, bool as_hex) {
    ptrdiff_t size = (ptrdiff_t)fixed_size(digest);
    if (!size != (length != ABSENT))
        return raise_error(&TypeError, size ? "digest() takes no arguments (1 given)"
                                            : "digest() missing required argument 'length' (pos 1)");
    if (length && !value_to_size(length, &OverflowError, &size))
        return RAISED;
    if (size < 0)
        return raise_error(&ValueError, "negative digest length");
    OWNED Value copy = heap_admits(size, 1) ? digest_copy(digest) : RAISED;
    if (copy == RAISED)
        return RAISED;
    if (!length)
        return digest_result((Text){(const char *)gcry_md_read(AS(Digest, copy)->state, 0), size}, as_hex);
    SCOPED_BUFFER(output);
    gcry_error_t error = gcry_md_extract(AS(Digest, copy)->state, 0, buffer_reserve(&output, size), size);
    return error ? raise_library_error(error) : digest_result((Text){output.bytes, size}, as_hex);
}

METHOD(Digest, update, POSITIONAL(VALUE, "data")) {
    return none_or_raised(feed(self, args[0].value));
}

METHOD(Digest, copy) {
    return digest_copy(self);
}

METHOD(Digest, digest, NAMED_OR(VALUE, "length", ABSENT)) {
    return conclude(self, args[0].value, false);
}

METHOD(Digest, hexdigest, NAMED_OR(VALUE, "length", ABSENT)) {
    return conclude(self, args[0].value, true);
}

static Value get_name(Value self) {
    return str_from_string(AS(Digest, self)->algorithm->name);
}

static Value get_digest_size(Value self) {
    return small_int((int64_t)fixed_size(AS(Digest, self)));
}

static Value get_block_size(Value self) {
    return small_int(AS(Digest, self)->algorithm->block_size);
}

static Value digest_repr(Value self) {
    return str_from_format("<%s %T object @ %p>", AS(Digest, self)->algorithm->name, self, object_of(self));
}

static void digest_clear(Value self) {
    gcry_md_close(AS(Digest, self)->state);
    AS(Digest, self)->state = NULL;
}

static const Member digest_members[] = {
    NATIVE(Digest, copy),
    NATIVE(Digest, digest),
    NATIVE(Digest, hexdigest),
    NATIVE(Digest, update),
    COMPUTED("block_size", get_block_size, NULL),
    COMPUTED("digest_size", get_digest_size, NULL),
    COMPUTED("name", get_name, NULL),
    {0},
};

BUILTIN_TYPE(digest_type, "_hashlib.HASH", .size = sizeof(Digest), .clear = digest_clear,
             .members = digest_members, .slots = {.repr = digest_repr});

#define ALGORITHM(name, number, block_size)                                                                  \
    FUNCTION(Hash, name, NAMED_OR(VALUE, "data", ABSENT), KEYWORD_OR(TRUTH, "usedforsecurity", true),        \
             KEYWORD_OR(VALUE, "string", ABSENT)) {                                                          \
        static const Algorithm algorithm = {#name, GCRY_MD_##number, block_size};                            \
        return digest_new(&algorithm, args[0].value ? args[0].value : args[2].value);                        \
    }

ALGORITHM(md5, MD5, 64)
ALGORITHM(sha1, SHA1, 64)
ALGORITHM(sha224, SHA224, 64)
ALGORITHM(sha256, SHA256, 64)
ALGORITHM(sha384, SHA384, 128)
ALGORITHM(sha512, SHA512, 128)
ALGORITHM(sha3_224, SHA3_224, 144)
ALGORITHM(sha3_256, SHA3_256, 136)
ALGORITHM(sha3_384, SHA3_384, 104)
ALGORITHM(sha3_512, SHA3_512, 72)
ALGORITHM(shake_128, SHAKE128, 168)
ALGORITHM(shake_256, SHAKE256, 136)

/* This is also how the library is initialised. */
static bool start_library(Value module MAYBE_UNUSED) {
    return gcry_check_version(GCRYPT_VERSION) ||
           fail_with(&ImportError, "libgcrypt is older than " GCRYPT_VERSION);
}

static const Member md5_members[] = {NATIVE(Hash, md5), {0}};
static const Member sha1_members[] = {NATIVE(Hash, sha1), {0}};
static const Member sha2_members[] = {
    NATIVE(Hash, sha224), NATIVE(Hash, sha256), NATIVE(Hash, sha384), NATIVE(Hash, sha512), {0}};
static const Member sha3_members[] = {
    NATIVE(Hash, sha3_224),
    NATIVE(Hash, sha3_256),
    NATIVE(Hash, sha3_384),
    NATIVE(Hash, sha3_512),
    NATIVE(Hash, shake_128),
    NATIVE(Hash, shake_256),
    {0},
};

NATIVE_MODULE(_md5, md5_members, start_library);
NATIVE_MODULE(_sha1, sha1_members, start_library);
NATIVE_MODULE(_sha2, sha2_members, start_library);
NATIVE_MODULE(_sha3, sha3_members, start_library);
