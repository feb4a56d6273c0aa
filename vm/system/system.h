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
extern const Member posix_descriptor_members[], posix_process_members[];
