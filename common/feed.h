/* The bytes of an input as they arrive, and the cutting of a stream into documents. */
#pragma once

#include "common/document.h"

/* The most that a source file, a .pyc file or one document may hold. */
enum { FEED_SIZE_LIMIT = 1 << 30 };

/* Zero it, and set `file`. */
typedef struct {
    int file;
    Buffer buffer;
    size_t start; /* what comes before it in the buffer has been taken */
    size_t line;  /* of `start`, counted from 0 */
    bool ended;
    int error; /* an errno value, which also ends the feed; EFBIG past the limit */
} Feed;

/* What the functions below return is padded as a Document must be, and lasts until the next call. */

/* All that is left, followed by a NUL. */
Text feed_take_rest(Feed *feed);

/* Returns false when only blank lines and comments are left. It waits for no byte beyond the document's end.
 */
bool feed_take_document(Feed *feed, Document *document);

/* The start of the input from its first line that is not blank, a comment or a directive, with enough of that
 * line to tell a stream from source. It takes nothing. */
const char *feed_opening(Feed *feed);

/* Whether the line is YAML's `---`, or with '.' for `mark`, its `...`. */
bool feed_is_marker(const char *line, char mark);
