/* Modules, and those among them that are written in C. */
#pragma once

#include "vm/core/type.h"

typedef struct {
    Object object;
    Value dict;
} Module;

extern Type module_type;

static inline bool is_module(Value value) {
    return has_type_flag(value, TYPE_IS_MODULE);
}
static inline Value module_dict(Value module) {
    return AS(Module, module)->dict;
}

Value module_new(Value name);
void module_add_taking(Value module, const char *name, Value value);

/* Adds the exception class "module.Name", which is made once and kept in `*type`. */
void module_add_error(Value module, Type **type, const char *name, Type *base);

/* A str in the namespace of what may be a module, borrowed; or ABSENT. */
Value module_text(Value module, Value name);

typedef struct NativeModule {
    const char *name;
    const Member *members;
    bool (*initialize)(Value module); /* adds what a table cannot; may be NULL */
    struct NativeModule *next;
} NativeModule;

extern NativeModule *native_modules;

void module_register(NativeModule *module);
const NativeModule *module_find_native(Value name); /* or NULL */
bool module_fill_native(Value module, const NativeModule *definition);

/* Makes a module importable: NATIVE_MODULE(math, math_members, math_initialize); */
#define NATIVE_MODULE(module_name, member_table, initializer)                                                \
    static NativeModule module_name##_definition;                                                            \
    __attribute__((constructor)) static void register_module_##module_name(void) {                           \
        module_register(&module_name##_definition);                                                          \
    }                                                                                                        \
    static NativeModule module_name##_definition = {#module_name, member_table, initializer, NULL}
