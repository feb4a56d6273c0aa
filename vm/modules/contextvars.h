/* Context variables, as the rest of the runtime sees them. */
#pragma once

/* Drops the calling thread's context, when the thread ends. */
void contextvars_end_thread(void);
