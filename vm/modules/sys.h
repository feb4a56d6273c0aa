/* The sys module, as the runtime uses it.
 *
 * At start-up it has only the standard streams and the modules. The rest, and the search for the library,
 * wait until the program imports something. */
#pragma once

#include "vm/core/native.h"

/* Names pyvm's files in __pycache__. */
#define CACHE_TAG "pystage-313"

/* Of sys.set_int_max_str_digits. */
enum { SYS_LOWEST_DIGIT_LIMIT = 640 };

/* Of -W, and of -X. */
enum { SYS_MOST_OPTIONS = 32 };

/* What the command line and the environment ask for. */
typedef struct {
    char **command_line; /* all of it; ends with NULL */
    const char *program; /* sys.argv[0] */
    char **arguments;    /* the rest of sys.argv; ends with NULL */
    const char *script;  /* the file whose directory starts sys.path; NULL for the current directory */
    const char *library; /* the directory of Python's library, or NULL */
    int optimize;
    const char *warning_options[SYS_MOST_OPTIONS + 1], *extra_options[SYS_MOST_OPTIONS + 1]; /* -W and -X */
    bool writes_no_cache, ignores_environment, isolated, has_safe_path, omits_site;
    bool is_unbuffered, is_interactive, is_quiet;
} SysSettings;

extern SysSettings sys_settings;

/* A variable of the environment; NULL if it is unset or empty, or to be ignored. */
const char *sys_environment(const char *name);

void sys_start(void);
void sys_complete(void);

/* An attribute of sys, borrowed; or ABSENT. */
Value sys_get(const char *name);

/* The path, joined to the current directory unless it is absolute. */
Value sys_absolute_path(Value path);

/* The other files of the module. */
extern const Member sys_hook_functions[];
void sys_add_facts(Value module);
void sys_add_places(Value module);
Value sys_standard_module_names(void);
