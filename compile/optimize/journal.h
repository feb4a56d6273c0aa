/* A written account of what the passes do to each flow graph. */
#pragma once

#include "compile/optimize/graph.h"

/* A zeroed Journal with `out` set is ready for use. */
typedef struct Journal {
    Buffer *out;
    Arena arena; /* freed when a graph is finished */
    NameTable lines;
    NameList listing; /* of the graph as it was last seen */
} Journal;

void journal_start(Journal *journal, const Graph *graph);
/* Writes nothing if the pass changed nothing. */
void journal_record(Journal *journal, const Graph *graph, const char *pass, const char *purpose);
void journal_finish(Journal *journal, const Graph *graph);
