/* One walk over the tree, children first, that replaces each expression whose value is already known.
 *
 * With --no-optimize, only what the language requires is folded: __debug__ and the literals in patterns. */
#include "compile/fold/fold.h"

#include "compile/fold/value.h"
#include "symtable/symtable.h"

typedef struct {
    Unit *unit;
    Evaluator evaluator;
    const Name *debug;
    int64_t nodes;
    bool is_enabled;
    bool keeps_annotations; /* they will be stored as text */
} Folder;

Node *constant_node(Arena *arena, Span at, const Constant *value) {
    Node *node = node_new(arena, NODE_Constant, at);
    node->Constant.value = value;
    return node;
}

static const Constant *value_of(const Node *node) {
    return node->kind == NODE_Constant ? node->Constant.value : NULL;
}

const Constant *tuple_of_constants(Arena *arena, NodeList items) {
    FOR_EACH (item, items)
        if (!value_of(*item))
            return NULL;
    const Constant **members = ARENA_NEW(arena, const Constant *, items.count);
    for (uint32_t i = 0; i < items.count; i++)
        members[i] = value_of(items.items[i]);
    return constant_tuple(arena, (ConstantList){members, items.count, items.count});
}

BinaryOp binary_op_of(BinaryOperator op) {
    static const BinaryOp ops[] = {
        [OPERATOR_Add] = NB_ADD,
        [OPERATOR_Sub] = NB_SUBTRACT,
        [OPERATOR_Mult] = NB_MULTIPLY,
        [OPERATOR_MatMult] = NB_MATRIX_MULTIPLY,
        [OPERATOR_Div] = NB_TRUE_DIVIDE,
        [OPERATOR_Mod] = NB_REMAINDER,
        [OPERATOR_Pow] = NB_POWER,
        [OPERATOR_LShift] = NB_LSHIFT,
        [OPERATOR_RShift] = NB_RSHIFT,
        [OPERATOR_BitOr] = NB_OR,
        [OPERATOR_BitXor] = NB_XOR,
        [OPERATOR_BitAnd] = NB_AND,
        [OPERATOR_FloorDiv] = NB_FLOOR_DIVIDE,
    };
    return ops[op];
}

bool has_starred(NodeList items) {
    FOR_EACH (item, items)
        if ((*item)->kind == NODE_Starred)
            return true;
    return false;
}

/* `node`, or a constant in its place if there is a value. */
static Node *replace(Folder *folder, Node *node, const Constant *value) {
    return value ? constant_node(&folder->unit->arena, node->at, value) : node;
}

/* `not a in b` is `a not in b`. An ordering has no such opposite: think of NaN. */
static bool negate_comparison(Node *node) {
    if (node->kind != NODE_Compare || node->Compare.ops.count != 1)
        return false;
    Comparison *op = node->Compare.ops.items;
    if (*op == OPERATOR_Is || *op == OPERATOR_IsNot)
        *op = *op == OPERATOR_Is ? OPERATOR_IsNot : OPERATOR_Is;
    else if (*op == OPERATOR_In || *op == OPERATOR_NotIn)
        *op = *op == OPERATOR_In ? OPERATOR_NotIn : OPERATOR_In;
    else
        return false;
    return true;
}

static Node *fold_unary(Folder *folder, Node *node) {
    Node *operand = node->UnaryOp.operand;
    if (value_of(operand))
        return replace(folder, node, value_unary(&folder->evaluator, node->UnaryOp.op, value_of(operand)));
    return node->UnaryOp.op == OPERATOR_Not && negate_comparison(operand) ? operand : node;
}

static Node *fold_binary(Folder *folder, Node *node) {
    const Constant *left = value_of(node->BinOp.left), *right = value_of(node->BinOp.right);
    if (left && right)
        return replace(folder, node,
                       value_binary(&folder->evaluator, binary_op_of(node->BinOp.op), left, right));
    if (!left || left->kind != CONSTANT_STR || node->BinOp.op != OPERATOR_Mod ||
        node->BinOp.right->kind != NODE_Tuple)
        return node;
    Node *string = fold_percent_format(&folder->unit->arena, node);
    return string ? string : node;
}

static Node *fold_subscript(Folder *folder, Node *node) {
    const Constant *sequence = value_of(node->Subscript.value), *index = value_of(node->Subscript.slice);
    if (!sequence || !index || node->Subscript.ctx != CONTEXT_Load)
        return node;
    return replace(folder, node, value_item(&folder->evaluator, sequence, index));
}

/* A list or set that is only looped over or searched can be a tuple or frozenset. */
static void freeze(Folder *folder, Node **collection) {
    Arena *arena = &folder->unit->arena;
    Node *node = *collection;
    if (node->kind == NODE_List && !has_starred(node->List.elts)) {
        node->kind = NODE_Tuple;
        *collection = replace(folder, node, tuple_of_constants(arena, node->Tuple.elts));
    } else if (node->kind == NODE_Set) {
        const Constant *tuple = tuple_of_constants(arena, node->Set.elts);
        *collection = replace(folder, node, tuple ? value_frozenset(arena, tuple->members) : NULL);
    }
}

static void freeze_searched(Folder *folder, Node *comparison) {
    uint32_t last = comparison->Compare.ops.count - 1;
    if (comparison->Compare.ops.items[last] == OPERATOR_In ||
        comparison->Compare.ops.items[last] == OPERATOR_NotIn)
        freeze(folder, &comparison->Compare.comparators.items[last]);
}

/* The node's children are folded already. */
static Node *simplify(Folder *folder, Node *node) {
    switch (node->kind) {
    case NODE_UnaryOp:
        return fold_unary(folder, node);
    case NODE_BinOp:
        return fold_binary(folder, node);
    case NODE_Subscript:
        return fold_subscript(folder, node);
    case NODE_Tuple:
        if (node->Tuple.ctx != CONTEXT_Load)
            return node;
        return replace(folder, node, tuple_of_constants(&folder->unit->arena, node->Tuple.elts));
    case NODE_Compare:
        freeze_searched(folder, node);
        return node;
    case NODE_For:
        freeze(folder, &node->For.iter);
        return node;
    case NODE_comprehension:
        freeze(folder, &node->comprehension.iter);
        return node;
    default:
        return node;
    }
}

static bool fold(void *context, Node **place);

/* Folds the children but for an annotation that is to keep its text. */
static void fold_around_annotation(Folder *folder, Node *node, Node **annotation) {
    Node *kept = *annotation;
    if (folder->keeps_annotations)
        *annotation = NULL;
    node_visit_children(node, fold, folder);
    if (folder->keeps_annotations)
        *annotation = kept;
}

/* `'a' + 'b'` at the start of a body must not become its docstring, so the result is put in an f-string. */
static void fold_body_owner(Folder *folder, Node *node, const NodeList *body, Node **annotation) {
    bool had_docstring = node_docstring(*body);
    fold_around_annotation(folder, node, annotation ? annotation : &(Node *){NULL});
    if (had_docstring || !node_docstring(*body))
        return;
    Node *statement = body->items[0], *string = node_new(&folder->unit->arena, NODE_JoinedStr, statement->at);
    LIST_PUSH(&folder->unit->arena, &string->JoinedStr.values, statement->Expr.value);
    statement->Expr.value = string;
}

static void fold_pattern(Folder *folder, Node *pattern) {
    bool was_enabled = folder->is_enabled;
    folder->is_enabled = true;
    node_visit_children(pattern, fold, folder);
    folder->is_enabled = was_enabled;
}

static bool fold(void *context, Node **place) {
    Folder *folder = context;
    Node *node = *place;
    folder->nodes++;
    switch (node->kind) {
    case NODE_Constant:
        break;
    case NODE_Name:
        if (node->Name.id == folder->debug && node->Name.ctx == CONTEXT_Load)
            *place = replace(folder, node, constant_bool(!folder->unit->options.optimize));
        break;
    case NODE_Module:
        fold_body_owner(folder, node, &node->Module.body, NULL);
        break;
    case NODE_ClassDef:
        fold_body_owner(folder, node, &node->ClassDef.body, NULL);
        break;
    case NODE_FunctionDef:
    case NODE_AsyncFunctionDef:
        fold_body_owner(folder, node, &node->FunctionDef.body, &node->FunctionDef.returns);
        break;
    case NODE_arg:
        fold_around_annotation(folder, node, &node->arg.annotation);
        break;
    case NODE_AnnAssign:
        fold_around_annotation(folder, node, &node->AnnAssign.annotation);
        break;
    case NODE_MatchValue:
    case NODE_MatchMapping:
        fold_pattern(folder, node);
        break;
    default:
        node_visit_children(node, fold, folder);
        if (folder->is_enabled)
            *place = simplify(folder, node);
    }
    return true;
}

int64_t fold_tree(Unit *unit) {
    Folder folder = {
        .unit = unit,
        .evaluator = {.arena = &unit->arena},
        .debug = unit_name(unit, TEXT("__debug__")),
        .is_enabled = !unit->options.skip_optimizer,
        .keeps_annotations = unit->scope->table->future_flags & FUTURE_ANNOTATIONS,
    };
    fold(&folder, &unit->tree);
    return folder.nodes;
}
