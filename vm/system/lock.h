/* The locks of the _thread module. */
#pragma once

#include "vm/core/type.h"

#include <semaphore.h>

extern Type lock_type, reentrant_lock_type;

enum { WAIT_FOREVER = -1 };

/* The longest timeout in seconds. */
#define LOCK_TIMEOUT_LIMIT 9223372036.0

/* Takes the semaphore, letting other threads and signal handlers run. The timeout is in nanoseconds. */
Answer lock_wait(sem_t *semaphore, int64_t timeout);
