/* FileIO: a file descriptor, with one system call for each operation. */
#include "vm/buffers/export.h"
#include "vm/core/thread.h"
#include "vm/io/stream.h"

#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <sys/stat.h>
#include <unistd.h>

static ptrdiff_t transfer_failed(void) {
    if (!vm.raised && errno == EAGAIN)
        return IO_WOULD_BLOCK;
    if (!vm.raised)
        raise_os_error(ABSENT);
    return IO_RAISED;
}

static bool check_open(const FileIO *file) {
    return file->descriptor >= 0 || fail_with(&ValueError, "I/O operation on closed file");
}

static bool check_readable(const FileIO *file) {
    return check_open(file) &&
           (file->readable || fail_with(io_unsupported_type(), "File not open for reading"));
}

static bool check_writable(const FileIO *file) {
    return check_open(file) &&
           (file->writable || fail_with(io_unsupported_type(), "File not open for writing"));
}

ptrdiff_t file_io_read(FileIO *file, char *bytes, size_t size) {
    if (!check_readable(file))
        return IO_RAISED;
    ptrdiff_t count = BLOCKING(read(file->descriptor, bytes, size));
    return count < 0 ? transfer_failed() : count;
}

ptrdiff_t file_io_write(FileIO *file, Text text) {
    if (!check_writable(file))
        return IO_RAISED;
    ptrdiff_t count = BLOCKING(write(file->descriptor, text.bytes, text.length));
    return count < 0 ? transfer_failed() : count;
}

off_t file_io_seek(FileIO *file, off_t offset, int whence) {
    if (!check_open(file))
        return IO_RAISED;
    off_t position = lseek(file->descriptor, offset, whence);
    if (file->seekable < 0)
        file->seekable = position >= 0;
    if (position < 0)
        raise_os_error(ABSENT);
    return position;
}

Value io_path_of(Value path) {
    if (is_str(path) || is_bytes(path))
        return retain(path);
    OWNED Value method = attribute_find_special(path, NAME("__fspath__"));
    if (method == ABSENT || method == NONE)
        return raise_error(&TypeError, "expected str, bytes or os.PathLike object, not %T", path);
    OWNED Value result = method == RAISED ? RAISED : call_value(method, NO_ARGUMENTS);
    if (result != RAISED && !is_str(result) && !is_bytes(result))
        return raise_error(&TypeError, "expected %T.__fspath__() to return str or bytes, not %T", path,
                           result);
    return value_move(&result);
}

static bool close_descriptor(FileIO *file) {
    int descriptor = file->descriptor;
    file->descriptor = -1;
    if (descriptor < 0 || !file->owns_descriptor || close(descriptor) == 0)
        return true;
    raise_os_error(ABSENT);
    return false;
}

/* Sets the file's abilities, and gives the flags for open(2) or -1. */
static int read_mode(FileIO *file, const char *mode) {
    int flags = O_CLOEXEC, purposes = 0, pluses = 0;
    file->created = file->readable = file->writable = file->appending = false;
    for (const char *letter = mode; *letter; letter++) {
        if (!strchr("rwxa+b", *letter)) {
            raise_error(&ValueError, "invalid mode: %s", mode);
            return -1;
        }
        purposes += *letter != '+' && *letter != 'b';
        pluses += *letter == '+';
        file->readable |= *letter == 'r' || *letter == '+';
        file->writable |= *letter != 'r' && *letter != 'b';
        file->created |= *letter == 'x';
        file->appending |= *letter == 'a';
        flags |= *letter == 'w'   ? O_CREAT | O_TRUNC
                 : *letter == 'x' ? O_CREAT | O_EXCL
                 : *letter == 'a' ? O_CREAT | O_APPEND
                                  : 0;
    }
    if (purposes != 1 || pluses > 1) {
        raise_error(&ValueError,
                    "Must have exactly one of create/read/write/append mode and at most one plus");
        return -1;
    }
    return flags | (!file->writable ? O_RDONLY : file->readable ? O_RDWR : O_WRONLY);
}

static int open_by_opener(Value opener, Value name, int flags) {
    OWNED Value result = call_value(opener, ARGUMENTS(name, small_int(flags)));
    int64_t descriptor = -1;
    if (result == RAISED)
        return -1;
    if (!is_int(result))
        raise_error(&TypeError, "expected integer from opener");
    else if (!int_to_int64(result, &descriptor) || descriptor != (int)descriptor)
        raise_error(&OverflowError, "Python int too large to convert to C int");
    else if (descriptor < 0)
        raise_error(&ValueError, "opener returned %ld", descriptor);
    else if (fcntl((int)descriptor, F_SETFD, FD_CLOEXEC) < 0)
        raise_os_error(ABSENT);
    return vm.raised ? -1 : (int)descriptor;
}

static int open_path(Value name, int flags, Value opener, bool owned) {
    OWNED Value path = io_path_of(name);
    if (path != RAISED && is_str(path))
        replace_taking(&path, str_to_system(path));
    if (path == RAISED)
        return -1;
    if (strlen(AS(Bytes, path)->bytes) != AS(Bytes, path)->size || !owned) {
        raise_error(&ValueError, owned ? "embedded null byte" : "Cannot use closefd=False with file name");
        return -1;
    }
    if (opener != NONE)
        return open_by_opener(opener, name, flags);
    int descriptor = BLOCKING(open(AS(Bytes, path)->bytes, flags, 0666));
    if (descriptor < 0 && !vm.raised)
        raise_os_error(name);
    return descriptor;
}

/* False, with errno set, if the descriptor is no file. */
static bool inspect(FileIO *file) {
    struct stat status;
    file->block_size = IO_DEFAULT_BUFFER_SIZE;
    if (fstat(file->descriptor, &status) < 0)
        return errno != EBADF;
    if (status.st_blksize > 1)
        file->block_size = status.st_blksize;
    file->is_regular = S_ISREG(status.st_mode);
    file->seekable = file->is_regular ? 1 : -1;
    errno = EISDIR;
    return !S_ISDIR(status.st_mode);
}

static bool finish_opening(FileIO *file, Value name) {
    if (!inspect(file)) {
        raise_os_error(errno == EISDIR ? name : ABSENT);
        return false;
    }
    if (file->appending && lseek(file->descriptor, 0, SEEK_END) < 0 && errno != ESPIPE) {
        raise_os_error(ABSENT);
        return false;
    }
    return attribute_set(value_of(file), NAME("name"), name);
}

static Value file_io_construct(Value type, const Arguments *call MAYBE_UNUSED) {
    FileIO *file = object_new(AS(Type, type));
    file->descriptor = -1;
    file->seekable = -1;
    file->owns_descriptor = true;
    return value_of(file);
}

/* False if the name is no descriptor, which may also have raised. */
static bool read_descriptor(Value name, int *descriptor) {
    ptrdiff_t number;
    if (!has_index(name) ||
        (is_bool(name) && !error_warn(&RuntimeWarning, "bool is used as a file descriptor")))
        return false;
    if (!value_to_size(name, NULL, &number) || number != (int)number) {
        error_clear();
        return false;
    }
    *descriptor = (int)number;
    return number >= 0 || fail_with(&ValueError, "negative file descriptor");
}

INITIALIZER(FileIO, "FileIO", NAMED(VALUE, "file"), NAMED_OR(STR, "mode", ABSENT),
            NAMED_OR(TRUTH, "closefd", true), NAMED_OR(VALUE, "opener", NONE)) {
    Value name = args[0].value;
    const char *mode = args[1].value ? str_to_c_string(args[1].value) : "r";
    if (!mode || !close_descriptor(self))
        return RAISED;
    int descriptor = -1;
    bool is_given = read_descriptor(name, &descriptor);
    int flags = vm.raised ? -1 : read_mode(self, mode);
    if (flags < 0 || (!is_given && (descriptor = open_path(name, flags, args[3].value, args[2].truth)) < 0))
        return RAISED;
    self->descriptor = descriptor;
    self->owns_descriptor = args[2].truth;
    if (finish_opening(self, name))
        return NONE;
    if (!is_given)
        close(descriptor);
    self->descriptor = -1;
    return RAISED;
}

Value file_io_standard(int descriptor) {
    OWNED Value self = file_io_construct(value_of(&file_io_type), NULL);
    FileIO *file = AS(FileIO, self);
    file->owns_descriptor = false;
    file->descriptor = descriptor;
    file->readable = descriptor == STDIN_FILENO;
    file->writable = !file->readable;
    if (!inspect(file)) {
        file->descriptor = -1;
        return NONE;
    }
    file->stream.dict = dict_new();
    const char *name = file->readable ? "<stdin>" : descriptor == STDOUT_FILENO ? "<stdout>" : "<stderr>";
    dict_store_name_taking(file->stream.dict, NAME("name"), str_from_string(name));
    return value_move(&self);
}

static void warn_if_open(FileIO *file, Value source) {
    if (file->descriptor >= 0 && file->owns_descriptor)
        error_warn_of_resource(source, "unclosed file %R", source);
}

METHOD(FileIO, _dealloc_warn, POSITIONAL(VALUE, "source")) {
    warn_if_open(self, args[0].value);
    return NONE;
}

METHOD(FileIO, close) {
    if (!self->stream.closed)
        io_flush(value_of(self));
    self->stream.closed = true;
    Value earlier = error_take();
    if (self->stream.finalizing)
        warn_if_open(self, value_of(self));
    return io_chain_error_taking(earlier, none_or_raised(close_descriptor(self)));
}

static Value count_result(ptrdiff_t count) {
    return count == IO_RAISED ? RAISED : count == IO_WOULD_BLOCK ? NONE : int_from(count);
}

static size_t expected_remainder(const FileIO *file) {
    struct stat status;
    off_t position = file->is_regular ? lseek(file->descriptor, 0, SEEK_CUR) : -1;
    bool known = position >= 0 && fstat(file->descriptor, &status) == 0 && status.st_size > position;
    return known ? (size_t)(status.st_size - position) : IO_DEFAULT_BUFFER_SIZE;
}

/* A byte more than expected is asked for, so that the end is found without growing. */
static Value read_all(FileIO *file) {
    OWNED Value all = bytes_from_text(TEXT(""));
    size_t size = 0;
    for (ptrdiff_t count = 1; count > 0; size += MAX(count, 0)) {
        if (size == AS(Bytes, all)->size) {
            size_t room = size ? 2 * size : expected_remainder(file) + 1;
            if (!text_admits(room))
                return RAISED;
            Bytes *larger = bytes_allocate(room);
            text_copy(larger->bytes, bytes_text(all));
            replace_taking(&all, value_of(larger));
        }
        count = file_io_read(file, AS(Bytes, all)->bytes + size, AS(Bytes, all)->size - size);
        if (count == IO_RAISED || (count == IO_WOULD_BLOCK && !size))
            return count_result(count);
    }
    return bytes_shorten_taking(AS(Bytes, value_move(&all)), size);
}

METHOD(FileIO, readall) {
    return read_all(self);
}

METHOD(FileIO, read, POSITIONAL_OR(VALUE, "size", NONE)) {
    ptrdiff_t size;
    if (!io_read_size(args[0].value, &size))
        return RAISED;
    if (size < 0)
        return read_all(self);
    if (!text_admits(size))
        return RAISED;
    OWNED Value data = value_of(bytes_allocate(size));
    ptrdiff_t count = file_io_read(self, AS(Bytes, data)->bytes, size);
    return count < 0 ? count_result(count) : bytes_shorten_taking(AS(Bytes, value_move(&data)), count);
}

METHOD(FileIO, readinto, POSITIONAL(VALUE, "buffer")) {
    ByteView view;
    if (!export_view_writable(args[0].value, "readinto", &view))
        return RAISED;
    PINNED ByteView pinned = view_pin(view);
    return count_result(file_io_read(self, view.bytes, view.length));
}

METHOD(FileIO, write, POSITIONAL(BYTES, "b")) {
    PINNED ByteView data = view_pin(args[0].bytes);
    ptrdiff_t count = file_io_write(self, view_text(data));
    return io_heed_short_write(count, data.length) ? count_result(count) : RAISED;
}

METHOD(FileIO, seek, POSITIONAL(VALUE, "pos"), POSITIONAL_OR(INDEX, "whence", SEEK_SET)) {
    off_t offset;
    if (!check_open(self) || !io_read_offset(args[0].value, &offset))
        return RAISED;
    return count_result(file_io_seek(self, offset, (int)args[1].index));
}

METHOD(FileIO, tell) {
    return count_result(file_io_seek(self, 0, SEEK_CUR));
}

METHOD(FileIO, truncate, POSITIONAL_OR(VALUE, "size", NONE)) {
    off_t size;
    if (!check_writable(self) || (args[0].value == NONE ? (size = file_io_seek(self, 0, SEEK_CUR)) < 0
                                                        : !io_read_offset(args[0].value, &size)))
        return RAISED;
    return ftruncate(self->descriptor, size) < 0 ? raise_os_error(ABSENT) : int_from(size);
}

METHOD(FileIO, fileno) {
    return check_open(self) ? small_int(self->descriptor) : RAISED;
}

METHOD(FileIO, readable) {
    return check_open(self) ? bool_from(self->readable) : RAISED;
}

METHOD(FileIO, writable) {
    return check_open(self) ? bool_from(self->writable) : RAISED;
}

METHOD(FileIO, seekable) {
    if (!check_open(self))
        return RAISED;
    if (self->seekable < 0)
        self->seekable = lseek(self->descriptor, 0, SEEK_CUR) >= 0;
    return bool_from(self->seekable);
}

METHOD(FileIO, isatty) {
    return check_open(self) ? bool_from(!self->is_regular && isatty(self->descriptor)) : RAISED;
}

static const char *mode_of(const FileIO *file) {
    if (file->created)
        return file->readable ? "xb+" : "xb";
    if (file->appending)
        return file->readable ? "ab+" : "ab";
    return !file->readable ? "wb" : file->writable ? "rb+" : "rb";
}

static Value file_io_repr(Value self) {
    FileIO *file = AS(FileIO, self);
    if (file->descriptor < 0)
        return str_from_format("<%T [closed]>", self);
    OWNED Value name = attribute_find(self, NAME("name"));
    if (name == RAISED)
        return RAISED;
    if (!repr_enter(self))
        return raise_error(&RuntimeError, "reentrant call inside %T.__repr__", self);
    Value repr = str_from_format("<%T %s=%R mode='%s' closefd=%R>", self, name ? "name" : "fd",
                                 name ? name : small_int(file->descriptor), mode_of(file),
                                 bool_from(file->owns_descriptor));
    repr_leave(self);
    return repr;
}

static Value get_closed(Value self) {
    return bool_from(AS(FileIO, self)->descriptor < 0);
}

static Value get_closefd(Value self) {
    return bool_from(AS(FileIO, self)->owns_descriptor);
}

static Value get_mode(Value self) {
    return str_from_string(mode_of(AS(FileIO, self)));
}

static Value get_block_size(Value self) {
    return small_int(AS(FileIO, self)->block_size);
}

static const Member members[] = {
    NATIVE(FileIO, read),
    NATIVE(FileIO, readall),
    NATIVE(FileIO, readinto),
    NATIVE(FileIO, write),
    NATIVE(FileIO, seek),
    NATIVE(FileIO, tell),
    NATIVE(FileIO, truncate),
    NATIVE(FileIO, close),
    NATIVE(FileIO, fileno),
    NATIVE(FileIO, readable),
    NATIVE(FileIO, writable),
    NATIVE(FileIO, seekable),
    NATIVE(FileIO, isatty),
    NATIVE(FileIO, _dealloc_warn),
    COMPUTED("closed", get_closed, NULL),
    COMPUTED("closefd", get_closefd, NULL),
    COMPUTED("mode", get_mode, NULL),
    COMPUTED("_blksize", get_block_size, NULL),
    MORE_MEMBERS(io_unpicklable_members),
    {0},
};

BUILTIN_TYPE(file_io_type, "_io.FileIO", .base = &raw_base_type, .size = sizeof(FileIO),
             .flags = STREAM_FLAGS, .doc = "An unbuffered binary file.", .members = members,
             .slots = {
                 .construct = file_io_construct, .initialize = FileIO_initialize, .repr = file_io_repr});
