/* Option tables, from which both the parsing of a command line and its --help follow. */
#pragma once

#include "common/writer.h"

/* Appends one finished unit to the output, or fails it. Several threads may be in a view at once. */
typedef bool View(Unit *unit, Writer *writer);

/* A table ends with a zeroed row. Each row has a letter, a name or both, and one of the targets below. */
typedef struct {
    char letter;
    const char *name;
    const char *argument; /* as --help shows it; "[=WORD]" makes it optional; NULL if there is none */
    const char *help;

    bool *flag;
    int *count; /* how often the option was given */
    const char **text;
    int *number; /* 0 or more */
    int *choice; /* the index of the value in `argument`, which is written "one|two|three" */
    bool (*take)(const char *value); /* false refuses the value */
    View *view;
} Option;

typedef struct {
    const char *name;     /* "pytok" */
    const char *operands; /* for the usage line */
    const char *summary;  /* one sentence */
    const char *example;  /* one shell line */
    const Option *tables[2];
    bool stops_at_operand;    /* what follows the first operand belongs to the program that is run */
    const char *last_letters; /* and so does what follows one of these options */
} Usage;

/* Sets the options' targets, stores the view that was chosen, if any, and returns the index of the first
 * operand. It exits after --help, --version or a wrong call. */
int options_parse(const Usage *usage, int argc, char **argv, View **view);

/* Says what is wrong with the call, and exits with status 2. */
_Noreturn PRINTF_LIKE(2) void options_refuse(const char *tool, const char *format, ...);
