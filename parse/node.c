/* The run-time descriptions of the node classes, and the walk that they allow. */
#include "parse/parse.h"

#define LITERAL(word)                                                                                        \
    { #word, sizeof #word - 1 }

#define DESCRIBE_FIELD(class, name, type, count)                                                             \
    {LITERAL(name), FIELD_##type, COUNT_##count, offsetof(Node, class.name)},
#define NODE(name, category, ...)                                                                            \
    static const NodeField name##_fields[] = {EACH_FIELD(DESCRIBE_FIELD, name, ##__VA_ARGS__)};
#include "parse/node_table.h"

const NodeClass node_classes[NODE_KIND_COUNT] = {
#define NODE(name, category, ...)                                                                            \
    {LITERAL(name), FIELD_##category, NODE_SIZE(name), COUNT_OF(name##_fields), name##_fields},
#include "parse/node_table.h"
};

#define WORD(name) LITERAL(name),
#define LISTED(name, WORDS)                                                                                  \
    [FIELD_##name] = {LITERAL(name), false, COUNT_OF(((Text[]){WORDS(WORD)})), (const Text[]){WORDS(WORD)}}
#define PLAIN(word) [FIELD_##word] = {.name = LITERAL(word)}
#define CATEGORY(word, positioned) [FIELD_##word] = {.name = LITERAL(word), .has_position = positioned},

const FieldTypeInfo field_types[FIELD_TYPE_COUNT] = {PLAIN(identifier),
                                                     PLAIN(string),
                                                     PLAIN(constant),
                                                     PLAIN(int),
                                                     LISTED(expr_context, CONTEXTS),
                                                     LISTED(boolop, BOOLEAN_OPERATORS),
                                                     LISTED(operator, BINARY_OPERATORS),
                                                     LISTED(unaryop, UNARY_OPERATORS),
                                                     LISTED(cmpop, COMPARISONS),
                                                     CATEGORIES(CATEGORY)};

bool node_visit_children(Node *node, NodeVisitor *visit, void *context) {
    FOR_EACH_FIELD (field, node->kind) {
        if (!field_holds_nodes(field))
            continue;
        NodeList children = field_is_list(field) ? NODE_FIELD(node, field, NodeList)
                                                 : (NodeList){&NODE_FIELD(node, field, Node *), 1, 1};
        FOR_EACH (child, children)
            if (*child && !visit(context, child))
                return false;
    }
    return true;
}
