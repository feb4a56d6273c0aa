/* The `tokens` stream, and the other ways to show a TokenList. */
#pragma once

#include "common/options.h"
#include "common/stage.h"

void tokens_read(Reader *reader, Unit *unit);
void tokens_write(Writer *writer, const Unit *unit);

/* Works out what compile() would say of the mistake that ended an error document's tokens. */
void tokens_recover_error(Unit *unit);

/* As `python -m tokenize`, without and with -e. */
View tokens_view_text, tokens_view_exact_text;
View tokens_view_source, tokens_view_rows;
