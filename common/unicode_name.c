/* Character names. libunistring has most; our tables add the aliases, the ideographs and the names that are
 * newer than its version 1.0. Characters that are newer than Python 3.13 have no name. */
#include "common/unicode.h"

#include <stdio.h>
#include <stdlib.h>
#include <uniname.h>

/* The tables of these are sorted by name. The name is inline so that loading them needs no relocations. */
typedef struct {
    uint32_t point;
    char name[68];
} NamedPoint;

typedef struct {
    uint32_t first, last;
} PointRange;

#include "generated/unicode_names.h"

#define CJK_PREFIX "CJK UNIFIED IDEOGRAPH-"
#define TANGUT_PREFIX "TANGUT IDEOGRAPH-"

static bool in_ranges(uint32_t point, const PointRange *ranges, size_t count) {
    for (size_t i = 0; i < count; i++)
        if (point >= ranges[i].first && point <= ranges[i].last)
            return true;
    return false;
}

static const char *name_of(uint32_t point, char scratch[UNINAME_MAX]) {
    if (!unicode_is(point, UNICODE_ASSIGNED))
        return NULL;
    if (in_ranges(point, cjk_ideographs, COUNT_OF(cjk_ideographs))) {
        snprintf(scratch, UNINAME_MAX, CJK_PREFIX "%X", point);
        return scratch;
    }
    for (size_t i = 0; i < COUNT_OF(recent_names); i++)
        if (recent_names[i].point == point)
            return recent_names[i].name;
    return unicode_character_name(point, scratch);
}

bool unicode_name(Buffer *out, uint32_t point) {
    char scratch[UNINAME_MAX];
    const char *name = name_of(point, scratch);
    if (name)
        buffer_append_string(out, name);
    return name;
}

static int compare_name(const void *name, const void *entry) {
    return strcmp(name, ((const NamedPoint *)entry)->name);
}

static bool find_listed(const char *name, const NamedPoint *table, size_t count, uint32_t *point) {
    const NamedPoint *found = bsearch(name, table, count, sizeof *table, compare_name);
    if (found)
        *point = found->point;
    return found;
}

static bool find_ideograph(const char *name, const char *prefix, const PointRange *ranges, size_t count,
                           uint32_t *point) {
    if (strncmp(name, prefix, strlen(prefix)) != 0)
        return false;
    const char *digits = name + strlen(prefix);
    size_t length = strspn(digits, "0123456789ABCDEF");
    *point = strtoul(digits, NULL, 16);
    return digits[0] != '0' && length <= 5 && !digits[length] && in_ranges(*point, ranges, count);
}

/* The library also takes aliases and loose spellings, so its answer must lead back to the same name. */
static bool find_in_library(const char *name, uint32_t *point) {
    char scratch[UNINAME_MAX];
    *point = unicode_name_character(name);
    const char *official = *point == UNINAME_INVALID ? NULL : name_of(*point, scratch);
    return official && strcmp(official, name) == 0;
}

bool unicode_lookup(Text name, uint32_t *point) {
    char upper[UNINAME_MAX];
    if (name.length >= sizeof upper)
        return false;
    for (size_t i = 0; i < name.length; i++) {
        char byte = name.bytes[i];
        if (!byte)
            return false;
        upper[i] = byte >= 'a' && byte <= 'z' ? byte - 'a' + 'A' : byte;
    }
    upper[name.length] = '\0';
    return find_listed(upper, aliases, COUNT_OF(aliases), point) ||
           find_listed(upper, recent_names, COUNT_OF(recent_names), point) ||
           find_ideograph(upper, CJK_PREFIX, cjk_ideographs, COUNT_OF(cjk_ideographs), point) ||
           find_ideograph(upper, TANGUT_PREFIX, tangut_ideographs, COUNT_OF(tangut_ideographs), point) ||
           find_in_library(upper, point);
}
