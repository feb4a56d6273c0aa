/* _signal. */
#include "vm/containers/set.h"
#include "vm/core/signals.h"
#include "vm/load/module.h"
#include "vm/modules/time.h"
#include "vm/system/system.h"

#include <sys/time.h>
#include <unistd.h>

enum { ACTION_DEFAULT, ACTION_IGNORE };

static bool check_number(ptrdiff_t number) {
    return (number >= 1 && number < NSIG) || fail_with(&ValueError, "signal number out of range");
}

static bool check_main_thread(const char *function) {
    return thread_identity() == thread_main_identity() ||
           fail_with(&ValueError, "%s only works in main thread of the main interpreter", function);
}

static Value handler_of(int number) {
    struct sigaction action;
    if (signal_handlers[number])
        return retain(signal_handlers[number]);
    if (sigaction(number, NULL, &action) != 0 || action.sa_handler == SIG_DFL)
        return small_int(ACTION_DEFAULT);
    return action.sa_handler == SIG_IGN ? small_int(ACTION_IGNORE) : NONE;
}

FUNCTION(Signal, getsignal, POSITIONAL(INDEX, "signalnum")) {
    return check_number(args[0].index) ? handler_of((int)args[0].index) : RAISED;
}

FUNCTION(Signal, signal, POSITIONAL(INDEX, "signalnum"), POSITIONAL(VALUE, "handler")) {
    if (!check_main_thread("signal") || !check_number(args[0].index) || !pending_work_run())
        return RAISED;
    int number = (int)args[0].index;
    Value handler = args[1].value;
    OWNED Value former = handler_of(number);
    if (type_of(handler)->slots.call)
        return signals_catch(number, handler) ? value_move(&former) : raise_os_error(ABSENT);
    if (handler != small_int(ACTION_DEFAULT) && handler != small_int(ACTION_IGNORE))
        return raise_error(&TypeError,
                           "signal handler must be signal.SIG_IGN, signal.SIG_DFL, or a callable object");
    if (signal(number, handler == small_int(ACTION_IGNORE) ? SIG_IGN : SIG_DFL) == SIG_ERR)
        return raise_os_error(ABSENT);
    release(value_move(&signal_handlers[number]));
    return value_move(&former);
}

FUNCTION(Signal, siginterrupt, POSITIONAL(INDEX, "signalnum"), POSITIONAL(TRUTH, "flag")) {
    struct sigaction action;
    if (!check_number(args[0].index))
        return RAISED;
    if (sigaction((int)args[0].index, NULL, &action) != 0)
        return raise_os_error(ABSENT);
    action.sa_flags = args[1].truth ? action.sa_flags & ~SA_RESTART : action.sa_flags | SA_RESTART;
    return system_none(sigaction((int)args[0].index, &action, NULL), ABSENT);
}

FUNCTION(Signal, set_wakeup_fd, POSITIONAL(VALUE, "fd"), KEYWORD_OR(TRUTH, "warn_on_full_buffer", true)) {
    int descriptor, former = signal_wakeup_descriptor;
    if (!system_read_int(args[0].value, &descriptor) || !check_main_thread("set_wakeup_fd"))
        return RAISED;
    int flags = descriptor == -1 ? O_NONBLOCK : fcntl(descriptor, F_GETFL);
    if (flags < 0)
        return raise_os_error(ABSENT);
    if (!(flags & O_NONBLOCK))
        return raise_error(&ValueError, "the fd %d must be in non-blocking mode", descriptor);
    signal_wakeup_descriptor = descriptor;
    return small_int(former);
}

FUNCTION(Signal, raise_signal, POSITIONAL(INDEX, "signalnum")) {
    return kill(getpid(), (int)args[0].index) == 0 ? none_or_raised(pending_work_run())
                                                   : raise_os_error(ABSENT);
}

FUNCTION(Signal, strsignal, POSITIONAL(INDEX, "signalnum")) {
    return check_number(args[0].index) ? str_from_string(strsignal((int)args[0].index)) : RAISED;
}

FUNCTION(Signal, alarm, POSITIONAL(INDEX, "seconds")) {
    return small_int(alarm((unsigned)args[0].index));
}

FUNCTION(Signal, pause) {
    UNLOCKED(pause());
    return none_or_raised(pending_work_run());
}

static Value describe_timer(int outcome, const struct itimerval *timer) {
    if (outcome != 0)
        return raise_os_error(ABSENT);
    return TUPLE_TAKING(
        float_from((double)timer->it_value.tv_sec + (double)timer->it_value.tv_usec / 1e6),
        float_from((double)timer->it_interval.tv_sec + (double)timer->it_interval.tv_usec / 1e6));
}

static bool read_interval(Value seconds, struct timeval *interval) {
    int64_t nanoseconds = 0;
    if (!time_read_duration(seconds, &nanoseconds))
        return false;
    int64_t microseconds = nanoseconds / 1000 + (nanoseconds % 1000 > 0);
    *interval = (struct timeval){microseconds / 1000000, microseconds % 1000000};
    return true;
}

FUNCTION(Signal, setitimer, POSITIONAL(INDEX, "which"), POSITIONAL(VALUE, "seconds"),
         POSITIONAL_OR(VALUE, "interval", ABSENT)) {
    struct itimerval timer = {0}, former;
    if (!read_interval(args[1].value, &timer.it_value) ||
        (args[2].value && !read_interval(args[2].value, &timer.it_interval)))
        return RAISED;
    return describe_timer(setitimer((int)args[0].index, &timer, &former), &former);
}

FUNCTION(Signal, getitimer, POSITIONAL(INDEX, "which")) {
    struct itimerval timer;
    return describe_timer(getitimer((int)args[0].index, &timer), &timer);
}

FUNCTION(Signal, valid_signals) {
    sigset_t all;
    sigfillset(&all);
    Value numbers = set_new(&set_type);
    for (int number = 1; number < NSIG; number++) {
        if (sigismember(&all, number) == 1)
            set_add(numbers, small_int(number));
    }
    return numbers;
}

static const Member signal_members[] = {
    NATIVE(Signal, alarm),
    NATIVE(Signal, getitimer),
    NATIVE(Signal, getsignal),
    NATIVE(Signal, pause),
    NATIVE(Signal, raise_signal),
    NATIVE(Signal, set_wakeup_fd),
    NATIVE(Signal, setitimer),
    NATIVE(Signal, siginterrupt),
    NATIVE(Signal, signal),
    NATIVE(Signal, strsignal),
    NATIVE(Signal, valid_signals),
    INTEGER_MEMBER("SIG_DFL", ACTION_DEFAULT),
    INTEGER_MEMBER("SIG_IGN", ACTION_IGNORE),
    SYSTEM_CONSTANT(ITIMER_PROF),
    SYSTEM_CONSTANT(ITIMER_REAL),
    SYSTEM_CONSTANT(ITIMER_VIRTUAL),
    SYSTEM_CONSTANT(NSIG),
    SYSTEM_CONSTANT(SIGIO),
    {0},
};

static bool signal_initialize(Value module) {
    for (int number = 1; number < NSIG; number++) {
        OWNED Value name = sigabbrev_np(number) ? str_from_format("SIG%s", sigabbrev_np(number)) : ABSENT;
        if (name)
            module_add_taking(module, str_chars(name), small_int(number));
    }
    module_add_taking(module, "SIGRTMIN", small_int(SIGRTMIN));
    module_add_taking(module, "SIGRTMAX", small_int(SIGRTMAX));
    module_add_taking(module, "default_int_handler", retain(signal_default_interrupt_handler));
    return true;
}

NATIVE_MODULE(_signal, signal_members, signal_initialize);
