/* errno. The names come from the C library. */
#include "vm/load/module.h"
#include "vm/system/system.h"

/* Second names for a number. */
static const Member errno_members[] = {
    SYSTEM_CONSTANT(EDEADLOCK), SYSTEM_CONSTANT(ENOTSUP), SYSTEM_CONSTANT(EWOULDBLOCK), {0}};

static bool errno_initialize(Value module) {
    enum { ERRNO_LIMIT = 256 };
    Value names = dict_new();
    for (int number = 1; number < ERRNO_LIMIT; number++) {
        const char *name = number == ENOTSUP     ? "ENOTSUP"
                           : number == EDEADLOCK ? "EDEADLOCK"
                                                 : strerrorname_np(number);
        if (!name)
            continue;
        module_add_taking(module, strerrorname_np(number), small_int(number));
        OWNED Value text = str_from_string(name);
        dict_store(names, small_int(number), text);
    }
    module_add_taking(module, "errorcode", names);
    return true;
}

#undef errno /* it is the module's name here */
NATIVE_MODULE(errno, errno_members, errno_initialize);
