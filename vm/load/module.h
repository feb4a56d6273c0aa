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

typedef struct NativeModule {
    const char *name;
    const Member *members;
    bool (*initialize)(Value module); /* adds what a table cannot; may be NULL */
    struct NativeModule *next;
} NativeModule;

void module_register(NativeModule *module);

/* Makes a module importable: NATIVE_MODULE(math, math_members, math_initialize); */
#define NATIVE_MODULE(module_name, member_table, initializer)                                                \
    static NativeModule module_name##_definition;                                                            \
    __attribute__((constructor)) static void register_module_##module_name(void) {                           \
        module_register(&module_name##_definition);                                                          \
    }                                                                                                        \
    static NativeModule module_name##_definition = {#module_name, member_table, initializer, NULL}
