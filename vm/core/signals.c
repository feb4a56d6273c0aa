#include "vm/core/signals.h"

#include "vm/core/thread.h"
#include "vm/interpreter/interpreter.h"
#include "vm/runtime.h"

#include <errno.h>
#include <unistd.h>

Value signal_handlers[NSIG], signal_default_interrupt_handler;
volatile sig_atomic_t signal_wakeup_descriptor = -1;

static volatile sig_atomic_t arrived[NSIG], any_arrived;

void signals_take_note(int number) {
    int interrupted_errno = errno;
    arrived[number] = any_arrived = true;
    pending_work_request(PENDING_SIGNAL);
    /* A full pipe means that its reader has been woken already. */
    ssize_t written MAYBE_UNUSED =
        signal_wakeup_descriptor < 0 ? 0 : write(signal_wakeup_descriptor, &(char){(char)number}, 1);
    errno = interrupted_errno;
}

/* Only the main thread runs Python's handlers, so it is the one whose system call must be interrupted. */
static void on_signal(int number) {
    if (thread_identity() == thread_main_identity() || pthread_kill(thread_main_identity(), number) != 0)
        signals_take_note(number);
}

bool signals_catch(int number, Value handler) {
    if (sigaction(number, &(struct sigaction){.sa_handler = on_signal}, NULL) != 0)
        return false;
    replace_taking(&signal_handlers[number], retain(handler));
    return true;
}

FUNCTION(Signal, default_int_handler, POSITIONAL(INDEX, "signalnum"), POSITIONAL(VALUE, "frame")) {
    return raise_with_value(&KeyboardInterrupt, ABSENT);
}

void signals_initialize(void) {
    signal(SIGPIPE, SIG_IGN);
    signal(SIGXFSZ, SIG_IGN);
    signal_default_interrupt_handler = native_function_new(&Signal_default_int_handler_native, NONE);
    struct sigaction inherited;
    if (sigaction(SIGINT, NULL, &inherited) == 0 && inherited.sa_handler == SIG_DFL)
        signals_catch(SIGINT, signal_default_interrupt_handler);
}

void signals_remind(void) {
    if (any_arrived)
        pending_work_request(PENDING_SIGNAL);
}

bool signals_run_handlers(void) {
    if (thread_identity() != thread_main_identity())
        return true;
    any_arrived = false;
    for (int number = 1; number < NSIG; number++) {
        if (!arrived[number])
            continue;
        arrived[number] = false;
        OWNED Value handler = retain(signal_handlers[number]);
        OWNED Value frame = vm.frame ? frame_object(vm.frame) : NONE;
        OWNED Value result = handler ? call_value(handler, ARGUMENTS(small_int(number), frame)) : NONE;
        if (result == RAISED) {
            any_arrived = true; /* others may have */
            signals_remind();
            return false;
        }
    }
    return true;
}
