/* The virtual machine as a whole: running one program from start to exit. */
#pragma once

#include "common/input.h"

typedef struct {
    InputOrigin origin;     /* source, a stream or a .pyc file */
    const char *module;     /* instead of that, the module to run as __main__ */
    const char *expression; /* evaluated in __main__ afterwards; or NULL */
} Program;

/* Uses sys_settings. It must run on a stack of STAGE_STACK_SIZE. Returns the exit status, or minus the signal
 * by which the process should end. */
int vm_run(const Program *program);
