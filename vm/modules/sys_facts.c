/* sys: what it says about the language version, the machine and the options. */
#include "common/number.h"
#include "vm/classes/namespace.h"
#include "vm/classes/struct_sequence.h"
#include "vm/load/module.h"
#include "vm/modules/sys.h"
#include "vm/runtime.h"

#include <float.h>

/* The release of CPython whose behaviour pyvm has. */
#define LANGUAGE_VERSION "3.13.16"
enum { MAJOR = 3, MINOR = 13, MICRO = 16, HEX_VERSION = MAJOR << 24 | MINOR << 16 | MICRO << 8 | 0xf0 };

STRUCT_SEQUENCE(version_info_type, "sys.version_info", 5, "major", "minor", "micro", "releaselevel",
                "serial");

STRUCT_SEQUENCE(float_info_type, "sys.float_info", 11, "max", "max_exp", "max_10_exp", "min", "min_exp",
                "min_10_exp", "dig", "mant_dig", "epsilon", "radix", "rounds");

STRUCT_SEQUENCE(int_info_type, "sys.int_info", 4, "bits_per_digit", "sizeof_digit", "default_max_str_digits",
                "str_digits_check_threshold");

STRUCT_SEQUENCE(hash_info_type, "sys.hash_info", 9, "width", "modulus", "inf", "nan", "imag", "algorithm",
                "hash_bits", "seed_bits", "cutoff");

STRUCT_SEQUENCE(flags_type, "sys.flags", 18, "debug", "inspect", "interactive", "optimize",
                "dont_write_bytecode", "no_user_site", "no_site", "ignore_environment", "verbose",
                "bytes_warning", "quiet", "hash_randomization", "isolated", "dev_mode", "utf8_mode",
                "warn_default_encoding", "safe_path", "int_max_str_digits", "gil");

STRUCT_SEQUENCE(thread_info_type, "sys.thread_info", 3, "name", "lock", "version");

static Value version_info(void) {
    return STRUCT_SEQUENCE_TAKING(&version_info_type, small_int(MAJOR), small_int(MINOR), small_int(MICRO),
                                  str_from_string("final"), small_int(0));
}

static Value implementation(void) {
    OWNED Value dict = dict_new();
    dict_store_name(dict, NAME("name"), NAME("pystage"));
    dict_store_name(dict, NAME("cache_tag"), NAME(CACHE_TAG));
    dict_store_name_taking(dict, NAME("version"), version_info());
    dict_store_name(dict, NAME("hexversion"), small_int(HEX_VERSION));
    return namespace_new(dict);
}

static Value flags(void) {
    const Value off = small_int(0), on = small_int(1);
    const SysSettings *settings = &sys_settings;
    return STRUCT_SEQUENCE_TAKING(
        &flags_type, off, small_int(settings->is_interactive), small_int(settings->is_interactive),
        small_int(settings->optimize), small_int(settings->writes_no_cache), on,
        small_int(settings->omits_site), small_int(settings->ignores_environment), off, off,
        small_int(settings->is_quiet), off, small_int(settings->isolated), FALSE, on, off,
        bool_from(settings->has_safe_path), small_int(int_max_str_digits), on);
}

static Value native_module_names(void) {
    OWNED Value names = list_new();
    for (const NativeModule *module = native_modules; module; module = module->next)
        list_append_taking(names, str_from_string(module->name));
    list_sort(names, NONE, false);
    return tuple_from_iterable(names);
}

static void add_number_facts(Value module) {
    module_add_taking(module, "maxsize", int_from(PTRDIFF_MAX));
    module_add_taking(module, "maxunicode", small_int(0x10ffff));
    module_add_taking(
        module, "float_info",
        STRUCT_SEQUENCE_TAKING(&float_info_type, float_from(DBL_MAX), small_int(DBL_MAX_EXP),
                               small_int(DBL_MAX_10_EXP), float_from(DBL_MIN), small_int(DBL_MIN_EXP),
                               small_int(DBL_MIN_10_EXP), small_int(DBL_DIG), small_int(DBL_MANT_DIG),
                               float_from(DBL_EPSILON), small_int(FLT_RADIX), small_int(FLT_ROUNDS)));
    module_add_taking(module, "int_info",
                      STRUCT_SEQUENCE_TAKING(&int_info_type, small_int(GMP_NUMB_BITS),
                                             small_int(sizeof(mp_limb_t)), small_int(int_max_str_digits),
                                             small_int(SYS_LOWEST_DIGIT_LIMIT)));
    module_add_taking(module, "hash_info",
                      STRUCT_SEQUENCE_TAKING(&hash_info_type, small_int(64), small_int(HASH_MODULUS),
                                             small_int(HASH_INFINITY), small_int(0),
                                             small_int(HASH_IMAGINARY), str_from_string("pystage"),
                                             small_int(64), small_int(0), small_int(0)));
}

void sys_add_facts(Value module) {
    static const char *const texts[][2] = {
        {"version", LANGUAGE_VERSION " (pystage-" PYSTAGE_VERSION ") [C]"},
        {"copyright", "Copyright the pystage authors."},
        {"platform", "linux"},
        {"platlibdir", "lib"},
        {"abiflags", ""},
        {"_framework", ""},
        {"byteorder", __BYTE_ORDER__ == __ORDER_LITTLE_ENDIAN__ ? "little" : "big"},
        {"float_repr_style", "short"},
    };
    for (size_t i = 0; i < COUNT_OF(texts); i++)
        module_add_taking(module, texts[i][0], str_from_string(texts[i][1]));
    module_add_taking(module, "version_info", version_info());
    module_add_taking(module, "hexversion", small_int(HEX_VERSION));
    module_add_taking(module, "implementation", implementation());
    module_add_taking(module, "flags", flags());
    module_add_taking(module, "builtin_module_names", native_module_names());
    module_add_taking(module, "_home", NONE);
    module_add_taking(
        module, "thread_info",
        STRUCT_SEQUENCE_TAKING(&thread_info_type, str_from_string("pthread"), str_from_string("semaphore")));
    add_number_facts(module);
}
