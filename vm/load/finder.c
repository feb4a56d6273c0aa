/* Finds a module and runs it, in Python's order: native modules, then each directory of the path, in which a
 * package comes before a file. The modules bundled in the stream come before the path. */
#include "vm/interpreter/interpreter.h"
#include "vm/load/import.h"
#include "vm/load/module.h"
#include "vm/modules/sys.h"
#include "vm/runtime.h"

#include <sys/stat.h>

/* The modules whose code is running, innermost first. */
typedef struct Loading {
    Value module;
    struct Loading *outer;
} Loading;

static _Thread_local Loading *loading;

/* A dict from "package/module.py" to its code. */
static Value bundle;

bool finder_is_loading(Value module) {
    const Loading *entry = loading;
    while (entry && entry->module != module)
        entry = entry->outer;
    return entry;
}

void finder_add_bundled(Value code, Value root) {
    Text path = str_text(AS(CodeObject, code)->filename), prefix = str_text(root);
    if (path.length > prefix.length && memcmp(path.bytes, prefix.bytes, prefix.length) == 0)
        path = (Text){path.bytes + prefix.length, path.length - prefix.length};
    if (!bundle)
        bundle = dict_new();
    OWNED Value key = str_from_text(path);
    dict_store_name(bundle, key, code);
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

/* Where a module may be, after the directory and its own name. The first is a package. */
static const char *const suffixes[] = {"/__init__.py", ".py"};

static Value load_bundled(Value name) {
    OWNED Value stem = call_method(name, NAME("replace"), ARGUMENTS(NAME("."), NAME("/")));
    for (size_t i = 0; i < COUNT_OF(suffixes); i++) {
        OWNED Value key = str_from_format("%S%s", stem, suffixes[i]);
        Value code = dict_lookup_name(bundle, key);
        if (code)
            return run_module(name, code, AS(CodeObject, code)->filename, i == 0);
    }
    /* A directory with no __init__.py is a package too. */
    OWNED Value directory = str_from_format("%S/", stem);
    const DictEntry *entry;
    for (size_t position = 0; (entry = dict_next(bundle, &position));) {
        if (strncmp(str_chars(entry->key), str_chars(directory), str_text(directory).length) == 0) {
            OWNED Value search_path = list_from_values(&stem, 1);
            return register_module(name, search_path);
        }
    }
    return ABSENT;
}

static bool has_mode(Value path, mode_t mode) {
    OWNED Value bytes = str_to_system(path);
    if (bytes == RAISED)
        error_clear();
    struct stat status;
    return bytes != RAISED && strlen(bytes_text(bytes).bytes) == bytes_text(bytes).length &&
           stat(bytes_text(bytes).bytes, &status) == 0 && (status.st_mode & S_IFMT) == mode;
}

/* A directory of that name with no __init__.py is added to `portions`. */
static Value load_from_directory(Value name, Value directory, Value portions) {
    const char *dot = strrchr(str_chars(name), '.');
    OWNED Value base = sys_absolute_path(directory);
    OWNED Value stem = str_from_format("%S/%s", base, dot ? dot + 1 : str_chars(name));
    bool is_directory = has_mode(stem, S_IFDIR);
    for (size_t i = !is_directory; i < COUNT_OF(suffixes); i++) {
        OWNED Value file = str_from_format("%S%s", stem, suffixes[i]);
        if (has_mode(file, S_IFREG)) {
            OWNED Value code = cache_load_source(file);
            return code == RAISED ? RAISED : run_module(name, code, file, i == 0);
        }
    }
    if (is_directory)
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
    Value module = bundle ? load_bundled(name) : ABSENT;
    return module ? module : load_from_path(name, path ? path : sys_get("path"));
}
