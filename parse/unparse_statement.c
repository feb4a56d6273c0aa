/* Unparses statements. Each starts its own line, so the text has no line end after it. */
#include "parse/unparser.h"

#include <stdlib.h>

static void emit_statement(Unparser *unparser, const Node *node);

static void end_line(Unparser *unparser) {
    if (unparser->out->length > unparser->start)
        emit(unparser, "\n");
}

static void start_line(Unparser *unparser, const char *text) {
    end_line(unparser);
    buffer_append_repeated(unparser->out, ' ', 4 * unparser->indent);
    emit(unparser, text);
}

static void emit_line(Unparser *unparser, const char *keyword, const char *space, const Node *value) {
    start_line(unparser, keyword);
    unparse_after(unparser, space, value);
}

static void emit_statements(Unparser *unparser, NodeList body, bool may_have_docstring) {
    const Node *docstring = may_have_docstring ? node_docstring(body) : NULL;
    if (docstring) {
        start_line(unparser, "");
        unparse_docstring(unparser, docstring);
    }
    for (uint32_t i = docstring != NULL; i < body.count; i++)
        emit_statement(unparser, body.items[i]);
}

static int compare_line(const void *line, const void *ignore) {
    int32_t left = *(const int32_t *)line, right = (*(const Node *const *)ignore)->TypeIgnore.lineno;
    return (left > right) - (left < right);
}

static void emit_type_comment(Unparser *unparser, const Node *node, const Name *comment) {
    NodeList ignores = unparser->type_ignores;
    Node **ignore = ignores.count
                        ? bsearch(&node->at.line, ignores.items, ignores.count, sizeof(Node *), compare_line)
                        : NULL;
    if (ignore || comment) {
        emit(unparser, ignore ? " # type: ignore" : " # type: ");
        buffer_append(unparser->out, name_text(ignore ? (*ignore)->TypeIgnore.tag : comment));
    }
}

static void emit_indented(Unparser *unparser, NodeList body, bool may_have_docstring) {
    unparser->indent++;
    emit_statements(unparser, body, may_have_docstring);
    unparser->indent--;
}

static void emit_block(Unparser *unparser, NodeList body) {
    emit(unparser, ":");
    emit_indented(unparser, body, false);
}

static void emit_clause(Unparser *unparser, const char *keyword, NodeList body) {
    if (body.count) {
        start_line(unparser, keyword);
        emit_block(unparser, body);
    }
}

static void emit_commented_block(Unparser *unparser, const Node *node, const Name *type_comment,
                                 NodeList body) {
    emit(unparser, ":");
    emit_type_comment(unparser, node, type_comment);
    emit_indented(unparser, body, node->kind == NODE_FunctionDef || node->kind == NODE_AsyncFunctionDef);
}

static void emit_type_parameters(Unparser *unparser, NodeList parameters) {
    if (parameters.count) {
        emit(unparser, "[");
        unparse_items(unparser, parameters);
        emit(unparser, "]");
    }
}

static void start_definition(Unparser *unparser, NodeList decorators, const char *keyword, const Name *name,
                             NodeList type_parameters) {
    end_line(unparser);
    FOR_EACH (decorator, decorators)
        emit_line(unparser, "@", "", *decorator);
    start_line(unparser, keyword);
    emit(unparser, name->bytes);
    emit_type_parameters(unparser, type_parameters);
}

static void emit_function(Unparser *unparser, const Node *node) {
    start_definition(unparser, node->FunctionDef.decorator_list,
                     node->kind == NODE_FunctionDef ? "def " : "async def ", node->FunctionDef.name,
                     node->FunctionDef.type_params);
    unparse_after(unparser, "(", node->FunctionDef.args);
    emit(unparser, ")");
    unparse_after(unparser, " -> ", node->FunctionDef.returns);
    emit_commented_block(unparser, node, node->FunctionDef.type_comment, node->FunctionDef.body);
}

static void emit_class(Unparser *unparser, const Node *node) {
    start_definition(unparser, node->ClassDef.decorator_list, "class ", node->ClassDef.name,
                     node->ClassDef.type_params);
    bool has_arguments = node->ClassDef.bases.count || node->ClassDef.keywords.count;
    emit(unparser, has_arguments ? "(" : "");
    unparse_arguments(unparser, node->ClassDef.bases, node->ClassDef.keywords);
    emit(unparser, has_arguments ? "):" : ":");
    emit_indented(unparser, node->ClassDef.body, true);
}

static void emit_if(Unparser *unparser, const Node *node) {
    for (const char *keyword = "if";; keyword = "elif", node = node->If.orelse.items[0]) {
        emit_line(unparser, keyword, " ", node->If.test);
        emit_block(unparser, node->If.body);
        if (node->If.orelse.count != 1 || node->If.orelse.items[0]->kind != NODE_If)
            break;
    }
    emit_clause(unparser, "else", node->If.orelse);
}

static void emit_while(Unparser *unparser, const Node *node) {
    emit_line(unparser, "while", " ", node->While.test);
    emit_block(unparser, node->While.body);
    emit_clause(unparser, "else", node->While.orelse);
}

static void emit_for(Unparser *unparser, const Node *node) {
    start_line(unparser, node->kind == NODE_For ? "for " : "async for ");
    unparse_in(unparser, node->For.target, BINDS_TUPLE);
    unparse_after(unparser, " in ", node->For.iter);
    emit_commented_block(unparser, node, node->For.type_comment, node->For.body);
    emit_clause(unparser, "else", node->For.orelse);
}

static void emit_with(Unparser *unparser, const Node *node) {
    start_line(unparser, node->kind == NODE_With ? "with " : "async with ");
    unparse_items(unparser, node->With.items);
    emit_commented_block(unparser, node, node->With.type_comment, node->With.body);
}

static void emit_try(Unparser *unparser, const Node *node) {
    emit_clause(unparser, "try", node->Try.body);
    FOR_EACH (entry, node->Try.handlers) {
        const Node *handler = *entry;
        emit_line(unparser, node->kind == NODE_Try ? "except" : "except*", " ", handler->ExceptHandler.type);
        if (handler->ExceptHandler.name)
            buffer_printf(unparser->out, " as %s", handler->ExceptHandler.name->bytes);
        emit_block(unparser, handler->ExceptHandler.body);
    }
    emit_clause(unparser, "else", node->Try.orelse);
    emit_clause(unparser, "finally", node->Try.finalbody);
}

static void emit_match(Unparser *unparser, const Node *node) {
    emit_line(unparser, "match", " ", node->Match.subject);
    emit(unparser, ":");
    unparser->indent++;
    FOR_EACH (entry, node->Match.cases) {
        emit_line(unparser, "case", " ", (*entry)->match_case.pattern);
        unparse_after(unparser, " if ", (*entry)->match_case.guard);
        emit_block(unparser, (*entry)->match_case.body);
    }
    unparser->indent--;
}

static void emit_assignment(Unparser *unparser, const Node *node) {
    start_line(unparser, "");
    FOR_EACH (target, node->Assign.targets) {
        unparse_in(unparser, *target, BINDS_TUPLE);
        emit(unparser, " = ");
    }
    unparse_after(unparser, "", node->Assign.value);
    emit_type_comment(unparser, node, node->Assign.type_comment);
}

static void emit_annotated_assignment(Unparser *unparser, const Node *node) {
    bool is_parenthesized = !node->AnnAssign.simple && node->AnnAssign.target->kind == NODE_Name;
    emit_line(unparser, is_parenthesized ? "(" : "", "", node->AnnAssign.target);
    unparse_after(unparser, is_parenthesized ? "): " : ": ", node->AnnAssign.annotation);
    unparse_after(unparser, " = ", node->AnnAssign.value);
}

static void emit_import_from(Unparser *unparser, const Node *node) {
    start_line(unparser, node->ImportFrom.is_lazy ? "lazy from " : "from ");
    buffer_append_repeated(unparser->out, '.', node->ImportFrom.level);
    emit(unparser, node->ImportFrom.module ? node->ImportFrom.module->bytes : "");
    emit(unparser, " import ");
    unparse_items(unparser, node->ImportFrom.names);
}

static void emit_declaration(Unparser *unparser, const Node *node) {
    start_line(unparser, node->kind == NODE_Global ? "global" : "nonlocal");
    FOR_EACH (name, node->Global.names) {
        emit(unparser, name == node->Global.names.items ? " " : ", ");
        emit(unparser, (*name)->bytes);
    }
}

static void emit_simple_statement(Unparser *unparser, const Node *node) {
    switch (node->kind) {
    case NODE_Expr:
        start_line(unparser, "");
        return unparse_in(unparser, node->Expr.value, BINDS_YIELD);
    case NODE_Assign:
        return emit_assignment(unparser, node);
    case NODE_AnnAssign:
        return emit_annotated_assignment(unparser, node);
    case NODE_AugAssign:
        emit_line(unparser, "", "", node->AugAssign.target);
        emit(unparser, " ");
        emit(unparser, unparse_operator(node->AugAssign.op));
        return unparse_after(unparser, "= ", node->AugAssign.value);
    case NODE_TypeAlias:
        emit_line(unparser, "type", " ", node->TypeAlias.name);
        emit_type_parameters(unparser, node->TypeAlias.type_params);
        return unparse_after(unparser, " = ", node->TypeAlias.value);
    case NODE_Return:
        return emit_line(unparser, "return", " ", node->Return.value);
    case NODE_Raise:
        emit_line(unparser, "raise", " ", node->Raise.exc);
        return unparse_after(unparser, " from ", node->Raise.cause);
    case NODE_Assert:
        emit_line(unparser, "assert", " ", node->Assert.test);
        return unparse_after(unparser, ", ", node->Assert.msg);
    case NODE_Delete:
        start_line(unparser, "del ");
        return unparse_items(unparser, node->Delete.targets);
    case NODE_Import:
        start_line(unparser, node->Import.is_lazy ? "lazy import " : "import ");
        return unparse_items(unparser, node->Import.names);
    case NODE_ImportFrom:
        return emit_import_from(unparser, node);
    case NODE_Global:
    case NODE_Nonlocal:
        return emit_declaration(unparser, node);
    default:
        return start_line(unparser, node->kind == NODE_Pass    ? "pass"
                                    : node->kind == NODE_Break ? "break"
                                                               : "continue");
    }
}

static void emit_statement(Unparser *unparser, const Node *node) {
    switch (node->kind) {
    case NODE_FunctionDef:
    case NODE_AsyncFunctionDef:
        return emit_function(unparser, node);
    case NODE_ClassDef:
        return emit_class(unparser, node);
    case NODE_If:
        return emit_if(unparser, node);
    case NODE_While:
        return emit_while(unparser, node);
    case NODE_For:
    case NODE_AsyncFor:
        return emit_for(unparser, node);
    case NODE_With:
    case NODE_AsyncWith:
        return emit_with(unparser, node);
    case NODE_Try:
    case NODE_TryStar:
        return emit_try(unparser, node);
    case NODE_Match:
        return emit_match(unparser, node);
    default:
        return emit_simple_statement(unparser, node);
    }
}

void unparse_tree(Buffer *out, const Node *node) {
    Unparser unparser = {out, .start = out->length};
    if (node->kind == NODE_Expression)
        return unparse_after(&unparser, "", node->Expression.body);
    if (node->kind == NODE_Module)
        unparser.type_ignores = node->Module.type_ignores;
    emit_statements(&unparser, node->Module.body, node->kind == NODE_Module);
}
