/* module, and the register of native modules. */
#include "vm/load/module.h"

#include "vm/load/import.h"
#include "vm/runtime.h"

NativeModule *native_modules;

void module_add_error(Value module, Type **type, const char *name, Type *base) {
    OWNED Value bases = TUPLE_OF(value_of(base));
    if (!*type)
        *type = AS(Type, type_new_class(name, bases));
    module_add_taking(module, type_short_name(*type), retain_object(*type));
}

void module_register(NativeModule *module) {
    module->next = native_modules;
    native_modules = module;
}

const NativeModule *module_find_native(Value name) {
    const NativeModule *module = native_modules;
    while (module && !text_equal(text_from_string(module->name), str_text(name)))
        module = module->next;
    return module;
}

bool module_fill_native(Value module, const NativeModule *definition) {
    if (definition->members)
        native_add_members(module, module_dict(module), definition->members);
    return !definition->initialize || definition->initialize(module);
}

void module_add_taking(Value module, const char *name, Value value) {
    OWNED Value key = str_intern_text(text_from_string(name));
    dict_store_name_taking(module_dict(module), key, value);
}

static Value module_construct(Value type, const Arguments *call MAYBE_UNUSED) {
    Module *module = object_new(AS(Type, type));
    module->dict = dict_new();
    return value_of(module);
}

Value module_new(Value name) {
    Value module = module_construct(value_of(&module_type), NULL);
    dict_store_name(module_dict(module), NAME("__name__"), name);
    dict_store_name(module_dict(module), NAME("__doc__"), NONE);
    dict_store_name(module_dict(module), NAME("__package__"), NONE);
    return module;
}

INITIALIZER(Module, "module", NAMED(STR, "name"), NAMED_OR(VALUE, "doc", NONE)) {
    dict_store_name(self->dict, NAME("__name__"), args[0].value);
    dict_store_name(self->dict, NAME("__doc__"), args[1].value);
    dict_store_name(self->dict, NAME("__package__"), NONE);
    dict_store_name(self->dict, NAME("__loader__"), NONE);
    dict_store_name(self->dict, NAME("__spec__"), NONE);
    return NONE;
}

Value module_text(Value module, Value name) {
    Value value = is_module(module) ? dict_lookup_name(module_dict(module), name) : ABSENT;
    return value && is_str(value) ? value : ABSENT;
}

static Value raise_missing(Value self, Value name) {
    OWNED Value module_name = retain(module_text(self, NAME("__name__")));
    if (!module_name)
        return raise_error(&AttributeError, "module has no attribute '%S'", name);
    if (!import_is_in_progress(self))
        return raise_error(&AttributeError, "module '%S' has no attribute '%S'", module_name, name);
    Value file = module_text(self, NAME("__file__"));
    OWNED Value origin = file ? str_from_format(" from '%S'", file) : retain(empty_str);
    return raise_error(
        &AttributeError,
        "partially initialized module '%S'%S has no attribute '%S' (most likely due to a circular import)",
        module_name, origin, name);
}

static Value module_get_attribute(Value self, Value name) {
    Value value = attribute_find_generic(self, name);
    if (value == RAISED && error_catch(&AttributeError))
        value = ABSENT;
    if (!value)
        value = import_late_attribute(module_dict(self), name);
    if (value)
        return value;
    OWNED Value fallback = retain(dict_lookup_name(module_dict(self), NAME("__getattr__")));
    return fallback ? call_value(fallback, ARGUMENTS(name)) : raise_missing(self, name);
}

static Value module_repr(Value self) {
    if (import_library())
        return call_method(import_library(), NAME("_module_repr"), ARGUMENTS(self));
    Value name = module_text(self, NAME("__name__")), file = module_text(self, NAME("__file__"));
    if (!name)
        name = NAME("?");
    if (file)
        return str_from_format("<module %R from %R>", name, file);
    return str_from_format(module_find_native(name) ? "<module %R (built-in)>" : "<module %R>", name);
}

VALUE_METHOD(Module, __dir__) {
    OWNED Value dict = attribute_get(self, NAME("__dict__"));
    if (dict == RAISED)
        return RAISED;
    if (!is_dict(dict))
        return raise_error(&TypeError, "<module>.__dict__ is not a dictionary");
    OWNED Value custom = retain(dict_lookup_name(dict, NAME("__dir__")));
    return custom ? call_value(custom, NO_ARGUMENTS) : list_from_iterable(dict);
}

static Value get_annotations(Value self) {
    if (!dict_find_name(module_dict(self), NAME("__annotations__")))
        dict_store_name_taking(module_dict(self), NAME("__annotations__"), dict_new());
    return retain(dict_lookup_name(module_dict(self), NAME("__annotations__")));
}

static bool set_annotations(Value self, Value value) {
    if (!value && !dict_find_name(module_dict(self), NAME("__annotations__")))
        return fail_with(&AttributeError, "__annotations__");
    return item_set(module_dict(self), NAME("__annotations__"), value);
}

static const Member module_members[] = {
    NATIVE(Module, __dir__),
    COMPUTED("__annotations__", get_annotations, set_annotations),
    FIELD("__dict__", Module, dict),
    {0},
};

BUILTIN_TYPE(module_type, "module", .flags = TYPE_SUBCLASSABLE | TYPE_WEAKLY_REFERABLE | TYPE_IS_MODULE,
             .size = sizeof(Module), .attributes_offset = offsetof(Module, dict),
             .references = REFERENCES(Module, dict, dict), .members = module_members,
             .slots = {.construct = module_construct,
                       .initialize = Module_initialize,
                       .repr = module_repr,
                       .get_attribute = module_get_attribute});
