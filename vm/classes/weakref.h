/* Weak references. They are kept in a table beside the heap, so an object spends only a flag on them. */
#pragma once

#include "vm/core/type.h"

/* Kills the references to an object that is OBJECT_WEAKLY_REFERENCED and clears the flag. Those that have a
 * callback and are not themselves OBJECT_UNREACHED are appended to the list `due`. Runs no Python code. */
void weakref_detach(Object *object, Value due);

/* Calls the callback of each reference in that list, and reports their errors. A pending exception is kept.
 */
void weakref_run_callbacks(Value due);

/* A reference as weakref.ref makes it. `callback` may be ABSENT. */
Value weakref_new(Value object, Value callback);

/* What a reference or proxy refers to, borrowed; or ABSENT if it is dead. */
Value weakref_target(Value reference);

/* The object's `__weakref__`. */
Value weakref_first(Value object);

/* A weakref.ref or a proxy. Those to one object form a list: the shared ref, the shared proxy, then the
 * newest. */
typedef struct WeakReference {
    Object object;
    Value callback; /* or ABSENT */
    Value target;   /* not counted; ABSENT once it is dead */
    Hash hash;      /* HASH_RAISED until it is computed */
    struct WeakReference *previous, *next;
} WeakReference;

extern Type weakref_type, weak_proxy_type, weak_callable_proxy_type;

/* The `clear` of all three types. */
void weakref_unlink(Value self);
