/* posix: calls that take a path. */
#include "vm/io/io.h"
#include "vm/modules/time.h"
#include "vm/system/system.h"

#include <limits.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

#define DIR_FD KEYWORD_OR(VALUE, "dir_fd", NONE)
#define FOLLOW_SYMLINKS KEYWORD_OR(TRUTH, "follow_symlinks", true)

static bool read_place(Path *path, Value argument, int *directory, Value directory_argument) {
    return path_read(path, argument) && system_read_directory(directory_argument, directory);
}

static int link_flag(bool follow) {
    return follow ? 0 : AT_SYMLINK_NOFOLLOW;
}

FUNCTION(Posix, fspath, NAMED(VALUE, "path")) {
    return io_path_of(args[0].value);
}

static Value current_directory(Value (*convert)(Text)) {
    char *path = getcwd(NULL, 0);
    Value result = path ? convert(text_from_string(path)) : raise_os_error(ABSENT);
    free(path);
    return result;
}

FUNCTION(Posix, getcwd) {
    return current_directory(str_from_system);
}

FUNCTION(Posix, getcwdb) {
    return current_directory(bytes_from_text);
}

FUNCTION(Posix, chdir, NAMED(VALUE, "path")) {
    SCOPED_PATH(path);
    if (!path_read_or_descriptor(&path, args[0].value))
        return RAISED;
    return system_none(path.chars ? chdir(path.chars) : fchdir(path.descriptor), path.given);
}

FUNCTION(Posix, open, NAMED(VALUE, "path"), NAMED(INDEX, "flags"), NAMED_OR(INDEX, "mode", 0777), DIR_FD) {
    SCOPED_PATH(path);
    int directory;
    if (!read_place(&path, args[0].value, &directory, args[3].value))
        return RAISED;
    return system_number(
        BLOCKING(openat(directory, path.chars, (int)args[1].index | O_CLOEXEC, (mode_t)args[2].index)),
        path.given);
}

FUNCTION(Posix, access, NAMED(VALUE, "path"), NAMED(INDEX, "mode"), DIR_FD,
         KEYWORD_OR(TRUTH, "effective_ids", false), FOLLOW_SYMLINKS) {
    SCOPED_PATH(path);
    int directory, flags = (args[3].truth ? AT_EACCESS : 0) | link_flag(args[4].truth);
    if (!read_place(&path, args[0].value, &directory, args[2].value))
        return RAISED;
    return bool_from(faccessat(directory, path.chars, (int)args[1].index, flags) == 0);
}

static Value create(const Argument *args, int (*call)(int, const char *, mode_t)) {
    SCOPED_PATH(path);
    int directory;
    if (!read_place(&path, args[0].value, &directory, args[2].value))
        return RAISED;
    return system_none(call(directory, path.chars, (mode_t)args[1].index), path.given);
}

FUNCTION(Posix, mkdir, NAMED(VALUE, "path"), NAMED_OR(INDEX, "mode", 0777), DIR_FD) {
    return create(args, mkdirat);
}

FUNCTION(Posix, mkfifo, NAMED(VALUE, "path"), NAMED_OR(INDEX, "mode", 0666), DIR_FD) {
    return create(args, mkfifoat);
}

static Value remove_entry(const Argument *args, int flags) {
    SCOPED_PATH(path);
    int directory;
    if (!read_place(&path, args[0].value, &directory, args[1].value))
        return RAISED;
    return system_none(unlinkat(directory, path.chars, flags), path.given);
}

FUNCTION(Posix, unlink, NAMED(VALUE, "path"), DIR_FD) {
    return remove_entry(args, 0);
}

FUNCTION(Posix, rmdir, NAMED(VALUE, "path"), DIR_FD) {
    return remove_entry(args, AT_REMOVEDIR);
}

#define TWO_PLACES                                                                                           \
    NAMED(VALUE, "src"), NAMED(VALUE, "dst"), KEYWORD_OR(VALUE, "src_dir_fd", NONE),                         \
        KEYWORD_OR(VALUE, "dst_dir_fd", NONE)

static Value relate(const Argument *args, int (*call)(int, const char *, int, const char *, int), int flags) {
    SCOPED_PATH(source);
    SCOPED_PATH(target);
    int from, to;
    if (!read_place(&source, args[0].value, &from, args[2].value) ||
        !read_place(&target, args[1].value, &to, args[3].value))
        return RAISED;
    return call(from, source.chars, to, target.chars, flags) == 0
               ? NONE
               : raise_os_error_between(source.given, target.given);
}

static int rename_between(int from, const char *source, int to, const char *target, int flags MAYBE_UNUSED) {
    return renameat(from, source, to, target);
}

static int symlink_between(int from MAYBE_UNUSED, const char *source, int to, const char *target,
                           int flags MAYBE_UNUSED) {
    return symlinkat(source, to, target);
}

FUNCTION(Posix, rename, TWO_PLACES) {
    return relate(args, rename_between, 0);
}

FUNCTION(Posix, link, TWO_PLACES, FOLLOW_SYMLINKS) {
    return relate(args, linkat, args[4].truth ? AT_SYMLINK_FOLLOW : 0);
}

FUNCTION(Posix, symlink, NAMED(VALUE, "src"), NAMED(VALUE, "dst"),
         NAMED_OR(TRUTH, "target_is_directory", false), DIR_FD) {
    return relate((Argument[]){args[0], args[1], {.value = NONE}, args[3]}, symlink_between, 0);
}

FUNCTION(Posix, readlink, NAMED(VALUE, "path"), DIR_FD) {
    SCOPED_PATH(path);
    int directory;
    if (!read_place(&path, args[0].value, &directory, args[1].value))
        return RAISED;
    char target[PATH_MAX];
    ssize_t length = readlinkat(directory, path.chars, target, sizeof target);
    return length < 0 ? raise_os_error(path.given) : path_like(&path, (Text){target, length});
}

FUNCTION(Posix, chmod, NAMED(VALUE, "path"), NAMED(INDEX, "mode"), DIR_FD, FOLLOW_SYMLINKS) {
    SCOPED_PATH(path);
    int directory;
    mode_t mode = args[1].index;
    if (!path_read_or_descriptor(&path, args[0].value) || !system_read_directory(args[2].value, &directory))
        return RAISED;
    return system_none(path.chars ? fchmodat(directory, path.chars, mode, link_flag(args[3].truth))
                                  : fchmod(path.descriptor, mode),
                       path.given);
}

FUNCTION(Posix, chown, NAMED(VALUE, "path"), NAMED(INDEX, "uid"), NAMED(INDEX, "gid"), DIR_FD,
         FOLLOW_SYMLINKS) {
    SCOPED_PATH(path);
    int directory;
    uid_t user = args[1].index;
    gid_t group = args[2].index;
    if (!path_read_or_descriptor(&path, args[0].value) || !system_read_directory(args[3].value, &directory))
        return RAISED;
    return system_none(path.chars ? fchownat(directory, path.chars, user, group, link_flag(args[4].truth))
                                  : fchown(path.descriptor, user, group),
                       path.given);
}

FUNCTION(Posix, truncate, NAMED(VALUE, "path"), NAMED(INDEX, "length")) {
    SCOPED_PATH(path);
    if (!path_read_or_descriptor(&path, args[0].value))
        return RAISED;
    return path.chars ? system_none(truncate(path.chars, args[1].index), path.given)
                      : system_none(ftruncate(path.descriptor, args[1].index), ABSENT);
}

static bool read_moment(Value value, bool in_nanoseconds, struct timespec *moment) {
    ptrdiff_t nanoseconds = 0;
    double seconds = 0;
    if (!(in_nanoseconds ? value_to_size(value, &OverflowError, &nanoseconds)
                         : time_read_seconds(value, &seconds)))
        return false;
    if (fabs(seconds) >= 0x1p63)
        return fail_with(&OverflowError, "timestamp out of range for platform time_t");
    if (in_nanoseconds)
        *moment = time_as_timespec(nanoseconds);
    else
        *moment = (struct timespec){(time_t)floor(seconds),
                                    (long)((seconds - floor(seconds)) * NANOSECONDS_PER_SECOND)};
    if (moment->tv_nsec < 0)
        *moment = (struct timespec){moment->tv_sec - 1, moment->tv_nsec + NANOSECONDS_PER_SECOND};
    return true;
}

static bool read_times(Value times, Value nanoseconds, struct timespec moments[2]) {
    moments[0] = moments[1] = (struct timespec){0, UTIME_NOW};
    if (times != NONE && nanoseconds)
        return fail_with(&ValueError, "utime: you may specify either 'times' or 'ns' but not both");
    Value pair = nanoseconds ? nanoseconds : times;
    if (times == NONE && !nanoseconds)
        return true;
    if (!is_tuple(pair) || tuple_length(pair) != 2)
        return fail_with(&TypeError, nanoseconds
                                         ? "utime: 'ns' must be a tuple of two ints"
                                         : "utime: 'times' must be either a tuple of two ints or None");
    return read_moment(tuple_items(pair)[0], nanoseconds, &moments[0]) &&
           read_moment(tuple_items(pair)[1], nanoseconds, &moments[1]);
}

FUNCTION(Posix, utime, NAMED(VALUE, "path"), NAMED_OR(VALUE, "times", NONE), KEYWORD_OR(VALUE, "ns", ABSENT),
         DIR_FD, FOLLOW_SYMLINKS) {
    SCOPED_PATH(path);
    int directory;
    struct timespec moments[2];
    if (!path_read_or_descriptor(&path, args[0].value) || !system_read_directory(args[3].value, &directory) ||
        !read_times(args[1].value, args[2].value, moments))
        return RAISED;
    return system_none(path.chars ? utimensat(directory, path.chars, moments, link_flag(args[4].truth))
                                  : futimens(path.descriptor, moments),
                       path.given);
}

FUNCTION(Posix, umask, POSITIONAL(INDEX, "mask")) {
    return small_int(umask((mode_t)args[0].index));
}

const Member posix_path_members[] = {
    NATIVE(Posix, access),
    NATIVE(Posix, chdir),
    NATIVE_AS("fchdir", Posix, chdir),
    NATIVE(Posix, chmod),
    NATIVE_AS("fchmod", Posix, chmod),
    NATIVE(Posix, chown),
    NATIVE_AS("fchown", Posix, chown),
    NATIVE(Posix, fspath),
    NATIVE(Posix, getcwd),
    NATIVE(Posix, getcwdb),
    NATIVE(Posix, link),
    NATIVE(Posix, mkdir),
    NATIVE(Posix, mkfifo),
    NATIVE(Posix, open),
    NATIVE(Posix, readlink),
    NATIVE(Posix, rename),
    NATIVE_AS("replace", Posix, rename),
    NATIVE(Posix, rmdir),
    NATIVE(Posix, symlink),
    NATIVE(Posix, truncate),
    NATIVE_AS("ftruncate", Posix, truncate),
    NATIVE(Posix, umask),
    NATIVE(Posix, unlink),
    NATIVE_AS("remove", Posix, unlink),
    NATIVE(Posix, utime),
    SYSTEM_CONSTANT(F_OK),
    SYSTEM_CONSTANT(R_OK),
    SYSTEM_CONSTANT(W_OK),
    SYSTEM_CONSTANT(X_OK),
    SYSTEM_CONSTANT(O_ACCMODE),
    SYSTEM_CONSTANT(O_APPEND),
    SYSTEM_CONSTANT(O_CLOEXEC),
    SYSTEM_CONSTANT(O_CREAT),
    SYSTEM_CONSTANT(O_DIRECTORY),
    SYSTEM_CONSTANT(O_DSYNC),
    SYSTEM_CONSTANT(O_EXCL),
    SYSTEM_CONSTANT(O_NOCTTY),
    SYSTEM_CONSTANT(O_NOFOLLOW),
    SYSTEM_CONSTANT(O_NONBLOCK),
    SYSTEM_CONSTANT(O_PATH),
    SYSTEM_CONSTANT(O_RDONLY),
    SYSTEM_CONSTANT(O_RDWR),
    SYSTEM_CONSTANT(O_SYNC),
    SYSTEM_CONSTANT(O_TMPFILE),
    SYSTEM_CONSTANT(O_TRUNC),
    SYSTEM_CONSTANT(O_WRONLY),
    {0},
};
