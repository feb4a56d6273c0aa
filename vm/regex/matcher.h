/* Runs a program over text. Positions are pointers into the text, which is UTF-8 or single bytes. */
#pragma once

#include "common/text.h"
#include "vm/core/value.h"
#include "vm/regex/program.h"

typedef enum { MATCH_AT_START, MATCH_WHOLE, MATCH_ANYWHERE } MatchMode;

typedef struct {
    size_t count;
    const char *last_start; /* of an optional repetition; one that matches nothing is the last */
} LoopState;

typedef struct {
    const RegexProgram *program;
    const char *beginning, *end; /* what anchors and lookarounds see */
    bool is_wide;                /* whether a character can take several bytes */

    /* The last match. The next is sought from its end, and is not empty if this one was. */
    const char *start, *stop;
    bool was_empty;
    const char **marks;   /* where each group starts and stops, or NULL */
    ptrdiff_t last_group; /* to close, or 0 */

    MatchMode mode;
    LoopState *loops;
    Buffer trail; /* the choices that are left, and the changes to undo on going back to them */
} Matcher;

void matcher_open(Matcher *matcher, const RegexProgram *program, Text text, bool is_wide, size_t offset);
void matcher_close(Matcher *matcher);

Answer matcher_next(Matcher *matcher, MatchMode mode);

/* What a group, from 0 for the whole, has matched. Its `bytes` is NULL if it has not. */
static inline Text matcher_group(const Matcher *matcher, size_t group) {
    const char *start = group ? matcher->marks[2 * group - 2] : matcher->start;
    const char *stop = group ? matcher->marks[2 * group - 1] : matcher->stop;
    return start && stop && start <= stop ? (Text){start, stop - start} : (Text){NULL, 0};
}
