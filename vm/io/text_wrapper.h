/* The inside of TextIOWrapper.
 *
 * UTF-8, ASCII and Latin-1 are converted natively. Any other encoding uses the incremental encoder and
 * decoder of its codec. */
#pragma once

#include "vm/codecs/codec.h"
#include "vm/io/stream.h"

typedef struct {
    Stream stream;
    Value buffer; /* ABSENT until it is initialised, and once detached */
    Value encoding, errors;
    Value encoder, decoder; /* ABSENT for a native codec */
    Value undecoded;        /* for a native codec: the bytes of a character that is cut short, or ABSENT */
    Value decoded;          /* the latest chunk of text, or ABSENT */
    Value snapshot;         /* for `tell`: the bytes that gave `decoded`, or ABSENT */

    const NativeCodec *native;
    NewlineMode newline;
    NewlineFilter filter;
    uint64_t snapshot_flags; /* the state of the decoder before those bytes */
    size_t used;             /* bytes of `decoded` that have been read */
    size_t chunk_size;
    Buffer unwritten; /* encoded */
    bool detached, readable, writable, seekable, has_read1, line_buffering, write_through;
    bool telling; /* false while iterating, which keeps no snapshot */
} TextWrapper;

typedef struct {
    Value encoding, errors; /* strs */
    NewlineMode newline;
    bool line_buffering, write_through;
} TextSettings;

/* For a FileIO or a buffer over one, whose abilities are known without a call. */
Value text_wrapper_new_standard(Value buffer, TextSettings settings);

bool text_wrapper_check_attached(const TextWrapper *self);
bool text_wrapper_check_open(TextWrapper *self);
bool text_wrapper_pass_on_writes(TextWrapper *self);

/* Tells the encoder whether it is at the start of the stream, where some write a mark. */
bool text_wrapper_restart_encoder(TextWrapper *self, bool at_start);

/* text_read.c */
void text_wrapper_drop_decoded(TextWrapper *self);
Value text_wrapper_decode(TextWrapper *self, Value bytes, bool final);
/* A decoder's state is the bytes that it holds back, which this returns, and some flags. */
Value text_wrapper_get_state(TextWrapper *self, uint64_t *flags);
bool text_wrapper_set_state(TextWrapper *self, Value pending, uint64_t flags); /* `pending` may be ABSENT */
bool text_wrapper_reset_decoder(TextWrapper *self);
Value text_wrapper_next(Value self);

extern const Member text_read_members[], text_position_members[];
