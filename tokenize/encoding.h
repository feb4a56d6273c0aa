/* Source encodings, as PEP 263 defines them. */
#pragma once

#include "common/unicode.h"
#include "tokenize/tokenize.h"

/* Where compile() puts an error that it finds before it reads the first line. */
#define BEFORE_FIRST_LINE ((Span){0, -1, NO_POSITION, NO_POSITION})

/* Sets the list's text and encoding from unit->raw_source, or fails the unit. */
bool encoding_decode(Unit *unit, TokenList *list);

/* Appends the list's text in the list's encoding, or fails the unit. */
bool encoding_encode(Unit *unit, const TokenList *list, Buffer *out);

/* These fail the unit as compile() would, and return false. */
bool undecodable_in_utf8(Unit *unit, Text bytes, Utf8Fault fault);
bool undecodable_in_codec(Unit *unit, const char *codec, Text bytes, size_t offset);
