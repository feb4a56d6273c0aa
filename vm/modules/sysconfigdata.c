/* The variables that the library's sysconfig expects a build to record. It derives the paths itself. */
#include "vm/load/module.h"
#include "vm/modules/sys.h"
#include "vm/runtime.h"

static const Member numbers[] = {
    INTEGER_MEMBER("Py_DEBUG", 0),
    INTEGER_MEMBER("Py_ENABLE_SHARED", 0),
    INTEGER_MEMBER("Py_GIL_DISABLED", 0),
    INTEGER_MEMBER("SIZEOF_LONG", sizeof(long)),
    INTEGER_MEMBER("SIZEOF_SIZE_T", sizeof(size_t)),
    INTEGER_MEMBER("SIZEOF_VOID_P", sizeof(void *)),
    INTEGER_MEMBER("SIZEOF_WCHAR_T", sizeof(wchar_t)),
    INTEGER_MEMBER("WITH_DOC_STRINGS", 0),
    {0},
};

static bool sysconfigdata_initialize(Value module) {
    Value variables = dict_new();
    native_add_members(module, variables, numbers);
    dict_store_name(variables, NAME("ABIFLAGS"), empty_str);
    dict_store_name(variables, NAME("EXE"), empty_str);
    dict_store_name(variables, NAME("EXT_SUFFIX"), NAME("." CACHE_TAG ".so"));
    dict_store_name(variables, NAME("PYTHONFRAMEWORK"), empty_str);
    dict_store_name(variables, NAME("TZPATH"), NAME("/usr/share/zoneinfo:/usr/lib/zoneinfo:/etc/zoneinfo"));
    dict_store_name(variables, NAME("VERSION"), NAME("3.13"));
    module_add_taking(module, "build_time_vars", variables);
    return true;
}

NATIVE_MODULE(_sysconfigdata__linux_, NULL, sysconfigdata_initialize);
