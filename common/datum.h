/* A whole document as a tree of plain data, loaded by libyaml or Jansson into an arena. This is the slow
 * road, for every spelling but the tools' own. */
#pragma once

#include "common/unit.h"

enum {
    /* Collections within collections. A level of a syntax tree takes at most two. */
    DATUM_DEPTH_LIMIT = 2 * NESTING_LIMIT + 100,
    /* Aliases may add this many values and bytes of text, plus a multiple of the document's size. */
    ALIAS_ALLOWANCE = 10 * 1000 * 1000,
    ALIAS_GROWTH_FACTOR = 10,
};

#define DATUM_TOO_DEEP "collections are nested more than %d deep", DATUM_DEPTH_LIMIT

typedef enum {
    DATUM_NULL,
    DATUM_BOOLEAN,
    DATUM_INTEGER,
    DATUM_FLOAT,
    DATUM_TEXT,
    DATUM_LIST,
    DATUM_MAPPING,
} DatumKind;

typedef struct Datum {
    DatumKind kind;
    uint32_t line; /* counted from 0 in the document; JSON has none */
    union {
        Text text; /* a scalar's, followed by a NUL */
        struct {
            const struct Datum *items; /* a mapping's keys and values alternate, and no key repeats */
            size_t count;
        };
    };
} Datum;

typedef struct {
    uint32_t line;
    char message[200];
} DatumFault;

/* Both return NULL and describe the fault if the text is not exactly one well-formed document. */
const Datum *datum_load_yaml(Arena *arena, Text text, DatumFault *fault);
const Datum *datum_load_json(Arena *arena, Text text, DatumFault *fault);

/* Whether the text starts as a JSON object does: with a brace and a quoted key. */
bool datum_opens_as_json(const char *text);

/* The value of a mapping's key, or NULL. It follows YAML's merge key. */
const Datum *datum_find(const Datum *mapping, Text key);

/* What an unquoted YAML scalar is: text, unless YAML 1.1 and 1.2 agree that it is something else. */
DatumKind datum_resolve(Text plain);

/* The values of scalars of each kind. An integer such as 010, on which YAML's versions differ, has none. */
bool datum_truth(const Datum *boolean);
const char *datum_digits(const Datum *integer, int *base);
