/* The cycle collector, which frees what reference counts alone cannot. */
#pragma once

#include "vm/core/value.h"

typedef struct {
    bool enabled;
    size_t next_heap_size; /* a collection is due when the heap reaches this many bytes */
    size_t collections, collected;
    Value callbacks; /* gc.callbacks, once there is such a list */
} Collector;

extern Collector collector;

/* Asks for a collection at the next safe point if one is due. */
void collector_notice_heap_size(size_t bytes);

/* Returns how many objects were garbage. May run finalizers. */
size_t collector_run(void);

/* A list of every tracked object. */
Value collector_tracked_objects(void);

/* At exit: runs every finalizer that has not run, starting with those of the values of the dict `first`.
 * Nothing is freed, so each finalizer finds its globals whole. */
void collector_finalize_all(Value first);

/* Keeps the finalizers of a value and of what it wraps from running. */
void collector_exempt(Value value);
