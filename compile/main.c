/* pycomp: symbol tables to code. */
#include "common/tool.h"
#include "compile/stored/pyc_cache.h"

static const PycInvalidation invalidations[] = {PYC_TIMESTAMP, PYC_CHECKED_HASH, PYC_UNCHECKED_HASH};

static int optimize;
static int invalidation = -1;
static bool skip_optimizer;

static bool store_pyc(Unit *unit, Writer *writer) {
    (void)writer;
    return pyc_cache_store(unit, invalidations[MAX(invalidation, 0)]);
}

static bool write_pyc(Unit *unit, Writer *writer) {
    static int modules;
    if (++modules > 1)
        return unit_fail(unit, "ValueError", NO_SPAN,
                         "a .pyc file holds one module; leave out -o to write each");
    return pyc_cache_render(unit, invalidations[MAX(invalidation, 0)], &writer->out);
}

static const Option options[] = {
    {'O', .help = "drop assert statements; twice, docstrings too", .count = &optimize},
    {.name = "no-optimize", .help = "neither fold constants nor optimize", .flag = &skip_optimizer},
    {.name = "passes",
     .help = "show the folded tree and what each pass changes",
     .view = compile_write_passes},
    {.name = "pyc", .help = "write a .pyc file, to -o or into __pycache__", .view = store_pyc},
    {0, "invalidation", "timestamp|checked-hash|unchecked-hash", "how Python tells that a .pyc file is stale",
     .choice = &invalidation},
    {0},
};

static const Tool pycomp = {
    .name = "pycomp",
    .summary = "Compile Python to CPython 3.13's bytecode.",
    .example = "pycomp --rows src | jq -r .op | sort | uniq -c | sort -rn",
    .stage = &compile_stage,
    .options = options,
    .rows = code_write_rows,
};

int main(int argc, char **argv) {
    Command command = tool_parse(&pycomp, argc, argv);
    command.unit_options.optimize = MIN(optimize, 2);
    command.unit_options.skip_optimizer = skip_optimizer;
    if (invalidation >= 0 && command.view != store_pyc)
        options_refuse(pycomp.name, "--invalidation goes with --pyc");
    if (command.view == store_pyc && command.output) {
        command.view = write_pyc;
        command.jobs = 1;
    }
    Tool up_to_symbols = pycomp;
    up_to_symbols.stage = compile_stage.previous;
    if (command.view == compile_write_passes) /* that view runs the last stage itself */
        command.tool = &up_to_symbols;
    return tool_run(&command);
}
