/* _thread._local: an object whose attributes are each thread's own. */
#pragma once

#include "vm/core/type.h"

extern Type local_type;

/* Drops what a thread that has ended kept in any of them. */
void local_forget_thread(uint64_t identity);
