/* Finds a module and runs it, in Python's order: native modules, then each directory of the path, in which a
 * package comes before a file. The modules bundled in the stream come before the path. */
#include "vm/interpreter/interpreter.h"
#include "vm/load/import.h"
#include "vm/load/module.h"
#include "vm/modules/sys.h"
#include "vm/runtime.h"

#include <errno.h>
#include <sys/stat.h>

/* The modules whose code is running, innermost first. */
typedef struct Loading {
    Value module;
    struct Loading *outer;
} Loading;

static _Thread_local Loading *loading;

bool finder_is_loading(Value module) {
    const Loading *entry = loading;
    while (entry && entry->module != module)
        entry = entry->outer;
    return entry;
}

static Value directory_of(Value path) {
    const char *slash = strrchr(str_chars(path), '/');
    return str_from_text((Text){str_chars(path), slash ? slash - str_chars(path) : 0});
}

/* `search_path` is ABSENT unless it is a package. */
static Value register_module(Value name, Value search_path) {
    Value module = module_new(name);
    const char *dot = strrchr(str_chars(name), '.');
    Text package = {str_chars(name), search_path ? str_text(name).length
                                     : dot       ? (size_t)(dot - str_chars(name))
                                                 : 0};
    module_add_taking(module, "__package__", str_from_text(package));
    if (search_path)
        module_add_taking(module, "__path__", retain(search_path));
    dict_store_name(vm.modules, name, module);
    return module;
}

/* The module may have replaced itself in sys.modules. */
static Value conclude_loading(Value name, bool succeeded) {
    if (succeeded) {
        Value module = dict_lookup_name(vm.modules, name);
        return module ? retain(module) : raise_with_value(&KeyError, name);
    }
    Value error = error_take();
    release(dict_pop(vm.modules, name));
    error_restore_taking(error);
    return RAISED;
}

static Value run_module(Value name, Value code, Value file, bool is_package) {
    OWNED Value search_path = is_package ? list_from_values_taking((Value[]){directory_of(file)}, 1) : ABSENT;
    OWNED Value module = register_module(name, search_path);
    module_add_taking(module, "__file__", retain(file));
    module_add_taking(module, "__builtins__", retain(vm.builtins));
    Loading entry = {module, loading};
    loading = &entry;
    OWNED Value result = interpreter_run_code(code, module_dict(module), module_dict(module), ABSENT);
    loading = entry.outer;
    return conclude_loading(name, result != RAISED);
}

static Value load_native(Value name, const NativeModule *definition) {
    OWNED Value module = register_module(name, ABSENT);
    return conclude_loading(name, module_fill_native(module, definition));
}

static Value load_bundled(Value name) {
    BundledModule found = bundle_find(name);
    if (found.code)
        return run_module(name, found.code, AS(CodeObject, found.code)->filename, found.is_package);
    OWNED Value search_path = found.is_package ? list_new() : ABSENT;
    return search_path ? register_module(name, search_path) : ABSENT;
}

/* 0, with errno set, if there is no such file. */
static mode_t kind_of_file(Value path) {
    OWNED Value bytes = str_to_system(path);
    error_clear();
    errno = ENOENT;
    struct stat status;
    bool exists = bytes != RAISED && strlen(bytes_text(bytes).bytes) == bytes_text(bytes).length &&
                  stat(bytes_text(bytes).bytes, &status) == 0;
    return exists ? status.st_mode & S_IFMT : 0;
}

/* For what only importlib can load: archives, and bytecode that has no source. */
static Value hand_over(Value name) {
    return import_install_library() ? import_library() ? import_through_library(name) : ABSENT : RAISED;
}

/* A directory of that name with no __init__.py is added to `portions`. */
static Value load_from_directory(Value name, Value directory, Value portions) {
    static const struct {
        const char *suffix;
        bool is_package, is_source;
    } forms[] = {{"/__init__.py", true, true},
                 {"/__init__.pyc", true, false},
                 {".py", false, true},
                 {".pyc", false, false}};
    const char *dot = strrchr(str_chars(name), '.');
    OWNED Value base = sys_absolute_path(directory);
    OWNED Value stem = str_from_format("%S/%s", base, dot ? dot + 1 : str_chars(name));
    mode_t kind = kind_of_file(stem);
    if (!kind && errno == ENOTDIR && sys_settings.library)
        return hand_over(name);
    for (size_t i = 0; i < COUNT_OF(forms); i++) {
        OWNED Value file =
            forms[i].is_package && kind != S_IFDIR ? ABSENT : str_from_format("%S%s", stem, forms[i].suffix);
        if (!file || kind_of_file(file) != S_IFREG)
            continue;
        if (!forms[i].is_source)
            return hand_over(name);
        OWNED Value code = cache_load_source(file);
        return code == RAISED ? RAISED : run_module(name, code, file, forms[i].is_package);
    }
    if (kind == S_IFDIR)
        list_append(portions, stem);
    return ABSENT;
}

static Value load_from_path(Value name, Value path) {
    OWNED Value directories = path ? tuple_from_iterable(path) : tuple_new(0);
    if (directories == RAISED)
        return RAISED;
    OWNED Value portions = list_new();
    for (ptrdiff_t i = 0; i < tuple_length(directories); i++) {
        Value directory = tuple_items(directories)[i];
        Value module = is_str(directory) ? load_from_directory(name, directory, portions) : ABSENT;
        if (module)
            return module;
    }
    return AS(List, portions)->length ? register_module(name, portions) : ABSENT;
}

Value finder_load(Value given_name, Value path) {
    OWNED Value name = str_intern(given_name);
    if (strchr(str_chars(name), '/') || strlen(str_chars(name)) != str_text(name).length)
        return ABSENT;
    if (name == NAME("_frozen_importlib") || name == NAME("_frozen_importlib_external"))
        return import_install_library() ? retain(dict_lookup_name(vm.modules, name)) : RAISED;
    const NativeModule *definition = module_find_native(name);
    if (definition)
        return load_native(name, definition);
    Value module = load_bundled(name);
    return module ? module : load_from_path(name, path ? path : sys_get("path"));
}
