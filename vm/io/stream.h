/* What the classes of the _io module share.
 *
 * Each layer calls the one below through its methods, as Python code may supply any of them. Where that one
 * is exactly a class of this module, it is called directly and no bytes object is made. */
#pragma once

#include "vm/io/io.h"
#include "vm/runtime.h"
#include "vm/text/runs.h"

#include <sys/types.h>

enum { IO_DEFAULT_BUFFER_SIZE = 8192 };

/* Results of reading and writing, besides a count. */
enum { IO_RAISED = -1, IO_WOULD_BLOCK = -2 };

typedef struct Stream {
    Object object;
    struct Stream *wrapper; /* the layer above, not counted: in garbage it must be closed first */
    bool closed;            /* for the base classes' own `close` */
    bool finalizing;
    Value dict;
} Stream;

enum { STREAM_FLAGS = TYPE_SUBCLASSABLE | TYPE_WEAKLY_REFERABLE };

extern Type io_base_type, raw_base_type, buffered_base_type, text_base_type;
extern Type file_io_type, buffered_reader_type, buffered_writer_type, buffered_random_type,
    buffered_pair_type;
extern Type text_wrapper_type, string_io_type, bytes_io_type, newline_decoder_type;

/* base.c */

Type *io_unsupported_type(void);
COLD Value io_unsupported(const char *message);
COLD bool io_fail_closed(void);

Value io_construct(Value type, const Arguments *call);
Value io_call(Value stream, Value name);            /* a method with no arguments */
Answer io_is_closed(Value stream);                  /* by its attribute */
bool io_require(Value stream, Value ability);       /* "readable", "writable" or "seekable" */
bool io_read_size(Value argument, ptrdiff_t *size); /* an int, or None for -1 */
bool io_read_offset(Value argument, off_t *offset);

/* Makes `inner`, which may be ABSENT, the layer that `*place` holds below `wrapper`. */
void io_wrap(Stream *wrapper, Value *place, Value inner);

/* What comes before closing `inner`, which must follow whatever happens. Gives the exception, or ABSENT. */
Value io_flush_for_closing(Stream *self, Value inner);

/* Raises `earlier` again, or makes it the context of what is pending. It may be ABSENT. */
Value io_chain_error_taking(Value earlier, Value result);

/* Calls `raw.read` until it gives nothing. The result is all of it after `so_far`, or None if it blocks. */
Value io_read_until_end(Value raw, const Arguments *call, Buffer *so_far);

/* An attribute for a repr: ABSENT if it is missing or the stream is detached. */
Value io_describe_attribute(Value stream, Value name);

/* What __setstate__ does with a saved position and __dict__. */
bool io_restore_position(Value saved, const char *ordinal, size_t *position);
bool io_restore_dict(Stream *self, Value saved, const char *ordinal);

extern const Member io_unpicklable_members[];

/* file.c */

typedef struct {
    Stream stream;
    int descriptor; /* -1 once closed */
    bool created, readable, writable, appending, owns_descriptor;
    signed char seekable; /* -1 until it is asked */
    bool is_regular;
    uint32_t block_size;
} FileIO;

Value file_io_standard(int descriptor); /* or NONE */
ptrdiff_t file_io_read(FileIO *file, char *bytes, size_t size);
ptrdiff_t file_io_write(FileIO *file, Text text);
off_t file_io_seek(FileIO *file, off_t offset, int whence);

/* A short write may mean that a signal came, whose handler must run before the next one blocks. */
static inline bool io_heed_short_write(ptrdiff_t count, size_t size) {
    return count < 0 || (size_t)count == size || pending_work_run();
}

/* buffered.c */

Value buffered_new(Type *type, Value raw, ptrdiff_t size);
bool buffered_is_exact(Value stream);
bool buffered_is_plainly_open(Value stream); /* exact, and over an exact FileIO that is open */
ptrdiff_t buffered_write(Value stream, Text text);
Value buffered_read_once(Value stream, ptrdiff_t size); /* read1 */

/* newline.c */

/* The `newline` argument of a text stream. */
typedef enum { NEWLINE_UNIVERSAL, NEWLINE_UNTRANSLATED, NEWLINE_LF, NEWLINE_CR, NEWLINE_CRLF } NewlineMode;

bool newline_read_mode(Value argument, NewlineMode *mode); /* false, with nothing raised, if it is illegal */
Value newline_mode_value(NewlineMode mode);

static inline bool newline_is_universal(NewlineMode mode) {
    return mode <= NEWLINE_UNTRANSLATED;
}

/* The offset after the first line ending, or NOT_FOUND. */
ptrdiff_t newline_find_line_end(NewlineMode mode, Text text);

/* The str with each \n as this mode writes it. */
Value newline_translate_output(NewlineMode mode, Value str);

/* Notes which line endings go by, holds back a final \r in case \n follows, and may turn them all into \n. */
typedef struct {
    bool translates, pending_return;
    uint8_t seen;
} NewlineFilter;

Value newline_filter(NewlineFilter *filter, Value str, bool final);
Value newline_kinds_seen(const NewlineFilter *filter);

/* Check what a decoder's `decode` and `getstate` gave, which may be RAISED. `pending` is borrowed. */
bool newline_check_decoded(Value text);
bool newline_unpack_state(Value state, Value *pending, uint64_t *flags);
