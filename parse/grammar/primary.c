/* What can follow an atom: attributes, calls and subscripts. */
#include "parse/grammar/parser.h"

#include "parse/mistakes/mistake.h"

/* '*' expression | NAME ':=' expression | expression, none of which may be followed by '=' */
static Node *parse_positional_argument(Parser *parser) {
    if (sees_pair(parser, TOKEN_NAME, TOKEN_EQUAL)) {
        parser->token++;
        return NULL;
    }
    Node *argument = sees(parser, TOKEN_STAR)                          ? parse_starred_expression(parser)
                     : sees_pair(parser, TOKEN_NAME, TOKEN_COLONEQUAL) ? parse_named_expression(parser)
                                                                       : parse_expression(parser);
    if (!argument || argument->kind == NODE_Starred)
        return argument;
    return sees(parser, TOKEN_EQUAL) || sees(parser, TOKEN_COLONEQUAL) ? NULL : argument;
}

/* NAME '=' expression | '**' expression */
static Node *parse_keyword_argument(Parser *parser) {
    const Token *start = parser->token;
    const Name *name = take_name(parser);
    Node *value = take(parser, name ? TOKEN_EQUAL : TOKEN_DOUBLESTAR) ? parse_expression(parser) : NULL;
    return value ? NEW_NODE(parser, keyword, span_from(parser, start), name, value) : NULL;
}

/* The arguments from the first keyword on. `*` is allowed until the first `**`. */
static void parse_later_arguments(Parser *parser, Arguments *arguments) {
    bool has_double_star = false;
    for (bool is_first = !arguments->positional.count;; is_first = false) {
        const Token *mark = parser->token;
        if (!is_first && !take(parser, TOKEN_COMMA))
            return;
        EXPLAIN(parser, mistake_in_keyword_argument);
        bool is_starred = sees(parser, TOKEN_STAR) && !has_double_star;
        has_double_star |= sees(parser, TOKEN_DOUBLESTAR);
        Node *argument = is_starred ? parse_starred_expression(parser) : parse_keyword_argument(parser);
        if (!argument) {
            retreat(parser, mark);
            return;
        }
        append(parser, is_starred ? &arguments->positional : &arguments->keywords, argument);
    }
}

/* The rest of the list, after its first positional argument or in place of it. */
static void continue_arguments(Parser *parser, Node *first, Arguments *arguments) {
    if (first) {
        append(parser, &arguments->positional, first);
        if (!sees(parser, TOKEN_COMMA))
            return;
        append_after_commas(parser, &arguments->positional, parse_positional_argument);
    }
    parse_later_arguments(parser, arguments);
}

bool parse_argument_list(Parser *parser, Arguments *arguments) {
    continue_arguments(parser, optional(parser, parse_positional_argument), arguments);
    return arguments->positional.count || arguments->keywords.count;
}

/* [','] ')', where `start` follows the opening parenthesis. */
static bool close_arguments(Parser *parser, const Token *start) {
    if (parser->token != start)
        take(parser, TOKEN_COMMA);
    if (take(parser, TOKEN_RPAR))
        return true;
    EXPLAIN_FROM(parser, start, mistake_in_arguments);
    return false;
}

bool parse_class_arguments(Parser *parser, Arguments *arguments) {
    const Token *start = ++parser->token;
    parse_argument_list(parser, arguments);
    return close_arguments(parser, start);
}

/* generator | '(' [arguments [',']] ')' */
static Node *extend_call(Parser *parser, const Token *start, Node *function) {
    const Token *opening = parser->token++;
    Arguments arguments = {0};
    if (take(parser, TOKEN_RPAR))
        return NEW_NODE(parser, Call, span_from(parser, start), .func = function);
    Node *first = optional(parser, parse_positional_argument);
    if (first && sees_comprehension(parser)) {
        Node *generator = parse_generator(parser, opening, first);
        if (!generator) {
            EXPLAIN_FROM(parser, opening + 1, mistake_in_arguments);
            return NULL;
        }
        append(parser, &arguments.positional, generator);
    } else {
        continue_arguments(parser, first, &arguments);
        if (!close_arguments(parser, opening + 1))
            return NULL;
    }
    return NEW_NODE(parser, Call, span_from(parser, start), function, arguments.positional,
                    arguments.keywords);
}

/* slice: [expression] ':' [expression] [':' [expression]] | named_expression | starred_expression */
static Node *parse_slice(Parser *parser) {
    const Token *start = parser->token;
    if (sees(parser, TOKEN_STAR))
        return parse_starred_expression(parser);
    if (sees_pair(parser, TOKEN_NAME, TOKEN_COLONEQUAL))
        return parse_named_expression(parser);
    Node *lower = NULL;
    if (!sees(parser, TOKEN_COLON) && !(lower = parse_named_expression(parser)))
        return NULL;
    if (!take(parser, TOKEN_COLON))
        return lower;
    Node *upper = optional(parser, parse_expression);
    Node *step = take(parser, TOKEN_COLON) ? optional(parser, parse_expression) : NULL;
    return NEW_NODE(parser, Slice, span_from(parser, start), lower, upper, step);
}

/* '[' ','.slice+ [','] ']' */
static Node *extend_subscript(Parser *parser, const Token *start, Node *value) {
    const Token *first = ++parser->token;
    Node *slice = parse_slice(parser);
    if (slice && (sees(parser, TOKEN_COMMA) || slice->kind == NODE_Starred))
        slice = NEW_NODE(parser, Tuple, span_from(parser, first), items_after(parser, slice, parse_slice),
                         CONTEXT_Load);
    if (!slice || !take(parser, TOKEN_RSQB))
        return NULL;
    return NEW_NODE(parser, Subscript, span_from(parser, start), value, slice, CONTEXT_Load);
}

/* '.' NAME */
static Node *extend_attribute(Parser *parser, const Token *start, Node *value) {
    parser->token++;
    const Name *name = take_name(parser);
    return name ? NEW_NODE(parser, Attribute, span_from(parser, start), value, name, CONTEXT_Load) : NULL;
}

/* primary: atom (attribute | call | subscript)* */
static Node *parse_fresh_primary(Parser *parser) {
    const Token *start = parser->token;
    Node *node = LIKELY(start->type == TOKEN_NAME)
                     ? NEW_NODE(parser, Name, start->at, take_name(parser), CONTEXT_Load)
                     : parse_atom(parser);
    while (node) {
        const Token *mark = parser->token;
        Node *extended;
        if (mark->type == TOKEN_DOT)
            extended = extend_attribute(parser, start, node);
        else if (mark->type == TOKEN_LPAR)
            extended = extend_call(parser, start, node);
        else if (mark->type == TOKEN_LSQB)
            extended = extend_subscript(parser, start, node);
        else
            break;
        if (!extended) {
            retreat(parser, mark);
            break;
        }
        node = extended;
    }
    return node;
}

/* CPython looks for a generator after a primary, and that check takes any bracket. */
static COLD Node *parse_explained_primary(Parser *parser) {
    Node *node = parse_fresh_primary(parser);
    if (node && (sees(parser, TOKEN_LSQB) || sees(parser, TOKEN_LBRACE)))
        EXPLAIN(parser, mistake_in_comprehension);
    return node;
}

Node *parse_primary(Parser *parser) {
    if (UNLIKELY(parser->memory))
        return parser_recall(parser, RECALL_PRIMARY, parse_explained_primary);
    return parse_fresh_primary(parser);
}
