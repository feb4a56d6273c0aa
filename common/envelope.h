/* What every document has around its kind's own keys, and error documents. */
#pragma once

#include "common/document.h"
#include "common/stage.h"

/* Reads a document of any kind up to the target's, and returns the stage that made it. If the document is or
 * has a fault, unit->error is set. */
const Stage *envelope_read(Document document, const Stage *target, Unit *unit);

/* Writes the stage's product, or an error document if the unit has failed. */
void envelope_write(Writer *writer, const Stage *stage, const Unit *unit);

/* Whether a document's own mapping may have this key. */
bool envelope_has_key(Text key);
