/* The _io module, `open` and the standard streams. */
#include "vm/load/module.h"
#include "vm/io/text_wrapper.h"
#include "vm/modules/sys.h"

#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

/* Reading ahead in a regular file cannot be observed by its writer, so it goes in fewer, larger steps. */
enum { REGULAR_FILE_READ_SIZE = 1 << 16 };

typedef struct {
    char purpose; /* one of "rwxa", or 0 */
    bool updating, binary;
} Mode;

static bool read_mode(const char *letters, Mode *mode) {
    int purposes = 0;
    *mode = (Mode){.updating = strchr(letters, '+'), .binary = strchr(letters, 'b')};
    for (const char *letter = letters; *letter; letter++) {
        if (!strchr("rwxa+tb", *letter) || strchr(letter + 1, *letter))
            return fail_with(&ValueError, "invalid mode: '%s'", letters);
        if (strchr("rwxa", *letter)) {
            mode->purpose = *letter;
            purposes++;
        }
    }
    if (mode->binary && strchr(letters, 't'))
        return fail_with(&ValueError, "can't have text and binary mode at once");
    return purposes <= 1 || fail_with(&ValueError, "must have exactly one of create/read/write/append mode");
}

enum { FILE_ARGUMENT, MODE, BUFFERING, ENCODING, ERRORS, NEWLINE, CLOSEFD, OPENER };

static bool check_text_arguments(const Argument *args, Mode mode) {
    static const char *const names[] = {[ENCODING] = "encoding", [ERRORS] = "errors", [NEWLINE] = "newline"};
    for (int i = ENCODING; i <= NEWLINE; i++) {
        if (args[i].value != NONE && !is_str(args[i].value))
            return fail_with(&TypeError, "open() argument '%s' must be str or None, not %T", names[i],
                             args[i].value);
        if (args[i].value != NONE && mode.binary)
            return fail_with(&ValueError, "binary mode doesn't take %s %s argument",
                             i == NEWLINE ? "a" : "an", names[i]);
    }
    return !mode.binary || args[BUFFERING].index != 1 ||
           error_warn(
               &RuntimeWarning,
               "line buffering (buffering=1) isn't supported in binary mode, the default buffer size will be used");
}

/* Puts layers over `*stream`, which always holds the outermost one so far. */
static bool add_layers(Value *stream, const Argument *args, Mode mode) {
    FileIO *file = AS(FileIO, *stream);
    ptrdiff_t size = args[BUFFERING].index;
    bool line_buffering = size == 1 || (size < 0 && !file->is_regular && isatty(file->descriptor));
    if (size == 1 || size < 0)
        size = file->is_regular && !file->writable ? REGULAR_FILE_READ_SIZE : file->block_size;
    if (!size)
        return mode.binary || fail_with(&ValueError, "can't have unbuffered text I/O");
    Type *type = mode.updating    ? &buffered_random_type
                 : file->writable ? &buffered_writer_type
                                  : &buffered_reader_type;
    Value buffered = buffered_new(type, *stream, size);
    if (buffered == RAISED)
        return false;
    replace_taking(stream, buffered);
    if (mode.binary)
        return true;
    Value text =
        call_value(value_of(&text_wrapper_type), ARGUMENTS(buffered, args[ENCODING].value, args[ERRORS].value,
                                                           args[NEWLINE].value, bool_from(line_buffering)));
    if (text == RAISED)
        return false;
    replace_taking(stream, text);
    return attribute_set(text, NAME("mode"), args[MODE].value ? args[MODE].value : NAME("r"));
}

FUNCTION(Io, open, NAMED(VALUE, "file"), NAMED_OR(STR, "mode", ABSENT), NAMED_OR(INDEX, "buffering", -1),
         NAMED_OR(VALUE, "encoding", NONE), NAMED_OR(VALUE, "errors", NONE), NAMED_OR(VALUE, "newline", NONE),
         NAMED_OR(TRUTH, "closefd", true), NAMED_OR(VALUE, "opener", NONE)) {
    const char *letters = args[MODE].value ? str_to_c_string(args[MODE].value) : "r";
    if (!letters)
        return RAISED;
    Value file = args[FILE_ARGUMENT].value;
    OWNED Value name = has_index(file) ? retain(file) : io_path_of(file);
    Mode mode;
    if (name == RAISED || !read_mode(letters, &mode) || !check_text_arguments(args, mode))
        return RAISED;
    OWNED Value raw_mode = str_from_string((char[]){mode.purpose, mode.updating ? '+' : 0, 0});
    OWNED Value stream =
        call_value(value_of(&file_io_type),
                   ARGUMENTS(name, raw_mode, bool_from(args[CLOSEFD].truth), args[OPENER].value));
    if (stream == RAISED || add_layers(&stream, args, mode))
        return value_move(&stream);
    Value failure = error_take();
    return io_chain_error_taking(failure, io_call(stream, NAME("close")));
}

FUNCTION(Io, open_code, NAMED(STR, "path")) {
    return Io_open(self, ARGUMENTS(args[0].value, NAME("rb")));
}

FUNCTION(Io, text_encoding, POSITIONAL(VALUE, "encoding"), POSITIONAL_OR(INDEX, "stacklevel", 2)) {
    return retain(args[0].value == NONE ? NAME("locale") : args[0].value);
}

static const char *environment(const char *name) {
    const char *value = getenv(name);
    return value && *value ? value : NULL;
}

/* Where no language has been chosen, stray bytes are let through. */
static bool has_plain_locale(void) {
    const char *name = environment("LC_ALL") ?: environment("LC_CTYPE") ?: environment("LANG") ?: "C";
    return !strcmp(name, "C") || !strcmp(name, "POSIX") || !strncmp(name, "C.", 2);
}

/* PYTHONIOENCODING is "encoding:errors", of which either may be left out. Both results are owned. */
static void read_standard_codec(Value *encoding, Value *errors) {
    const char *setting = sys_environment("PYTHONIOENCODING") ?: "", *colon = strchrnul(setting, ':');
    *encoding = colon > setting ? str_from_system(text_between(setting, colon)) : retain(NAME("utf-8"));
    *errors = *colon && colon[1]
                  ? str_from_system(text_from_string(colon + 1))
                  : retain(colon == setting && has_plain_locale() ? NAME("surrogateescape") : NAME("strict"));
}

Value io_standard_stream(int descriptor) {
    OWNED Value raw = file_io_standard(descriptor);
    if (raw == NONE)
        return NONE;

    bool is_input = descriptor == STDIN_FILENO, is_error = descriptor == STDERR_FILENO;
    bool is_unbuffered = sys_settings.is_unbuffered;
    OWNED Value buffer = is_unbuffered && !is_input
                             ? retain(raw)
                             : buffered_new(is_input ? &buffered_reader_type : &buffered_writer_type, raw,
                                            IO_DEFAULT_BUFFER_SIZE);
    OWNED Value encoding = ABSENT;
    OWNED Value errors = ABSENT;
    read_standard_codec(&encoding, &errors);
    TextSettings settings = {
        .encoding = encoding,
        .errors = is_error ? NAME("backslashreplace") : errors,
        .newline = NEWLINE_LF,
        .line_buffering =
            !is_unbuffered && (is_error || (!AS(FileIO, raw)->is_regular && isatty(descriptor))),
        .write_through = is_unbuffered,
    };
    Value stream = text_wrapper_new_standard(buffer, settings);
    if (stream == RAISED) {
        fprintf(stderr, "pyvm: PYTHONIOENCODING: unknown text encoding: %s\n", str_chars(encoding));
        exit(1);
    }
    AS(Stream, stream)->dict = dict_new();
    dict_store_name(AS(Stream, stream)->dict, NAME("mode"), is_input ? NAME("r") : NAME("w"));
    return stream;
}

static const Member members[] = {
    NATIVE(Io, open),
    NATIVE(Io, open_code),
    NATIVE(Io, text_encoding),
    INTEGER_MEMBER("DEFAULT_BUFFER_SIZE", IO_DEFAULT_BUFFER_SIZE),
    TYPE_MEMBER("BlockingIOError", BlockingIOError),
    TYPE_MEMBER("_IOBase", io_base_type),
    TYPE_MEMBER("_RawIOBase", raw_base_type),
    TYPE_MEMBER("_BufferedIOBase", buffered_base_type),
    TYPE_MEMBER("_TextIOBase", text_base_type),
    TYPE_MEMBER("FileIO", file_io_type),
    TYPE_MEMBER("BufferedReader", buffered_reader_type),
    TYPE_MEMBER("BufferedWriter", buffered_writer_type),
    TYPE_MEMBER("BufferedRandom", buffered_random_type),
    TYPE_MEMBER("BufferedRWPair", buffered_pair_type),
    TYPE_MEMBER("TextIOWrapper", text_wrapper_type),
    TYPE_MEMBER("BytesIO", bytes_io_type),
    TYPE_MEMBER("StringIO", string_io_type),
    TYPE_MEMBER("IncrementalNewlineDecoder", newline_decoder_type),
    {0},
};

static bool initialize(Value module) {
    module_add_taking(module, "UnsupportedOperation", retain_object(io_unsupported_type()));
    return true;
}

NATIVE_MODULE(_io, members, initialize);
