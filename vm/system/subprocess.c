/* _posixsubprocess: the part of subprocess.Popen between fork and exec.
 *
 * Everything is converted first, so that the child makes only system calls, unless it has a preexec_fn. It
 * tells the parent of a failure through a pipe, as "Class:errno in hex:detail". */
#include "vm/load/module.h"
#include "vm/system/system.h"

#include <grp.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

enum { UNSET = -1, STANDARD_STREAMS = 3 };

typedef struct {
    char **arguments, **executables, **environment;
    const char *directory;
    Text kept;   /* of int, in order: the descriptors that the program inherits, and `report` */
    Text groups; /* of gid_t; its `bytes` is NULL to leave them as they are */
    int streams[STANDARD_STREAMS], parent_ends[STANDARD_STREAMS];
    int report, parent_report;
    int process_group, mask;
    int64_t user, group;
    bool closes_others, restores_signals, starts_session;
    Value prepare;
} Child;

static _Noreturn void give_up(const Child *child, const char *class, int number, const char *detail) {
    char message[128];
    int length = snprintf(message, sizeof message, "%s:%x:%s", class, number, detail);
    _exit(write(child->report, message, length) == length ? UINT8_MAX : EXIT_FAILURE);
}

static void require(const Child *child, bool succeeded) {
    if (!succeeded)
        give_up(child, "OSError", errno, "noexec");
}

static void connect_streams(const Child *child) {
    int sources[STANDARD_STREAMS];
    for (int i = 0; i < STANDARD_STREAMS; i++) {
        if (child->parent_ends[i] != UNSET)
            close(child->parent_ends[i]);
    }
    /* A source that is itself a standard descriptor could be overwritten before its turn. */
    for (int i = 0; i < STANDARD_STREAMS; i++) {
        int source = child->streams[i];
        bool is_at_risk = source != UNSET && source < STANDARD_STREAMS;
        sources[i] = is_at_risk ? fcntl(source, F_DUPFD_CLOEXEC, STANDARD_STREAMS) : source;
        require(child, !is_at_risk || sources[i] >= 0);
    }
    for (int i = 0; i < STANDARD_STREAMS; i++)
        require(child, sources[i] == UNSET || dup2(sources[i], i) >= 0);
}

static void pass_descriptors(const Child *child) {
    const int *kept = (const int *)child->kept.bytes;
    for (size_t i = 0; i < child->kept.length / sizeof *kept; i++)
        require(child, kept[i] == child->report || fcntl(kept[i], F_SETFD, 0) == 0);
}

static void close_others(const Child *child) {
    const int *kept = (const int *)child->kept.bytes;
    int next = STANDARD_STREAMS;
    for (size_t i = 0; i < child->kept.length / sizeof *kept; i++) {
        if (next < kept[i])
            system_close_range(next, kept[i]);
        next = MAX(next, kept[i] + 1);
    }
    closefrom(next);
}

static void change_identity(const Child *child) {
    if (child->mask >= 0)
        umask(child->mask);
    if (child->restores_signals) {
        signal(SIGPIPE, SIG_DFL);
        signal(SIGXFSZ, SIG_DFL);
    }
    require(child, !child->starts_session || setsid() >= 0);
    require(child, child->process_group < 0 || setpgid(0, child->process_group) == 0);
    require(child, !child->groups.bytes || setgroups(child->groups.length / sizeof(gid_t),
                                                     (const gid_t *)child->groups.bytes) == 0);
    require(child, child->group == UNSET || setregid(child->group, child->group) == 0);
    require(child, child->user == UNSET || setreuid(child->user, child->user) == 0);
}

static _Noreturn void run_child(const Child *child) {
    pass_descriptors(child);
    close(child->parent_report);
    connect_streams(child);
    if (child->directory && chdir(child->directory) != 0)
        give_up(child, "OSError", errno, "noexec:chdir");
    change_identity(child);
    if (child->prepare != NONE && call_value(child->prepare, NO_ARGUMENTS) == RAISED)
        give_up(child, "SubprocessError", 0, "Exception occurred in preexec_fn.");
    if (child->closes_others)
        close_others(child);
    /* The candidates follow PATH. The first that exists but cannot run has the error worth reporting. */
    int notable = 0;
    for (char **executable = child->executables; *executable; executable++) {
        execve(*executable, child->arguments, child->environment);
        if (!notable && errno != ENOENT && errno != ENOTDIR)
            notable = errno;
    }
    give_up(child, "OSError", notable ? notable : errno, "");
}

static bool read_kept(Buffer *out, Value descriptors) {
    int previous = -1;
    for (ptrdiff_t i = 0; is_tuple(descriptors) && i < tuple_length(descriptors); i++) {
        Value item = tuple_items(descriptors)[i];
        if (!is_small_int(item) || small_int_value(item) <= previous || small_int_value(item) > INT32_MAX)
            return fail_with(&ValueError, "bad value(s) in fds_to_keep");
        previous = (int)small_int_value(item);
        buffer_append(out, (Text){(const char *)&previous, sizeof previous});
    }
    return is_tuple(descriptors) || fail_with(&TypeError, "fds_to_keep must be a tuple, not %T", descriptors);
}

static bool read_optional_id(Value value, const char *kind, int64_t *id) {
    *id = UNSET;
    return value == NONE || system_read_id(value, kind, id);
}

/* Positions among fork_exec's parameters. */
enum {
    COMMAND,
    EXECUTABLES,
    CLOSE_FDS,
    PASS_FDS,
    CWD,
    ENV,
    STDIN_READ,
    STDIN_WRITE,
    STDOUT_READ,
    STDOUT_WRITE,
    STDERR_READ,
    STDERR_WRITE,
    REPORT_READ,
    REPORT_WRITE,
    RESTORE_SIGNALS,
    SETSID,
    PGID,
    GID,
    GROUPS,
    UID,
    UMASK,
    PREEXEC
};

static Value start(const Child *child) {
    if (child->prepare != NONE)
        system_before_fork();
    pid_t process = fork();
    if (child->prepare != NONE)
        system_after_fork(process == 0);
    if (process == 0)
        run_child(child);
    return system_number(process, ABSENT);
}

FUNCTION(Subprocess, fork_exec, POSITIONAL(VALUE, "args"), POSITIONAL(VALUE, "executable_list"),
         POSITIONAL(TRUTH, "close_fds"), POSITIONAL(VALUE, "pass_fds"), POSITIONAL(VALUE, "cwd"),
         POSITIONAL(VALUE, "env"), POSITIONAL(INDEX, "p2cread"), POSITIONAL(INDEX, "p2cwrite"),
         POSITIONAL(INDEX, "c2pread"), POSITIONAL(INDEX, "c2pwrite"), POSITIONAL(INDEX, "errread"),
         POSITIONAL(INDEX, "errwrite"), POSITIONAL(INDEX, "errpipe_read"), POSITIONAL(INDEX, "errpipe_write"),
         POSITIONAL(TRUTH, "restore_signals"), POSITIONAL(TRUTH, "call_setsid"),
         POSITIONAL(INDEX, "pgid_to_set"), POSITIONAL(VALUE, "gid"), POSITIONAL(VALUE, "extra_groups"),
         POSITIONAL(VALUE, "uid"), POSITIONAL(INDEX, "child_umask"), POSITIONAL(VALUE, "preexec_fn"),
         POSITIONAL(TRUTH, "allow_vfork")) {
    Child child = {
        .environment = environ,
        .streams = {(int)args[STDIN_READ].index, (int)args[STDOUT_WRITE].index,
                    (int)args[STDERR_WRITE].index},
        .parent_ends = {(int)args[STDIN_WRITE].index, (int)args[STDOUT_READ].index,
                        (int)args[STDERR_READ].index},
        .report = (int)args[REPORT_WRITE].index,
        .parent_report = (int)args[REPORT_READ].index,
        .process_group = (int)args[PGID].index,
        .mask = (int)args[UMASK].index,
        .closes_others = args[CLOSE_FDS].truth,
        .restores_signals = args[RESTORE_SIGNALS].truth,
        .starts_session = args[SETSID].truth,
        .prepare = args[PREEXEC].value,
    };
    if (child.prepare != NONE && vm.finalizing)
        return raise_error(&PythonFinalizationError, "preexec_fn not supported at interpreter shutdown");
    OWNED Value holder = list_new();
    SCOPED_PATH(directory);
    SCOPED_BUFFER(kept);
    SCOPED_BUFFER(groups);
    if (!read_kept(&kept, args[PASS_FDS].value) ||
        !(child.arguments = system_string_array(args[COMMAND].value, holder)) ||
        !(child.executables = system_string_array(args[EXECUTABLES].value, holder)) ||
        (args[ENV].value != NONE && !(child.environment = system_string_array(args[ENV].value, holder))) ||
        (args[CWD].value != NONE && !path_read(&directory, args[CWD].value)) ||
        (args[GROUPS].value != NONE && !system_read_groups(args[GROUPS].value, &groups)) ||
        !read_optional_id(args[GID].value, "gid", &child.group) ||
        !read_optional_id(args[UID].value, "uid", &child.user))
        return RAISED;
    child.directory = directory.chars;
    child.kept = buffer_text(&kept);
    child.groups = buffer_text(&groups);
    return start(&child);
}

static const Member subprocess_members[] = {NATIVE(Subprocess, fork_exec), {0}};

NATIVE_MODULE(_posixsubprocess, subprocess_members, NULL);
