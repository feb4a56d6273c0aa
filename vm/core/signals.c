#include "vm/core/signals.h"

#include "vm/interpreter/interpreter.h"
#include "vm/runtime.h"

#include <errno.h>
#include <unistd.h>

Value signal_handlers[NSIG];
volatile sig_atomic_t signal_wakeup_descriptor = -1;

static volatile sig_atomic_t arrived[NSIG];

static void take_note(int number) {
    int interrupted_errno = errno;
    arrived[number] = true;
    pending_work_request(PENDING_SIGNAL);
    /* A full pipe means that its reader has been woken already. */
    ssize_t written MAYBE_UNUSED =
        signal_wakeup_descriptor < 0 ? 0 : write(signal_wakeup_descriptor, &(char){(char)number}, 1);
    errno = interrupted_errno;
}

bool signals_catch(int number, Value handler) {
    if (sigaction(number, &(struct sigaction){.sa_handler = take_note}, NULL) != 0)
        return false;
    replace_taking(&signal_handlers[number], retain(handler));
    return true;
}

FUNCTION(Signal, default_int_handler, POSITIONAL(INDEX, "signalnum"), POSITIONAL(VALUE, "frame")) {
    return raise_with_value(&KeyboardInterrupt, ABSENT);
}

const Native *const signal_default_interrupt_handler = &Signal_default_int_handler_native;

void signals_initialize(void) {
    signal(SIGPIPE, SIG_IGN);
    signal(SIGXFSZ, SIG_IGN);
    struct sigaction inherited;
    if (sigaction(SIGINT, NULL, &inherited) == 0 && inherited.sa_handler == SIG_DFL) {
        OWNED Value handler = native_function_new(signal_default_interrupt_handler, NONE);
        signals_catch(SIGINT, handler);
    }
}

bool signals_run_handlers(void) {
    for (int number = 1; number < NSIG; number++) {
        if (!arrived[number])
            continue;
        arrived[number] = false;
        OWNED Value handler = retain(signal_handlers[number]);
        OWNED Value frame = vm.frame ? frame_object(vm.frame) : NONE;
        OWNED Value result = handler ? call_value(handler, ARGUMENTS(small_int(number), frame)) : NONE;
        if (result == RAISED) {
            pending_work_request(PENDING_SIGNAL); /* for any others that have arrived */
            return false;
        }
    }
    return true;
}
