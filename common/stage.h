/* What a stage tells the shared code about itself. Each stage library exports one Stage. */
#pragma once

#include "common/reader.h"
#include "common/writer.h"

#include <pthread.h>

typedef struct Stage {
    const char *kind;             /* of the stream that it writes */
    const struct Stage *previous; /* NULL for the tokenizer, which starts from unit->raw_source */

    /* Makes the stage's product from the one before, or fails the unit. */
    bool (*run)(Unit *unit);
    /* The parser's privilege: `run` is also called when the tokenizer has failed but left unit->tokens. It
     * keeps unit->error or replaces it with the one that CPython would report. */
    bool refines_errors;

    /* The kind's own keys, inside the envelope. The tokenizer's also serve for the tokens of an error
     * document, and unit->error is then set. */
    void (*read)(Reader *reader, Unit *unit);
    void (*write)(Writer *writer, const Unit *unit);

    /* The compiler's alone: makes the product from a .pyc file, whose bytes are in the unit's arena. */
    bool (*read_pyc)(Unit *unit, Text bytes);
} Stage;

/* Runs the stages after `done` up to `target`. With a NULL `done` it starts from unit->raw_source. */
bool stage_run(Unit *unit, const Stage *done, const Stage *target);

/* The stages recurse as deep as NESTING_LIMIT, which takes a stack of this size. */
enum { STAGE_STACK_SIZE = 128 << 20 };

bool stage_start_thread(pthread_t *thread, void *(*function)(void *), void *argument);

/* Calls `function` on a thread with such a stack, and waits for it. */
void stage_call_on_deep_stack(void *(*function)(void *), void *argument);
