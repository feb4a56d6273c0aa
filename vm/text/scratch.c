#include "vm/text/scratch.h"

ScratchPool scratch_pool;
