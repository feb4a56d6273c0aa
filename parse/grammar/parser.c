/* The parser's entry: the start rules, the two passes, and the limit on depth. */
#include "parse/grammar/parser.h"

#include "common/unicode.h"
#include "parse/mistakes/mistake.h"

/* A token adds at most two levels to a tree. So only a line of this many tokens, or rules nested this deep,
 * can make one that is too high. */
enum { SUSPICIOUS_SIZE = NESTING_LIMIT / 8 };

enum { FUTURE_DIAMOND_FLAG = 0x400000 };

struct Recollection {
    Node *node;
    const Token *end; /* NULL until the rule has been applied here */
};

void parser_start_remembering(Parser *parser) {
    if (!parser->memory)
        parser->memory = ARENA_NEW(parser->arena, Recollection, parser->tokens->list.count * RECALL_COUNT);
}

Node *parser_recall(Parser *parser, RecalledRule which, Rule *rule) {
    Recollection *known =
        &parser->memory[(parser->token - parser->tokens->list.items) * RECALL_COUNT + which];
    if (!known->end) {
        known->node = parser_descend(parser, rule);
        known->end = parser->token;
    }
    parser->token = known->end;
    return known->node;
}

Node *parser_descend(Parser *parser, Rule *rule) {
    if (UNLIKELY(++parser->depth > SUSPICIOUS_SIZE)) {
        parser->may_be_too_deep = true;
        if (parser->depth > NESTING_LIMIT)
            refuse_without_place(parser, "Parser stack overflowed - Python source too complex to parse");
    }
    Node *node = rule(parser);
    parser->depth--;
    return node;
}

bool parser_end_line(Parser *parser) {
    if (!take(parser, TOKEN_NEWLINE))
        return false;
    parser->may_be_too_deep |= parser->token - parser->line_start > SUSPICIOUS_SIZE;
    parser->line_start = parser->token;
    return true;
}

static const Name *normal_form(Parser *parser, const Token *token) {
    SCOPED_BUFFER(normal);
    unicode_normalize(&normal, spelling_of(parser, token), NORMAL_NFKC);
    return unit_name(parser->unit, buffer_text(&normal));
}

const Name *parser_normalized_name(Parser *parser, const Token *token) {
    const Name *name = normal_form(parser, token);
    if (!strcmp(name->bytes, "None") || !strcmp(name->bytes, "True") || !strcmp(name->bytes, "False"))
        refuse_finally(parser, "ValueError", "identifier field can't represent '%s' constant", name->bytes);
    return name;
}

/* file: statement* ENDMARKER */
static Node *parse_file(Parser *parser) {
    NodeList body = {0}, ignores = {0};
    while (!sees(parser, TOKEN_ENDMARKER))
        if (!parse_statement(parser, &body))
            return NULL;
    FOR_EACH (comment, parser->tokens->type_ignores)
        append(parser, &ignores,
               NEW_NODE(parser, TypeIgnore, NO_SPAN, comment->line, unit_name(parser->unit, comment->tag)));
    return NEW_NODE(parser, Module, NO_SPAN, body, ignores);
}

/* With no line end after them, CPython takes blanks for the start of a line: eval("1\n  "). */
static bool ends_in_indentation(Text text) {
    const char *newline = memrchr(text.bytes, '\n', text.length);
    return newline && newline[1] && !newline[1 + strspn(newline + 1, " \t")];
}

/* eval: expressions NEWLINE* ENDMARKER */
static Node *parse_eval(Parser *parser) {
    Node *body = parse_expressions(parser);
    parser->may_be_too_deep |= parser->token - parser->line_start > SUSPICIOUS_SIZE;
    while (body && take(parser, TOKEN_NEWLINE))
        continue;
    if (!body || !sees(parser, TOKEN_ENDMARKER))
        return NULL;
    if (ends_in_indentation(parser->tokens->list.text))
        refuse_indentation(parser, "unexpected indent");
    return NEW_NODE(parser, Expression, NO_SPAN, body);
}

static bool is_compound(const Node *statement) {
    FOR_EACH_FIELD (field, statement->kind)
        if (field->type == FIELD_stmt || field->type == FIELD_match_case)
            return true;
    return false;
}

/* interactive: compound_statement ENDMARKER | simple_statements */
static Node *parse_interactive(Parser *parser) {
    NodeList body = {0};
    if (!parse_statement(parser, &body))
        return NULL;
    bool needs_line_end = is_compound(body.items[0]);
    if (sees(parser, TOKEN_ENDMARKER) && !(needs_line_end && is_implied_newline(parser, parser->token - 1)))
        return NEW_NODE(parser, Interactive, NO_SPAN, body);
    if (needs_line_end)
        return NULL;
    parser->token--;
    refuse_finally(parser, "SyntaxError", "multiple statements found while compiling a single statement");
}

Node *parser_run_pass(Parser *parser) {
    static Rule *const start_rules[] = {
        [MODE_EXEC] = parse_file, [MODE_EVAL] = parse_eval, [MODE_SINGLE] = parse_interactive};
    const UnitOptions *options = &parser->unit->options;
    parser->token = parser->line_start = parser->tokens->list.items;
    parser->spells_not_equal_as_diamond = options->future_flags & FUTURE_DIAMOND_FLAG;
    return start_rules[options->mode](parser);
}

static bool fits_height(void *room, Node **node) {
    int32_t rest = *(int32_t *)room - 1;
    return rest >= 0 && node_visit_children(*node, fits_height, &rest);
}

static _Noreturn COLD void explain_failure(Parser *parser) {
    const Token *furthest = last_looked_at(parser);
    parser->furthest = furthest;
    if (furthest->type != TOKEN_ERRORTOKEN) {
        parser->explains = true;
        parser->last_warned = parser->tokens->list.items + parser->tokens->list.count;
        parser->memory = NULL;
        parser_start_remembering(parser);
        parser_run_pass(parser);
    }
    refuse_unexplained(parser, furthest);
}

/* Not inlined, so that nothing that it changes lives in a register of the function that calls setjmp. */
static NEVER_INLINE void make_tree(Parser *parser) {
    Node *tree = parser_run_pass(parser);
    if (!tree)
        explain_failure(parser);
    if (parser->may_be_too_deep && !fits_height(&(int32_t){NESTING_LIMIT}, &tree))
        refuse_without_place(parser, "maximum recursion depth exceeded during compilation");
    if (!allows_version(parser, 13))
        mistake_in_version(parser, tree);
    parser->unit->tree = tree;
}

void parser_start(Parser *parser, Unit *unit) {
    const ParserTokens *tokens = tokens_for_parser(unit);
    const Token *first = tokens->list.items;
    *parser = (Parser){
        .arena = &unit->arena, .unit = unit, .tokens = tokens, .furthest = first, .last_warned = first};
}

bool parse_unit(Unit *unit) {
    Parser parser;
    parser_start(&parser, unit);
    if (setjmp(parser.escape))
        return false;
    make_tree(&parser);
    return true;
}
