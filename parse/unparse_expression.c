/* Unparses expressions, patterns and the small nodes inside them. */
#include "parse/unparser.h"

typedef struct {
    const char *text;
    Strength strength;
} Operator;

static const Operator binary_operators[] = {
    [OPERATOR_Add] = {"+", BINDS_SUM},           [OPERATOR_Sub] = {"-", BINDS_SUM},
    [OPERATOR_Mult] = {"*", BINDS_PRODUCT},      [OPERATOR_MatMult] = {"@", BINDS_PRODUCT},
    [OPERATOR_Div] = {"/", BINDS_PRODUCT},       [OPERATOR_Mod] = {"%", BINDS_PRODUCT},
    [OPERATOR_Pow] = {"**", BINDS_POWER},        [OPERATOR_LShift] = {"<<", BINDS_SHIFT},
    [OPERATOR_RShift] = {">>", BINDS_SHIFT},     [OPERATOR_BitOr] = {"|", BINDS_BIT_OR},
    [OPERATOR_BitXor] = {"^", BINDS_BIT_XOR},    [OPERATOR_BitAnd] = {"&", BINDS_BIT_AND},
    [OPERATOR_FloorDiv] = {"//", BINDS_PRODUCT},
};

static const char *const unary_operators[] = {
    [OPERATOR_Invert] = "~", [OPERATOR_Not] = "not ", [OPERATOR_UAdd] = "+", [OPERATOR_USub] = "-"};

static const char *const comparisons[] = {
    [OPERATOR_Eq] = " == ",        [OPERATOR_NotEq] = " != ",     [OPERATOR_Lt] = " < ",
    [OPERATOR_LtE] = " <= ",       [OPERATOR_Gt] = " > ",         [OPERATOR_GtE] = " >= ",
    [OPERATOR_Is] = " is ",        [OPERATOR_IsNot] = " is not ", [OPERATOR_In] = " in ",
    [OPERATOR_NotIn] = " not in ",
};

const char *unparse_operator(BinaryOperator operator) {
    return binary_operators[operator].text;
}

static Strength strength_of(const Unparser *unparser, const Node *node) {
    switch (node->kind) {
    case NODE_NamedExpr:
        return unparser->is_annotation ? BINDS_TUPLE : BINDS_ASSIGNMENT;
    case NODE_Tuple:
        return node->Tuple.elts.count ? BINDS_TUPLE : BINDS_ASSIGNMENT;
    case NODE_Yield:
    case NODE_YieldFrom:
        return unparser->is_annotation ? BINDS_ASSIGNMENT : BINDS_YIELD;
    case NODE_Lambda:
    case NODE_IfExp:
        return BINDS_CONDITIONAL;
    case NODE_BoolOp:
        return node->BoolOp.op == OPERATOR_Or ? BINDS_OR : BINDS_AND;
    case NODE_UnaryOp:
        return node->UnaryOp.op == OPERATOR_Not ? BINDS_NOT : BINDS_SIGN;
    case NODE_Compare:
        return BINDS_COMPARISON;
    case NODE_BinOp:
        return binary_operators[node->BinOp.op].strength;
    case NODE_Await:
        return BINDS_AWAIT;
    case NODE_MatchAs:
        return node->MatchAs.pattern ? BINDS_CONDITIONAL : BINDS_ATOM;
    case NODE_MatchOr:
        return BINDS_BIT_OR;
    default:
        return BINDS_ATOM;
    }
}

static void emit_in(Unparser *unparser, const char *prefix, const Node *node, Strength place) {
    if (!node)
        return;
    emit(unparser, prefix);
    unparse_in(unparser, node, place);
}

void unparse_after(Unparser *unparser, const char *prefix, const Node *node) {
    emit_in(unparser, prefix, node, BINDS_CONDITIONAL);
}

static void emit_name(Unparser *unparser, const char *prefix, const Name *name) {
    if (!name)
        return;
    emit(unparser, prefix);
    buffer_append(unparser->out, name_text(name));
}

static void emit_joined(Unparser *unparser, const char *separator, NodeList nodes, Strength place) {
    for (uint32_t i = 0; i < nodes.count; i++)
        emit_in(unparser, i ? separator : "", nodes.items[i], place);
}

void unparse_items(Unparser *unparser, NodeList nodes) {
    emit_joined(unparser, ", ", nodes, BINDS_CONDITIONAL);
}

static void emit_display(Unparser *unparser, const char *opening, NodeList nodes, const char *closing) {
    emit(unparser, opening);
    unparse_items(unparser, nodes);
    emit(unparser, closing);
}

/* Puts a comma before each item of a list but the one that starts at `start`. */
static void separate(Unparser *unparser, size_t start) {
    if (unparser->out->length > start)
        emit(unparser, ", ");
}

void unparse_arguments(Unparser *unparser, NodeList positional, NodeList keywords) {
    emit_display(unparser, "", positional, positional.count && keywords.count ? ", " : "");
    unparse_items(unparser, keywords);
}

/* ast.unparse asks more of each operand than of the one before: `a or b or (c and d)`. */
static void emit_boolean(Unparser *unparser, const Node *node, Strength strength) {
    for (uint32_t i = 0; i < node->BoolOp.values.count; i++) {
        Strength place = MIN(strength + 1 + (unparser->is_annotation ? 0 : i), BINDS_ATOM);
        emit_in(unparser,
                !i                               ? ""
                : node->BoolOp.op == OPERATOR_Or ? " or "
                                                 : " and ",
                node->BoolOp.values.items[i], place);
    }
}

static void emit_binary(Unparser *unparser, const Node *node, Strength strength) {
    bool binds_rightwards = node->BinOp.op == OPERATOR_Pow;
    unparse_in(unparser, node->BinOp.left, strength + binds_rightwards);
    emit(unparser, " ");
    emit(unparser, unparse_operator(node->BinOp.op));
    emit_in(unparser, " ", node->BinOp.right, strength + !binds_rightwards);
}

static void emit_parameter(Unparser *unparser, size_t start, const char *stars, const Node *parameter,
                           const Node *value) {
    separate(unparser, start);
    emit(unparser, stars);
    unparse_after(unparser, "", parameter);
    unparse_after(unparser, "=", value);
}

static void emit_parameters(Unparser *unparser, const Node *node) {
    size_t start = unparser->out->length;
    NodeList only = node->arguments.posonlyargs, ordinary = node->arguments.args,
             defaults = node->arguments.defaults;
    uint32_t count = only.count + ordinary.count, required = count - defaults.count;
    for (uint32_t i = 0; i < count; i++) {
        emit_parameter(unparser, start, "", i < only.count ? only.items[i] : ordinary.items[i - only.count],
                       i < required ? NULL : defaults.items[i - required]);
        emit(unparser, i + 1 == only.count ? ", /" : "");
    }
    if (node->arguments.vararg || node->arguments.kwonlyargs.count)
        emit_parameter(unparser, start, "*", node->arguments.vararg, NULL);
    for (uint32_t i = 0; i < node->arguments.kwonlyargs.count; i++)
        emit_parameter(unparser, start, "", node->arguments.kwonlyargs.items[i],
                       node->arguments.kw_defaults.items[i]);
    if (node->arguments.kwarg)
        emit_parameter(unparser, start, "**", node->arguments.kwarg, NULL);
}

static void emit_lambda(Unparser *unparser, const Node *node) {
    const Node *parameters = node->Lambda.args;
    bool has_positional = parameters->arguments.posonlyargs.count || parameters->arguments.args.count;
    bool has_other =
        parameters->arguments.vararg || parameters->arguments.kwonlyargs.count || parameters->arguments.kwarg;
    unparse_after(unparser, has_positional || (has_other && !unparser->is_annotation) ? "lambda " : "lambda",
                  parameters);
    unparse_after(unparser, ": ", node->Lambda.body);
}

/* Without a key it is `**value`. */
static void emit_pair(Unparser *unparser, const Node *key, const Node *value) {
    unparse_after(unparser, "", key);
    emit_in(unparser, key ? ": " : "**", value, key ? BINDS_CONDITIONAL : BINDS_BIT_OR);
}

static void emit_mapping(Unparser *unparser, NodeList keys, NodeList values, const Name *rest) {
    emit(unparser, "{");
    for (uint32_t i = 0; i < keys.count; i++) {
        emit(unparser, i ? ", " : "");
        emit_pair(unparser, keys.items[i], values.items[i]);
    }
    emit_name(unparser, keys.count ? ", **" : "**", rest);
    emit(unparser, "}");
}

static void emit_comprehension(Unparser *unparser, const char *opening, const Node *node,
                               const char *closing) {
    emit(unparser, opening);
    if (node->kind != NODE_DictComp)
        unparse_after(unparser, "", node->ListComp.elt);
    else if (node->DictComp.value)
        emit_pair(unparser, node->DictComp.key, node->DictComp.value);
    else
        emit_pair(unparser, NULL, node->DictComp.key);
    NodeList clauses = node->kind == NODE_DictComp ? node->DictComp.generators : node->ListComp.generators;
    FOR_EACH (entry, clauses) {
        const Node *clause = *entry;
        emit_in(unparser, clause->comprehension.is_async ? " async for " : " for ",
                clause->comprehension.target, BINDS_TUPLE);
        emit_in(unparser, " in ", clause->comprehension.iter, BINDS_OR);
        FOR_EACH (condition, clause->comprehension.ifs)
            emit_in(unparser, " if ", *condition, BINDS_OR);
    }
    emit(unparser, closing);
}

static void emit_call(Unparser *unparser, const Node *node) {
    NodeList positional = node->Call.args;
    bool shares_parentheses = unparser->is_annotation && positional.count == 1 &&
                              !node->Call.keywords.count && positional.items[0]->kind == NODE_GeneratorExp;
    unparse_in(unparser, node->Call.func, BINDS_ATOM);
    emit(unparser, shares_parentheses ? "" : "(");
    unparse_arguments(unparser, positional, node->Call.keywords);
    emit(unparser, shares_parentheses ? "" : ")");
}

/* The dot of `1 .real` must not become part of the number. */
static void emit_attribute(Unparser *unparser, const Node *node) {
    const Node *value = node->Attribute.value;
    ConstantKind kind = value->kind == NODE_Constant ? value->Constant.value->kind : CONSTANT_NONE;
    bool is_integer = kind == CONSTANT_INT || kind == CONSTANT_BIG_INT ||
                      (kind == CONSTANT_BOOL && !unparser->is_annotation);
    unparse_in(unparser, value, BINDS_ATOM);
    emit_name(unparser, is_integer ? " ." : ".", node->Attribute.attr);
}

static void emit_subscript(Unparser *unparser, const Node *node) {
    const Node *slice = node->Subscript.slice;
    unparse_in(unparser, node->Subscript.value, BINDS_ATOM);
    emit_in(unparser, "[", slice,
            slice->kind == NODE_Tuple || unparser->is_annotation ? BINDS_TUPLE : BINDS_CONDITIONAL);
    emit(unparser, "]");
}

static void emit_class_pattern(Unparser *unparser, const Node *node) {
    unparse_in(unparser, node->MatchClass.cls, BINDS_ATOM);
    emit(unparser, "(");
    size_t start = unparser->out->length;
    unparse_items(unparser, node->MatchClass.patterns);
    for (uint32_t i = 0; i < node->MatchClass.kwd_attrs.count; i++) {
        separate(unparser, start);
        emit_name(unparser, "", node->MatchClass.kwd_attrs.items[i]);
        unparse_after(unparser, "=", node->MatchClass.kwd_patterns.items[i]);
    }
    emit(unparser, ")");
}

static void emit_pattern(Unparser *unparser, const Node *node) {
    switch (node->kind) {
    case NODE_MatchValue:
        return unparse_after(unparser, "", node->MatchValue.value);
    case NODE_MatchSingleton:
        return unparse_constant(unparser, node->MatchSingleton.value, NULL);
    case NODE_MatchSequence:
        return emit_display(unparser, "[", node->MatchSequence.patterns, "]");
    case NODE_MatchMapping:
        return emit_mapping(unparser, node->MatchMapping.keys, node->MatchMapping.patterns,
                            node->MatchMapping.rest);
    case NODE_MatchClass:
        return emit_class_pattern(unparser, node);
    case NODE_MatchStar:
        emit(unparser, "*");
        return emit(unparser, node->MatchStar.name ? node->MatchStar.name->bytes : "_");
    case NODE_MatchAs:
        emit_in(unparser, "", node->MatchAs.pattern, BINDS_BIT_OR);
        emit(unparser, node->MatchAs.pattern ? " as " : "");
        return emit(unparser, node->MatchAs.name ? node->MatchAs.name->bytes : "_");
    default:
        return emit_joined(unparser, " | ", node->MatchOr.patterns, BINDS_BIT_XOR);
    }
}

/* The nodes that are neither expressions nor patterns. */
static void emit_part(Unparser *unparser, const Node *node) {
    switch (node->kind) {
    case NODE_arguments:
        return emit_parameters(unparser, node);
    case NODE_arg:
        emit_name(unparser, "", node->arg.arg);
        return unparse_after(unparser, ": ", node->arg.annotation);
    case NODE_keyword:
        emit_name(unparser, "", node->keyword.arg);
        return unparse_after(unparser, node->keyword.arg ? "=" : "**", node->keyword.value);
    case NODE_alias:
        emit_name(unparser, "", node->alias.name);
        return emit_name(unparser, " as ", node->alias.asname);
    case NODE_withitem:
        unparse_after(unparser, "", node->withitem.context_expr);
        return unparse_after(unparser, " as ", node->withitem.optional_vars);
    case NODE_TypeVar:
        emit_name(unparser, "", node->TypeVar.name);
        unparse_after(unparser, ": ", node->TypeVar.bound);
        return unparse_after(unparser, " = ", node->TypeVar.default_value);
    case NODE_ParamSpec:
    case NODE_TypeVarTuple:
        emit_name(unparser, node->kind == NODE_ParamSpec ? "**" : "*", node->ParamSpec.name);
        return unparse_after(unparser, " = ", node->ParamSpec.default_value);
    default:
        return emit_pattern(unparser, node);
    }
}

static void emit_atom(Unparser *unparser, const Node *node) {
    switch (node->kind) {
    case NODE_Name:
        return buffer_append(unparser->out, name_text(node->Name.id));
    case NODE_Constant:
        return unparse_constant(unparser, node->Constant.value, node->Constant.kind);
    case NODE_JoinedStr:
    case NODE_TemplateStr:
        return unparse_template(unparser, node);
    case NODE_FormattedValue:
    case NODE_Interpolation:
        return unparse_field(unparser, node);
    case NODE_Attribute:
        return emit_attribute(unparser, node);
    case NODE_Subscript:
        return emit_subscript(unparser, node);
    case NODE_Call:
        return emit_call(unparser, node);
    case NODE_Starred:
        return emit_in(unparser, "*", node->Starred.value, BINDS_BIT_OR);
    case NODE_Slice:
        unparse_after(unparser, "", node->Slice.lower);
        emit(unparser, ":");
        unparse_after(unparser, "", node->Slice.upper);
        return unparse_after(unparser, ":", node->Slice.step);
    case NODE_List:
        return emit_display(unparser, "[", node->List.elts, "]");
    case NODE_Set:
        return emit_display(unparser, node->Set.elts.count ? "{" : "{*()", node->Set.elts, "}");
    case NODE_Dict:
        return emit_mapping(unparser, node->Dict.keys, node->Dict.values, NULL);
    case NODE_ListComp:
        return emit_comprehension(unparser, "[", node, "]");
    case NODE_SetComp:
    case NODE_DictComp:
        return emit_comprehension(unparser, "{", node, "}");
    case NODE_GeneratorExp:
        return emit_comprehension(unparser, "(", node, ")");
    default:
        return emit_part(unparser, node);
    }
}

static void emit_bare(Unparser *unparser, const Node *node, Strength strength) {
    Strength yielded = unparser->is_annotation ? BINDS_CONDITIONAL : BINDS_ATOM;
    switch (node->kind) {
    case NODE_NamedExpr:
        unparse_in(unparser, node->NamedExpr.target, BINDS_ATOM);
        return emit_in(unparser, " := ", node->NamedExpr.value, BINDS_ATOM);
    case NODE_Tuple:
        return emit_display(unparser, "", node->Tuple.elts, node->Tuple.elts.count == 1 ? "," : "");
    case NODE_Yield:
    case NODE_YieldFrom:
        emit(unparser, "yield");
        return emit_in(unparser, node->kind == NODE_Yield ? " " : " from ", node->Yield.value, yielded);
    case NODE_Lambda:
        return emit_lambda(unparser, node);
    case NODE_IfExp:
        unparse_in(unparser, node->IfExp.body, BINDS_OR);
        emit_in(unparser, " if ", node->IfExp.test, BINDS_OR);
        return unparse_after(unparser, " else ", node->IfExp.orelse);
    case NODE_BoolOp:
        return emit_boolean(unparser, node, strength);
    case NODE_UnaryOp:
        return emit_in(unparser, unary_operators[node->UnaryOp.op], node->UnaryOp.operand, strength);
    case NODE_Compare:
        unparse_in(unparser, node->Compare.left, BINDS_BIT_OR);
        for (uint32_t i = 0; i < node->Compare.ops.count; i++)
            emit_in(unparser, comparisons[node->Compare.ops.items[i]], node->Compare.comparators.items[i],
                    BINDS_BIT_OR);
        return;
    case NODE_BinOp:
        return emit_binary(unparser, node, strength);
    case NODE_Await:
        return emit_in(unparser, "await ", node->Await.value, BINDS_ATOM);
    default:
        return emit_atom(unparser, node);
    }
}

void unparse_in(Unparser *unparser, const Node *node, Strength place) {
    Strength strength = strength_of(unparser, node);
    if (strength < place)
        emit(unparser, "(");
    emit_bare(unparser, node, strength);
    if (strength < place)
        emit(unparser, ")");
}

void unparse_annotation(Buffer *out, const Node *annotation) {
    unparse_after(&(Unparser){out, .is_annotation = true}, "", annotation);
}
