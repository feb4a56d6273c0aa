/* _symtable: pysym's tables as the objects that the `symtable` module wraps. */
#include "symtable/symtable.h"
#include "vm/builtins/builtins.h"
#include "vm/load/code.h"
#include "vm/load/module.h"
#include "vm/runtime.h"

typedef struct {
    Object object;
    Value id, name, type, line, is_nested, symbols, parameters, children;
} Entry;

/* CPython's bits. Its numbers for scope types and bindings are those of ScopeType and Binding. */
enum {
    DEF_GLOBAL = 1,
    DEF_LOCAL = 2,
    DEF_PARAM = 4,
    DEF_NONLOCAL = 8,
    USE = 16,
    DEF_FREE = 32,
    DEF_FREE_CLASS = 64,
    DEF_IMPORT = 128,
    DEF_ANNOT = 256,
    DEF_COMP_ITER = 512,
    DEF_TYPE_PARAM = 1024,
    DEF_COMP_CELL = 2048,
    SCOPE_OFF = 12,
    SCOPE_MASK = 15,
};

static int64_t symbol_bits(const Symbol *symbol) {
    static const uint32_t translations[][2] = {
        {SYMBOL_GLOBAL, DEF_GLOBAL},
        {SYMBOL_ASSIGNED, DEF_LOCAL},
        {SYMBOL_PARAMETER, DEF_PARAM},
        {SYMBOL_NONLOCAL, DEF_NONLOCAL},
        {SYMBOL_REFERENCED, USE},
        {SYMBOL_FREE_CLASS, DEF_FREE_CLASS},
        {SYMBOL_IMPORTED, DEF_IMPORT},
        {SYMBOL_ANNOTATED, DEF_ANNOT},
        {SYMBOL_ITERATION_VARIABLE, DEF_COMP_ITER},
        {SYMBOL_TYPE_PARAMETER, DEF_TYPE_PARAM},
        {SYMBOL_COMP_CELL, DEF_COMP_CELL},
    };
    int64_t bits = symbol->binding << SCOPE_OFF;
    for (size_t i = 0; i < COUNT_OF(translations); i++)
        bits |= symbol->flags & translations[i][0] ? translations[i][1] : 0;
    return bits;
}

static Value entry_repr(Value value) {
    const Entry *self = AS(Entry, value);
    return str_from_format("<symtable entry %S(%R), line %R>", self->name, self->id, self->line);
}

static const Member entry_members[] = {
    FIELD("id", Entry, id),
    FIELD("name", Entry, name),
    FIELD("type", Entry, type),
    FIELD("lineno", Entry, line),
    FIELD("nested", Entry, is_nested),
    FIELD("symbols", Entry, symbols),
    FIELD("varnames", Entry, parameters),
    FIELD("children", Entry, children),
    {0},
};

BUILTIN_TYPE(entry_type, "symtable entry", .size = sizeof(Entry),
             .references = REFERENCES(Entry, id, children), .slots = {.repr = entry_repr},
             .members = entry_members);

/* It recurses less deeply than the stage that made the scopes. */
static Value entry_new(const Scope *scope) {
    Entry *entry = object_new(&entry_type);
    entry->id = small_int((intptr_t)entry);
    entry->name = str_intern_text(name_text(scope->name));
    entry->type = small_int(scope->type);
    entry->line = small_int(scope->line);
    entry->is_nested = small_int(scope->is_nested);
    entry->symbols = dict_new();
    FOR_EACH (symbol, scope->symbols) {
        OWNED Value name = str_intern_text(name_text(symbol->name));
        dict_store_name(entry->symbols, name, small_int(symbol_bits(symbol)));
    }
    entry->parameters = list_new();
    FOR_EACH (name, scope->parameters)
        list_append_taking(entry->parameters, str_intern_text(name_text(*name)));
    entry->children = list_new();
    FOR_EACH (child, scope->children)
        list_append_taking(entry->children, entry_new(*child));
    return value_of(entry);
}

FUNCTION(Symtable, symtable, POSITIONAL(VALUE, "source"), POSITIONAL(VALUE, "filename"),
         POSITIONAL(STR, "startstr")) {
    SCOPED_UNIT(unit);
    bool succeeded = evaluation_run_stages(&unit, "symtable", args[0].value, args[1].value, args[2].value,
                                           &symtable_stage);
    return succeeded ? entry_new(unit.scope) : RAISED;
}

#define CONSTANT(name) INTEGER_MEMBER(#name, name)

static const Member members[] = {
    NATIVE(Symtable, symtable),
    CONSTANT(USE),
    CONSTANT(DEF_GLOBAL),
    CONSTANT(DEF_NONLOCAL),
    CONSTANT(DEF_LOCAL),
    CONSTANT(DEF_PARAM),
    CONSTANT(DEF_FREE),
    CONSTANT(DEF_FREE_CLASS),
    CONSTANT(DEF_IMPORT),
    CONSTANT(DEF_ANNOT),
    CONSTANT(SCOPE_OFF),
    CONSTANT(SCOPE_MASK),
    INTEGER_MEMBER("DEF_BOUND", DEF_LOCAL | DEF_PARAM | DEF_IMPORT),
#define TYPE(name, text) INTEGER_MEMBER("TYPE_" #name, SCOPE_##name),
#define BINDING(name, text) INTEGER_MEMBER(#name, BINDING_##name),
    SCOPE_TYPES(TYPE) BINDINGS(BINDING)
#undef TYPE
#undef BINDING
        {0},
};

NATIVE_MODULE(_symtable, members, NULL);
