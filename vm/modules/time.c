/* time: the clocks and sleep. time_calendar.c has the rest. */
#include "vm/modules/time.h"
#include "vm/classes/namespace.h"
#include "vm/load/module.h"
#include "vm/system/system.h"

#include <math.h>

static int64_t nanoseconds_in(struct timespec time) {
    return time.tv_sec * NANOSECONDS_PER_SECOND + time.tv_nsec;
}

int64_t time_now(clockid_t clock) {
    struct timespec now = {0};
    clock_gettime(clock, &now);
    return nanoseconds_in(now);
}

static Value seconds_from(int64_t nanoseconds) {
    return float_from((double)nanoseconds / NANOSECONDS_PER_SECOND);
}

#define CLOCKS(CLOCK)                                                                                        \
    CLOCK(time, CLOCK_REALTIME)                                                                              \
    CLOCK(monotonic, CLOCK_MONOTONIC)                                                                        \
    CLOCK(perf_counter, CLOCK_MONOTONIC)                                                                     \
    CLOCK(process_time, CLOCK_PROCESS_CPUTIME_ID)                                                            \
    CLOCK(thread_time, CLOCK_THREAD_CPUTIME_ID)

#define CLOCK(name, id)                                                                                      \
    FUNCTION(Time, name) {                                                                                   \
        return seconds_from(time_now(id));                                                                   \
    }                                                                                                        \
    FUNCTION(Time, name##_ns) {                                                                              \
        return int_from(time_now(id));                                                                       \
    }
CLOCKS(CLOCK)
#undef CLOCK

static Value ask_clock(int (*query)(clockid_t, struct timespec *), ptrdiff_t clock,
                       Value (*convert)(int64_t)) {
    struct timespec answer;
    return query((clockid_t)clock, &answer) == 0 ? convert(nanoseconds_in(answer)) : raise_os_error(ABSENT);
}

FUNCTION(Time, clock_gettime, POSITIONAL(INDEX, "clk_id")) {
    return ask_clock(clock_gettime, args[0].index, seconds_from);
}

FUNCTION(Time, clock_gettime_ns, POSITIONAL(INDEX, "clk_id")) {
    return ask_clock(clock_gettime, args[0].index, int_from);
}

FUNCTION(Time, clock_getres, POSITIONAL(INDEX, "clk_id")) {
    return ask_clock(clock_getres, args[0].index, seconds_from);
}

FUNCTION(Time, get_clock_info, POSITIONAL(STR, "name")) {
    static const struct {
        const char *name, *implementation;
        clockid_t id;
    } clocks[] = {
#define CLOCK(name, id) {#name, "clock_gettime(" #id ")", id},
        CLOCKS(CLOCK)
#undef CLOCK
    };
    for (size_t i = 0; i < COUNT_OF(clocks); i++) {
        if (!text_equal(str_text(args[0].value), text_from_string(clocks[i].name)))
            continue;
        OWNED Value dict = dict_new();
        dict_store_name_taking(dict, NAME("implementation"), str_from_string(clocks[i].implementation));
        dict_store_name(dict, NAME("monotonic"), bool_from(clocks[i].id != CLOCK_REALTIME));
        dict_store_name(dict, NAME("adjustable"), bool_from(clocks[i].id == CLOCK_REALTIME));
        dict_store_name_taking(dict, NAME("resolution"), ask_clock(clock_getres, clocks[i].id, seconds_from));
        return namespace_new(dict);
    }
    return raise_error(&ValueError, "unknown clock");
}

bool time_read_seconds(Value value, double *seconds) {
    if (!is_float(value) && !has_index(value))
        return fail_with(&TypeError, "'%T' object cannot be interpreted as an integer", value);
    return value_to_double(value, seconds) &&
           (!isnan(*seconds) || fail_with(&ValueError, "Invalid value NaN (not a number)"));
}

bool time_read_duration(Value value, int64_t *nanoseconds) {
    double seconds = 0;
    if (!time_read_seconds(value, &seconds))
        return false;
    double rounded = copysign(ceil(fabs(seconds) * NANOSECONDS_PER_SECOND), seconds);
    if (fabs(rounded) >= 0x1p63)
        return fail_with(&OverflowError, "timestamp out of range for platform time_t");
    *nanoseconds = (int64_t)rounded;
    return true;
}

FUNCTION(Time, sleep, POSITIONAL(VALUE, "seconds")) {
    int64_t duration = 0;
    if (!time_read_duration(args[0].value, &duration))
        return RAISED;
    if (duration < 0)
        return raise_error(&ValueError, "sleep length must be non-negative");
    struct timespec remaining = time_as_timespec(duration);
    return none_or_raised(BLOCKING(nanosleep(&remaining, &remaining)) == 0);
}

static const Member time_members[] = {
#define CLOCK(name, id) NATIVE(Time, name), NATIVE(Time, name##_ns),
    CLOCKS(CLOCK)
#undef CLOCK
        NATIVE(Time, clock_getres),
    NATIVE(Time, clock_gettime),
    NATIVE(Time, clock_gettime_ns),
    NATIVE(Time, get_clock_info),
    NATIVE(Time, sleep),
    SYSTEM_CONSTANT(CLOCK_BOOTTIME),
    SYSTEM_CONSTANT(CLOCK_MONOTONIC),
    SYSTEM_CONSTANT(CLOCK_MONOTONIC_RAW),
    SYSTEM_CONSTANT(CLOCK_PROCESS_CPUTIME_ID),
    SYSTEM_CONSTANT(CLOCK_REALTIME),
    SYSTEM_CONSTANT(CLOCK_THREAD_CPUTIME_ID),
    MORE_MEMBERS(time_calendar_members),
    {0},
};

NATIVE_MODULE(time, time_members, time_describe_zone);
