/* posix: calls on file descriptors. New descriptors are not inherited by programs that this one starts. */
#include "vm/classes/struct_sequence.h"
#include "vm/system/system.h"

#include <sys/ioctl.h>
#include <unistd.h>

STRUCT_SEQUENCE(terminal_size_type, "os.terminal_size", 2, "columns", "lines");

/* One that does not fit an int is no valid descriptor. */
static int descriptor_in(Argument argument) {
    return argument.index == (int)argument.index ? (int)argument.index : -1;
}

FUNCTION(Posix, close, NAMED(INDEX, "fd")) {
    return system_none(UNLOCKED(close(descriptor_in(args[0]))), ABSENT);
}

FUNCTION(Posix, closerange, POSITIONAL(INDEX, "fd_low"), POSITIONAL(INDEX, "fd_high")) {
    for (ptrdiff_t descriptor = MAX(args[0].index, 0), end = MIN(args[1].index, sysconf(_SC_OPEN_MAX));
         descriptor < end; descriptor++)
        close((int)descriptor);
    return NONE;
}

FUNCTION(Posix, dup, POSITIONAL(INDEX, "fd")) {
    return system_number(fcntl(descriptor_in(args[0]), F_DUPFD_CLOEXEC, 0), ABSENT);
}

FUNCTION(Posix, dup2, NAMED(INDEX, "fd"), NAMED(INDEX, "fd2"), NAMED_OR(TRUTH, "inheritable", true)) {
    int from = descriptor_in(args[0]), to = descriptor_in(args[1]);
    return system_number(args[2].truth ? dup2(from, to) : dup3(from, to, O_CLOEXEC), ABSENT);
}

static Value open_pipe(int flags) {
    int ends[2];
    return pipe2(ends, flags) == 0 ? TUPLE_OF(small_int(ends[0]), small_int(ends[1]))
                                   : raise_os_error(ABSENT);
}

FUNCTION(Posix, pipe) {
    return open_pipe(O_CLOEXEC);
}

FUNCTION(Posix, pipe2, POSITIONAL(INDEX, "flags")) {
    return open_pipe((int)args[0].index);
}

/* At `offset` unless that is NULL. */
static Value read_bytes(int descriptor, ptrdiff_t length, const ptrdiff_t *offset) {
    if (length < 0) {
        errno = EINVAL;
        return raise_os_error(ABSENT);
    }
    if (!heap_admits(length, 1))
        return RAISED;
    SCOPED_BUFFER(data);
    char *room = buffer_reserve(&data, length);
    ssize_t count =
        BLOCKING(offset ? pread(descriptor, room, length, *offset) : read(descriptor, room, length));
    return count < 0 ? system_failure(ABSENT) : bytes_from_text((Text){room, count});
}

FUNCTION(Posix, read, POSITIONAL(INDEX, "fd"), POSITIONAL(INDEX, "length")) {
    return read_bytes(descriptor_in(args[0]), args[1].index, NULL);
}

FUNCTION(Posix, pread, POSITIONAL(INDEX, "fd"), POSITIONAL(INDEX, "length"), POSITIONAL(INDEX, "offset")) {
    return read_bytes(descriptor_in(args[0]), args[1].index, &args[2].index);
}

FUNCTION(Posix, write, POSITIONAL(INDEX, "fd"), POSITIONAL(BYTES, "data")) {
    PINNED ByteView data = view_pin(args[1].bytes);
    return system_number(BLOCKING(write(descriptor_in(args[0]), data.bytes, data.length)), ABSENT);
}

FUNCTION(Posix, pwrite, POSITIONAL(INDEX, "fd"), POSITIONAL(BYTES, "data"), POSITIONAL(INDEX, "offset")) {
    PINNED ByteView data = view_pin(args[1].bytes);
    return system_number(BLOCKING(pwrite(descriptor_in(args[0]), data.bytes, data.length, args[2].index)),
                         ABSENT);
}

FUNCTION(Posix, lseek, POSITIONAL(INDEX, "fd"), POSITIONAL(INDEX, "position"), POSITIONAL(INDEX, "whence")) {
    return system_number(lseek(descriptor_in(args[0]), args[1].index, (int)args[2].index), ABSENT);
}

FUNCTION(Posix, fsync, NAMED(VALUE, "fd")) {
    int descriptor;
    return system_read_descriptor(args[0].value, &descriptor)
               ? system_none(BLOCKING(fsync(descriptor)), ABSENT)
               : RAISED;
}

FUNCTION(Posix, isatty, POSITIONAL(INDEX, "fd")) {
    return bool_from(isatty(descriptor_in(args[0])));
}

FUNCTION(Posix, device_encoding, NAMED(INDEX, "fd")) {
    return isatty(descriptor_in(args[0])) ? retain(NAME("utf-8")) : NONE;
}

FUNCTION(Posix, get_terminal_size, POSITIONAL_OR(INDEX, "fd", STDOUT_FILENO)) {
    struct winsize size;
    if (ioctl(descriptor_in(args[0]), TIOCGWINSZ, &size) != 0)
        return raise_os_error(ABSENT);
    return STRUCT_SEQUENCE_TAKING(&terminal_size_type, small_int(size.ws_col), small_int(size.ws_row));
}

static Value lacks_flag(int descriptor, int query, int flag) {
    int flags = fcntl(descriptor, query);
    return flags < 0 ? raise_os_error(ABSENT) : bool_from(!(flags & flag));
}

static Value change_flag(int descriptor, int query, int change, int flag, bool clear) {
    int flags = fcntl(descriptor, query);
    return system_none(flags < 0 ? flags : fcntl(descriptor, change, clear ? flags & ~flag : flags | flag),
                       ABSENT);
}

FUNCTION(Posix, get_blocking, POSITIONAL(INDEX, "fd")) {
    return lacks_flag(descriptor_in(args[0]), F_GETFL, O_NONBLOCK);
}

FUNCTION(Posix, set_blocking, POSITIONAL(INDEX, "fd"), POSITIONAL(TRUTH, "blocking")) {
    return change_flag(descriptor_in(args[0]), F_GETFL, F_SETFL, O_NONBLOCK, args[1].truth);
}

FUNCTION(Posix, get_inheritable, POSITIONAL(INDEX, "fd")) {
    return lacks_flag(descriptor_in(args[0]), F_GETFD, FD_CLOEXEC);
}

FUNCTION(Posix, set_inheritable, POSITIONAL(INDEX, "fd"), POSITIONAL(TRUTH, "inheritable")) {
    return change_flag(descriptor_in(args[0]), F_GETFD, F_SETFD, FD_CLOEXEC, args[1].truth);
}

const Member posix_descriptor_members[] = {
    NATIVE(Posix, close),
    NATIVE(Posix, closerange),
    NATIVE(Posix, device_encoding),
    NATIVE(Posix, dup),
    NATIVE(Posix, dup2),
    NATIVE(Posix, fsync),
    NATIVE_AS("fdatasync", Posix, fsync),
    NATIVE(Posix, get_blocking),
    NATIVE(Posix, get_inheritable),
    NATIVE(Posix, get_terminal_size),
    NATIVE(Posix, isatty),
    NATIVE(Posix, lseek),
    NATIVE(Posix, pipe),
    NATIVE(Posix, pipe2),
    NATIVE(Posix, pread),
    NATIVE(Posix, pwrite),
    NATIVE(Posix, read),
    NATIVE(Posix, set_blocking),
    NATIVE(Posix, set_inheritable),
    NATIVE(Posix, write),
    TYPE_MEMBER("terminal_size", terminal_size_type),
    {0},
};
