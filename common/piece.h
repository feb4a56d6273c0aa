/* The two halves of input_next, for a batch: pieces are taken from an input in turn, and made into units in
 * parallel. */
#pragma once

#include "common/document.h"
#include "common/input.h"

/* A whole source or .pyc file, or one document of a stream. */
typedef struct {
    InputFormat format;
    Document document;
} Piece;

/* Resets the unit, and fails it if the input cannot be read. With `borrow`, a document stays in the input's
 * buffer, and the unit is good only until the next call. Returns false at the end of the input. */
bool piece_take(Input *input, Unit *unit, bool borrow, Piece *piece);

void piece_make_unit(const Piece *piece, const Stage *target, Unit *unit);
