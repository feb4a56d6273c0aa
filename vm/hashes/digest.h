/* What the hash objects of every module share. */
#pragma once

#include "vm/runtime.h"

/* What a hash may be fed. */
bool digest_read_data(Value data, ByteView *view);

/* A digest as bytes, or as a str of hexadecimal digits. */
Value digest_result(Text digest, bool as_hex);
