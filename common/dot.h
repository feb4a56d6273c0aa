/* What the views in Graphviz's language share. */
#pragma once

#include "common/tool.h"

/* Appends any bytes as text inside an HTML-like label: `label=<...>`. */
void dot_append_html(Buffer *out, Text text);

/* If -o names an .svg, .png or .pdf file, has the command's output drawn by the `dot` program. */
void dot_render_pictures(Command *command);
