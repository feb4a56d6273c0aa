/* The compiler as a stage of the pipeline. */
#include "compile/stored/stream.h"
#include "symtable/symtable.h"

static bool read_pyc(Unit *unit, Text bytes) {
    if (!pyc_read(unit, bytes) || !pyc_verify(unit))
        return false;
    unit->file = unit->pyc->source_file;
    return true;
}

const Stage compile_stage = {
    .kind = "code",
    .previous = &symtable_stage,
    .run = compile_unit,
    .read = code_stream_read,
    .write = code_stream_write,
    .read_pyc = read_pyc,
};
