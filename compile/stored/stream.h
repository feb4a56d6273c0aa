/* The code stream's own keys. */
#pragma once

#include "compile/compile.h"

void code_stream_read(Reader *reader, Unit *unit);
void code_stream_write(Writer *writer, const Unit *unit);
