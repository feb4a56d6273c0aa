/* Takes every input of a command through its stage and view, on several threads, with the results in order.
 */
#pragma once

#include "common/walk.h"

/* Receives the output of each unit in turn. */
typedef void BatchSink(void *context, Text output);

/* Prints the diagnostics, and returns how many units failed. */
size_t batch_run(Walk *walk, BatchSink *sink, void *context);
