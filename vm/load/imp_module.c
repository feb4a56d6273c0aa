/* _imp: what importlib needs from the runtime. No module is frozen, and none is loaded from a shared library.
 */
#include "compile/compile.h"
#include "vm/load/code.h"
#include "vm/load/module.h"
#include "vm/runtime.h"
#include "vm/system/lock.h"

#include <endian.h>

static Value import_lock;
static size_t import_lock_depth;

FUNCTION(Imp, acquire_lock) {
    OWNED Value taken = call_method(import_lock, NAME("acquire"), NO_ARGUMENTS);
    import_lock_depth += taken != RAISED;
    return none_or_raised(taken != RAISED);
}

FUNCTION(Imp, release_lock) {
    if (call_method(import_lock, NAME("release"), NO_ARGUMENTS) == RAISED) {
        error_clear();
        return raise_error(&RuntimeError, "not holding the import lock");
    }
    import_lock_depth--;
    return NONE;
}

FUNCTION(Imp, lock_held) {
    return bool_from(import_lock_depth);
}

FUNCTION(Imp, is_builtin, POSITIONAL(STR, "name")) {
    return small_int(module_find_native(args[0].value) != NULL);
}

FUNCTION(Imp, create_builtin, POSITIONAL(VALUE, "spec")) {
    OWNED Value name = attribute_get(args[0].value, NAME("name"));
    if (name != RAISED && !is_str(name))
        return raise_error(&TypeError, "name must be string, not %T", name);
    const NativeModule *definition = name == RAISED ? NULL : module_find_native(name);
    if (!definition)
        return none_or_raised(name != RAISED);
    OWNED Value module = module_new(name);
    return module_fill_native(module, definition) ? value_move(&module) : RAISED;
}

/* create_builtin has done all the work. */
FUNCTION(Imp, exec_builtin, POSITIONAL(VALUE, "mod")) {
    return small_int(0);
}

FUNCTION(Imp, is_frozen, POSITIONAL(STR, "name")) {
    return FALSE;
}

FUNCTION(Imp, find_frozen, POSITIONAL(STR, "name"), KEYWORD_OR(TRUTH, "withdata", false)) {
    return NONE;
}

FUNCTION(Imp, extension_suffixes) {
    return list_new();
}

FUNCTION(Imp, source_hash, NAMED(INDEX, "key"), NAMED(BYTES, "source")) {
    uint64_t hash = htole64(pyc_source_hash((Text){args[1].bytes.bytes, args[1].bytes.length}, PYTHON_MINOR));
    return bytes_from_text((Text){(const char *)&hash, sizeof hash});
}

FUNCTION(Imp, _fix_co_filename, POSITIONAL(VALUE, "code"), POSITIONAL(STR, "path")) {
    if (!is_exact(args[0].value, &code_type))
        return raise_error(&TypeError, "_fix_co_filename() argument 1 must be code, not %T", args[0].value);
    code_move_to_file(AS(CodeObject, args[0].value), args[1].value);
    return NONE;
}

/* No module is frozen, so there is nothing to switch. */
FUNCTION(Imp, _override_frozen_modules_for_tests, POSITIONAL(INDEX, "override")) {
    return NONE;
}

static const Member imp_members[] = {
    NATIVE(Imp, _override_frozen_modules_for_tests),
    NATIVE(Imp, _fix_co_filename),
    NATIVE(Imp, acquire_lock),
    NATIVE(Imp, create_builtin),
    NATIVE(Imp, exec_builtin),
    NATIVE(Imp, extension_suffixes),
    NATIVE(Imp, find_frozen),
    NATIVE(Imp, is_builtin),
    NATIVE(Imp, is_frozen),
    NATIVE(Imp, lock_held),
    NATIVE(Imp, release_lock),
    NATIVE(Imp, source_hash),
    {0},
};

static bool imp_initialize(Value module) {
    if (!import_lock)
        import_lock = call_value(value_of(&reentrant_lock_type), NO_ARGUMENTS);
    module_add_taking(module, "check_hash_based_pycs", str_from_string("default"));
    return true;
}

NATIVE_MODULE(_imp, imp_members, imp_initialize);
