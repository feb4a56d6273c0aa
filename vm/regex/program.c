/* Translates a pattern's code into steps, from last to first, so that each knows what follows it. */
#include "vm/regex/program.h"

#include "common/unicode.h"
#include "vm/runtime.h"
#include "vm/text/scratch.h"

typedef struct {
    RegexProgram *program;
    RegexAlphabet alphabet;
    bool reads_groups;
    Buffer runs; /* of Step pointers */
    Step *fail, *leave;
} Builder;

typedef struct {
    const RegexWord *start, *end;
} Stretch;

static const Outlook anything = {{UINT64_MAX, UINT64_MAX, UINT64_MAX, UINT64_MAX}, true};

static Outlook either(Outlook left, Outlook right) {
    for (size_t i = 0; i < COUNT_OF(left.bytes); i++)
        left.bytes[i] |= right.bytes[i];
    left.end |= right.end;
    return left;
}

static Outlook only(uint8_t byte) {
    Outlook outlook = {0};
    outlook.bytes[byte / 64] = UINT64_C(1) << byte % 64;
    return outlook;
}

static Outlook class_outlook(const CharacterClass *characters) {
    Outlook outlook = {0};
    for (size_t byte = 0; byte <= UINT8_MAX; byte++)
        outlook.bytes[byte / 64] |= (uint64_t)(characters->verdicts[byte] != BYTE_REFUSED) << byte % 64;
    return outlook;
}

static Outlook anchor_outlook(const Step *step) {
    if (step->operand == AT_END || step->operand == AT_END_LINE)
        return either(only('\n'), (Outlook){.end = true});
    return step->operand == AT_END_STRING ? (Outlook){.end = true} : step->next->outlook;
}

static Outlook outlook_of(const Step *step) {
    switch (step->kind) {
    case STEP_FAIL:
        return (Outlook){0};
    case STEP_TEXT:
        return only(step->text[0]);
    case STEP_CHARACTER:
        return class_outlook(step->characters);
    case STEP_RUN:
    case STEP_LAZY_RUN:
        return either(class_outlook(step->characters), step->least ? (Outlook){0} : step->next->outlook);
    case STEP_ANCHOR:
        return anchor_outlook(step);
    case STEP_MARK:
    case STEP_LOOK:
    case STEP_LOOK_NOT:
        return step->next->outlook;
    case STEP_CHOICE:
    case STEP_CONDITION:
    case STEP_LOOP:
    case STEP_LAZY_LOOP:
        return step->body ? either(step->body->outlook, step->next->outlook) : anything;
    case STEP_ENTER_LOOP:
        return step->next->least ? step->next->body->outlook : step->next->outlook;
    case STEP_ATOMIC:
        return step->body->outlook;
    default:
        return anything;
    }
}

static Step *add(Builder *builder, Step step) {
    Step *added = arena_allocate(&builder->program->arena, sizeof step);
    *added = step;
    added->outlook = outlook_of(&step);
    return added;
}

static const CharacterClass *make_class(Builder *builder, const RegexWord *test) {
    CharacterClass *characters = arena_allocate(&builder->program->arena, sizeof *characters);
    size_t decided = regex_test_uses_locale(test) ? 0 : builder->alphabet == ALPHABET_BYTES ? 256 : 128;
    memset(characters->verdicts, BYTE_UNDECIDED, sizeof characters->verdicts);
    for (size_t byte = 0; byte < decided; byte++)
        characters->verdicts[byte] = regex_test_accepts(test, byte);
    characters->test = test;
    return characters;
}

/* Where the skip at `at` leads, if that is past `header` more words and no further than the limit. */
static const RegexWord *follow_skip(const RegexWord *at, size_t header, const RegexWord *limit) {
    return at<limit && * at> header && *at <= limit - at ? at + *at : NULL;
}

static const RegexWord *operation_end(const RegexWord *code, const RegexWord *limit);

static const RegexWord *branch_end(const RegexWord *skip, const RegexWord *limit) {
    while (skip && skip < limit && *skip)
        skip = follow_skip(skip, 2, limit);
    return skip && skip < limit ? skip + 1 : NULL;
}

/* The two arms of a GROUPREF_EXISTS. The second ends the operation, with NULL if that is malformed. */
static void find_arms(const RegexWord *code, const RegexWord *limit, Stretch *yes, Stretch *no) {
    *yes = *no = (Stretch){0};
    if (limit - code < 3 || code[2] < 2 || code[2] >= limit - code || !stack_has_room(" in a pattern"))
        return;
    const RegexWord *otherwise = code + 1 + code[2], *cursor = code + 3;
    while (cursor && cursor < otherwise && *cursor != RE_JUMP)
        cursor = operation_end(cursor, otherwise);
    *yes = (Stretch){code + 3, cursor};
    if (cursor)
        *no = (Stretch){otherwise, cursor == otherwise       ? cursor
                                   : cursor + 2 == otherwise ? follow_skip(cursor + 1, 0, limit)
                                                             : NULL};
}

/* NULL if it is malformed. */
static const RegexWord *operation_end(const RegexWord *code, const RegexWord *limit) {
    Stretch yes, no;
    const RegexWord *end;
    switch (regex_plain_operation(*code)) {
    case RE_FAILURE:
        return code + 1;
    case RE_AT:
    case RE_MARK:
    case RE_GROUPREF:
        return limit - code >= 2 ? code + 2 : NULL;
    case RE_ATOMIC_GROUP:
        return follow_skip(code + 1, 1, limit);
    case RE_ASSERT:
    case RE_ASSERT_NOT:
        return follow_skip(code + 1, 2, limit);
    case RE_REPEAT_ONE:
    case RE_MIN_REPEAT_ONE:
    case RE_POSSESSIVE_REPEAT_ONE:
        end = follow_skip(code + 1, 3, limit);
        return end && regex_test_end(code + 4, end) == end - 1 ? end : NULL;
    case RE_REPEAT:
    case RE_POSSESSIVE_REPEAT:
        end = follow_skip(code + 1, 2, limit - 1);
        return end ? end + 1 : NULL;
    case RE_BRANCH:
        return branch_end(code + 1, limit);
    case RE_GROUPREF_EXISTS:
        find_arms(code, limit, &yes, &no);
        return no.end;
    default:
        return regex_test_end(code, limit);
    }
}

/* These give the first step of what they translate, which leads on to `next`; or NULL if it is malformed. */

static Step *translate(Builder *builder, Stretch code, Step *next);

static size_t most_repetitions(const RegexWord *repeat) {
    return repeat[3] == REGEX_UNBOUNDED ? SIZE_MAX : repeat[3];
}

static Step *translate_run(Builder *builder, const RegexWord *code, Step *next) {
    if (code[2] > code[3])
        return NULL;
    Step *run = add(builder, (Step){*code == RE_MIN_REPEAT_ONE ? STEP_LAZY_RUN : STEP_RUN, .next = next,
                                    .characters = make_class(builder, code + 4), .least = code[2],
                                    .most = most_repetitions(code)});
    if (*code == RE_REPEAT_ONE && run->least != run->most)
        buffer_append(&builder->runs, (Text){(const char *)&run, sizeof run});
    return run;
}

static Step *translate_enclosed(Builder *builder, Step step, Stretch body) {
    step.body = translate(builder, body, builder->leave);
    return step.body ? add(builder, step) : NULL;
}

/* A possessive loop is an atomic group around a loop of atomic groups. */
static Step *translate_loop(Builder *builder, Stretch code, Step *next) {
    bool is_possessive = *code.start == RE_POSSESSIVE_REPEAT;
    Stretch body = {code.start + 4, code.end - 1};
    Step *loop = add(builder, (Step){*body.end == RE_MIN_UNTIL ? STEP_LAZY_LOOP : STEP_LOOP,
                                     builder->program->loop_count++, is_possessive ? builder->leave : next,
                                     .least = code.start[2], .most = most_repetitions(code.start)});
    loop->body = is_possessive ? translate_enclosed(builder, (Step){STEP_ATOMIC, .next = loop}, body)
                               : translate(builder, body, loop);
    if (!loop->body)
        return NULL;
    loop->outlook = outlook_of(loop);
    Step *entry = add(builder, (Step){STEP_ENTER_LOOP, loop->operand, .next = loop});
    return is_possessive ? add(builder, (Step){STEP_ATOMIC, .next = next, .body = entry}) : entry;
}

static void push_word(Buffer *stack, const RegexWord *word) {
    buffer_append(stack, (Text){(const char *)&word, sizeof word});
}

static const RegexWord *top_word(const Buffer *stack) {
    return stack->length ? ((const RegexWord **)(stack->bytes + stack->length))[-1] : NULL;
}

static const RegexWord *pop_word(Buffer *stack) {
    const RegexWord *word = top_word(stack);
    stack->length -= sizeof word;
    return word;
}

static Step *translate_branch(Builder *builder, const RegexWord *code, Step *next) {
    SCRATCH(skips);
    for (const RegexWord *skip = code + 1; *skip; skip += *skip)
        push_word(&skips, skip);
    Step *rest = builder->fail;
    while (skips.length) {
        const RegexWord *skip = pop_word(&skips);
        Step *alternative = translate(builder, (Stretch){skip + 1, skip + *skip - 2}, next);
        if (!alternative)
            return NULL;
        rest = rest == builder->fail ? alternative
                                     : add(builder, (Step){STEP_CHOICE, .next = rest, .body = alternative});
    }
    return rest;
}

static Step *add_group_reader(Builder *builder, Step step) {
    builder->reads_groups = true;
    return step.operand < builder->program->group_count ? add(builder, step) : NULL;
}

static Step *translate_condition(Builder *builder, Stretch code, Step *next) {
    Stretch yes, no;
    find_arms(code.start, code.end, &yes, &no);
    Step *body = no.end ? translate(builder, yes, next) : NULL,
         *otherwise = body ? translate(builder, no, next) : NULL;
    return otherwise
               ? add_group_reader(builder, (Step){STEP_CONDITION, code.start[1], otherwise, .body = body})
               : NULL;
}

static Step *translate_operation(Builder *builder, Stretch code, Step *next) {
    const RegexWord *word = code.start;
    switch (regex_plain_operation(*word)) {
    case RE_FAILURE:
        return builder->fail;
    case RE_AT:
        return word[1] < ANCHOR_COUNT ? add(builder, (Step){STEP_ANCHOR, word[1], .next = next}) : NULL;
    case RE_MARK:
        return word[1] / 2 < builder->program->group_count
                   ? add(builder, (Step){STEP_MARK, word[1], .next = next})
                   : NULL;
    case RE_GROUPREF:
        return add_group_reader(
            builder, (Step){STEP_BACKREFERENCE, word[1], next, .fold = regex_operation_fold(*word)});
    case RE_GROUPREF_EXISTS:
        return translate_condition(builder, code, next);
    case RE_ATOMIC_GROUP:
        return translate_enclosed(builder, (Step){STEP_ATOMIC, .next = next},
                                  (Stretch){word + 2, code.end - 1});
    case RE_ASSERT:
    case RE_ASSERT_NOT:
        return translate_enclosed(
            builder, (Step){*word == RE_ASSERT ? STEP_LOOK : STEP_LOOK_NOT, word[2], .next = next},
            (Stretch){word + 3, code.end - 1});
    case RE_REPEAT_ONE:
    case RE_MIN_REPEAT_ONE:
    case RE_POSSESSIVE_REPEAT_ONE:
        return translate_run(builder, word, next);
    case RE_REPEAT:
    case RE_POSSESSIVE_REPEAT:
        return translate_loop(builder, code, next);
    case RE_BRANCH:
        return translate_branch(builder, word, next);
    default:
        return add(builder, (Step){STEP_CHARACTER, .next = next, .characters = make_class(builder, word)});
    }
}

/* Whether it is a literal that is always the same bytes. */
static bool is_text(const Builder *builder, const RegexWord *code) {
    static const RegexWord highest[] = {
        [ALPHABET_BYTES] = UINT8_MAX, [ALPHABET_STR] = UNICODE_MAX, [ALPHABET_EITHER] = 0x7F};
    return code && code[0] == RE_LITERAL && code[1] <= highest[builder->alphabet];
}

static Step *translate_text(Builder *builder, Stretch literals, Step *next) {
    char *text =
        arena_allocate(&builder->program->arena, (literals.end - literals.start) / 2 * UTF8_MAX_LENGTH);
    size_t size = 0;
    for (const RegexWord *literal = literals.start; literal < literals.end; literal += 2) {
        if (builder->alphabet == ALPHABET_STR)
            size += utf8_encode(text + size, literal[1]);
        else
            text[size++] = (char)literal[1];
    }
    return add(builder, (Step){STEP_TEXT, .next = next, .text = text, .least = size});
}

static Step *translate(Builder *builder, Stretch code, Step *next) {
    if (!stack_has_room(" in a pattern"))
        return NULL;
    SCRATCH(starts);
    for (const RegexWord *start = code.start; start != code.end; start = operation_end(start, code.end)) {
        if (!start)
            return NULL;
        push_word(&starts, start);
    }
    for (const RegexWord *end = code.end, *start; next && starts.length; end = start) {
        start = pop_word(&starts);
        bool is_literal = is_text(builder, start);
        while (is_literal && is_text(builder, top_word(&starts)))
            start = pop_word(&starts);
        next = (is_literal ? translate_text : translate_operation)(builder, (Stretch){start, end}, next);
    }
    return next;
}

/* A shorter run is followed by one of its own characters, so it is of use only if what comes next takes one.
 */
static void decide_giving_back(Step *run, RegexAlphabet alphabet) {
    Outlook own = class_outlook(run->characters);
    const uint64_t *following = run->next->outlook.bytes;
    bool in_ascii = (own.bytes[0] & following[0]) | (own.bytes[1] & following[1]);
    bool in_any = in_ascii || (own.bytes[2] & following[2]) | (own.bytes[3] & following[3]);
    run->gives_back[false] = alphabet == ALPHABET_STR ? in_ascii : in_any;
    run->gives_back[true] = in_any;
}

static void plan_search(RegexProgram *program, bool reads_groups) {
    const Step *step = program->first;
    while (step->kind == STEP_MARK)
        step = step->next;
    program->is_anchored =
        step->kind == STEP_ANCHOR && (step->operand == AT_BEGINNING || step->operand == AT_BEGINNING_STRING);
    program->leading_text = step->kind == STEP_TEXT ? step : NULL;
    program->leading_run = step->kind == STEP_RUN && step->most == SIZE_MAX && !reads_groups ? step : NULL;
}

bool regex_program_build(RegexProgram *program, const RegexWord *code, size_t length, size_t group_count,
                         RegexAlphabet alphabet) {
    const RegexWord *start = code, *end = length && code[length - 1] == RE_SUCCESS ? code + length - 1 : NULL;
    if (end && *code == RE_INFO && (start = follow_skip(code + 1, 2, end)))
        program->least_length = code[3];
    program->group_count = group_count;
    Builder builder = {.program = program, .alphabet = alphabet};
    builder.fail = add(&builder, (Step){.kind = STEP_FAIL});
    builder.leave = add(&builder, (Step){.kind = STEP_RETURN});
    if (start && end && group_count <= REGEX_MOST_GROUPS)
        program->first =
            translate(&builder, (Stretch){start, end}, add(&builder, (Step){.kind = STEP_FINISH}));
    for (size_t i = 0; i < builder.runs.length / sizeof(Step *); i++)
        decide_giving_back(((Step **)builder.runs.bytes)[i], alphabet);
    buffer_free(&builder.runs);
    if (!program->first)
        return !vm.raised && fail_with(&RuntimeError, "invalid SRE code");
    plan_search(program, builder.reads_groups);
    return true;
}
