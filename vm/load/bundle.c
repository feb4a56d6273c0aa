/* The modules that come in one stream with __main__. Both importers find them before anything on the path. */
#include "vm/interpreter/interpreter.h"
#include "vm/load/import.h"
#include "vm/load/module.h"
#include "vm/runtime.h"

/* A dict from "package/module.py" to its code. */
static Value bundle;

void bundle_add(Value code, Value root) {
    Text path = str_text(AS(CodeObject, code)->filename), prefix = str_text(root);
    if (path.length > prefix.length && memcmp(path.bytes, prefix.bytes, prefix.length) == 0)
        path = (Text){path.bytes + prefix.length, path.length - prefix.length};
    if (!bundle)
        bundle = dict_new();
    OWNED Value key = str_from_text(path);
    dict_store_name(bundle, key, code);
}

static bool has_files_under(Value directory) {
    const DictEntry *entry;
    for (size_t position = 0; (entry = dict_next(bundle, &position));) {
        if (strncmp(str_chars(entry->key), str_chars(directory), str_text(directory).length) == 0)
            return true;
    }
    return false;
}

BundledModule bundle_find(Value name) {
    if (!bundle)
        return (BundledModule){0};
    OWNED Value stem = call_method(name, NAME("replace"), ARGUMENTS(NAME("."), NAME("/")));
    OWNED Value directory = str_from_format("%S/", stem);
    OWNED Value package_file = str_from_format("%S/__init__.py", stem);
    OWNED Value module_file = str_from_format("%S.py", stem);
    Value package = dict_lookup_name(bundle, package_file), module = dict_lookup_name(bundle, module_file);
    return package || !module ? (BundledModule){package, has_files_under(directory)}
                              : (BundledModule){module, false};
}

/* The finder and loader that importlib uses. */

extern Type bundle_importer_type;

Value bundle_importer(void) {
    return bundle ? value_of(&bundle_importer_type) : ABSENT;
}

Value bundle_spec(Value name) {
    OWNED Value exact_name = str_exact(name);
    BundledModule found = bundle_find(exact_name);
    if (!found.code && !found.is_package)
        return NONE;
    OWNED Value make = import_attribute("_frozen_importlib", "ModuleSpec");
    OWNED Value spec = make == RAISED ? RAISED : call_value(make, ARGUMENTS(name, bundle_importer()));
    OWNED Value search_path = found.is_package ? list_new() : NONE;
    bool is_complete =
        spec != RAISED && attribute_set(spec, NAME("submodule_search_locations"), search_path) &&
        (!found.code || (attribute_set(spec, NAME("origin"), AS(CodeObject, found.code)->filename) &&
                         attribute_set(spec, NAME("has_location"), TRUE)));
    return is_complete ? value_move(&spec) : RAISED;
}

STATIC_METHOD(Bundle, find_spec, NAMED(STR, "fullname"), NAMED_OR(VALUE, "path", NONE),
              NAMED_OR(VALUE, "target", NONE)) {
    return bundle_spec(args[0].value);
}

/* None asks for an ordinary module. */
STATIC_METHOD(Bundle, create_module, POSITIONAL(VALUE, "spec")) {
    return NONE;
}

STATIC_METHOD(Bundle, get_code, POSITIONAL(STR, "fullname")) {
    OWNED Value name = str_exact(args[0].value);
    Value code = bundle_find(name).code;
    return code ? retain(code) : NONE;
}

STATIC_METHOD(Bundle, exec_module, POSITIONAL(VALUE, "module")) {
    Value given_name = module_text(args[0].value, NAME("__name__"));
    OWNED Value name = str_exact(given_name ? given_name : empty_str);
    Value code = bundle_find(name).code;
    if (!code)
        return NONE;
    OWNED Value run = import_attribute("builtins", "exec");
    return run == RAISED ? RAISED
                         : call_method(import_library(), NAME("_call_with_frames_removed"),
                                       ARGUMENTS(run, code, module_dict(args[0].value)));
}

static const Member importer_members[] = {
    NATIVE(Bundle, create_module),
    NATIVE(Bundle, exec_module),
    NATIVE(Bundle, find_spec),
    NATIVE(Bundle, get_code),
    {0},
};

BUILTIN_TYPE(bundle_importer_type, "BundleImporter", .members = importer_members);
