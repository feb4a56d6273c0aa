/* Where a tool's result goes: standard output, or a file that is replaced in one step or not at all. */
#pragma once

#include "common/text.h"

typedef struct {
    int file;
    char *path;      /* the regular file to be replaced, or NULL if writing goes straight to `file` */
    char *temporary; /* beside it */
    bool existed;
} Output;

/* The functions that return false leave the cause in errno. A NULL path or "-" is standard output. */
bool output_open(Output *output, const char *path);
bool output_write(const Output *output, Text bytes);

/* One of these two ends every output that was opened. */
bool output_commit(Output *output);
void output_discard(Output *output);

/* A larger pipe lets the stages on both sides run for longer without waiting. */
void output_enlarge_pipe(int file);
