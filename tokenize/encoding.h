/* Source encodings, as PEP 263 defines them. */
#pragma once

#include "tokenize/tokenize.h"

/* Sets the list's text and encoding from unit->raw_source, or fails the unit. */
bool encoding_decode(Unit *unit, TokenList *list);

/* Appends the list's text in the list's encoding, or fails the unit. */
bool encoding_encode(Unit *unit, const TokenList *list, Buffer *out);
