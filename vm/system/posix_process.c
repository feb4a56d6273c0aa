/* posix: this process and its children. */
#include "vm/classes/struct_sequence.h"
#include "vm/system/system.h"

#include <signal.h>
#include <stdlib.h>
#include <sys/times.h>
#include <sys/wait.h>
#include <unistd.h>

STRUCT_SEQUENCE(waitid_result_type, "posix.waitid_result", 5, "si_pid", "si_uid", "si_signo", "si_status",
                "si_code");

STRUCT_SEQUENCE(times_result_type, "posix.times_result", 5, "user", "system", "children_user",
                "children_system", "elapsed");

#define STATUS_TEST(name, convert)                                                                           \
    FUNCTION(Posix, name, NAMED(INDEX, "status")) {                                                          \
        return convert(name((int)args[0].index));                                                            \
    }
STATUS_TEST(WCOREDUMP, bool_from)
STATUS_TEST(WEXITSTATUS, small_int)
STATUS_TEST(WIFCONTINUED, bool_from)
STATUS_TEST(WIFEXITED, bool_from)
STATUS_TEST(WIFSIGNALED, bool_from)
STATUS_TEST(WIFSTOPPED, bool_from)
STATUS_TEST(WSTOPSIG, small_int)
STATUS_TEST(WTERMSIG, small_int)

FUNCTION(Posix, waitstatus_to_exitcode, NAMED(INDEX, "status")) {
    int status = (int)args[0].index;
    if (WIFEXITED(status) || WIFSIGNALED(status))
        return small_int(WIFEXITED(status) ? WEXITSTATUS(status) : -WTERMSIG(status));
    if (WIFSTOPPED(status))
        return raise_error(&ValueError, "process stopped by delivery of signal %d", WSTOPSIG(status));
    return raise_error(&ValueError, "unknown wait status: %d", status);
}

static Value wait_for(pid_t child, int options) {
    int status = 0;
    pid_t ended = BLOCKING(waitpid(child, &status, options));
    return ended < 0 ? system_failure(ABSENT) : TUPLE_OF(small_int(ended), small_int(status));
}

FUNCTION(Posix, waitpid, POSITIONAL(VALUE, "pid"), POSITIONAL(INDEX, "options")) {
    int child;
    return system_read_int(args[0].value, &child) ? wait_for(child, (int)args[1].index) : RAISED;
}

FUNCTION(Posix, wait) {
    return wait_for(-1, 0);
}

FUNCTION(Posix, waitid, POSITIONAL(INDEX, "idtype"), POSITIONAL(INDEX, "id"), POSITIONAL(INDEX, "options")) {
    siginfo_t child = {0};
    if (BLOCKING(waitid(args[0].index, args[1].index, &child, (int)args[2].index)) < 0)
        return system_failure(ABSENT);
    return !child.si_pid ? NONE
                         : STRUCT_SEQUENCE_TAKING(&waitid_result_type, small_int(child.si_pid),
                                                  small_int(child.si_uid), small_int(child.si_signo),
                                                  small_int(child.si_status), small_int(child.si_code));
}

static Value send_signal(int (*send)(pid_t, int), const Argument *args) {
    int target, number;
    if (!system_read_int(args[0].value, &target) || !system_read_int(args[1].value, &number))
        return RAISED;
    return send(target, number) == 0 ? none_or_raised(pending_work_run()) : raise_os_error(ABSENT);
}

FUNCTION(Posix, kill, POSITIONAL(VALUE, "pid"), POSITIONAL(VALUE, "signal")) {
    return send_signal(kill, args);
}

FUNCTION(Posix, killpg, POSITIONAL(VALUE, "pgid"), POSITIONAL(VALUE, "signal")) {
    return send_signal(killpg, args);
}

FUNCTION(Posix, _exit, NAMED(INDEX, "status")) {
    _exit((int)args[0].index);
}

FUNCTION(Posix, abort) {
    abort();
}

FUNCTION(Posix, times) {
    struct tms used;
    double ticks = (double)sysconf(_SC_CLK_TCK), elapsed = (double)times(&used);
    return STRUCT_SEQUENCE_TAKING(&times_result_type, float_from((double)used.tms_utime / ticks),
                                  float_from((double)used.tms_stime / ticks),
                                  float_from((double)used.tms_cutime / ticks),
                                  float_from((double)used.tms_cstime / ticks), float_from(elapsed / ticks));
}

FUNCTION(Posix, system, NAMED(VALUE, "command")) {
    SCOPED_PATH(command);
    return path_read(&command, args[0].value) ? small_int(UNLOCKED(system(command.chars))) : RAISED;
}

static Value environment_entries(Value mapping) {
    OWNED Value variables = dict_new();
    if (!dict_merge(variables, mapping, true))
        return RAISED;
    OWNED Value entries = list_new();
    const DictEntry *entry;
    for (size_t position = 0; (entry = dict_next(variables, &position));) {
        SCOPED_PATH(name);
        SCOPED_PATH(value);
        if (!path_read(&name, entry->key) || !path_read(&value, entry->value))
            return RAISED;
        if (!*name.chars || strchr(name.chars + 1, '='))
            return raise_error(&ValueError, "illegal environment variable name");
        SCOPED_BUFFER(text);
        buffer_printf(&text, "%s=%s", name.chars, value.chars);
        list_append_taking(entries, bytes_from_text(buffer_text(&text)));
    }
    return value_move(&entries);
}

FUNCTION(Posix, execve, NAMED(VALUE, "path"), NAMED(VALUE, "argv"), NAMED_OR(VALUE, "env", ABSENT)) {
    SCOPED_PATH(path);
    OWNED Value holder = list_new();
    char **arguments = path_read(&path, args[0].value) ? system_string_array(args[1].value, holder) : NULL;
    if (!arguments || !*arguments)
        return arguments ? raise_error(&ValueError, "execve: argv must not be empty") : RAISED;
    OWNED Value entries = args[2].value ? environment_entries(args[2].value) : ABSENT;
    char **environment = !entries ? environ : entries == RAISED ? NULL : system_string_array(entries, holder);
    return environment ? system_none(execve(path.chars, arguments, environment), path.given) : RAISED;
}

/* Lists of callables, in the order of register_at_fork's parameters. */
enum { BEFORE_FORK, AFTER_IN_CHILD, AFTER_IN_PARENT, FORK_MOMENTS };
static Value fork_hooks[FORK_MOMENTS];

FUNCTION(Posix, register_at_fork, KEYWORD_OR(VALUE, "before", ABSENT),
         KEYWORD_OR(VALUE, "after_in_child", ABSENT), KEYWORD_OR(VALUE, "after_in_parent", ABSENT)) {
    if (!args[BEFORE_FORK].value && !args[AFTER_IN_CHILD].value && !args[AFTER_IN_PARENT].value)
        return raise_error(&TypeError, "At least one argument is required.");
    for (int moment = 0; moment < FORK_MOMENTS; moment++) {
        if (args[moment].value && !type_of(args[moment].value)->slots.call)
            return raise_error(&TypeError, "'%s' must be callable, not %T",
                               Posix_register_at_fork_parameters[moment].name, args[moment].value);
    }
    for (int moment = 0; moment < FORK_MOMENTS; moment++) {
        if (!fork_hooks[moment])
            fork_hooks[moment] = list_new();
        if (args[moment].value)
            list_append(fork_hooks[moment], args[moment].value);
    }
    return NONE;
}

/* Those for before the fork run last first. */
static void run_fork_hooks(int moment) {
    ptrdiff_t count = fork_hooks[moment] ? AS(List, fork_hooks[moment])->length : 0;
    for (ptrdiff_t i = 0; i < count; i++) {
        Value hook = AS(List, fork_hooks[moment])->items[moment == BEFORE_FORK ? count - 1 - i : i];
        OWNED Value result = call_value(hook, NO_ARGUMENTS);
        if (result == RAISED)
            error_report_unraisable(hook);
    }
}

void system_before_fork(void) {
    run_fork_hooks(BEFORE_FORK);
}

void system_after_fork(bool in_child) {
    int fork_errno = errno;
    if (in_child) {
        thread_after_fork();
        system_forget_other_threads();
    }
    run_fork_hooks(in_child ? AFTER_IN_CHILD : AFTER_IN_PARENT);
    errno = fork_errno;
}

FUNCTION(Posix, fork) {
    if (vm.finalizing)
        return raise_error(&PythonFinalizationError, "can't fork at interpreter shutdown");
    system_before_fork();
    pid_t child = fork();
    system_after_fork(child == 0);
    return system_number(child, ABSENT);
}

const Member posix_process_members[] = {
    NATIVE(Posix, WCOREDUMP),
    NATIVE(Posix, WEXITSTATUS),
    NATIVE(Posix, WIFCONTINUED),
    NATIVE(Posix, WIFEXITED),
    NATIVE(Posix, WIFSIGNALED),
    NATIVE(Posix, WIFSTOPPED),
    NATIVE(Posix, WSTOPSIG),
    NATIVE(Posix, WTERMSIG),
    NATIVE(Posix, _exit),
    NATIVE(Posix, abort),
    NATIVE(Posix, execve),
    NATIVE_AS("execv", Posix, execve),
    NATIVE(Posix, fork),
    NATIVE(Posix, kill),
    NATIVE(Posix, killpg),
    NATIVE(Posix, register_at_fork),
    NATIVE(Posix, system),
    NATIVE(Posix, times),
    NATIVE(Posix, wait),
    NATIVE(Posix, waitid),
    NATIVE(Posix, waitpid),
    NATIVE(Posix, waitstatus_to_exitcode),
    TYPE_MEMBER("times_result", times_result_type),
    TYPE_MEMBER("waitid_result", waitid_result_type),
    SYSTEM_CONSTANT(CLD_CONTINUED),
    SYSTEM_CONSTANT(CLD_DUMPED),
    SYSTEM_CONSTANT(CLD_EXITED),
    SYSTEM_CONSTANT(CLD_KILLED),
    SYSTEM_CONSTANT(CLD_STOPPED),
    SYSTEM_CONSTANT(CLD_TRAPPED),
    SYSTEM_CONSTANT(P_ALL),
    SYSTEM_CONSTANT(P_PGID),
    SYSTEM_CONSTANT(P_PID),
    SYSTEM_CONSTANT(WCONTINUED),
    SYSTEM_CONSTANT(WEXITED),
    SYSTEM_CONSTANT(WNOWAIT),
    SYSTEM_CONSTANT(WSTOPPED),
    SYSTEM_CONSTANT(WNOHANG),
    SYSTEM_CONSTANT(WUNTRACED),
    {0},
};
