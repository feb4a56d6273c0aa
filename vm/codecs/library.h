/* The codecs that only the _codecs module offers, for the library's `encodings` package to build on. */
#pragma once

#include "vm/codecs/codec.h"

bool codec_decode_utf7(Decoder *decoder);
Value codec_encode_utf7(Value str);

/* The decoder's mapping is a str or anything indexed by byte; the encoder's is indexed by code point. */
bool codec_decode_charmap(Decoder *decoder);
Value codec_encode_charmap(Value str, const char *errors, Value mapping);
Value codec_build_charmap(Value decoding_table);

bool codec_decode_unicode_escapes(Decoder *decoder);
bool codec_decode_raw_escapes(Decoder *decoder);
Value codec_encode_unicode_escapes(Value str, bool raw);

/* Between bytes and the inside of a bytes literal. */
Value codec_decode_byte_escapes(Text input, const char *errors);
Value codec_encode_byte_escapes(Text input);
