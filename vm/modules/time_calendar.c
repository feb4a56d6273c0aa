/* time: dates, time zones and their text. */
#include "vm/classes/struct_sequence.h"
#include "vm/load/import.h"
#include "vm/load/module.h"
#include "vm/modules/time.h"
#include "vm/runtime.h"

#include <limits.h>
#include <math.h>

enum { TUPLE_FIELDS = 9, FIELD_ZONE = 9, FIELD_OFFSET = 10, YEAR_BASE = 1900 };

STRUCT_SEQUENCE(struct_time_type, "time.struct_time", TUPLE_FIELDS, "tm_year", "tm_mon", "tm_mday", "tm_hour",
                "tm_min", "tm_sec", "tm_wday", "tm_yday", "tm_isdst", "tm_zone", "tm_gmtoff");

typedef struct tm *Splitter(const time_t *seconds, struct tm *date);

/* `moment` is a number of seconds, or NONE for now. */
static bool split(Splitter *splitter, Value moment, struct tm *date) {
    double seconds = (double)time_now(CLOCK_REALTIME) / NANOSECONDS_PER_SECOND;
    if (moment != NONE && !time_read_seconds(moment, &seconds))
        return false;
    if (fabs(seconds) >= 0x1p63)
        return fail_with(&OverflowError, "timestamp out of range for platform time_t");
    if (splitter(&(time_t){(time_t)floor(seconds)}, date))
        return true;
    raise_os_error(ABSENT);
    return false;
}

static Value struct_time_at(Splitter *splitter, Value moment) {
    struct tm date;
    if (!split(splitter, moment, &date))
        return RAISED;
    return STRUCT_SEQUENCE_TAKING(
        &struct_time_type, small_int((int64_t)date.tm_year + YEAR_BASE), small_int(date.tm_mon + 1),
        small_int(date.tm_mday), small_int(date.tm_hour), small_int(date.tm_min), small_int(date.tm_sec),
        small_int((date.tm_wday + 6) % 7), small_int(date.tm_yday + 1), small_int(date.tm_isdst),
        str_from_system(text_from_string(date.tm_zone)), small_int(date.tm_gmtoff));
}

FUNCTION(Time, gmtime, POSITIONAL_OR(VALUE, "seconds", NONE)) {
    return struct_time_at(gmtime_r, args[0].value);
}

FUNCTION(Time, localtime, POSITIONAL_OR(VALUE, "seconds", NONE)) {
    return struct_time_at(localtime_r, args[0].value);
}

static bool read_date(const char *function, Value tuple, struct tm *date) {
    if (!is_tuple(tuple))
        return fail_with(&TypeError, "Tuple or struct_time argument required");
    if (tuple_length(tuple) != TUPLE_FIELDS)
        return fail_with(&TypeError, "%s(): illegal time tuple argument", function);
    int fields[TUPLE_FIELDS];
    for (int i = 0; i < TUPLE_FIELDS; i++) {
        ptrdiff_t field;
        if (!value_to_size(tuple_items(tuple)[i], &OverflowError, &field))
            return false;
        if (field > INT_MAX || field < INT_MIN + YEAR_BASE)
            return fail_with(&OverflowError, "signed integer is %s",
                             field > 0 ? "greater than maximum" : "less than minimum");
        fields[i] = (int)field;
    }
    *date = (struct tm){
        .tm_year = fields[0] - YEAR_BASE,
        .tm_mon = fields[1] - 1,
        .tm_mday = fields[2],
        .tm_hour = fields[3],
        .tm_min = fields[4],
        .tm_sec = fields[5],
        .tm_wday = (int)((fields[6] + INT64_C(1)) % 7),
        .tm_yday = fields[7] - 1,
        .tm_isdst = MAX(-1, MIN(fields[8], 1)),
    };
    if (is_exact(tuple, &struct_time_type)) {
        Value zone = tuple_items(tuple)[FIELD_ZONE], offset = tuple_items(tuple)[FIELD_OFFSET];
        date->tm_zone = is_str(zone) ? str_chars(zone) : NULL;
        date->tm_gmtoff = is_small_int(offset) ? small_int_value(offset) : 0;
    }
    return true;
}

/* Zero for a month, a day or a day of the year stands for the first. */
static bool check_date(struct tm *date) {
    date->tm_mon += date->tm_mon == -1;
    date->tm_mday += date->tm_mday == 0;
    date->tm_yday += date->tm_yday == -1;
    const struct {
        const char *name;
        int value, least, most;
    } fields[] = {
        {"month", date->tm_mon, 0, 11},         {"day of month", date->tm_mday, 1, 31},
        {"hour", date->tm_hour, 0, 23},         {"minute", date->tm_min, 0, 59},
        {"seconds", date->tm_sec, 0, 61},       {"day of week", date->tm_wday, 0, 6},
        {"day of year", date->tm_yday, 0, 365},
    };
    for (size_t i = 0; i < COUNT_OF(fields); i++) {
        if (fields[i].value < fields[i].least || fields[i].value > fields[i].most)
            return fail_with(&ValueError, "%s out of range", fields[i].name);
    }
    return true;
}

/* `tuple` is ABSENT for now. */
static bool date_to_show(const char *function, Value tuple, struct tm *date) {
    return tuple ? read_date(function, tuple, date) && check_date(date) : split(localtime_r, NONE, date);
}

FUNCTION(Time, mktime, POSITIONAL(VALUE, "tuple")) {
    struct tm date = {0};
    if (!read_date("mktime", args[0].value, &date))
        return RAISED;
    date.tm_wday = -1; /* which tells a failure from one second before the epoch */
    time_t seconds = mktime(&date);
    return date.tm_wday < 0 ? raise_error(&OverflowError, "mktime argument out of range")
                            : float_from((double)seconds);
}

static Value format_date(Text format, const struct tm *date) {
    enum { WIDEST_FIELD = 256 };
    SCOPED_BUFFER(text);
    for (const char *part = format.bytes; part <= format.bytes + format.length; part += strlen(part) + 1) {
        size_t room = (strlen(part) + 1) * WIDEST_FIELD;
        char *out = buffer_reserve(&text, room);
        text.length += strftime(out, room, part, date);
        buffer_append_byte(&text, 0);
    }
    return str_decode((Text){text.bytes, text.length - 1}, NULL, "surrogatepass");
}

FUNCTION(Time, strftime, POSITIONAL(STR, "format"), POSITIONAL_OR(VALUE, "tuple", ABSENT)) {
    struct tm date;
    return date_to_show("strftime", args[1].value, &date) ? format_date(str_text(args[0].value), &date)
                                                          : RAISED;
}

static Value ascii_time(const struct tm *date) {
    static const char days[] = "SunMonTueWedThuFriSat", months[] = "JanFebMarAprMayJunJulAugSepOctNovDec";
    SCOPED_BUFFER(text);
    buffer_printf(&text, "%.3s %.3s%3d %.2d:%.2d:%.2d %ld", days + 3 * date->tm_wday,
                  months + 3 * date->tm_mon, date->tm_mday, date->tm_hour, date->tm_min, date->tm_sec,
                  (long)date->tm_year + YEAR_BASE);
    return str_from_buffer(&text);
}

FUNCTION(Time, asctime, POSITIONAL_OR(VALUE, "tuple", ABSENT)) {
    struct tm date = {0};
    return date_to_show("asctime", args[0].value, &date) ? ascii_time(&date) : RAISED;
}

FUNCTION(Time, ctime, POSITIONAL_OR(VALUE, "seconds", NONE)) {
    struct tm date = {0};
    return split(localtime_r, args[0].value, &date) ? ascii_time(&date) : RAISED;
}

UNBOUND_NATIVE(Time, strptime, NATIVE_FUNCTION) {
    OWNED Value parse = import_attribute("_strptime", "_strptime_time");
    return parse == RAISED ? RAISED : call_value(parse, call);
}

/* Of this January and this July, standard time is the one that is further behind. */
bool time_describe_zone(Value module) {
    enum { YEAR = 31557600 };
    tzset();
    time_t january = time(NULL) / YEAR * YEAR, july = january + YEAR / 2;
    struct tm first, second;
    localtime_r(&january, &first);
    localtime_r(&july, &second);
    const struct tm *standard = first.tm_gmtoff <= second.tm_gmtoff ? &first : &second;
    const struct tm *summer = standard == &first ? &second : &first;
    module_add_taking(module, "timezone", small_int(-standard->tm_gmtoff));
    module_add_taking(module, "altzone", small_int(-summer->tm_gmtoff));
    module_add_taking(module, "daylight", small_int(standard->tm_gmtoff != summer->tm_gmtoff));
    module_add_taking(module, "tzname",
                      TUPLE_TAKING(str_from_system(text_from_string(standard->tm_zone)),
                                   str_from_system(text_from_string(summer->tm_zone))));
    return true;
}

FUNCTION(Time, tzset) {
    return none_or_raised(time_describe_zone(self));
}

const Member time_calendar_members[] = {
    NATIVE(Time, asctime),
    NATIVE(Time, ctime),
    NATIVE(Time, gmtime),
    NATIVE(Time, localtime),
    NATIVE(Time, mktime),
    NATIVE(Time, strftime),
    NATIVE(Time, strptime),
    NATIVE(Time, tzset),
    TYPE_MEMBER("struct_time", struct_time_type),
    INTEGER_MEMBER("_STRUCT_TM_ITEMS", 11),
    {0},
};
