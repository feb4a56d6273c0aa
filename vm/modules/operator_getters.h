/* The callable types of the _operator module. */
#pragma once

#include "vm/core/type.h"

extern Type item_getter_type, attribute_getter_type, method_caller_type;
