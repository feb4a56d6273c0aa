/* .pyc files: a magic number, an invalidation mode, a stamp of the source, and a marshalled code object. */
#include "compile/compile.h"

#include <endian.h>

/* Little-endian. */
typedef struct {
    uint32_t magic, invalidation;
    uint64_t stamp;
} StoredHeader;

enum { OLDEST_MINOR = 7 };

/* Those of the final releases, from 3.7 on. */
static const uint16_t magic_numbers[] = {3394, 3413, 3425, 3439, 3495, 3531, 3571, 3627, 3666};

static uint32_t magic_of(int minor) {
    return '\n' << 24 | '\r' << 16 | magic_numbers[minor - OLDEST_MINOR];
}

static uint64_t rotate(uint64_t word, int bits) {
    return word << bits | word >> (64 - bits);
}

static void sip_rounds(uint64_t state[4], int rounds) {
    while (rounds--) {
        state[0] += state[1];
        state[2] += state[3];
        state[1] = rotate(state[1], 13) ^ state[0];
        state[3] = rotate(state[3], 16) ^ state[2];
        state[0] = rotate(state[0], 32) + state[3];
        state[2] += state[1];
        state[1] = rotate(state[1], 17) ^ state[2];
        state[3] = rotate(state[3], 21) ^ state[0];
        state[2] = rotate(state[2], 32);
    }
}

/* SipHash, keyed with the magic number: SipHash-2-4 up to 3.10, and SipHash-1-3 since. */
uint64_t pyc_source_hash(Text source, int minor) {
    int rounds = minor < 11 ? 2 : 1;
    uint64_t key = magic_of(minor);
    uint64_t state[4] = {key ^ 0x736F6D6570736575, 0x646F72616E646F6D, key ^ 0x6C7967656E657261,
                         0x7465646279746573};
    for (size_t at = 0; at <= source.length; at += sizeof(uint64_t)) {
        uint64_t word = 0;
        size_t size = MIN(source.length - at, sizeof word);
        if (size)
            memcpy(&word, source.bytes + at, size);
        word = le64toh(word) | (size < sizeof word ? (uint64_t)source.length << 56 : 0);
        state[3] ^= word;
        sip_rounds(state, rounds);
        state[0] ^= word;
    }
    state[2] ^= 0xFF;
    sip_rounds(state, rounds + 2);
    return state[0] ^ state[1] ^ state[2] ^ state[3];
}

uint64_t pyc_stamp(const SourceFile *source, PycInvalidation invalidation, int minor) {
    return invalidation == PYC_TIMESTAMP ? pyc_timestamp(source->mtime, source->bytes.length)
                                         : pyc_source_hash(source->bytes, minor);
}

bool pyc_write(Unit *unit, PycInvalidation invalidation, uint64_t stamp, Buffer *out) {
    StoredHeader header = {htole32(magic_of(PYTHON_MINOR)), htole32(invalidation), htole64(stamp)};
    buffer_append(out, (Text){(const char *)&header, sizeof header});
    return marshal_write(unit, constant_code(&unit->arena, unit->code), out);
}

static bool read_header(Unit *unit, Text bytes, PycHeader *header) {
    StoredHeader stored;
    if (bytes.length < sizeof stored || memcmp(bytes.bytes + 2, "\r\n", 2) != 0)
        return unit_fail(unit, "ValueError", NO_SPAN, "not a .pyc file: expected a 16-byte header");
    memcpy(&stored, bytes.bytes, sizeof stored);
    for (int i = 0; i < (int)COUNT_OF(magic_numbers); i++)
        if (le32toh(stored.magic) == magic_of(OLDEST_MINOR + i))
            header->minor = OLDEST_MINOR + i;
    if (!header->minor)
        return unit_fail(unit, "ValueError", NO_SPAN,
                         "the magic number %u is not that of a release of Python 3.7 to 3.15",
                         (uint16_t)le32toh(stored.magic));
    uint32_t flags = le32toh(stored.invalidation);
    if (flags & ~PYC_CHECKED_HASH)
        return unit_fail(unit, "ValueError", NO_SPAN, "unknown flags %#x in the .pyc header", flags);
    header->invalidation = flags & PYC_UNCHECKED_HASH ? flags : PYC_TIMESTAMP;
    header->stamp = le64toh(stored.stamp);
    return true;
}

bool pyc_read(Unit *unit, Text bytes) {
    PycHeader *header = ARENA_NEW(&unit->arena, PycHeader, 1);
    if (!read_header(unit, bytes, header))
        return false;
    Text rest = {bytes.bytes + sizeof(StoredHeader), bytes.length - sizeof(StoredHeader)}, file;
    const Constant *value = marshal_read(unit, &rest, header->minor, &file);
    if (!value)
        return false;
    if (value->kind != CONSTANT_CODE)
        return unit_fail(unit, "ValueError", NO_SPAN, "expected a code object after the .pyc header");
    header->path = unit->file;
    header->source_file = file.bytes;
    unit->pyc = header;
    unit->code = value->code;
    return true;
}

static bool verify_within(Unit *unit, const Constant *constant) {
    ConstantList inner = {0};
    if (constant->kind == CONSTANT_TUPLE || constant->kind == CONSTANT_FROZENSET)
        inner = constant->members;
    if (constant->kind == CONSTANT_CODE && !constant->code->instructions.count) { /* it may be shared */
        if (!code_disassemble(unit, constant->code) || !code_verify(unit, constant->code))
            return false;
        inner = constant->code->consts;
    }
    FOR_EACH (member, inner)
        if (!verify_within(unit, *member))
            return false;
    return true;
}

bool pyc_verify(Unit *unit) {
    if (unit->pyc->minor != PYTHON_MINOR)
        return unit_fail(unit, "ValueError", NO_SPAN,
                         "this is bytecode for Python 3.%d, not 3.%d; only pydis reads other versions",
                         unit->pyc->minor, PYTHON_MINOR);
    return verify_within(unit, constant_code(&unit->arena, unit->code));
}
