/* The nodes that open scopes, and which of their parts belong to which. */
#include "symtable/collector.h"

void collector_enter(Collector *collector, const Name *name, ScopeType type, const Node *node,
                     ScopeRole role) {
    Arena *arena = &collector->unit->arena;
    Scope *parent = collector->scope, *scope = scope_new(arena, collector->table, node, role);
    scope->name = name;
    scope->type = type;
    scope->parent = parent;
    collector->scope = scope;
    if (!parent)
        return;
    scope->line = node->at.line;
    scope->is_nested = parent->is_nested || scope_is_function_like(parent);
    if (type != SCOPE_CLASS)
        scope->mangles_only_parameters_of = parent->mangles_only_parameters_of;
    if (type != SCOPE_ANNOTATION)
        LIST_PUSH(arena, &parent->children, scope);
}

static void enter_type_scope(Collector *collector, const Name *name, ScopeType type, const Node *node,
                             ScopeRole role) {
    const Scope *parent = collector->scope;
    bool sees_class = type == SCOPE_TYPE_VARIABLE ? parent->can_see_class_scope
                                                  : parent->type == SCOPE_CLASS ||
                                                        (parent->node == node && parent->can_see_class_scope);
    collector_enter(collector, name, type, node, role);
    collector->scope->can_see_class_scope = sees_class;
    if (sees_class)
        collect_implicit(collector, TEXT("__classdict__"), SYMBOL_REFERENCED);
}

/* A bound or default is evaluated lazily, in a scope of its own. */
static bool collect_lazy_part(Collector *collector, const Node *parameter, ScopeRole role, const Node *value,
                              const char *description) {
    if (!value)
        return true;
    const char *outer_description = collector->type_variable_part;
    collector->type_variable_part = description;
    enter_type_scope(collector, parameter->TypeVar.name, SCOPE_TYPE_VARIABLE, parameter, role);
    collector->scope->line = value->at.line;
    if (!collect(collector, value))
        return false;
    collector_leave(collector);
    collector->type_variable_part = outer_description;
    return true;
}

static bool collect_type_parameter(Collector *collector, const Node *node) {
    const Name *name = node->TypeVar.name;
    if (!collect_name(collector, name, SYMBOL_TYPE_PARAMETER | SYMBOL_ASSIGNED, node))
        return false;
    if (!strcmp(name->bytes, "__classdict__"))
        return COLLECTOR_FAIL(collector, node, "reserved name '%s' cannot be used for type parameter",
                              name->bytes);
    if (node->kind != NODE_TypeVar)
        return collect_lazy_part(collector, node, ROLE_DEFAULT, node->ParamSpec.default_value,
                                 node->kind == NODE_ParamSpec ? "a ParamSpec default"
                                                              : "a TypeVarTuple default");
    const Node *bound = node->TypeVar.bound;
    return collect_lazy_part(collector, node, ROLE_BOUND, bound,
                             bound && bound->kind == NODE_Tuple ? "a TypeVar constraint"
                                                                : "a TypeVar bound") &&
           collect_lazy_part(collector, node, ROLE_DEFAULT, node->TypeVar.default_value, "a TypeVar default");
}

static bool collect_type_parameters(Collector *collector, NodeList parameters) {
    FOR_EACH (parameter, parameters)
        if (!collect_type_parameter(collector, *parameter))
            return false;
    return true;
}

/* A postponed annotation is never evaluated, so its names go to a scope that is then forgotten. */
bool collect_annotation(Collector *collector, const Node *annotation) {
    if (!annotation || !(collector->table->future_flags & FUTURE_ANNOTATIONS))
        return collect(collector, annotation);
    collector_enter(collector, unit_name(collector->unit, TEXT("_annotation")), SCOPE_ANNOTATION, annotation,
                    ROLE_ANNOTATION);
    if (!collect(collector, annotation))
        return false;
    collector_leave(collector);
    return true;
}

static NodeList list_of(Node *const *optional) {
    return (NodeList){(Node **)optional, .count = *optional != NULL};
}

static bool collect_annotations(Collector *collector, const Node *arguments, const Node *returns) {
    const NodeList groups[] = {arguments->arguments.posonlyargs, arguments->arguments.args,
                               list_of(&arguments->arguments.vararg), list_of(&arguments->arguments.kwarg),
                               arguments->arguments.kwonlyargs};
    for (size_t i = 0; i < COUNT_OF(groups); i++)
        FOR_EACH (parameter, groups[i])
            if (!collect_annotation(collector, (*parameter)->arg.annotation))
                return false;
    return collect_annotation(collector, returns);
}

static bool collect_parameters(Collector *collector, const Node *arguments) {
    const NodeList groups[] = {arguments->arguments.posonlyargs, arguments->arguments.args,
                               arguments->arguments.kwonlyargs, list_of(&arguments->arguments.vararg),
                               list_of(&arguments->arguments.kwarg)};
    collector->scope->has_varargs = arguments->arguments.vararg;
    collector->scope->has_varkeywords = arguments->arguments.kwarg;
    for (size_t i = 0; i < COUNT_OF(groups); i++)
        FOR_EACH (parameter, groups[i])
            if (!collect_name(collector, (*parameter)->arg.arg, SYMBOL_PARAMETER, *parameter))
                return false;
    return true;
}

static bool collect_defaults(Collector *collector, const Node *arguments) {
    return collect_all(collector, arguments->arguments.defaults) &&
           collect_all(collector, arguments->arguments.kw_defaults);
}

/* The defaults are evaluated outside, and handed to this scope as arguments. */
static bool enter_generic_function(Collector *collector, const Node *node) {
    enter_type_scope(collector, node->FunctionDef.name, SCOPE_TYPE_PARAMETERS, node, ROLE_TYPE_PARAMETERS);
    collect_implicit(collector, TEXT(".defaults"), SYMBOL_PARAMETER);
    FOR_EACH (value, node->FunctionDef.args->arguments.kw_defaults) {
        if (*value) {
            collect_implicit(collector, TEXT(".kwdefaults"), SYMBOL_PARAMETER);
            break;
        }
    }
    return collect_type_parameters(collector, node->FunctionDef.type_params);
}

bool collect_function(Collector *collector, const Node *node) {
    Scope *outer = collector->scope;
    const Node *arguments = node->FunctionDef.args;
    if (!collect_name(collector, node->FunctionDef.name, SYMBOL_ASSIGNED, node) ||
        !collect_defaults(collector, arguments) ||
        !collect_all(collector, node->FunctionDef.decorator_list) ||
        (node->FunctionDef.type_params.count && !enter_generic_function(collector, node)) ||
        !collect_annotations(collector, arguments, node->FunctionDef.returns))
        return false;
    collector_enter(collector, node->FunctionDef.name, SCOPE_FUNCTION, node, ROLE_BODY);
    collector->scope->is_coroutine = node->kind == NODE_AsyncFunctionDef;
    bool succeeded =
        collect_parameters(collector, arguments) && collect_all(collector, node->FunctionDef.body);
    collector->scope = outer;
    return succeeded;
}

bool collect_lambda(Collector *collector, const Node *node) {
    if (!collect_defaults(collector, node->Lambda.args))
        return false;
    collector_enter(collector, unit_name(collector->unit, TEXT("lambda")), SCOPE_FUNCTION, node, ROLE_BODY);
    if (!collect_parameters(collector, node->Lambda.args) || !collect(collector, node->Lambda.body))
        return false;
    collector_leave(collector);
    return true;
}

static bool enter_generic_class(Collector *collector, const Node *node) {
    enter_type_scope(collector, node->ClassDef.name, SCOPE_TYPE_PARAMETERS, node, ROLE_TYPE_PARAMETERS);
    collect_implicit(collector, TEXT(".type_params"), SYMBOL_ASSIGNED | SYMBOL_REFERENCED);
    collect_implicit(collector, TEXT(".generic_base"), SYMBOL_ASSIGNED | SYMBOL_REFERENCED);
    collector->class_name = node->ClassDef.name;
    collector->scope->mangles_only_parameters_of = collector->scope;
    return collect_type_parameters(collector, node->ClassDef.type_params);
}

bool collect_class(Collector *collector, const Node *node) {
    Scope *outer = collector->scope;
    const Name *outer_class = collector->class_name;
    bool is_generic = node->ClassDef.type_params.count;
    if (!collect_name(collector, node->ClassDef.name, SYMBOL_ASSIGNED, node) ||
        !collect_all(collector, node->ClassDef.decorator_list) ||
        (is_generic && !enter_generic_class(collector, node)) ||
        !collect_all(collector, node->ClassDef.bases) || !collect_all(collector, node->ClassDef.keywords))
        return false;
    collector_enter(collector, node->ClassDef.name, SCOPE_CLASS, node, ROLE_BODY);
    collector->class_name = node->ClassDef.name;
    if (is_generic) {
        collect_implicit(collector, TEXT("__type_params__"), SYMBOL_ASSIGNED);
        collect_implicit(collector, TEXT(".type_params"), SYMBOL_REFERENCED);
    }
    bool succeeded = collect_all(collector, node->ClassDef.body);
    collector->scope = outer;
    collector->class_name = outer_class;
    return succeeded;
}

bool collect_type_alias(Collector *collector, const Node *node) {
    Scope *outer = collector->scope;
    const Name *name = node->TypeAlias.name->Name.id;
    if (!collect(collector, node->TypeAlias.name))
        return false;
    if (node->TypeAlias.type_params.count)
        enter_type_scope(collector, name, SCOPE_TYPE_PARAMETERS, node, ROLE_TYPE_PARAMETERS);
    if (!collect_type_parameters(collector, node->TypeAlias.type_params))
        return false;
    enter_type_scope(collector, name, SCOPE_TYPE_ALIAS, node, ROLE_BODY);
    bool succeeded = collect(collector, node->TypeAlias.value);
    collector->scope = outer;
    return succeeded;
}

static const struct {
    Text name;
    const char *description;
} comprehensions[] = {
    [COMPREHENSION_LIST] = {TEXT("listcomp"), "list comprehension"},
    [COMPREHENSION_SET] = {TEXT("setcomp"), "set comprehension"},
    [COMPREHENSION_DICT] = {TEXT("dictcomp"), "dict comprehension"},
    [COMPREHENSION_GENERATOR] = {TEXT("genexpr"), "generator expression"},
};

const char *comprehension_description(ComprehensionKind kind) {
    return comprehensions[kind].description;
}

static bool collect_iterable(Collector *collector, const Node *clause) {
    collector->iterable_depth++;
    bool succeeded = collect(collector, clause->comprehension.iter);
    collector->iterable_depth--;
    return succeeded;
}

static bool collect_clause(Collector *collector, const Node *clause, bool is_first) {
    const Scope *outer = collector->iterating;
    collector->iterating = collector->scope;
    bool succeeded = collect(collector, clause->comprehension.target);
    collector->iterating = outer;
    collector->scope->is_coroutine |= clause->comprehension.is_async != 0;
    return succeeded && (is_first || collect_iterable(collector, clause)) &&
           collect_all(collector, clause->comprehension.ifs);
}

/* The first iterable is evaluated outside, and handed in as the argument `.0`. */
bool collect_comprehension(Collector *collector, const Node *node) {
    ComprehensionKind kind = node->kind == NODE_ListComp   ? COMPREHENSION_LIST
                             : node->kind == NODE_SetComp  ? COMPREHENSION_SET
                             : node->kind == NODE_DictComp ? COMPREHENSION_DICT
                                                           : COMPREHENSION_GENERATOR;
    NodeList clauses = kind == COMPREHENSION_DICT ? node->DictComp.generators : node->ListComp.generators;
    if (!collect_iterable(collector, clauses.items[0]))
        return false;
    collector_enter(collector, unit_name(collector->unit, comprehensions[kind].name), SCOPE_FUNCTION, node,
                    ROLE_BODY);
    Scope *scope = collector->scope;
    scope->comprehension = kind;
    collect_implicit(collector, TEXT(".0"), SYMBOL_PARAMETER);
    FOR_EACH (clause, clauses)
        if (!collect_clause(collector, *clause, clause == clauses.items))
            return false;
    if (kind == COMPREHENSION_DICT
            ? !collect(collector, node->DictComp.value) || !collect(collector, node->DictComp.key)
            : !collect(collector, node->ListComp.elt))
        return false;
    scope->is_generator = kind == COMPREHENSION_GENERATOR;
    collector_leave(collector);
    collector->scope->is_coroutine |= scope->is_coroutine && !scope->is_generator;
    return true;
}
