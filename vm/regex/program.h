/* A pattern's code, checked and translated into a graph of steps.
 *
 * Each step knows which bytes a match from it can start with. The matcher therefore leaves a choice for later
 * only where the other way could also succeed, and most patterns run with hardly any backtracking. */
#pragma once

#include "common/arena.h"
#include "vm/regex/code.h"

/* What a pattern may be matched against. */
typedef enum { ALPHABET_BYTES, ALPHABET_STR, ALPHABET_EITHER } RegexAlphabet;

/* What a character's first byte says of a test. */
typedef enum { BYTE_REFUSED, BYTE_ACCEPTED, BYTE_UNDECIDED } ByteVerdict;

typedef struct {
    uint8_t verdicts[256];
    const RegexWord *test; /* for the undecided ones */
} CharacterClass;

/* The bytes that may come next, and whether the end may. */
typedef struct {
    uint64_t bytes[256 / 64];
    bool end;
} Outlook;

static inline bool outlook_has(const Outlook *outlook, uint8_t byte) {
    return outlook->bytes[byte / 64] >> byte % 64 & 1;
}

typedef enum {
    STEP_FAIL,
    STEP_FINISH, /* the whole pattern has matched */
    STEP_RETURN, /* the `body` of an atomic group or a lookaround has matched */
    STEP_TEXT,
    STEP_CHARACTER,
    STEP_RUN, /* of characters: as many as can be, given back one by one */
    STEP_LAZY_RUN,
    STEP_ANCHOR,
    STEP_MARK,
    STEP_CHOICE,    /* `body`, or else `next` */
    STEP_CONDITION, /* `body` if a group has matched, and otherwise `next` */
    STEP_BACKREFERENCE,
    STEP_ENTER_LOOP,
    STEP_LOOP, /* `body`, which leads back here, or else `next` */
    STEP_LAZY_LOOP,
    STEP_ATOMIC,
    STEP_LOOK,
    STEP_LOOK_NOT,
} StepKind;

typedef struct Step {
    StepKind kind;
    uint32_t operand; /* a mark, group, anchor or loop, or how many characters to look back */
    struct Step *next;
    union {
        struct Step *body;
        const CharacterClass *characters;
        const char *text;
        RegexFold fold;
    };
    size_t least, most; /* repetitions; `least` is also the size of `text` */
    bool gives_back[2]; /* whether a shorter run could match: in bytes or ASCII, and in other text */
    Outlook outlook;
} Step;

typedef struct {
    Arena arena;
    const Step *first;
    size_t group_count, loop_count;
    size_t least_length;

    /* For searching. */
    bool is_anchored;         /* it can match only at the beginning */
    const Step *leading_text; /* or NULL */
    const Step *leading_run;  /* or NULL; where it fails, it fails from the rest of the run too */
} RegexProgram;

/* The program refers to the code. False, with an exception, if that is malformed. */
bool regex_program_build(RegexProgram *program, const RegexWord *code, size_t length, size_t group_count,
                         RegexAlphabet alphabet);
