/* Import statements. */
#include "parse/grammar/parser.h"

#include "parse/mistakes/mistake.h"

const Name *parse_dotted_name(Parser *parser) {
    const Name *name = take_name(parser);
    if (!name || !sees(parser, TOKEN_DOT))
        return name;
    SCOPED_BUFFER(dotted);
    buffer_append(&dotted, name_text(name));
    for (const Token *mark = parser->token; take(parser, TOKEN_DOT); mark = parser->token) {
        if (!(name = take_name(parser))) {
            retreat(parser, mark);
            break;
        }
        buffer_append_byte(&dotted, '.');
        buffer_append(&dotted, name_text(name));
    }
    return unit_name(parser->unit, buffer_text(&dotted));
}

/* ['as' NAME], after the name. */
static Node *finish_alias(Parser *parser, const Token *start, const Name *name) {
    const Name *new_name = NULL;
    if (!name || (take(parser, TOKEN_AS) && !(new_name = take_name(parser))))
        return NULL;
    return NEW_NODE(parser, alias, span_from(parser, start), name, new_name);
}

static Node *parse_module_alias(Parser *parser) {
    const Token *start = parser->token;
    return finish_alias(parser, start, parse_dotted_name(parser));
}

static Node *parse_member_alias(Parser *parser) {
    const Token *start = parser->token;
    return finish_alias(parser, start, take_name(parser));
}

static bool take_import_keyword(Parser *parser) {
    if (!take(parser, TOKEN_IMPORT))
        return false;
    if (parser->explains && sees(parser, TOKEN_NEWLINE))
        refuse_onward(parser, parser->token->at, "Expected one or more names after 'import'");
    return true;
}

/* '*' | '(' ','.member_alias+ [','] ')' | ','.member_alias+. Empty if they do not match. */
static NodeList parse_members(Parser *parser) {
    NodeList members = {0};
    if (take(parser, TOKEN_STAR)) {
        append(parser, &members,
               NEW_NODE(parser, alias, parser->token[-1].at, unit_name(parser->unit, TEXT("*")), NULL));
        return members;
    }
    if (take(parser, TOKEN_LPAR)) {
        members = items_after(parser, parse_member_alias(parser), parse_member_alias);
        return members.count && take(parser, TOKEN_RPAR) ? members : (NodeList){0};
    }
    members = separated(parser, parse_member_alias);
    if (parser->explains && members.count && sees_pair(parser, TOKEN_COMMA, TOKEN_NEWLINE))
        refuse_here(parser, "trailing comma not allowed without surrounding parentheses");
    return members;
}

/* The future statement that changes the grammar takes effect at once. */
static void notice_future(Parser *parser, const Token *start, NodeList members) {
    if (start->type == TOKEN_NAME)
        refuse(parser, start->at, "lazy from __future__ import is not allowed");
    FOR_EACH (member, members)
        if (text_equal(name_text((*member)->alias.name), TEXT("barry_as_FLUFL")))
            parser->spells_not_equal_as_diamond = true;
}

/* 'from' ('.' | '...')* [dotted_name] 'import' members, with at least a dot or a name */
static Node *parse_import_from(Parser *parser, const Token *start, bool is_lazy) {
    int32_t level = 0;
    for (parser->token++; sees(parser, TOKEN_DOT) || sees(parser, TOKEN_ELLIPSIS); parser->token++)
        level += sees(parser, TOKEN_DOT) ? 1 : 3;
    const Name *module = parse_dotted_name(parser);
    if ((!module && !level) || !take_import_keyword(parser))
        return NULL;
    NodeList members = parse_members(parser);
    if (!members.count)
        return NULL;
    if (!level && text_equal(name_text(module), TEXT("__future__")))
        notice_future(parser, start, members);
    return NEW_NODE(parser, ImportFrom, span_from(parser, start), module, members, level, is_lazy);
}

/* ["lazy"] ('import' ','.module_alias+ | import_from) */
Node *parse_import(Parser *parser) {
    const Token *start = parser->token;
    bool is_lazy = take(parser, TOKEN_NAME);
    if (sees(parser, TOKEN_FROM))
        return parse_import_from(parser, start, is_lazy);
    EXPLAIN(parser, mistake_in_import);
    take_import_keyword(parser);
    NodeList modules = separated(parser, parse_module_alias);
    return modules.count ? NEW_NODE(parser, Import, span_from(parser, start), modules, is_lazy) : NULL;
}
