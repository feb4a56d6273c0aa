/* Calls. Under its arguments a call has the callable and a slot for self, which is NULL unless the callable
 * is a method that was looked up without binding it. */
#include "compile/generate/generator.h"

/* A `**` has NULL for its name. */
static NameList checked_keyword_names(Generator *generator, NodeList keywords) {
    NameList names = {0};
    FOR_EACH (keyword, keywords)
        LIST_PUSH(generator->arena, &names, (*keyword)->keyword.arg);
    if (names.count)
        check_keywords(generator, names, keywords, "keyword argument repeated");
    return names;
}

static bool unpacks_arguments(NodeList args, NodeList keywords) {
    FOR_EACH (keyword, keywords)
        if (!(*keyword)->keyword.arg)
            return true;
    return has_starred(args);
}

static bool is_name(const Node *node, Text name) {
    return node->kind == NODE_Name && text_equal(name_text(node->Name.id), name);
}

static bool is_call_of_builtin_super(Generator *generator, const Node *call) {
    if (call->kind != NODE_Call || !is_name(call->Call.func, TEXT("super")) || call->Call.keywords.count)
        return false;
    const Name *super = call->Call.func->Name.id;
    if (variable_binding(generator, super) != BINDING_GLOBAL_IMPLICIT || variable_in_module(generator, super))
        return false;
    if (call->Call.args.count)
        return call->Call.args.count == 2 && !has_starred(call->Call.args);
    return generator->routine->code->argcount &&
           variable_binding(generator, KNOWN_NAME(generator, "__class__")) == BINDING_FREE;
}

bool generate_super_attribute(Generator *generator, const Node *attribute, bool is_method) {
    const Node *call = attribute->Attribute.value;
    const Name *name = attribute->Attribute.attr;
    if (!is_call_of_builtin_super(generator, call) || text_equal(name_text(name), TEXT("__class__")))
        return false;
    bool has_arguments = call->Call.args.count;
    generate_expression(generator, call->Call.func);
    if (has_arguments) {
        generate_expressions(generator, call->Call.args);
    } else {
        emit_variable(generator, call->at, KNOWN_NAME(generator, "__class__"), CONTEXT_Load);
        emit_variable(generator, call->at, pool_names(&generator->routine->varnames).items[0], CONTEXT_Load);
    }
    emit(generator, attribute->at, OP_LOAD_SUPER_ATTR,
         routine_add_name(generator, name) << 2 | has_arguments << 1 | is_method);
    emit(generator, span_from_attribute(attribute->at, attribute), OP_NOP, 0);
    return true;
}

/* A module's attribute is no method, so looking for one would gain nothing. */
static bool is_imported_name(const Generator *generator, const Node *node) {
    const Symbol *symbol = node->kind == NODE_Name ? variable_in_module(generator, node->Name.id) : NULL;
    return symbol && symbol->flags & SYMBOL_IMPORTED;
}

static bool is_method_call(const Generator *generator, const Node *call) {
    NodeList args = call->Call.args, keywords = call->Call.keywords;
    return call->Call.func->kind == NODE_Attribute &&
           !is_imported_name(generator, call->Call.func->Attribute.value) &&
           args.count + keywords.count + (keywords.count != 0) < MOST_VALUES_ON_STACK &&
           !unpacks_arguments(args, keywords);
}

typedef struct {
    uint32_t pushed; /* arguments that are on the stack already */
    NodeList args, keywords;
    NameList names; /* of the keywords */
} Arguments;

static void call_from_stack(Generator *generator, const Arguments *arguments, Span names_at, Span at) {
    generate_expressions(generator, arguments->args);
    FOR_EACH (keyword, arguments->keywords)
        generate_expression(generator, (*keyword)->keyword.value);
    if (arguments->names.count)
        emit_strings(generator, names_at, arguments->names);
    emit(generator, at, arguments->names.count ? OP_CALL_KW : OP_CALL,
         arguments->pushed + arguments->args.count + arguments->keywords.count);
}

static void call_with_tuple_and_dict(Generator *generator, const Arguments *arguments, Span at) {
    NodeList args = arguments->args;
    if (!arguments->pushed && args.count == 1 && args.items[0]->kind == NODE_Starred)
        generate_expression(generator, args.items[0]->Starred.value);
    else
        generate_display(generator, at, DISPLAY_TUPLE, arguments->pushed, args);
    if (arguments->keywords.count)
        generate_keyword_dict(generator, at, arguments->keywords);
    emit(generator, at, OP_CALL_FUNCTION_EX, arguments->keywords.count != 0);
}

static void call_function(Generator *generator, const Arguments *arguments, Span at) {
    if (arguments->args.count + 2 * arguments->keywords.count > MOST_VALUES_ON_STACK ||
        unpacks_arguments(arguments->args, arguments->keywords))
        call_with_tuple_and_dict(generator, arguments, at);
    else
        call_from_stack(generator, arguments, at, at);
}

void generate_arguments_and_call(Generator *generator, Span at, uint32_t pushed, NodeList args,
                                 NodeList keywords) {
    call_function(generator, &(Arguments){pushed, args, keywords, checked_keyword_names(generator, keywords)},
                  at);
}

void generate_call(Generator *generator, const Node *call) {
    const Node *callee = call->Call.func;
    Arguments arguments = {0, call->Call.args, call->Call.keywords,
                           checked_keyword_names(generator, call->Call.keywords)};
    if (!is_method_call(generator, call)) {
        warn_about_callee(generator, callee);
        generate_expression(generator, callee);
        emit(generator, callee->at, OP_PUSH_NULL, 0);
        call_function(generator, &arguments, call->at);
        return;
    }
    Span method_at = span_from_attribute(callee->at, callee);
    if (!generate_super_attribute(generator, callee, true)) {
        generate_expression(generator, callee->Attribute.value);
        emit(generator, method_at, OP_LOAD_ATTR,
             routine_add_name(generator, callee->Attribute.attr) << 1 | 1);
    }
    call_from_stack(generator, &arguments, method_at, span_from_attribute(call->at, callee));
}
