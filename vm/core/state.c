#include "vm/core/state.h"

#include "vm/core/collector.h"
#include "vm/core/signals.h"
#include "vm/core/thread.h"
#include "vm/runtime.h"

Machine vm;

bool stack_overflowed(const char *activity) {
    /* Making the exception takes a little more stack. */
    const char *limit = vm.stack_limit;
    vm.stack_limit = NULL;
    raise_error(&RecursionError, "maximum recursion depth exceeded%s", activity);
    vm.stack_limit = limit;
    return false;
}

bool pending_work_run(void) {
    uint32_t work = __atomic_exchange_n(&vm.pending, 0, __ATOMIC_RELAXED);
    if ((work & PENDING_COLLECTION) && collector.enabled)
        collector_run();
    if (work & PENDING_SWITCH)
        UNLOCKED(0);
    return !(work & PENDING_SIGNAL) || signals_run_handlers();
}
