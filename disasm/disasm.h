/* Views of bytecode, for Python 3.7 to 3.15. Each shows unit->code. */
#pragma once

#include "compile/compile.h"

typedef struct {
    const char *function; /* show only the functions of this name or qualified name, and what is in them */
    bool offsets, caches, positions;
    bool source;    /* quote each line before its instructions */
    bool file_name; /* head the listing with it */
    bool color;
} ViewOptions;

/* The compiler's stage, but one that takes the .pyc files of every known version. */
Stage disasm_stage(void);

/* Whether the options select any of the unit's code. */
bool disasm_selects_any(Unit *unit, const ViewOptions *options);

/* What that version's `python -m dis` prints. */
void disasm_write_text(Unit *unit, const ViewOptions *options, Buffer *out);

/* The instructions with their operands resolved: as a row each, or as one document. */
void disasm_write_rows(Unit *unit, const ViewOptions *options, Writer *writer);
void disasm_write_document(Unit *unit, const ViewOptions *options, Writer *writer);

/* The control-flow graphs, in Graphviz's DOT. */
void disasm_write_graph(Unit *unit, const ViewOptions *options, Buffer *out);

/* One page with every stage's product. `trace` is the path of one that pyvm has saved, or NULL. */
bool disasm_write_html(Unit *unit, const ViewOptions *options, const char *trace, Buffer *out);

/* Totals over many units. Several threads may add to them at once. */
typedef struct Statistics Statistics;

Statistics *statistics_new(void);
void statistics_add(Statistics *statistics, Unit *unit, const ViewOptions *options);
/* Also frees them. */
void statistics_finish(Statistics *statistics, Buffer *out);

/* Two units side by side. It copies what it needs of each. */
typedef struct Diff Diff;

Diff *diff_new(void);
bool diff_add(Diff *diff, Unit *unit, const char *function);
/* Writes nothing unless both were added. Also frees `diff`. */
void diff_finish(Diff *diff, int columns, bool color, Buffer *out);
