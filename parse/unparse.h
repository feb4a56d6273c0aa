/* Turns a tree back into source. */
#pragma once

#include "parse/parse.h"

/* As ast.unparse. */
void unparse_tree(Buffer *out, const Node *node);

/* The string that stands for an annotation under `from __future__ import annotations`. CPython makes it with
 * a second unparser, which differs from the first in a few parentheses and quotes. */
void unparse_annotation(Buffer *out, const Node *annotation);
