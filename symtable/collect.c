/* The nodes that use, bind or declare names. */
#include "symtable/collector.h"

enum { SYMBOL_DECLARED = SYMBOL_GLOBAL | SYMBOL_NONLOCAL };

Span symtable_error_span(const Node *node) {
    return (Span){node->at.line, node->at.column + 1, node->at.end_line, node->at.end_column + 1};
}

static const Name *mangle(const Collector *collector, const Scope *scope, const Name *name) {
    return scope_mangle(collector->unit, scope, collector->class_name, name);
}

static uint32_t flags_in(const Collector *collector, const Scope *scope, const Name *name) {
    const Symbol *symbol = scope_lookup(scope, mangle(collector, scope, name));
    return symbol ? symbol->flags : 0;
}

static bool add_flags(Collector *collector, Scope *scope, const Name *name, uint32_t flags,
                      const Node *node) {
    Arena *arena = &collector->unit->arena;
    Symbol *symbol = scope_add(
        arena, scope, mangle(collector, flags & SYMBOL_TYPE_PARAMETER ? NULL : collector->scope, name));
    if (UNLIKELY(symbol->flags & flags & SYMBOL_PARAMETER))
        return COLLECTOR_FAIL(collector, node, "duplicate argument '%s' in function definition", name->bytes);
    if (UNLIKELY(symbol->flags & flags & SYMBOL_TYPE_PARAMETER))
        return COLLECTOR_FAIL(collector, node, "duplicate type parameter '%s'", name->bytes);
    symbol->flags |= flags;
    if (UNLIKELY(collector->iterating == scope)) {
        if (symbol->flags & SYMBOL_DECLARED)
            return COLLECTOR_FAIL(collector, node,
                                  "comprehension inner loop cannot rebind assignment expression target '%s'",
                                  name->bytes);
        symbol->flags |= SYMBOL_ITERATION_VARIABLE;
    }
    if (flags & SYMBOL_BOUND && !symbol->bound_by)
        symbol->bound_by = node;
    if (flags & SYMBOL_DECLARED && !symbol->declared_by)
        symbol->declared_by = node;
    if (flags & SYMBOL_PARAMETER)
        LIST_PUSH(arena, &scope->parameters, symbol->name);
    if (flags & SYMBOL_GLOBAL)
        scope_add(arena, collector->unit->scope, symbol->name)->flags |= SYMBOL_GLOBAL;
    return true;
}

bool collect_name(Collector *collector, const Name *name, uint32_t flags, const Node *node) {
    return add_flags(collector, collector->scope, name, flags, node);
}

void collect_implicit(Collector *collector, Text name, uint32_t flags) {
    collect_name(collector, unit_name(collector->unit, name), flags, collector->scope->node);
}

static bool collect_optional_target(Collector *collector, const Name *name, const Node *node) {
    return !name || collect_name(collector, name, SYMBOL_ASSIGNED, node);
}

static bool collect_variable(Collector *collector, const Node *node) {
    if (node->Name.ctx != CONTEXT_Load)
        return collect_name(collector, node->Name.id,
                            SYMBOL_ASSIGNED | (node->Name.ctx == CONTEXT_Del ? SYMBOL_NEEDED : 0), node);
    if (!collect_name(collector, node->Name.id, SYMBOL_REFERENCED, node))
        return false;
    /* super() finds its class in this cell. */
    if (UNLIKELY(node->Name.id == collector->super_name) && scope_is_function_like(collector->scope))
        return collect_name(collector, unit_name(collector->unit, TEXT("__class__")), SYMBOL_REFERENCED,
                            node);
    return true;
}

static bool collect_declaration(Collector *collector, const Node *node) {
    const char *word = node->kind == NODE_Global ? "global" : "nonlocal";
    FOR_EACH (entry, node->Global.names) {
        const char *name = (*entry)->bytes;
        uint32_t flags = flags_in(collector, collector->scope, *entry);
        if (flags & SYMBOL_PARAMETER)
            return COLLECTOR_FAIL(collector, node, "name '%s' is parameter and %s", name, word);
        if (flags & SYMBOL_REFERENCED)
            return COLLECTOR_FAIL(collector, node, "name '%s' is used prior to %s declaration", name, word);
        if (flags & SYMBOL_ANNOTATED)
            return COLLECTOR_FAIL(collector, node, "annotated name '%s' can't be %s", name, word);
        if (flags & SYMBOL_ASSIGNED)
            return COLLECTOR_FAIL(collector, node, "name '%s' is assigned to before %s declaration", name,
                                  word);
        collect_name(collector, *entry, node->kind == NODE_Global ? SYMBOL_GLOBAL : SYMBOL_NONLOCAL, node);
    }
    return true;
}

static bool collect_annotated_target(Collector *collector, const Node *node) {
    const Node *target = node->AnnAssign.target;
    if (target->kind != NODE_Name)
        return collect(collector, target);
    if (!node->AnnAssign.simple)
        return !node->AnnAssign.value || collect(collector, target);
    uint32_t flags = flags_in(collector, collector->scope, target->Name.id);
    if (flags & SYMBOL_DECLARED && collector->scope->type != SCOPE_MODULE)
        return COLLECTOR_FAIL(collector, node, "annotated name '%s' can't be %s", target->Name.id->bytes,
                              flags & SYMBOL_GLOBAL ? "global" : "nonlocal");
    return collect_name(collector, target->Name.id, SYMBOL_ANNOTATED | SYMBOL_ASSIGNED, target);
}

static bool collect_alias(Collector *collector, const Node *node) {
    const Name *name = node->alias.asname ? node->alias.asname : node->alias.name;
    if (!strcmp(name->bytes, "*"))
        return collector->scope->type == SCOPE_MODULE ||
               COLLECTOR_FAIL(collector, node, "import * only allowed at module level");
    const char *dot = strchr(name->bytes, '.');
    if (dot)
        name = unit_name(collector->unit, (Text){name->bytes, dot - name->bytes});
    return collect_name(collector, name, SYMBOL_IMPORTED, node);
}

/* Python 3.15's rules. */
static bool check_lazy_import(Collector *collector, const Node *node, NodeList names) {
    const Scope *scope = collector->scope;
    const char *form = node->kind == NODE_Import ? "lazy import" : "lazy from ... import";
    if (collector->trying == scope)
        return COLLECTOR_FAIL(collector, node, "%s not allowed inside try/except blocks", form);
    if (scope->type != SCOPE_MODULE)
        return COLLECTOR_FAIL(collector, node, "%s not allowed inside %s", form,
                              scope->type == SCOPE_CLASS ? "classes" : "functions");
    if (!strcmp(names.items[0]->alias.name->bytes, "*"))
        return COLLECTOR_FAIL(collector, node, "%s * is not allowed", form);
    return true;
}

static bool collect_import(Collector *collector, const Node *node, NodeList names, bool is_lazy) {
    return (!is_lazy || check_lazy_import(collector, node, names)) && collect_all(collector, names);
}

/* Type scopes and postponed annotations may not bind a name or suspend the function around them. */
static bool check_allowed_here(Collector *collector, const Node *node, const char *what) {
    const char *place;
    switch (collector->scope->type) {
    case SCOPE_ANNOTATION:
        place = "an annotation";
        break;
    case SCOPE_TYPE_VARIABLE:
        place = collector->type_variable_part;
        break;
    case SCOPE_TYPE_ALIAS:
        place = "a type alias";
        break;
    case SCOPE_TYPE_PARAMETERS:
        place = "the definition of a generic";
        break;
    default:
        return true;
    }
    return COLLECTOR_FAIL(collector, node, "%s cannot be used within %s", what, place);
}

/* In a comprehension, `:=` binds in the nearest function or module. */
static bool bind_outside_comprehension(Collector *collector, const Node *target) {
    static const char *const refusing_places[] = {
        [SCOPE_CLASS] = "in a class body",
        [SCOPE_TYPE_ALIAS] = "in a type alias",
        [SCOPE_TYPE_PARAMETERS] = "within the definition of a generic",
        [SCOPE_TYPE_VARIABLE] = "in a TypeVar bound",
    };
    const Name *name = target->Name.id;
    Scope *owner = collector->scope;
    for (; owner->comprehension || owner->type == SCOPE_ANNOTATION; owner = owner->parent) {
        uint32_t flags = flags_in(collector, owner, name);
        if (flags & SYMBOL_ITERATION_VARIABLE && flags & SYMBOL_ASSIGNED)
            return COLLECTOR_FAIL(collector, target,
                                  "assignment expression cannot rebind comprehension iteration variable '%s'",
                                  name->bytes);
    }
    if (refusing_places[owner->type])
        return COLLECTOR_FAIL(collector, target,
                              "assignment expression within a comprehension cannot be used %s",
                              refusing_places[owner->type]);
    bool in_module = owner->type == SCOPE_MODULE;
    bool is_global = in_module || flags_in(collector, owner, name) & SYMBOL_GLOBAL;
    return collect_name(collector, name, is_global ? SYMBOL_GLOBAL : SYMBOL_NONLOCAL, target) &&
           add_flags(collector, owner, name, in_module ? SYMBOL_GLOBAL : SYMBOL_ASSIGNED, target);
}

static bool collect_named_expression(Collector *collector, const Node *node) {
    if (!check_allowed_here(collector, node, "named expression"))
        return false;
    if (collector->iterable_depth)
        return COLLECTOR_FAIL(collector, node,
                              "assignment expression cannot be used in a comprehension iterable expression");
    return (!collector->scope->comprehension ||
            bind_outside_comprehension(collector, node->NamedExpr.target)) &&
           collect(collector, node->NamedExpr.value) && collect(collector, node->NamedExpr.target);
}

static bool collect_yield(Collector *collector, const Node *node) {
    if (!check_allowed_here(collector, node, "yield expression") || !collect(collector, node->Yield.value))
        return false;
    Scope *scope = collector->scope;
    scope->is_generator = true;
    return !scope->comprehension || COLLECTOR_FAIL(collector, node, "'yield' inside %s",
                                                   comprehension_description(scope->comprehension));
}

static bool collect_await(Collector *collector, const Node *node) {
    collector->scope->is_coroutine = true;
    return check_allowed_here(collector, node, "await expression") && collect(collector, node->Await.value);
}

static bool collect_children(Collector *collector, const Node *node) {
    FOR_EACH_FIELD (field, node->kind) {
        if (field_holds_nodes(field) &&
            !(field_is_list(field) ? collect_all(collector, NODE_FIELD(node, field, NodeList))
                                   : collect(collector, NODE_FIELD(node, field, Node *))))
            return false;
    }
    return true;
}

static bool collect_try(Collector *collector, const Node *node) {
    const Scope *outer = collector->trying;
    collector->trying = collector->scope;
    bool succeeded = collect_children(collector, node);
    collector->trying = outer;
    return succeeded;
}

bool collect(Collector *collector, const Node *node) {
    if (!node)
        return true;
    switch (node->kind) {
    case NODE_Name:
        return collect_variable(collector, node);
    case NODE_Constant:
        return true;
    case NODE_Attribute:
        return collect(collector, node->Attribute.value);
    case NODE_FunctionDef:
    case NODE_AsyncFunctionDef:
        return collect_function(collector, node);
    case NODE_Lambda:
        return collect_lambda(collector, node);
    case NODE_ClassDef:
        return collect_class(collector, node);
    case NODE_TypeAlias:
        return collect_type_alias(collector, node);
    case NODE_ListComp:
    case NODE_SetComp:
    case NODE_DictComp:
    case NODE_GeneratorExp:
        return collect_comprehension(collector, node);
    case NODE_Global:
    case NODE_Nonlocal:
        return collect_declaration(collector, node);
    case NODE_AugAssign:
        return collect_children(collector, node) &&
               (node->AugAssign.target->kind != NODE_Name ||
                collect_name(collector, node->AugAssign.target->Name.id, SYMBOL_NEEDED, node));
    case NODE_AnnAssign:
        return collect_annotated_target(collector, node) &&
               collect_annotation(collector, node->AnnAssign.annotation) &&
               collect(collector, node->AnnAssign.value);
    case NODE_Import:
        return collect_import(collector, node, node->Import.names, node->Import.is_lazy);
    case NODE_ImportFrom:
        return collect_import(collector, node, node->ImportFrom.names, node->ImportFrom.is_lazy);
    case NODE_alias:
        return collect_alias(collector, node);
    case NODE_NamedExpr:
        return collect_named_expression(collector, node);
    case NODE_Yield:
    case NODE_YieldFrom:
        return collect_yield(collector, node);
    case NODE_Await:
        return collect_await(collector, node);
    case NODE_AsyncFor:
    case NODE_AsyncWith:
        collector->scope->is_coroutine |=
            collector->scope->type == SCOPE_MODULE && collector->unit->options.allow_top_level_await;
        return collect_children(collector, node);
    case NODE_Try:
    case NODE_TryStar:
        return collect_try(collector, node);
    case NODE_ExceptHandler:
        return collect(collector, node->ExceptHandler.type) &&
               collect_optional_target(collector, node->ExceptHandler.name, node) &&
               collect_all(collector, node->ExceptHandler.body);
    case NODE_MatchMapping:
        return collect_children(collector, node) &&
               collect_optional_target(collector, node->MatchMapping.rest, node);
    case NODE_MatchStar:
        return collect_optional_target(collector, node->MatchStar.name, node);
    case NODE_MatchAs:
        return collect_children(collector, node) &&
               collect_optional_target(collector, node->MatchAs.name, node);
    default:
        return collect_children(collector, node);
    }
}

bool collect_all(Collector *collector, NodeList nodes) {
    for (uint32_t i = 0; i < nodes.count; i++)
        if (!collect(collector, nodes.items[i]))
            return false;
    return true;
}

static bool collect_module(Unit *unit, ScopeTable *table) {
    Collector collector = {unit, table, .super_name = unit_name(unit, TEXT("super"))};
    collector_enter(&collector, unit_name(unit, TEXT("top")), SCOPE_MODULE, unit->tree, ROLE_BODY);
    unit->scope = collector.scope;
    return collect(&collector, unit->tree);
}

bool symtable_unit(Unit *unit) {
    ScopeTable *table = ARENA_NEW(&unit->arena, ScopeTable, 1);
    return future_read(unit, table) && collect_module(unit, table) && resolve_bindings(unit);
}
