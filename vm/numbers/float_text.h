/* float.hex and float.fromhex. */
#pragma once

#include "vm/core/value.h"

Value float_to_hex(double number); /* which is finite */
Value float_parse_hex(Value str);
