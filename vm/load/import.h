/* Importing.
 *
 * The importer in C finds native modules, modules bundled in the stream, and files and packages on the path,
 * and needs no library. When a program first reaches for the machinery itself (importlib, sys.meta_path or a
 * module's __spec__), the library's importlib is installed and does all importing from then on. */
#pragma once

#include "vm/core/value.h"

/* Imports a module by its full name, and gives that module rather than its top package. */
Value import_by_name(Value name);
Value import_module(const char *name);
Value import_attribute(const char *module, const char *name);

/* What __import__ does. `globals` and `from_list` may be NONE. */
Value import_relative(Value name, Value globals, Value from_list, ptrdiff_t level);

/* `from module import name`, and `from module import *` into a namespace. */
Value import_from(Value module, Value name);
bool import_star(Value module, Value namespace);

/* Whether the module's own code is still running. */
bool import_is_in_progress(Value module);

/* finder.c: the importer in C */

/* Finds, runs and registers a module whose parent, if it has one, has the search path `path`; else ABSENT.
 * Gives ABSENT if there is no such module. */
Value finder_load(Value name, Value path);
bool finder_is_loading(Value module);

/* bundle.c */

/* Makes a code object importable by the path in its file name, relative to the directory `root`. */
void bundle_add(Value code, Value root);

/* Zeroed if there is no such module. A directory with no __init__.py is a package without code. */
typedef struct {
    Value code; /* borrowed, or ABSENT */
    bool is_package;
} BundledModule;

BundledModule bundle_find(Value name);

/* For importlib: the entry for sys.meta_path, or ABSENT if nothing is bundled; and a module's spec, or NONE.
 */
Value bundle_importer(void);
Value bundle_spec(Value name);

/* cache.c and stdlib.c */

/* The compiled form of a source file, from or through its cache in __pycache__. */
Value cache_load_source(Value path);

/* The directory of an installed Python 3.13 library, or NULL. `chosen` may be NULL. */
const char *stdlib_locate(const char *chosen);

/* machinery.c: the library's importlib */

bool import_install_library(void);

/* Its core module, borrowed, once it has taken over; else ABSENT. */
Value import_library(void);

/* Imports through it. The traceback of a failure leaves out its frames, as CPython's does. */
Value import_through_library(Value name);

/* Waits while another thread is still running the module's code. */
bool import_wait_for(Value module, Value name);

/* What a module's namespace gains when importlib takes over, such as __spec__; ABSENT for any other name. */
Value import_late_attribute(Value namespace, Value name);
