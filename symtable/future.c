/* Future statements, which count only at the top of a module, after its docstring. */
#include "symtable/passes.h"

#include "parse/parse.h"

static const struct {
    const char *name;
    uint32_t flag; /* 0 for what is now always so */
} features[] = {
    {"absolute_import", 0},
    {"annotations", FUTURE_ANNOTATIONS},
    {"barry_as_FLUFL", FUTURE_BARRY_AS_BDFL},
    {"division", 0},
    {"generator_stop", 0},
    {"generators", 0},
    {"nested_scopes", 0},
    {"print_function", 0},
    {"unicode_literals", 0},
    {"with_statement", 0},
};

static bool enable_feature(Unit *unit, ScopeTable *table, const Node *alias) {
    const char *name = alias->alias.name->bytes;
    for (size_t i = 0; i < COUNT_OF(features); i++) {
        if (!strcmp(name, features[i].name)) {
            table->future_flags |= features[i].flag;
            return true;
        }
    }
    if (!strcmp(name, "braces"))
        return unit_fail(unit, "SyntaxError", symtable_error_span(alias), "not a chance");
    return unit_fail(unit, "SyntaxError", symtable_error_span(alias), "future feature %s is not defined",
                     name);
}

static bool is_future_import(const Node *statement) {
    return statement->kind == NODE_ImportFrom && !statement->ImportFrom.level &&
           statement->ImportFrom.module && !strcmp(statement->ImportFrom.module->bytes, "__future__");
}

bool future_read(Unit *unit, ScopeTable *table) {
    table->future_flags = unit->options.future_flags;
    if (unit->tree->kind == NODE_Expression)
        return true;
    NodeList body = unit->tree->Module.body;
    for (uint32_t i = node_docstring(body) != NULL; i < body.count && is_future_import(body.items[i]); i++) {
        FOR_EACH (alias, body.items[i]->ImportFrom.names)
            if (!enable_feature(unit, table, *alias))
                return false;
    }
    return true;
}
