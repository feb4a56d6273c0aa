/* pyvm --trace, --profile and --max-steps: the instructions that a program runs, shown or counted. */
#pragma once

#include "common/writer.h"
#include "vm/observe/observer.h"

typedef enum { TRACE_NONE = -1, TRACE_TABLE, TRACE_YAML, TRACE_JSON } TraceFormat;

typedef struct {
    int format; /* a TraceFormat */
    bool profile;
    int most_steps;       /* the program is stopped after this many, unless it is negative */
    const char *function; /* the only one to watch, by name or qualified name; or NULL */
    const char *output;   /* NULL for standard error */
    Value unwatched;      /* the code of --call's own expression */
} WatchSettings;

extern WatchSettings watch_settings;

static inline bool watch_is_wanted(void) {
    return watch_settings.format != TRACE_NONE || watch_settings.profile || watch_settings.most_steps >= 0;
}

/* Both end the process with status 2 if the output cannot be written. */
void watch_start(void);
void watch_finish(void);

/* trace_view.c */

/* One executed instruction. The lists hold a str for each value on the stack. */
typedef struct {
    Value code, operand, before, after;
    Value detail;      /* a str about the event, or ABSENT */
    const char *event; /* "call", "return", "yield", "exception" or NULL */
    Opcode op;
    int32_t offset, line;
    int depth; /* of the frame */
} TraceRow;

/* `width` is the terminal's, or 0. */
void trace_view_open(Writer *writer, int width);
void trace_view_add(Writer *writer, const TraceRow *row);
void trace_view_close(Writer *writer);

/* profile.c */

void profile_count(Frame *frame, Step *step);
void profile_append_report(Buffer *out);
