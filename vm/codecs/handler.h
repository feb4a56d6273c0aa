/* The builtin error handlers. Native codecs call them directly, and Python code through an exception. */
#pragma once

#include "vm/codecs/codec.h"

typedef enum { FAULT_ENCODING, FAULT_DECODING, FAULT_TRANSLATING } FaultKind;

typedef struct {
    FaultKind kind;
    const char *encoding;
    Text bad;  /* bytes when decoding, and otherwise text */
    Text rest; /* from the start of `bad` to the end of the input */
} Fault;

typedef struct {
    Buffer *replacement;
    bool is_bytes;
    size_t consumed; /* bytes of the input; starts as the length of `bad` */
} Remedy;

/* False, with nothing raised, if the fault stands. */
typedef bool (*Handler)(const Fault *fault, Remedy *remedy);

/* NULL if `name` is not that of a builtin handler for this kind of fault. */
Handler handler_find(const char *name, FaultKind kind);
