/* Encoding and decoding.
 *
 * A native codec is a loop that reports each fault to fault.c, which applies the error handler and
 * says where to go on. Any other codec is found through the registry, in the library's `encodings`. */
#pragma once

#include "vm/runtime.h"
#include "vm/text/runs.h"

#define CODEC_PARAMETERS NAMED_OR(STR, "encoding", ABSENT), NAMED_OR(STR, "errors", ABSENT)

typedef struct {
    const char *encoding, *errors; /* or NULL */
} CodecNames;

/* From the arguments of CODEC_PARAMETERS. */
static inline bool codec_read_names(const Argument *args, CodecNames *names) {
    *names = (CodecNames){0};
    return (!args[0].value || (names->encoding = str_to_c_string(args[0].value))) &&
           (!args[1].value || (names->errors = str_to_c_string(args[1].value)));
}

typedef enum { ORDER_LITTLE = -1, ORDER_MARKED, ORDER_BIG } ByteOrder;

enum { BYTE_ORDER_MARK = 0xFEFF };

/* A code unit of UTF-16 or UTF-32. Where there is no mark, the order is little-endian. */
uint32_t codec_read_unit(const char *bytes, size_t size, ByteOrder order);
void codec_append_unit(Buffer *out, uint32_t unit, size_t size, ByteOrder order);

static inline bool codec_is_high_surrogate(uint32_t unit) {
    return unit - 0xD800 < 0x400;
}
static inline bool codec_is_low_surrogate(uint32_t unit) {
    return unit - 0xDC00 < 0x400;
}
static inline uint32_t codec_join_surrogates(uint32_t high, uint32_t low) {
    return 0x10000 + ((high & 0x3FF) << 10 | (low & 0x3FF));
}

/* Writes a code point as UTF-16, and returns the number of units. */
static inline size_t codec_to_utf16(uint32_t point, uint32_t units[2]) {
    units[0] = point < 0x10000 ? point : 0xD800 + ((point - 0x10000) >> 10);
    units[1] = 0xDC00 + (point & 0x3FF);
    return 1 + (point >= 0x10000);
}

typedef struct {
    const char *encoding; /* as errors name it */
    const char *errors;   /* or NULL */
    Text input;           /* an error handler may replace it */
    size_t at;
    bool final;      /* otherwise decoding stops before a sequence that is cut short */
    ByteOrder order; /* for UTF-16 and UTF-32, which set it from a byte order mark */
    Value mapping;   /* for charmap; borrowed */
    Buffer *out;     /* UTF-8 */
    Value exception; /* made at the first fault that needs one, and used again */
    Value input_owner;
} Decoder;

typedef bool (*Decode)(Decoder *decoder);

/* Runs a codec, and gives the str. `decoder->at` is then the number of bytes consumed. */
Value codec_decode_with(Decode decode, Decoder *decoder);

/* Deals with the bytes from `start` to `end`, and moves `decoder->at` to where decoding goes on. */
bool decoder_fault(Decoder *decoder, size_t start, size_t end, const char *reason);

typedef struct Encoder Encoder;

struct Encoder {
    const char *encoding, *reason; /* as errors name them */
    /* Appends as much as can be encoded, and returns where that ends; or NULL if raised. */
    const char *(*put)(Encoder *encoder, Text text);
    size_t unit;             /* in bytes; faults are reported in runs if it is 1 */
    bool ascii_replacements; /* a handler's str may hold nothing else */
    ByteOrder order;
    Value mapping;
    const char *errors;
    Buffer *out;
};

/* Runs a codec, and gives the bytes. For ORDER_MARKED in a wide encoding, they start with the mark. */
Value codec_encode_with(Encoder encoder, Value str, const char *errors);

/* A codec that needs no library. */
typedef struct {
    const char *names; /* normalised, each between spaces */
    Decode decode;
    Encoder encoder;
} NativeCodec;

extern const NativeCodec utf8_codec, ascii_codec, latin1_codec;
extern const NativeCodec utf16_codec, utf16_le_codec, utf16_be_codec, utf32_codec, utf32_le_codec,
    utf32_be_codec;

/* Or NULL. */
const NativeCodec *codec_find_native(const char *encoding);

/* Whether the encoded form is just the bytes that the str holds. */
bool codec_encodes_verbatim(const NativeCodec *codec, Value str);

Value codec_encode_natively(const NativeCodec *codec, Value str, const char *errors);

/* Unless `consumed` is NULL, the input may end within a character. */
Value codec_decode_natively(const NativeCodec *codec, Text bytes, const char *errors, size_t *consumed);

/* The registry. */
bool codec_register(Value search_function);
void codec_unregister(Value search_function);
Value codec_lookup(const char *encoding);
/* Refuses a codec that is not between str and bytes, and names `alternative` as what takes it. */
Value codec_lookup_text(const char *encoding, const char *alternative);

typedef enum { CODEC_ENCODE, CODEC_DECODE } CodecDirection;

/* Calls one of the functions of what codec_lookup gave. */
Value codec_apply(Value codec, CodecDirection direction, Value input, CodecNames names);

/* Error handlers. */
Value codec_error_handlers(void); /* the dict of them by name, borrowed */
Value codec_lookup_handler(const char *name);
