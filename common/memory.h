/* The C heap, for callers that cannot go on without the memory: running out ends the process. */
#pragma once

#include "common/base.h"

__attribute__((returns_nonnull)) void *memory_allocate(size_t size);
__attribute__((returns_nonnull)) void *memory_allocate_zeroed(size_t count, size_t size);
__attribute__((returns_nonnull)) void *memory_resize(void *block, size_t size);

/* Says so on standard error and exits with status 2. */
_Noreturn COLD void memory_exhausted(void);
