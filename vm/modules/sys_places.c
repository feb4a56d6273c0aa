/* sys: where the program, the library and the modules are. */
#include "vm/containers/set.h"
#include "vm/load/import.h"
#include "vm/load/module.h"
#include "vm/modules/sys.h"
#include "vm/system/system.h"

#include <dirent.h>
#include <stdlib.h>
#include <unistd.h>

/* Takes a string from malloc, or NULL for an empty one. */
static Value system_text_taking(char *string) {
    Value value = system_text(string ? string : "");
    free(string);
    return value;
}

Value sys_absolute_path(Value path) {
    if (str_chars(path)[0] == '/')
        return retain(path);
    OWNED Value directory = system_text_taking(getcwd(NULL, 0));
    bool is_current = !str_text(path).length || str_equal(path, NAME("."));
    return is_current ? value_move(&directory) : str_from_format("%S/%S", directory, path);
}

static Value script_directory(void) {
    if (!sys_settings.script)
        return strcmp(sys_settings.program, "-m") == 0 ? sys_absolute_path(empty_str) : retain(empty_str);
    char *path = realpath(sys_settings.script, NULL);
    if (path)
        strrchr(path, '/')[strrchr(path, '/') == path] = 0;
    return system_text_taking(path);
}

static void add_package_directories(Value path, const char *library) {
    static const char *const debian_directories[] = {"/usr/local/lib/python3.13/dist-packages",
                                                     "/usr/lib/python3/dist-packages"};
    OWNED Value base = system_text(library);
    list_append_taking(path, str_from_format("%S/site-packages", base));
    for (size_t i = 0; strcmp(library, "/usr/lib/python3.13") == 0 && i < COUNT_OF(debian_directories); i++) {
        if (access(debian_directories[i], F_OK) == 0)
            list_append_taking(path, system_text(debian_directories[i]));
    }
}

static Value search_path(void) {
    Value path = list_new();
    if (!sys_settings.has_safe_path)
        list_append_taking(path, script_directory());
    for (const char *entry = sys_environment("PYTHONPATH"); entry && *entry; entry += *entry == ':') {
        OWNED Value directory = str_from_system((Text){entry, strcspn(entry, ":")});
        list_append_taking(path, sys_absolute_path(directory));
        entry += strcspn(entry, ":");
    }
    if (sys_settings.library)
        list_append_taking(path, system_text(sys_settings.library));
    if (sys_settings.library && !sys_settings.omits_site)
        add_package_directories(path, sys_settings.library);
    return path;
}

/* The library is PREFIX/lib/python3.13. */
static Value library_prefix(void) {
    Text path = text_from_string(sys_settings.library ? sys_settings.library : "");
    for (int level = 0; level < 2 && path.length; level++)
        path.length = (const char *)memrchr(path.bytes, '/', path.length) - path.bytes;
    return str_from_system(path);
}

void sys_add_places(Value module) {
    if (!sys_settings.library)
        sys_settings.library = stdlib_locate(NULL);
    module_add_taking(module, "_stdlib_dir", system_text(sys_settings.library));
    module_add_taking(module, "path", search_path());
    module_add_taking(module, "pycache_prefix", system_text(sys_environment("PYTHONPYCACHEPREFIX")));
    module_add_taking(module, "executable", system_text_taking(realpath("/proc/self/exe", NULL)));
    module_add_taking(module, "_base_executable", retain(dict_lookup_name(vm.sys, NAME("executable"))));
    static const char *const prefixes[] = {"prefix", "base_prefix", "exec_prefix", "base_exec_prefix"};
    for (size_t i = 0; i < COUNT_OF(prefixes); i++)
        module_add_taking(module, prefixes[i], library_prefix());
}

/* The module or package that an entry of the library's directory holds, or ABSENT. */
static Value module_in(const char *entry) {
    size_t length = strcspn(entry, ".-");
    bool is_module = length && (!entry[length] || strcmp(entry + length, ".py") == 0) &&
                     strcmp(entry, "__pycache__") != 0 && strcmp(entry, "test") != 0;
    return is_module ? str_from_system((Text){entry, length}) : ABSENT;
}

Value sys_standard_module_names(void) {
    Value names = set_new(&frozenset_type);
    for (const NativeModule *module = native_modules; module; module = module->next) {
        OWNED Value name = str_from_string(module->name);
        set_add(names, name);
    }
    DIR *directory = sys_settings.library ? opendir(sys_settings.library) : NULL;
    for (const struct dirent *entry; directory && (entry = readdir(directory));) {
        OWNED Value name = module_in(entry->d_name);
        if (name)
            set_add(names, name);
    }
    if (directory)
        closedir(directory);
    return names;
}
