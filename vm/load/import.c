/* The import statement: names, packages and sys.modules. */
#include "vm/load/import.h"

#include "vm/load/module.h"
#include "vm/modules/sys.h"
#include "vm/runtime.h"

static Value raise_not_found(Value name, const char *format, Value detail) {
    return raise_import_error_taking(&ModuleNotFoundError, str_from_format(format, name, detail), name,
                                     ABSENT);
}

static Value raise_missing_module(Value name) {
    raise_not_found(name, "No module named %R", ABSENT);
    if (!sys_settings.library)
        error_add_note(
            "No Python 3.13 library was found. If the module is part of it, install Python 3.13 or name "
            "its library with --stdlib; see pyvm(1).");
    return RAISED;
}

static const char *last_dot(Text name) {
    return memrchr(name.bytes, '.', name.length);
}

static Value import_child(Value name, const char *dot) {
    Text text = str_text(name);
    OWNED Value parent_name = str_from_text((Text){text.bytes, dot - text.bytes});
    OWNED Value parent = import_by_name(parent_name);
    if (parent == RAISED)
        return RAISED;
    if (dict_lookup_name(vm.modules, name) || import_library())
        return import_by_name(name);
    OWNED Value path = attribute_find(parent, NAME("__path__"));
    if (!path || path == RAISED)
        return path ? RAISED : raise_not_found(name, "No module named %R; %R is not a package", parent_name);
    OWNED Value module = finder_load(name, path);
    if (!module || module == RAISED)
        return module ? RAISED : raise_not_found(name, "No module named %R", ABSENT);
    OWNED Value child = str_intern_text((Text){dot + 1, text.bytes + text.length - dot - 1});
    return attribute_set(parent, child, module) ? value_move(&module) : RAISED;
}

Value import_by_name(Value name) {
    if (!stack_has_room(" while importing"))
        return RAISED;
    Value loaded = dict_lookup(vm.modules, name);
    if (loaded == NONE)
        return raise_not_found(name, "import of %S halted; None in sys.modules", ABSENT);
    if (loaded == RAISED || (loaded && !import_library()))
        return retain(loaded);
    if (loaded) {
        OWNED Value module = retain(loaded);
        return import_wait_for(module, name) ? value_move(&module) : RAISED;
    }
    if (import_library())
        return import_through_library(name);
    const char *dot = last_dot(str_text(name));
    if (dot)
        return import_child(name, dot);
    Value module = finder_load(name, ABSENT);
    return module ? module : raise_missing_module(name);
}

Value import_module(const char *name) {
    OWNED Value text = str_from_string(name);
    return import_by_name(text);
}

Value import_attribute(const char *module_name, const char *name) {
    OWNED Value module = import_module(module_name);
    OWNED Value key = str_intern_text(text_from_string(name));
    return module == RAISED ? RAISED : attribute_get(module, key);
}

/* The package that the code with these globals is in. */
static Value package_of(Value globals) {
    if (!is_dict(globals))
        return globals == NONE ? raise_error(&KeyError, "'__name__' not in globals")
                               : raise_error(&TypeError, "globals must be a dict");
    Value package = dict_lookup_name(globals, NAME("__package__"));
    if (package && package != NONE)
        return is_str(package) ? retain(package) : raise_error(&TypeError, "package must be a string");
    Value spec = dict_lookup_name(globals, NAME("__spec__"));
    if (spec && spec != NONE) {
        OWNED Value parent = attribute_get(spec, NAME("parent"));
        return parent == RAISED || is_str(parent)
                   ? value_move(&parent)
                   : raise_error(&TypeError, "__spec__.parent must be a string");
    }
    Value name = dict_lookup_name(globals, NAME("__name__"));
    if (!name || !is_str(name))
        return name ? raise_error(&TypeError, "__name__ must be a string")
                    : raise_error(&KeyError, "'__name__' not in globals");
    if (dict_lookup_name(globals, NAME("__path__")))
        return retain(name);
    const char *dot = last_dot(str_text(name));
    return str_from_text((Text){str_chars(name), dot ? dot - str_chars(name) : 0});
}

static Value absolute_name(Value name, Value globals, ptrdiff_t level) {
    if (level < 0)
        return raise_error(&ValueError, "level must be >= 0");
    if (!level)
        return str_text(name).length ? retain(name) : raise_error(&ValueError, "Empty module name");
    OWNED Value package = package_of(globals);
    if (package == RAISED)
        return RAISED;
    Text base = str_text(package);
    if (!base.length)
        return raise_error(&ImportError, "attempted relative import with no known parent package");
    while (--level) {
        const char *dot = last_dot(base);
        if (!dot)
            return raise_error(&ImportError, "attempted relative import beyond top-level package");
        base.length = dot - base.bytes;
    }
    return str_text(name).length ? str_from_format("%.*s.%S", (int)base.length, base.bytes, name)
                                 : str_from_text(base);
}

/* Drops the pending error if it says only that this very module does not exist. */
static bool catch_absence_of(Value name) {
    if (!error_matches(&ModuleNotFoundError) || dict_lookup_name(vm.modules, name) == NONE)
        return false;
    OWNED Value error = error_take();
    OWNED Value missing = attribute_get(error, NAME("name"));
    if (missing != RAISED && is_str(missing) && str_equal(missing, name))
        return true;
    error_restore_taking(value_move(&error));
    return false;
}

static bool import_submodules(Value package, Value names, bool from_all);

static bool import_submodule(Value package, Value item, bool from_all) {
    OWNED Value package_name = attribute_get(package, NAME("__name__"));
    if (package_name == RAISED)
        return false;
    if (!is_str(item))
        return from_all ? fail_with(&TypeError, "Item in %S.__all__ must be str, not %T", package_name, item)
                        : fail_with(&TypeError, "Item in ``from list'' must be str, not %T", item);
    bool is_star = str_equal(item, NAME("*"));
    OWNED Value key = is_star ? retain(NAME("__all__")) : str_intern(item);
    OWNED Value found = attribute_find(package, key);
    if (found == RAISED)
        return false;
    if (is_star)
        return !found || from_all || import_submodules(package, found, true);
    if (found)
        return true;
    OWNED Value name = str_from_format("%S.%S", package_name, item);
    OWNED Value module = name == RAISED ? RAISED : import_by_name(name);
    return module != RAISED || (name != RAISED && catch_absence_of(name));
}

static bool import_submodules(Value package, Value names, bool from_all) {
    OWNED Value items = tuple_from_iterable(names);
    for (ptrdiff_t i = 0; items != RAISED && i < tuple_length(items); i++) {
        if (!import_submodule(package, tuple_items(items)[i], from_all))
            return false;
    }
    return items != RAISED;
}

static Answer is_package(Value module) {
    if (is_exact(module, &module_type))
        return dict_find_name(module_dict(module), NAME("__path__")) != NULL;
    OWNED Value path = attribute_find(module, NAME("__path__"));
    return path == RAISED ? ANSWER_RAISED : path != ABSENT;
}

Value import_relative(Value name, Value globals, Value from_list, ptrdiff_t level) {
    OWNED Value full_name = absolute_name(name, globals, level);
    OWNED Value module = full_name == RAISED ? RAISED : import_by_name(full_name);
    Answer wants_members = module == RAISED ? ANSWER_RAISED : value_truth(from_list);
    if (wants_members == ANSWER_RAISED)
        return RAISED;
    if (wants_members) {
        Answer package = is_package(module);
        return !package || (package == ANSWER_YES && import_submodules(module, from_list, false))
                   ? value_move(&module)
                   : RAISED;
    }
    /* `import a.b.c` binds `a`. */
    Text text = str_text(name);
    const char *dot = memchr(text.bytes, '.', text.length);
    if (!dot)
        return value_move(&module);
    size_t cut = text.bytes + text.length - dot;
    OWNED Value top = str_from_text((Text){str_chars(full_name), str_text(full_name).length - cut});
    return import_by_name(top);
}

bool import_is_in_progress(Value module) {
    if (finder_is_loading(module))
        return true;
    Value spec = is_module(module) ? dict_lookup_name(module_dict(module), NAME("__spec__")) : ABSENT;
    OWNED Value initializing = spec ? attribute_find(spec, NAME("_initializing")) : ABSENT;
    if (initializing == RAISED)
        error_clear();
    return initializing == TRUE;
}

static Value raise_cannot_import(Value module, Value name, Value module_name) {
    OWNED Value file = retain(module_text(module, NAME("__file__")));
    Value shown_name = module_name ? module_name : NAME("<unknown module name>");
    OWNED Value place = file
                            ? str_from_format(" (%S)", file)
                            : retain(import_is_in_progress(module) ? empty_str : NAME(" (unknown location)"));
    const char *format =
        import_is_in_progress(module)
            ? "cannot import name %R from partially initialized module %R (most likely due to a circular import)%S"
            : "cannot import name %R from %R%S";
    raise_import_error_taking(&ImportError, str_from_format(format, name, shown_name, place), module_name,
                              file);
    OWNED Value error = error_take();
    if (attribute_set(error, NAME("name_from"), name))
        error_restore_taking(value_move(&error));
    return RAISED;
}

Value import_from(Value module, Value name) {
    Value value = attribute_find(module, name);
    if (value)
        return value;
    /* In a circular import, the submodule is not yet an attribute of its package. */
    OWNED Value module_name = attribute_find(module, NAME("__name__"));
    if (module_name == RAISED)
        return RAISED;
    if (!module_name || !is_str(module_name))
        return raise_cannot_import(module, name, ABSENT);
    OWNED Value full_name = str_from_format("%S.%S", module_name, name);
    value = full_name == RAISED ? RAISED : dict_lookup(vm.modules, full_name);
    return value ? retain(value) : raise_cannot_import(module, name, module_name);
}

static bool copy_member(Value module, Value item, bool is_listed, Value namespace) {
    if (!is_str(item)) {
        OWNED Value module_name = attribute_get(module, NAME("__name__"));
        return module_name != RAISED &&
               fail_with(&TypeError, "%s in %S.%s must be str, not %T", is_listed ? "Item" : "Key",
                         module_name, is_listed ? "__all__" : "__dict__", item);
    }
    if (!is_listed && str_chars(item)[0] == '_')
        return true;
    OWNED Value name = str_intern(item);
    OWNED Value value = attribute_get(module, name);
    return value != RAISED && item_set(namespace, name, value);
}

bool import_star(Value module, Value namespace) {
    OWNED Value listed = attribute_find(module, NAME("__all__"));
    OWNED Value source = listed ? retain(listed) : attribute_find(module, NAME("__dict__"));
    if (!source)
        return fail_with(&ImportError, "from-import-* object has no __dict__ and no __all__");
    OWNED Value names = source == RAISED ? RAISED : tuple_from_iterable(source);
    for (ptrdiff_t i = 0; names != RAISED && i < tuple_length(names); i++) {
        if (!copy_member(module, tuple_items(names)[i], listed, namespace))
            return false;
    }
    return names != RAISED;
}
