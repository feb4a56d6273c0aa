/* Running a decoder over one document. This is the side of the reader that only common/ uses. */
#pragma once

#include "common/datum.h"
#include "common/reader.h"

/* The scanner looks ahead, so this many bytes after a document must be readable. The first of them is a NUL,
 * or the start of the next document. */
enum { DOCUMENT_PADDING = 64 };

typedef struct {
    Text text;
    const char *input; /* its name, for messages */
    size_t line;       /* of the document's first byte in the input, counted from 0 */
} Document;

/* Reads the keys of the document's own mapping into the unit. It may be called twice. */
typedef void Decoder(Reader *reader, void *context);

typedef enum { DOCUMENT_REFUSED, DOCUMENT_SCANNED, DOCUMENT_LOADED } DocumentOutcome;

/* A refusal fails the unit with a StreamError, and names it after the input. */
DocumentOutcome document_decode(Document document, Unit *unit, Decoder *decode, void *context);

/* Whether reader_has would find the key. It reads nothing. */
bool reader_sees_key(Reader *reader, Text key);
/* Whether the mapping is known not to have the key anywhere, which only a loaded document can tell. */
bool reader_lacks_key(Reader *reader, Text key);
DatumKind reader_peek(Reader *reader);
/* An integer of any size. */
const Constant *reader_integer_constant(Reader *reader);
/* Fails with "expected `what`", and says what stands there. */
_Noreturn COLD void reader_expected(Reader *reader, const char *what);
