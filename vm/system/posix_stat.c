/* posix: the status of files and file systems. */
#include "vm/classes/struct_sequence.h"
#include "vm/modules/time.h"
#include "vm/system/system.h"

#include <sys/statvfs.h>

STRUCT_SEQUENCE(stat_result_type, "os.stat_result", 10, "st_mode", "st_ino", "st_dev", "st_nlink", "st_uid",
                "st_gid", "st_size", "", "", "", "st_atime", "st_mtime", "st_ctime", "st_atime_ns",
                "st_mtime_ns", "st_ctime_ns", "st_blksize", "st_blocks", "st_rdev");

STRUCT_SEQUENCE(statvfs_result_type, "os.statvfs_result", 10, "f_bsize", "f_frsize", "f_blocks", "f_bfree",
                "f_bavail", "f_files", "f_ffree", "f_favail", "f_flag", "f_namemax", "f_fsid");

static Value in_seconds(struct timespec moment) {
    return float_from((double)moment.tv_sec + (double)moment.tv_nsec * 1e-9);
}

static Value in_nanoseconds(struct timespec moment) {
    return int_from_wide((__int128)moment.tv_sec * NANOSECONDS_PER_SECOND + moment.tv_nsec);
}

Value system_stat_result(const struct stat *status) {
    return STRUCT_SEQUENCE_TAKING(
        &stat_result_type, small_int(status->st_mode), int_from_wide(status->st_ino),
        int_from_wide(status->st_dev), int_from_wide(status->st_nlink), small_int(status->st_uid),
        small_int(status->st_gid), int_from(status->st_size), int_from(status->st_atime),
        int_from(status->st_mtime), int_from(status->st_ctime), in_seconds(status->st_atim),
        in_seconds(status->st_mtim), in_seconds(status->st_ctim), in_nanoseconds(status->st_atim),
        in_nanoseconds(status->st_mtim), in_nanoseconds(status->st_ctim), int_from(status->st_blksize),
        int_from(status->st_blocks), int_from_wide(status->st_rdev));
}

static Value status_of(Value argument, Value directory_argument, int flags) {
    SCOPED_PATH(path);
    int directory;
    if (!path_read_or_descriptor(&path, argument) || !system_read_directory(directory_argument, &directory))
        return RAISED;
    struct stat status;
    int result =
        path.chars ? fstatat(directory, path.chars, &status, flags) : fstat(path.descriptor, &status);
    return result == 0 ? system_stat_result(&status) : raise_os_error(path.chars ? path.given : ABSENT);
}

FUNCTION(Posix, stat, NAMED(VALUE, "path"), KEYWORD_OR(VALUE, "dir_fd", NONE),
         KEYWORD_OR(TRUTH, "follow_symlinks", true)) {
    return status_of(args[0].value, args[1].value, args[2].truth ? 0 : AT_SYMLINK_NOFOLLOW);
}

FUNCTION(Posix, lstat, NAMED(VALUE, "path"), KEYWORD_OR(VALUE, "dir_fd", NONE)) {
    return status_of(args[0].value, args[1].value, AT_SYMLINK_NOFOLLOW);
}

FUNCTION(Posix, fstat, NAMED(INT, "fd")) {
    return status_of(args[0].value, NONE, 0);
}

FUNCTION(Posix, statvfs, NAMED(VALUE, "path")) {
    SCOPED_PATH(path);
    struct statvfs status;
    if (!path_read_or_descriptor(&path, args[0].value))
        return RAISED;
    if ((path.chars ? statvfs(path.chars, &status) : fstatvfs(path.descriptor, &status)) != 0)
        return raise_os_error(path.given);
    return STRUCT_SEQUENCE_TAKING(
        &statvfs_result_type, int_from_wide(status.f_bsize), int_from_wide(status.f_frsize),
        int_from_wide(status.f_blocks), int_from_wide(status.f_bfree), int_from_wide(status.f_bavail),
        int_from_wide(status.f_files), int_from_wide(status.f_ffree), int_from_wide(status.f_favail),
        int_from_wide(status.f_flag), int_from_wide(status.f_namemax), int_from_wide(status.f_fsid));
}

const Member posix_stat_members[] = {
    NATIVE(Posix, fstat),
    NATIVE(Posix, lstat),
    NATIVE(Posix, stat),
    NATIVE(Posix, statvfs),
    TYPE_MEMBER("stat_result", stat_result_type),
    TYPE_MEMBER("statvfs_result", statvfs_result_type),
    {0},
};
