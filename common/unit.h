/* One source file on its way through the stages, with the memory that all its products share. */
#pragma once

#include "common/diagnostic.h"
#include "common/name.h"

/* The deepest tree that any stage takes. CPython gives up near 10,000 levels. */
enum { NESTING_LIMIT = 12000 };

typedef enum { MODE_EXEC, MODE_EVAL, MODE_SINGLE } SourceMode;

/* What compile()'s arguments would say. Zeroed options are the defaults. */
typedef struct {
    SourceMode mode;
    int python_minor;   /* refuse syntax newer than 3.N; 0 takes all that is known */
    int optimize;       /* 1 for -O, 2 for -OO */
    int max_int_digits; /* of a decimal literal; 0 for CPython's default */
    bool type_comments;
    bool skip_optimizer;
    bool allow_top_level_await;
    bool source_is_decoded; /* the source is a str, so a coding line means nothing */
    uint32_t future_flags;  /* code flags inherited from the caller of compile() */
} UnitOptions;

/* A zeroed Unit is ready for use. */
typedef struct {
    Arena arena;
    NameTable names;
    UnitOptions options;
    const char *file;

    /* Each stage reads the product above its own. Those before the input's kind are absent. */
    Text raw_source; /* the file's bytes, followed by a NUL */
    struct TokenList *tokens;
    struct Node *tree;
    struct Scope *scope;
    struct Code *code;
    const struct PycHeader *pyc; /* if the code came from such a file */

    Text source; /* the decoded text where it is known, for quoting in diagnostics */
    const Diagnostic *error;
    bool error_is_reported; /* by the earlier tool whose error document this is */
    LIST(Diagnostic) warnings;
} Unit;

/* Drops the products and keeps the options and the memory for the next file. */
void unit_reset(Unit *unit);
void unit_free(Unit *unit);

static inline const Name *unit_name(Unit *unit, Text text) {
    return name_intern(&unit->names, &unit->arena, text);
}

/* Sets the unit's error, replacing any earlier one, and returns false. */
COLD PRINTF_LIKE(4) bool unit_fail(Unit *unit, const char *type, Span at, const char *format, ...);
COLD PRINTF_LIKE(4) void unit_warn(Unit *unit, const char *type, Span at, const char *format, ...);
