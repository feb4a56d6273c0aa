/* What the modules that wrap system calls share. */
#pragma once

#include "vm/core/thread.h"
#include "vm/runtime.h"

#include <fcntl.h>
#include <sys/stat.h>

/* A row for a C constant of the same name. */
#define SYSTEM_CONSTANT(name) INTEGER_MEMBER(#name, name)

/* A path argument. */
typedef struct {
    Value given;       /* for error messages: the str or bytes */
    Value encoded;     /* bytes */
    const char *chars; /* NULL if the argument was a descriptor */
    int descriptor;
} Path;

void path_release(Path *path);

#define SCOPED_PATH(name) __attribute__((cleanup(path_release))) Path name = {0}

bool path_read(Path *path, Value argument);
bool path_read_or_descriptor(Path *path, Value argument);

/* A name that the system gave, as bytes if the path was bytes and otherwise as a str. */
Value path_like(const Path *path, Text name);

/* A `dir_fd` argument, where None means the current directory. */
bool system_read_directory(Value argument, int *descriptor);

/* An int, or something with fileno(). */
bool system_read_descriptor(Value argument, int *descriptor);

bool system_read_int(Value argument, int *number);

/* A user's or a group's number, as `kind` says, or -1. */
bool system_read_id(Value argument, const char *kind, int64_t *id);

/* Appends a gid_t for each item, and leaves the buffer allocated even if there is none. */
bool system_read_groups(Value sequence, Buffer *groups);

/* Closes those from `first` up to but not including `end`. It is safe between fork and exec. */
void system_close_range(int first, int end);

/* When a wait ends, in nanoseconds of the monotonic clock. */
typedef int64_t Deadline;
#define NO_DEADLINE INT64_MAX

/* `timeout` is in nanoseconds; a negative one means none. */
Deadline deadline_after(int64_t timeout);

/* The time that is left, as ppoll takes it: stored in `room`, or NULL. */
const struct timespec *deadline_left(Deadline deadline, struct timespec *room);

static inline Value system_text(const char *string) {
    return string ? str_from_system(text_from_string(string)) : NONE;
}

/* The OSError for errno, unless a signal's handler has raised something already. `filename` may be ABSENT. */
static inline Value system_failure(Value filename) {
    return vm.raised ? RAISED : raise_os_error(filename);
}

/* What a call that is negative on failure gives to Python: None, or its number. */
static inline Value system_none(int64_t result, Value filename) {
    return result < 0 ? system_failure(filename) : NONE;
}

static inline Value system_number(int64_t result, Value filename) {
    return result < 0 ? system_failure(filename) : int_from(result);
}

Value system_stat_result(const struct stat *status);

/* A NULL-terminated array of the file-system forms of a sequence's items, which `holder`, a list, keeps
 * alive. */
char **system_string_array(Value sequence, Value holder);

/* Around fork(): the functions given to os.register_at_fork, and the runtime's own state. */
void system_before_fork(void);
void system_after_fork(bool in_child);
void system_forget_other_threads(void);

/* The parts of the posix module. */
extern const Member posix_path_members[], posix_stat_members[], posix_directory_members[];
extern const Member posix_descriptor_members[], posix_process_members[], posix_identity_members[];
