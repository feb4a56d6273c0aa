/* Files, as the rest of the runtime sees them. Everything else is in the _io module. */
#pragma once

#include "vm/core/value.h"

/* What sys.stdin, sys.stdout or sys.stderr starts as: a TextIOWrapper, or NONE if the descriptor is closed.
 */
Value io_standard_stream(int descriptor);

/* file.write(str) and file.flush(), for any file. */
bool io_write_text(Value file, Value str);
bool io_flush(Value file);

/* As os.fspath: a str or bytes. */
Value io_path_of(Value path);
