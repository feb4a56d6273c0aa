/* posix, which the library's `os` wraps: the module itself, the environment and facts about the machine. */
#include "vm/classes/struct_sequence.h"
#include "vm/load/module.h"
#include "vm/system/system.h"

#include <stdlib.h>
#include <sys/random.h>
#include <sys/utsname.h>
#include <sysexits.h>
#include <unistd.h>

STRUCT_SEQUENCE(uname_result_type, "posix.uname_result", 5, "sysname", "nodename", "release", "version",
                "machine");

FUNCTION(Posix, uname) {
    struct utsname names;
    if (uname(&names) != 0)
        return raise_os_error(ABSENT);
    return STRUCT_SEQUENCE_TAKING(&uname_result_type, system_text(names.sysname), system_text(names.nodename),
                                  system_text(names.release), system_text(names.version),
                                  system_text(names.machine));
}

FUNCTION(Posix, cpu_count) {
    return small_int(sysconf(_SC_NPROCESSORS_ONLN));
}

FUNCTION(Posix, sysconf, POSITIONAL(STR, "name")) {
    static const struct {
        const char *name;
        int number;
    } settings[] = {
#define SETTING(name) {#name, _##name}
        SETTING(SC_ARG_MAX),          SETTING(SC_CLK_TCK),          SETTING(SC_IOV_MAX),
        SETTING(SC_NPROCESSORS_CONF), SETTING(SC_NPROCESSORS_ONLN), SETTING(SC_OPEN_MAX),
        SETTING(SC_PAGESIZE),         SETTING(SC_PAGE_SIZE),        SETTING(SC_PHYS_PAGES),
        SETTING(SC_SEM_NSEMS_MAX),
#undef SETTING
    };
    for (size_t i = 0; i < COUNT_OF(settings); i++) {
        if (text_equal(str_text(args[0].value), text_from_string(settings[i].name)))
            return int_from(sysconf(settings[i].number));
    }
    return raise_error(&ValueError, "unrecognized configuration name");
}

FUNCTION(Posix, strerror, POSITIONAL(INDEX, "code")) {
    return system_text(strerror((int)args[0].index));
}

FUNCTION(Posix, urandom, POSITIONAL(INDEX, "size")) {
    if (args[0].index < 0)
        return raise_error(&ValueError, "negative argument not allowed");
    size_t size = args[0].index;
    if (!heap_admits(size, 1))
        return RAISED;
    SCOPED_BUFFER(noise);
    while (noise.length < size) {
        char *room = buffer_reserve(&noise, size - noise.length);
        ssize_t count = BLOCKING(getrandom(room, size - noise.length, 0));
        if (count < 0)
            return system_failure(ABSENT);
        noise.length += count;
    }
    return bytes_from_text(buffer_text(&noise));
}

FUNCTION(Posix, putenv, POSITIONAL(VALUE, "name"), POSITIONAL(VALUE, "value")) {
    SCOPED_PATH(name);
    SCOPED_PATH(value);
    if (!path_read(&name, args[0].value) || !path_read(&value, args[1].value))
        return RAISED;
    if (strchr(name.chars, '='))
        return raise_error(&ValueError, "illegal environment variable name");
    return system_none(setenv(name.chars, value.chars, true), ABSENT);
}

FUNCTION(Posix, unsetenv, POSITIONAL(VALUE, "name")) {
    SCOPED_PATH(name);
    return path_read(&name, args[0].value) ? system_none(unsetenv(name.chars), ABSENT) : RAISED;
}

static Value environment(void) {
    Value variables = dict_new();
    for (char **entry = environ; *entry; entry++) {
        const char *equals = strchr(*entry, '=');
        OWNED Value name = equals ? bytes_from_text((Text){*entry, equals - *entry}) : ABSENT;
        OWNED Value value = equals ? bytes_from_text(text_from_string(equals + 1)) : ABSENT;
        if (name && !dict_lookup(variables, name))
            dict_store(variables, name, value);
    }
    return variables;
}

/* From these, `os` derives supports_dir_fd and the like. */
static Value capabilities(void) {
    static const char *const names[] = {
        "HAVE_FACCESSAT", "HAVE_FCHDIR",     "HAVE_FCHMOD",   "HAVE_FCHMODAT",  "HAVE_FCHOWN",
        "HAVE_FCHOWNAT",  "HAVE_FDOPENDIR",  "HAVE_FSTATAT",  "HAVE_FSTATVFS",  "HAVE_FTRUNCATE",
        "HAVE_FUTIMENS",  "HAVE_LINKAT",     "HAVE_LSTAT",    "HAVE_MKDIRAT",   "HAVE_MKFIFOAT",
        "HAVE_OPENAT",    "HAVE_READLINKAT", "HAVE_RENAMEAT", "HAVE_SYMLINKAT", "HAVE_UNLINKAT",
        "HAVE_UTIMENSAT",
    };
    Value list = list_new();
    for (size_t i = 0; i < COUNT_OF(names); i++)
        list_append_taking(list, str_from_string(names[i]));
    return list;
}

static const Member posix_members[] = {
    NATIVE(Posix, cpu_count),
    NATIVE(Posix, putenv),
    NATIVE(Posix, strerror),
    NATIVE(Posix, sysconf),
    NATIVE(Posix, uname),
    NATIVE(Posix, unsetenv),
    NATIVE(Posix, urandom),
    TYPE_MEMBER("error", OSError),
    TYPE_MEMBER("uname_result", uname_result_type),
    SYSTEM_CONSTANT(EX_OK),
    SYSTEM_CONSTANT(EX_USAGE),
    SYSTEM_CONSTANT(EX_DATAERR),
    SYSTEM_CONSTANT(EX_NOINPUT),
    SYSTEM_CONSTANT(EX_UNAVAILABLE),
    SYSTEM_CONSTANT(EX_SOFTWARE),
    SYSTEM_CONSTANT(EX_OSERR),
    SYSTEM_CONSTANT(EX_IOERR),
    SYSTEM_CONSTANT(EX_TEMPFAIL),
    SYSTEM_CONSTANT(EX_NOPERM),
    SYSTEM_CONSTANT(EX_CONFIG),
    MORE_MEMBERS(posix_descriptor_members),
    MORE_MEMBERS(posix_directory_members),
    MORE_MEMBERS(posix_identity_members),
    MORE_MEMBERS(posix_path_members),
    MORE_MEMBERS(posix_process_members),
    MORE_MEMBERS(posix_stat_members),
    {0},
};

static bool posix_initialize(Value module) {
    module_add_taking(module, "environ", environment());
    module_add_taking(module, "_have_functions", capabilities());
    return true;
}

NATIVE_MODULE(posix, posix_members, posix_initialize);
