/* The `match` statement.
 *
 * A pattern consumes the subject on top of the stack. The values that it captures sink beneath whatever the
 * patterns around it are still working on, and are stored only when the whole case has matched. A mismatch
 * jumps into a run of POP_TOPs, at the place that clears what is on the stack by then. */
#include "common/repr.h"
#include "compile/fold/value.h"
#include "compile/generate/generator.h"

/* One case, or one alternative of a `|`. */
typedef struct {
    Generator *generator;
    Pool captures;        /* the first is nearest to the top */
    uint32_t working;     /* how many values lie above the captures, not counting the subject at hand */
    LIST(Label) failures; /* by the number of values to pop */
} Attempt;

/* `may_always_match` is false where a pattern that cannot fail would hide the ones after it. */
static void generate_pattern(Attempt *attempt, const Node *pattern, bool may_always_match);

static Label failure_label(Attempt *attempt, uint32_t pops) {
    while (attempt->failures.count <= pops)
        LIST_PUSH(attempt->generator->arena, &attempt->failures, label_new(attempt->generator));
    return attempt->failures.items[pops];
}

/* `own` counts the values that the pattern at hand has on the stack after the jump. */
static void emit_failure_jump(Attempt *attempt, Span at, Opcode jump, uint32_t own) {
    emit(attempt->generator, at, jump,
         failure_label(attempt, own + attempt->working + attempt->captures.entries.count));
}

static void place_failures(const Attempt *attempt, Span at) {
    for (uint32_t pops = attempt->failures.count; pops--;) {
        label_place(attempt->generator, attempt->failures.items[pops]);
        if (pops)
            emit(attempt->generator, at, OP_POP_TOP, 0);
    }
}

static void add_capture(Attempt *attempt, Span at, const Name *name) {
    if (pool_find(&attempt->captures, name) != NOT_IN_POOL)
        generator_refuse(attempt->generator, at, "multiple assignments to name '%s' in pattern", name->bytes);
    pool_add(attempt->generator->arena, &attempt->captures, name);
}

/* A NULL name is the wildcard. */
static void capture(Attempt *attempt, Span at, const Name *name) {
    if (!name) {
        emit(attempt->generator, at, OP_POP_TOP, 0);
        return;
    }
    check_assignable(attempt->generator, at, name);
    add_capture(attempt, at, name);
    emit_rotation(attempt->generator, at, attempt->working + attempt->captures.entries.count);
}

/* Matches the top value while `kept` values of the pattern at hand wait under it. */
static void generate_part(Attempt *attempt, const Node *pattern, uint32_t kept, bool may_always_match) {
    attempt->working += kept;
    generate_pattern(attempt, pattern, may_always_match);
    attempt->working -= kept;
}

static bool is_wildcard(const Node *pattern) {
    return (pattern->kind == NODE_MatchAs && !pattern->MatchAs.name) ||
           (pattern->kind == NODE_MatchStar && !pattern->MatchStar.name);
}

static void generate_as(Attempt *attempt, const Node *pattern, bool may_always_match) {
    const Name *name = pattern->MatchAs.name;
    if (pattern->MatchAs.pattern) {
        emit(attempt->generator, pattern->at, OP_COPY, 1);
        generate_part(attempt, pattern->MatchAs.pattern, 1, may_always_match);
    } else if (!may_always_match && name) {
        generator_refuse(attempt->generator, pattern->at,
                         "name capture '%s' makes remaining patterns unreachable", name->bytes);
    } else if (!may_always_match) {
        generator_refuse(attempt->generator, pattern->at, "wildcard makes remaining patterns unreachable");
    }
    capture(attempt, pattern->at, name);
}

static bool is_literal_or_attribute(const Node *value) {
    return value->kind == NODE_Constant || value->kind == NODE_Attribute;
}

static void generate_value(Attempt *attempt, const Node *pattern) {
    Generator *generator = attempt->generator;
    if (!is_literal_or_attribute(pattern->MatchValue.value))
        generator_refuse(generator, pattern->at, "patterns may only match literals and attribute lookups");
    generate_expression(generator, pattern->MatchValue.value);
    emit_comparison(generator, pattern->at, OPERATOR_Eq);
    emit(generator, pattern->at, OP_TO_BOOL, 0);
    emit_failure_jump(attempt, pattern->at, OP_POP_JUMP_IF_FALSE, 0);
}

static void generate_singleton(Attempt *attempt, const Node *pattern) {
    emit_constant(attempt->generator, pattern->at, pattern->MatchSingleton.value);
    emit_comparison(attempt->generator, pattern->at, OPERATOR_Is);
    emit_failure_jump(attempt, pattern->at, OP_POP_JUMP_IF_FALSE, 0);
}

static void require_type(Attempt *attempt, Span at, Opcode test) {
    emit(attempt->generator, at, test, 0);
    emit_failure_jump(attempt, at, OP_POP_JUMP_IF_FALSE, 1);
}

static void require_length(Attempt *attempt, Span at, Comparison op, uint32_t length) {
    emit(attempt->generator, at, OP_GET_LEN, 0);
    emit_integer(attempt->generator, at, length);
    emit_comparison(attempt->generator, at, op);
    emit_failure_jump(attempt, at, OP_POP_JUMP_IF_FALSE, 1);
}

/* The top value is a tuple of `count` parts, or None. It lies on `kept` values of the pattern at hand. */
static void require_and_unpack_parts(Attempt *attempt, Span at, uint32_t count, uint32_t kept) {
    emit(attempt->generator, at, OP_COPY, 1);
    emit_none(attempt->generator, at);
    emit_comparison(attempt->generator, at, OPERATOR_IsNot);
    emit_failure_jump(attempt, at, OP_POP_JUMP_IF_FALSE, kept + 1);
    emit(attempt->generator, at, OP_UNPACK_SEQUENCE, count);
}

/* With `*_`, the items that matter are fetched by index and the rest are never touched. */
static void match_items_by_index(Attempt *attempt, Span at, NodeList items, int64_t star) {
    Generator *generator = attempt->generator;
    for (uint32_t i = 0; i < items.count; i++) {
        if (is_wildcard(items.items[i]))
            continue;
        emit(generator, at, OP_COPY, 1);
        if (i < star) {
            emit_integer(generator, at, i);
        } else { /* a sequence need not take negative indices */
            emit(generator, at, OP_GET_LEN, 0);
            emit_integer(generator, at, items.count - i);
            emit(generator, at, OP_BINARY_OP, NB_SUBTRACT);
        }
        emit(generator, at, OP_BINARY_SUBSCR, 0);
        generate_part(attempt, items.items[i], 1, true);
    }
    emit(generator, at, OP_POP_TOP, 0);
}

static void generate_sequence(Attempt *attempt, const Node *pattern) {
    Span at = pattern->at;
    NodeList items = pattern->MatchSequence.patterns;
    int64_t star = NO_STAR;
    bool needs_items = false;
    for (uint32_t i = 0; i < items.count; i++) {
        needs_items |= !is_wildcard(items.items[i]);
        if (items.items[i]->kind != NODE_MatchStar)
            continue;
        if (star != NO_STAR)
            generator_refuse(attempt->generator, at, "multiple starred names in sequence pattern");
        star = i;
    }
    require_type(attempt, at, OP_MATCH_SEQUENCE);
    if (star == NO_STAR)
        require_length(attempt, at, OPERATOR_Eq, items.count);
    else if (items.count > 1)
        require_length(attempt, at, OPERATOR_GtE, items.count - 1);

    if (!needs_items || (star != NO_STAR && is_wildcard(items.items[star]))) {
        match_items_by_index(attempt, at, items, star);
        return;
    }
    emit_unpack(attempt->generator, at, items.count, star, "sequence pattern");
    for (uint32_t i = 0; i < items.count; i++)
        generate_part(attempt, items.items[i], items.count - i - 1, true);
}

static void generate_keys(Generator *generator, const Node *pattern) {
    ValueSet seen = value_set_new(generator->arena, pattern->MatchMapping.keys.count);
    FOR_EACH (item, pattern->MatchMapping.keys) {
        const Node *key = *item;
        if (!is_literal_or_attribute(key))
            generator_refuse(generator, pattern->at,
                             "mapping pattern keys may only match literals and attribute lookups");
        if (key->kind == NODE_Constant && !value_set_add(&seen, key->Constant.value)) {
            SCOPED_BUFFER(shown);
            repr_constant(&shown, key->Constant.value);
            generator_refuse(generator, pattern->at, "mapping pattern checks duplicate key (%.*s)",
                             (int)shown.length, shown.bytes);
        }
        generate_expression(generator, key);
    }
    emit(generator, pattern->at, OP_BUILD_TUPLE, pattern->MatchMapping.keys.count);
}

/* Replaces the subject and the tuple of keys with a dict of the subject's other items. */
static void emit_rest_of_mapping(Generator *generator, Span at, uint32_t keys) {
    EMIT(generator, at, {OP_BUILD_MAP, 0}, {OP_SWAP, 3}, {OP_DICT_UPDATE, 2}, {OP_UNPACK_SEQUENCE, keys});
    for (; keys; keys--)
        EMIT(generator, at, {OP_COPY, keys + 1}, {OP_SWAP, 2}, {OP_DELETE_SUBSCR, 0});
}

static void generate_mapping(Attempt *attempt, const Node *pattern) {
    enum { SUBJECT_AND_KEYS = 2 };
    Generator *generator = attempt->generator;
    Span at = pattern->at;
    NodeList values = pattern->MatchMapping.patterns;
    require_type(attempt, at, OP_MATCH_MAPPING);
    if (!values.count && !pattern->MatchMapping.rest) {
        emit(generator, at, OP_POP_TOP, 0);
        return;
    }
    if (values.count)
        require_length(attempt, at, OPERATOR_GtE, values.count);
    generate_keys(generator, pattern);
    emit(generator, at, OP_MATCH_KEYS, 0);
    require_and_unpack_parts(attempt, at, values.count, SUBJECT_AND_KEYS);
    for (uint32_t i = 0; i < values.count; i++)
        generate_part(attempt, values.items[i], SUBJECT_AND_KEYS + values.count - i - 1, true);
    if (pattern->MatchMapping.rest) {
        emit_rest_of_mapping(generator, at, values.count);
        capture(attempt, at, pattern->MatchMapping.rest);
    } else {
        EMIT(generator, at, {OP_POP_TOP, 0}, {OP_POP_TOP, 0});
    }
}

static void generate_class_pattern(Attempt *attempt, const Node *pattern) {
    Generator *generator = attempt->generator;
    NodeList positional = pattern->MatchClass.patterns, named = pattern->MatchClass.kwd_patterns;
    check_keywords(generator, pattern->MatchClass.kwd_attrs, named,
                   "attribute name repeated in class pattern");
    generate_expression(generator, pattern->MatchClass.cls);
    emit_strings(generator, pattern->at, pattern->MatchClass.kwd_attrs);
    emit(generator, pattern->at, OP_MATCH_CLASS, positional.count);
    uint32_t count = positional.count + named.count;
    require_and_unpack_parts(attempt, pattern->at, count, 0);
    for (uint32_t i = 0; i < count; i++) {
        const Node *part = i < positional.count ? positional.items[i] : named.items[i - positional.count];
        if (is_wildcard(part))
            emit(generator, pattern->at, OP_POP_TOP, 0);
        else
            generate_part(attempt, part, count - i - 1, true);
    }
}

/* Puts an alternative's captures in the order of the first one's, working up from the deepest. Returns false
 * if they are not the same names. */
static bool align_captures(Generator *generator, Span at, NameList wanted, NameList actual) {
    if (wanted.count != actual.count)
        return false;
    for (uint32_t depth = wanted.count; depth; depth--) {
        uint32_t place = depth;
        while (place && actual.items[place - 1] != wanted.items[depth - 1])
            place--;
        if (!place)
            return false;
        for (uint32_t turns = place % depth; turns; turns--) {
            const Name *top = actual.items[0];
            memmove(actual.items, actual.items + 1, (depth - 1) * sizeof top);
            actual.items[depth - 1] = top;
            emit_rotation(generator, at, depth);
        }
    }
    return true;
}

static void generate_alternatives(Attempt *attempt, const Node *pattern, bool may_always_match) {
    Generator *generator = attempt->generator;
    NodeList alternatives = pattern->MatchOr.patterns;
    Label matched = label_new(generator);
    NameList names = {0};
    for (uint32_t i = 0; i < alternatives.count; i++) {
        Span at = alternatives.items[i]->at;
        Attempt alternative = {.generator = generator};
        emit(generator, at, OP_COPY, 1);
        generate_pattern(&alternative, alternatives.items[i],
                         may_always_match && i + 1 == alternatives.count);
        if (!i)
            names = pool_names(&alternative.captures);
        else if (!align_captures(generator, at, names, pool_names(&alternative.captures)))
            generator_refuse(generator, pattern->at, "alternative patterns bind different names");
        emit(generator, at, OP_JUMP, matched);
        place_failures(&alternative, at);
    }
    emit(generator, pattern->at, OP_POP_TOP, 0);
    emit_failure_jump(attempt, pattern->at, OP_JUMP, 0);

    label_place(generator, matched); /* with the new captures on top of the subject */
    uint32_t depth = names.count + 1 + attempt->working + attempt->captures.entries.count;
    FOR_EACH (name, names) {
        emit_rotation(generator, pattern->at, depth);
        add_capture(attempt, pattern->at, *name);
    }
    emit(generator, pattern->at, OP_POP_TOP, 0);
}

static void generate_pattern(Attempt *attempt, const Node *pattern, bool may_always_match) {
    switch (pattern->kind) {
    case NODE_MatchValue:
        return generate_value(attempt, pattern);
    case NODE_MatchSingleton:
        return generate_singleton(attempt, pattern);
    case NODE_MatchSequence:
        return generate_sequence(attempt, pattern);
    case NODE_MatchMapping:
        return generate_mapping(attempt, pattern);
    case NODE_MatchClass:
        return generate_class_pattern(attempt, pattern);
    case NODE_MatchStar:
        return capture(attempt, pattern->at, pattern->MatchStar.name);
    case NODE_MatchAs:
        return generate_as(attempt, pattern, may_always_match);
    default:
        return generate_alternatives(attempt, pattern, may_always_match);
    }
}

static void generate_case(Generator *generator, const Node *clause, bool keeps_subject, bool is_last,
                          Label end) {
    const Node *pattern = clause->match_case.pattern, *guard = clause->match_case.guard;
    Attempt attempt = {.generator = generator};
    if (keeps_subject)
        emit(generator, pattern->at, OP_COPY, 1);
    generate_pattern(&attempt, pattern, guard || is_last);
    FOR_EACH (name, pool_names(&attempt.captures))
        emit_variable(generator, pattern->at, *name, CONTEXT_Store);
    if (guard)
        generate_branch(generator, guard, false, failure_label(&attempt, 0));
    if (keeps_subject)
        emit(generator, pattern->at, OP_POP_TOP, 0);
    generate_statements(generator, clause->match_case.body);
    emit(generator, NO_SPAN, OP_JUMP, end);
    place_failures(&attempt, pattern->at);
}

/* A closing `case _` does not need the subject, so the case before it uses that up. */
void generate_match(Generator *generator, const Node *statement) {
    NodeList cases = statement->Match.cases;
    const Node *last = cases.items[cases.count - 1];
    bool has_default = cases.count > 1 && is_wildcard(last->match_case.pattern);
    uint32_t tested = cases.count - has_default;
    Label end = label_new(generator);
    generate_expression(generator, statement->Match.subject);
    for (uint32_t i = 0; i < tested; i++)
        generate_case(generator, cases.items[i], i + 1 < tested, i + 1 == cases.count, end);
    if (has_default) {
        emit(generator, last->match_case.pattern->at, OP_NOP, 0);
        if (last->match_case.guard)
            generate_branch(generator, last->match_case.guard, false, end);
        generate_statements(generator, last->match_case.body);
    }
    label_place(generator, end);
}
