/* posix: calls on file descriptors. New descriptors are not inherited by programs that this one starts. */
#include "vm/classes/struct_sequence.h"
#include "vm/system/system.h"

#include <pty.h>
#include <sys/ioctl.h>
#include <sys/sendfile.h>
#include <unistd.h>
#include <utmp.h>

STRUCT_SEQUENCE(terminal_size_type, "os.terminal_size", 2, "columns", "lines");

/* One that does not fit an int is no valid descriptor. */
static int descriptor_in(Argument argument) {
    return argument.index == (int)argument.index ? (int)argument.index : -1;
}

FUNCTION(Posix, close, NAMED(INDEX, "fd")) {
    return system_none(UNLOCKED(close(descriptor_in(args[0]))), ABSENT);
}

void system_close_range(int first, int end) {
    if (first >= end || close_range(first, end - 1, 0) == 0)
        return;
    /* Linux has that call from 5.9 on. */
    for (long limit = MIN(end, sysconf(_SC_OPEN_MAX)); first < limit; first++)
        close(first);
}

FUNCTION(Posix, closerange, POSITIONAL(INDEX, "fd_low"), POSITIONAL(INDEX, "fd_high")) {
    system_close_range((int)MIN(MAX(args[0].index, 0), INT32_MAX),
                       (int)MIN(MAX(args[1].index, 0), INT32_MAX));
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

FUNCTION(Posix, sendfile, NAMED(INDEX, "out_fd"), NAMED(INDEX, "in_fd"), NAMED(VALUE, "offset"),
         NAMED(INDEX, "count")) {
    ptrdiff_t offset;
    if (args[2].value != NONE && !value_to_size(args[2].value, &OverflowError, &offset))
        return RAISED;
    return system_number(BLOCKING(sendfile(descriptor_in(args[0]), descriptor_in(args[1]),
                                           args[2].value == NONE ? NULL : &offset, args[3].index)),
                         ABSENT);
}

FUNCTION(Posix, lockf, POSITIONAL(INDEX, "fd"), POSITIONAL(INDEX, "command"), POSITIONAL(INDEX, "length")) {
    return system_none(BLOCKING(lockf(descriptor_in(args[0]), (int)args[1].index, args[2].index)), ABSENT);
}

FUNCTION(Posix, openpty) {
    int master, slave;
    if (openpty(&master, &slave, NULL, NULL, NULL) != 0)
        return raise_os_error(ABSENT);
    fcntl(master, F_SETFD, FD_CLOEXEC);
    fcntl(slave, F_SETFD, FD_CLOEXEC);
    return TUPLE_OF(small_int(master), small_int(slave));
}

FUNCTION(Posix, login_tty, POSITIONAL(INDEX, "fd")) {
    return system_none(login_tty(descriptor_in(args[0])), ABSENT);
}

FUNCTION(Posix, ttyname, POSITIONAL(INDEX, "fd")) {
    const char *name = ttyname(descriptor_in(args[0]));
    return name ? system_text(name) : raise_os_error(ABSENT);
}

FUNCTION(Posix, tcgetpgrp, POSITIONAL(INDEX, "fd")) {
    return system_number(tcgetpgrp(descriptor_in(args[0])), ABSENT);
}

FUNCTION(Posix, tcsetpgrp, POSITIONAL(INDEX, "fd"), POSITIONAL(INDEX, "pgid")) {
    return system_none(tcsetpgrp(descriptor_in(args[0]), (pid_t)args[1].index), ABSENT);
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
    NATIVE(Posix, lockf),
    NATIVE(Posix, login_tty),
    NATIVE(Posix, lseek),
    NATIVE(Posix, openpty),
    NATIVE(Posix, pipe),
    NATIVE(Posix, pipe2),
    NATIVE(Posix, pread),
    NATIVE(Posix, pwrite),
    NATIVE(Posix, read),
    NATIVE(Posix, sendfile),
    NATIVE(Posix, set_blocking),
    NATIVE(Posix, set_inheritable),
    NATIVE(Posix, tcgetpgrp),
    NATIVE(Posix, tcsetpgrp),
    NATIVE(Posix, ttyname),
    NATIVE(Posix, write),
    SYSTEM_CONSTANT(F_LOCK),
    SYSTEM_CONSTANT(F_TEST),
    SYSTEM_CONSTANT(F_TLOCK),
    SYSTEM_CONSTANT(F_ULOCK),
    SYSTEM_CONSTANT(SEEK_DATA),
    SYSTEM_CONSTANT(SEEK_HOLE),
    TYPE_MEMBER("terminal_size", terminal_size_type),
    {0},
};
