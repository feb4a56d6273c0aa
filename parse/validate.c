/* The rules for single nodes. The words are those of compile()'s ValueError, where it has one. */
#include "parse/validate.h"

bool validate_is_single_target(NodeKind kind) {
    return kind == NODE_Name || kind == NODE_Attribute || kind == NODE_Subscript;
}

bool validate_is_target(NodeKind kind) {
    return validate_is_single_target(kind) || kind == NODE_Starred || kind == NODE_List || kind == NODE_Tuple;
}

static const char *unless(bool condition, const char *fault) {
    return condition ? NULL : fault;
}

/* Below the root, the lists that may not be empty are those with these names. */
static const char *check_empty_lists(Arena *arena, const Node *node) {
    static const Text needed[] = {TEXT("body"), TEXT("targets"), TEXT("items"), TEXT("cases"), TEXT("names")};
    FOR_EACH_FIELD (field, node->kind) {
        if (!field_is_list(field) || NODE_FIELD(node, field, NodeList).count)
            continue;
        for (size_t i = 0; i < COUNT_OF(needed); i++) {
            if (text_equal(field->name, needed[i])) {
                SCOPED_BUFFER(fault);
                buffer_printf(&fault, "empty %s on %s", needed[i].bytes, node_classes[node->kind].name.bytes);
                return arena_copy_text(arena, buffer_text(&fault)).bytes;
            }
        }
    }
    return NULL;
}

static const char *check_name(const Name *name) {
    if (!name || name->bytes[0] > 'T')
        return NULL;
    return !strcmp(name->bytes, "None")    ? "identifier field can't represent 'None' constant"
           : !strcmp(name->bytes, "True")  ? "identifier field can't represent 'True' constant"
           : !strcmp(name->bytes, "False") ? "identifier field can't represent 'False' constant"
                                           : NULL;
}

static const char *check_capture(const Name *name) {
    return name && !strcmp(name->bytes, "_") ? "can't capture name '_' in patterns" : check_name(name);
}

static bool is_literal(const Node *node, ConstantKind least, ConstantKind most) {
    return node->kind == NODE_Constant && node->Constant.value->kind >= least &&
           node->Constant.value->kind <= most;
}

/* Python 3.15 allows the plus sign. */
static const Node *without_sign(const Node *node) {
    bool is_signed = node->kind == NODE_UnaryOp &&
                     (node->UnaryOp.op == OPERATOR_USub || node->UnaryOp.op == OPERATOR_UAdd);
    return is_signed ? node->UnaryOp.operand : node;
}

static bool is_complex_literal(const Node *node) {
    return node->kind == NODE_BinOp && (node->BinOp.op == OPERATOR_Add || node->BinOp.op == OPERATOR_Sub) &&
           is_literal(without_sign(node->BinOp.left), CONSTANT_INT, CONSTANT_FLOAT) &&
           is_literal(node->BinOp.right, CONSTANT_COMPLEX, CONSTANT_COMPLEX);
}

static const char *check_matched_value(const Node *value) {
    if (value->kind == NODE_Constant)
        return unless(is_literal(value, CONSTANT_INT, CONSTANT_BYTES),
                      "unexpected constant inside of a literal pattern");
    /* The compiler refuses the strings, with a SyntaxError. */
    return unless(
        value->kind == NODE_Attribute || value->kind == NODE_JoinedStr || value->kind == NODE_TemplateStr ||
            is_literal(without_sign(value), CONSTANT_INT, CONSTANT_COMPLEX) || is_complex_literal(value),
        "patterns may only match literals and attribute lookups");
}

static const char *check_mapping_pattern(const Node *node) {
    if (node->MatchMapping.keys.count != node->MatchMapping.patterns.count)
        return "MatchMapping doesn't have the same number of keys as patterns";
    FOR_EACH (key, node->MatchMapping.keys)
        if (!is_literal(*key, CONSTANT_NONE, CONSTANT_BOOL) && check_matched_value(*key))
            return check_matched_value(*key);
    return check_capture(node->MatchMapping.rest);
}

static const char *check_class_pattern(const Node *node) {
    if (node->MatchClass.kwd_attrs.count != node->MatchClass.kwd_patterns.count)
        return "MatchClass doesn't have the same number of keyword attributes as patterns";
    FOR_EACH (name, node->MatchClass.kwd_attrs)
        if (check_name(*name))
            return check_name(*name);
    const Node *class = node->MatchClass.cls;
    while (class->kind == NODE_Attribute)
        class = class->Attribute.value;
    return unless(class->kind == NODE_Name, "MatchClass cls field can only contain Name or Attribute nodes.");
}

static const char *check_pattern(const Node *node, const Node *parent) {
    switch (node->kind) {
    case NODE_MatchValue:
        return check_matched_value(node->MatchValue.value);
    case NODE_MatchSingleton:
        return unless(node->MatchSingleton.value->kind <= CONSTANT_BOOL,
                      "MatchSingleton can only contain None, True and False");
    case NODE_MatchMapping:
        return check_mapping_pattern(node);
    case NODE_MatchClass:
        return check_class_pattern(node);
    case NODE_MatchStar:
        return parent->kind == NODE_MatchSequence ? check_capture(node->MatchStar.name)
                                                  : "can't use MatchStar here";
    case NODE_MatchAs:
        if (node->MatchAs.pattern && !node->MatchAs.name)
            return "MatchAs must specify a target name if a pattern is given";
        return check_capture(node->MatchAs.name);
    case NODE_MatchOr:
        return unless(node->MatchOr.patterns.count >= 2, "MatchOr requires at least 2 patterns");
    default:
        return NULL;
    }
}

static const char *check_statement(const Node *node) {
    switch (node->kind) {
    case NODE_TypeAlias:
        return unless(node->TypeAlias.name->kind == NODE_Name, "TypeAlias with non-Name name");
    case NODE_AugAssign:
        return unless(validate_is_single_target(node->AugAssign.target->kind),
                      "the target of AugAssign must be a Name, Attribute or Subscript");
    case NODE_AnnAssign:
        if (node->AnnAssign.simple && node->AnnAssign.target->kind != NODE_Name)
            return "AnnAssign with simple non-Name target";
        return unless(validate_is_single_target(node->AnnAssign.target->kind),
                      "the target of AnnAssign must be a Name, Attribute or Subscript");
    case NODE_Raise:
        return unless(node->Raise.exc || !node->Raise.cause, "Raise with cause but no exception");
    case NODE_Try:
    case NODE_TryStar:
        if (!node->Try.handlers.count && !node->Try.finalbody.count)
            return node->kind == NODE_Try ? "Try has neither except handlers nor finalbody"
                                          : "TryStar has neither except handlers nor finalbody";
        return unless(node->Try.handlers.count || !node->Try.orelse.count,
                      node->kind == NODE_Try ? "Try has orelse but no except handlers"
                                             : "TryStar has orelse but no except handlers");
    case NODE_ImportFrom:
        return unless(node->ImportFrom.level >= 0, "Negative ImportFrom level");
    default:
        return NULL;
    }
}

static const char *check_arguments(const Node *node) {
    if (node->arguments.defaults.count > node->arguments.posonlyargs.count + node->arguments.args.count)
        return "more positional defaults than args on arguments";
    return unless(node->arguments.kw_defaults.count == node->arguments.kwonlyargs.count,
                  "length of kwonlyargs is not the same as kw_defaults on arguments");
}

static const char *check_conversion(int32_t conversion) {
    return unless(conversion == -1 || conversion == 's' || conversion == 'r' || conversion == 'a',
                  "a conversion must be -1, 97 (!a), 114 (!r) or 115 (!s)");
}

const char *validate_node(Arena *arena, const Node *node, const Node *parent) {
    switch (node->kind) {
    case NODE_Module:
    case NODE_Interactive:
    case NODE_Constant:
    case NODE_Attribute:
    case NODE_Call:
        return NULL;
    case NODE_Name:
        return check_name(node->Name.id);
    case NODE_TypeVar:
    case NODE_ParamSpec:
    case NODE_TypeVarTuple:
        return check_name(node->TypeVar.name);
    case NODE_ListComp:
    case NODE_SetComp:
    case NODE_GeneratorExp:
    case NODE_DictComp:
        return unless(node->kind == NODE_DictComp ? node->DictComp.generators.count
                                                  : node->ListComp.generators.count,
                      "comprehension with no generators");
    case NODE_BoolOp:
        return unless(node->BoolOp.values.count >= 2, "BoolOp with less than 2 values");
    case NODE_NamedExpr:
        return unless(node->NamedExpr.target->kind == NODE_Name, "NamedExpr target isn't a Name");
    case NODE_Dict:
        return unless(node->Dict.keys.count == node->Dict.values.count,
                      "Dict doesn't have the same number of keys as values");
    case NODE_Compare:
        if (!node->Compare.comparators.count)
            return "Compare with no comparators";
        return unless(node->Compare.ops.count == node->Compare.comparators.count,
                      "Compare has a different number of comparators and operands");
    case NODE_FormattedValue:
        return check_conversion(node->FormattedValue.conversion);
    case NODE_Interpolation:
        return check_conversion(node->Interpolation.conversion);
    case NODE_arguments:
        return check_arguments(node);
    default:
        if (node_classes[node->kind].category == FIELD_pattern)
            return check_pattern(node, parent);
        const char *fault = check_empty_lists(arena, node);
        return fault ? fault : check_statement(node);
    }
}
