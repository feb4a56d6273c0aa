/* The time module, and reading times for the modules that wait. */
#pragma once

#include "vm/core/native.h"

#include <time.h>

#define NANOSECONDS_PER_SECOND INT64_C(1000000000)

static inline struct timespec time_as_timespec(int64_t nanoseconds) {
    return (struct timespec){nanoseconds / NANOSECONDS_PER_SECOND, nanoseconds % NANOSECONDS_PER_SECOND};
}

/* In nanoseconds. */
int64_t time_now(clockid_t clock);

/* Both take an int or a float of seconds. A duration is rounded away from zero. */
bool time_read_seconds(Value value, double *seconds);
bool time_read_duration(Value value, int64_t *nanoseconds);

/* time_calendar.c */
extern const Member time_calendar_members[];
bool time_describe_zone(Value module);
