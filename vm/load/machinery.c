/* Hands importing over to the library's importlib, whose two bootstrap modules CPython has built in. */
#include "vm/core/thread.h"
#include "vm/interpreter/frame.h"
#include "vm/load/import.h"
#include "vm/load/module.h"
#include "vm/modules/sys.h"
#include "vm/runtime.h"

#include <errno.h>
#include <unistd.h>

/* How the file names of their code start. The library knows them by it. */
#define MACHINERY_FILE "<frozen importlib."

static enum { NOT_INSTALLED, INSTALLING, INSTALLED } state;
static Value core, external;

Value import_library(void) {
    return state == INSTALLED ? core : ABSENT;
}

static Value run_bootstrap(Value name, const char *file) {
    OWNED Value library = str_from_system(text_from_string(sys_settings.library));
    OWNED Value path = str_from_format("%S/importlib/%s.py", library, file);
    OWNED Value code = cache_load_source(path);
    if (code == RAISED)
        return RAISED;
    OWNED Value shown_name = str_from_format(MACHINERY_FILE "%s>", file);
    code_move_to_file(AS(CodeObject, code), shown_name);
    OWNED Value module = module_new(name);
    module_add_taking(module, "__package__", retain(NAME("importlib")));
    module_add_taking(module, "__builtins__", retain(vm.builtins));
    module_add_taking(module, "__spec__", NONE);
    module_add_taking(module, "__loader__", NONE);
    OWNED Value result = interpreter_run_code(code, module_dict(module), module_dict(module), ABSENT);
    if (result == RAISED)
        return RAISED;
    dict_store_name(vm.modules, name, module);
    return value_move(&module);
}

static bool call_for_effect(Value module, Value function, const Arguments *call) {
    OWNED Value result = call_method(module, function, call);
    return result != RAISED;
}

static Value spec_for(Value module, Value name) {
    Value file = module_text(module, NAME("__file__")),
          path = dict_lookup_name(module_dict(module), NAME("__path__"));
    Value bundled = bundle_spec(name);
    if (bundled != NONE)
        return bundled;
    if (file)
        return call_method(external, NAME("spec_from_file_location"), ARGUMENTS(name, file));
    OWNED Value spec = call_method(core, NAME("ModuleSpec"), ARGUMENTS(name, NONE));
    return spec != RAISED && (!path || attribute_set(spec, NAME("submodule_search_locations"), path))
               ? value_move(&spec)
               : RAISED;
}

/* Gives a module that the importer in C loaded what importlib would have. */
static bool describe_module(Value module) {
    Value name = module_text(module, NAME("__name__"));
    if (!name || dict_find_name(module_dict(module), NAME("__loader__")))
        return true;
    bool is_main = dict_find_name(module_dict(module), NAME("__spec__"));
    OWNED Value spec = spec_for(module, name);
    if (spec == RAISED ||
        (spec != NONE && !call_for_effect(core, NAME("_init_module_attrs"), ARGUMENTS(spec, module))))
        return false;
    if (is_main) {
        module_add_taking(module, "__spec__", NONE);
        module_add_taking(module, "__package__", NONE);
    }
    return true;
}

static bool describe_modules(void) {
    OWNED Value modules = dict_copy(vm.modules);
    const DictEntry *entry;
    for (size_t position = 0; (entry = dict_next(modules, &position));) {
        if (is_module(entry->value) && !describe_module(entry->value))
            return false;
    }
    return true;
}

/* The path hook for archives. It loads zipimport only for an entry that is or is inside a file. */
FUNCTION(Machinery, zipimporter, POSITIONAL(STR, "path")) {
    OWNED Value inside = str_from_format("%S/.", args[0].value);
    OWNED Value encoded = inside == RAISED ? RAISED : str_to_system(inside);
    if (encoded == RAISED || access(bytes_text(encoded).bytes, F_OK) == 0 || errno != ENOTDIR)
        return raise_error(&ImportError, "not a Zip file");
    /* It is imported past the path, whose search would come back here. */
    if (!dict_find_name(vm.modules, NAME("zipimport"))) {
        OWNED Value library = TUPLE_TAKING(str_from_system(text_from_string(sys_settings.library)));
        OWNED Value module = finder_load(NAME("zipimport"), library);
        if (module == RAISED || (module && !describe_module(module)))
            return RAISED;
    }
    OWNED Value importer = import_attribute("zipimport", "zipimporter");
    return importer == RAISED ? RAISED : call_value(importer, ARGUMENTS(args[0].value));
}

static bool append_to(const char *list, Value item) {
    return !item || call_for_effect(sys_get(list), NAME("append"), ARGUMENTS(item));
}

static bool install(void) {
    OWNED Value sys = import_module("sys");
    OWNED Value support = sys == RAISED ? RAISED : import_module("_imp");
    core = support == RAISED ? RAISED : run_bootstrap(NAME("_frozen_importlib"), "_bootstrap");
    external =
        core == RAISED ? RAISED : run_bootstrap(NAME("_frozen_importlib_external"), "_bootstrap_external");
    if (external == RAISED)
        return false;
    module_add_taking(core, "_bootstrap_external", retain(external));
    OWNED Value archive_hook = native_function_new(&Machinery_zipimporter_native, NONE);
    return call_for_effect(core, NAME("_install"), ARGUMENTS(sys, support)) &&
           append_to("meta_path", bundle_importer()) && append_to("path_hooks", archive_hook) &&
           call_for_effect(external, NAME("_install"), ARGUMENTS(core)) && describe_modules();
}

bool import_install_library(void) {
    if (state != NOT_INSTALLED)
        return true;
    sys_complete();
    static const char *const lists[] = {"meta_path", "path_hooks"};
    for (size_t i = 0; i < COUNT_OF(lists); i++) {
        OWNED Value name = str_intern_text(text_from_string(lists[i]));
        dict_store_name_taking(vm.sys, name, list_new());
    }
    dict_store_name_taking(vm.sys, NAME("path_importer_cache"), dict_new());
    if (!sys_settings.library)
        return fail_with(
            &ImportError,
            "the import machinery is part of Python 3.13's library, and none was found; see pyvm(1)");
    state = INSTALLING;
    bool installed = install();
    state = installed ? INSTALLED : NOT_INSTALLED;
    return installed;
}

/* Drops each run of importlib's frames that leads to a module's own code, or every run for an ImportError. */
static void hide_machinery_frames(void) {
    bool hides_all = error_matches(&ImportError);
    Value *link = &AS(ExceptionObject, vm.raised)->traceback, *run = NULL;
    while (*link) {
        Traceback *entry = AS(Traceback, *link);
        const CodeObject *code = frame_code(AS(FrameObject, entry->frame)->frame);
        bool is_machinery = strncmp(str_chars(code->filename), MACHINERY_FILE, strlen(MACHINERY_FILE)) == 0;
        run = !is_machinery ? NULL : run ? run : link;
        if (is_machinery && (hides_all || str_equal(code->name, NAME("_call_with_frames_removed")))) {
            replace_taking(run, retain(entry->next));
            link = run;
        } else {
            link = &entry->next;
        }
    }
}

Value import_through_library(Value name) {
    OWNED Value importer = retain(dict_lookup_name(vm.builtins, NAME("__import__")));
    Value module = call_method(core, NAME("_find_and_load"), ARGUMENTS(name, importer ? importer : NONE));
    if (module == RAISED)
        hide_machinery_frames();
    return module;
}

bool import_wait_for(Value module, Value name) {
    return !running_threads->next || !import_is_in_progress(module) ||
           call_for_effect(core, NAME("_lock_unlock_module"), ARGUMENTS(name));
}

Value import_late_attribute(Value namespace, Value name) {
    if (name != NAME("__spec__") && name != NAME("__loader__") && name != NAME("__cached__"))
        return ABSENT;
    Value module_name = dict_lookup_name(namespace, NAME("__name__"));
    Value module =
        module_name && is_exact(module_name, &str_type) ? dict_lookup_name(vm.modules, module_name) : ABSENT;
    if (state != NOT_INSTALLED || !module || !is_module(module) || module_dict(module) != namespace)
        return ABSENT;
    sys_complete();
    if (!sys_settings.library)
        return NONE;
    return import_install_library() ? retain(dict_lookup_name(namespace, name)) : RAISED;
}
