/* What nearly every file of the runtime needs. */
#pragma once

#include "vm/containers/dict.h"
#include "vm/containers/list.h"
#include "vm/containers/tuple.h"
#include "vm/core/native.h"
#include "vm/core/object.h"
#include "vm/core/protocol.h"
#include "vm/core/state.h"
#include "vm/errors/error.h"
#include "vm/numbers/float.h"
#include "vm/numbers/int.h"
#include "vm/text/bytes.h"
#include "vm/text/str.h"
