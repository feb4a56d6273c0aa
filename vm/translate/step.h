/* The register code that the interpreter runs.
 *
 * A frame's registers are its local slots followed by one register for each slot of the bytecode's value
 * stack. Most instructions that only move a value disappear: a step reads a local or a constant where it is,
 * and writes its result straight into the local that the next instruction would store it in. */
#pragma once

#include "vm/load/code.h"

typedef enum {
#define OPERATION(name, forms) OPERATION_##name,
#include "vm/operations/operations.def"
#undef OPERATION
    OPERATION_COUNT
} Operation;

/* How a step treats its operands. An operation has a compiled form for each setting of those among the first
 * three bits that matter to its fast path; it tests the others as it runs. */
enum {
    STORES_LOCAL = 1,  /* the target holds a value that must be released */
    JUMPS_IF_TRUE = 1, /* in a branch */
    OWNS_VALUE = 1,    /* in a store: the value is on the stack, so it is moved rather than copied */

    CONSTANT_RIGHT = 2, /* the right operand is `constant` */
    FOR_CALL = 2,       /* in an attribute load: also fill the register for `self` that follows the target */
    WITHOUT_SELF = 2,   /* in a call: that register is unused and unset */
    IN_NAMESPACE = 2,   /* for a global: look in the frame's namespace first, as at the top of a module */

    OWNS_LEFT = 4, /* the operand is on the stack, so the step releases it; otherwise it is borrowed */
    OWNS_RIGHT = 8,
    DISCARDS_RESULT = 16,
    SWAPPED = 32, /* the constant stood on the left of the operator */

    FORM_COUNT = 8,
};

/* A register, as a byte offset from the start of its frame. */
typedef int32_t Register;

enum { UNPACKED_LOCALS_LIMIT = 4 };

/* Each operation's comment says which fields it uses, and for what. */
typedef struct Step {
    const void *handler;
    Register target, left, right;
    int32_t jump; /* in bytes from this step */
    union {
        uint32_t argument;
        uint32_t version; /* what `cache` is good for */
    };
    uint8_t mode;
    uint8_t operation;
    uint8_t variant; /* an operator or the like */
    union {
        struct {
            Value constant; /* or a name; the code object owns it */
            void *cache;    /* never counted */
        };
        Register locals[UNPACKED_LOCALS_LIMIT];
    };
} Step;

/* No shape or dict ever has this version. */
#define NO_VERSION UINT32_MAX

enum { DEFERRABLE_SLOTS = 32 };

/* Where a step came from, and the value stack as the step finds it. A step that fails leaves its operands
 * there for the unwinder. Calls and yields hand theirs on at once, so their origins leave them out. */
typedef struct {
    int32_t offset; /* in the bytecode */
    uint32_t depth;
    uint32_t
        deferred;    /* a bit for each slot whose register holds nothing, since the value is read elsewhere */
    int32_t handler; /* a step's index, or negative */
    uint32_t handler_depth : 31;
    uint32_t handler_wants_place : 1;
    /* If a frame at this step is exactly as it would be before some instruction, that one's offset; else -1.
     */
    int32_t entry;
} Origin;

static inline bool origin_holds(const Origin *origin, uint32_t slot) {
    return slot >= DEFERRABLE_SLOTS || !(origin->deferred >> slot & 1);
}

typedef struct Translation {
    CodeObject *code; /* which owns this */
    uint32_t frame_size;
    uint32_t local_count;
    uint32_t exact_count; /* a call with this many positional arguments needs no binding; else UINT32_MAX */
    uint32_t step_count;
    bool is_observed;
    struct Translation *next, **link; /* among all translations */
    Origin *origins;
    Step steps[];
} Translation;

/* Each operation's handlers, by form, and the bits of a mode that choose among them. */
extern const void *const (*operation_handlers)[FORM_COUNT];
extern const uint8_t operation_forms[OPERATION_COUNT];

static inline void step_become(Step *step, Operation operation) {
    step->operation = operation;
    step->handler = operation_handlers[operation][step->mode & operation_forms[operation]];
}

static ALWAYS_INLINE Step *step_at(Step *step, int32_t distance) {
    return (Step *)((char *)step + distance);
}

/* Verifies the code and sets object->translation. NULL if it fails. */
Translation *translate(CodeObject *object);

static inline Translation *translation_of(CodeObject *code) {
    return LIKELY(code->translation) ? code->translation : translate(code);
}

/* registry.c */

/* Which form `translate` makes and new frames run. vm/observe/observer.h describes the observed one. */
extern bool translations_are_observed;
void translations_switch(bool observed);

void translation_register(Translation *translation);
void translation_free(Translation *translation); /* takes NULL */

/* The step of an observed translation at which the instruction with this offset starts. */
Step *translation_entry(Translation *translation, int32_t offset);
