/* A backtracking matcher. Its trail is on the heap, and it recurses only as deep as lookarounds and atomic
 * groups are nested in the pattern. */
#include "vm/regex/matcher.h"

#include "common/unicode.h"
#include "vm/runtime.h"
#include "vm/text/scratch.h"

typedef enum {
    /* Changes to undo. */
    UNDO_MARK, /* `position` and `number` are the old mark and last group */
    UNDO_LOOP, /* they are the loop's old state */
    /* Choices. */
    RETRY_STEP,
    RETRY_SHORTER, /* a run that ended at `position`, and can give back `number` bytes */
    RETRY_LONGER,  /* a lazy run, which may take `number` more characters */
    RETRY_REPEAT,  /* a lazy loop */
} EntryKind;

typedef struct {
    EntryKind kind;
    const Step *step;
    const char *position;
    size_t number;
} Entry;

/* A step to take at a position. A NULL step means that this way has failed. */
typedef struct {
    const Step *step;
    const char *position;
} Place;

static const Place dead_end = {NULL, NULL};

static size_t state_size(const RegexProgram *program) {
    return 2 * program->group_count * sizeof(const char *) + program->loop_count * sizeof(LoopState);
}

void matcher_open(Matcher *matcher, const RegexProgram *program, Text text, bool is_wide, size_t offset) {
    matcher->program = program;
    matcher->beginning = text.bytes;
    matcher->end = text.bytes + text.length;
    matcher->is_wide = is_wide;
    matcher->stop = text.bytes + offset;
    matcher->was_empty = false;
    matcher->marks = heap_allocate(state_size(program));
    matcher->loops = program->loop_count ? (LoopState *)(matcher->marks + 2 * program->group_count) : NULL;
    matcher->trail = scratch_take();
}

void matcher_close(Matcher *matcher) {
    if (!matcher->program)
        return;
    heap_free(matcher->marks, state_size(matcher->program));
    scratch_return(&matcher->trail);
    matcher->program = NULL;
}

static ALWAYS_INLINE void push(Matcher *matcher, EntryKind kind, const Step *step, const char *position,
                               size_t number) {
    *(Entry *)buffer_reserve(&matcher->trail, sizeof(Entry)) = (Entry){kind, step, position, number};
    matcher->trail.length += sizeof(Entry);
}

static ALWAYS_INLINE Entry *entry_at(const Matcher *matcher, size_t offset) {
    return (Entry *)(matcher->trail.bytes + offset);
}

static ALWAYS_INLINE bool may_start(const Matcher *matcher, const Step *step, const char *position) {
    return LIKELY(position < matcher->end) ? outlook_has(&step->outlook, *position) : step->outlook.end;
}

static ALWAYS_INLINE uint32_t read_character(const Matcher *matcher, const char **position) {
    return matcher->is_wide ? utf8_decode(position) : (uint8_t) * (*position)++;
}

static ALWAYS_INLINE const char *previous_position(const Matcher *matcher, const char *position) {
    do
        position--;
    while (matcher->is_wide && utf8_is_continuation(*position));
    return position;
}

static NEVER_INLINE const char *take_undecided(const Matcher *matcher, const CharacterClass *characters,
                                               const char *position) {
    return regex_test_accepts(characters->test, read_character(matcher, &position)) ? position : NULL;
}

/* The position after one of these characters, or NULL. */
static ALWAYS_INLINE const char *take_one(const Matcher *matcher, const CharacterClass *characters,
                                          const char *position) {
    ByteVerdict verdict = position < matcher->end ? characters->verdicts[(uint8_t)*position] : BYTE_REFUSED;
    if (LIKELY(verdict == BYTE_ACCEPTED))
        return position + 1;
    return verdict == BYTE_REFUSED ? NULL : take_undecided(matcher, characters, position);
}

/* Takes up to `*room` of them, and counts that down. */
static ALWAYS_INLINE const char *take_many(const Matcher *matcher, const CharacterClass *characters,
                                           const char *position, size_t *room) {
    for (;;) {
        const char *start = position, *limit = position + MIN(*room, (size_t)(matcher->end - position));
        while (position < limit && characters->verdicts[(uint8_t)*position] == BYTE_ACCEPTED)
            position++;
        *room -= position - start;
        const char *after = position < limit ? take_one(matcher, characters, position) : NULL;
        if (LIKELY(!after))
            return position;
        position = after;
        --*room;
    }
}

static ALWAYS_INLINE const char *take_exactly(const Matcher *matcher, const CharacterClass *characters,
                                              const char *position, size_t count) {
    if (count <= 1)
        return count ? take_one(matcher, characters, position) : position;
    position = take_many(matcher, characters, position, &count);
    return count ? NULL : position;
}

static ALWAYS_INLINE const char *take_text(const Matcher *matcher, const char *text, size_t size,
                                           const char *position) {
    if (size > (size_t)(matcher->end - position))
        return NULL;
    for (size_t i = 0; i < size; i++)
        if (position[i] != text[i])
            return NULL;
    return position + size;
}

static ALWAYS_INLINE Place go_on(const Step *step, const char *position) {
    return position ? (Place){step->next, position} : dead_end;
}

/* Ends a run at the last position from `lowest` to `position` that could do. */
static ALWAYS_INLINE Place end_run(Matcher *matcher, const Step *run, const char *lowest,
                                   const char *position) {
    for (; !may_start(matcher, run->next, position); position = previous_position(matcher, position))
        if (position == lowest)
            return dead_end;
    if (position != lowest)
        push(matcher, RETRY_SHORTER, run, position, position - lowest);
    return (Place){run->next, position};
}

static ALWAYS_INLINE Place start_run(Matcher *matcher, const Step *run, const char *position) {
    const char *lowest = take_exactly(matcher, run->characters, position, run->least);
    if (!lowest)
        return dead_end;
    size_t room = run->most - run->least;
    position = take_many(matcher, run->characters, lowest, &room);
    return run->gives_back[matcher->is_wide] ? end_run(matcher, run, lowest, position)
                                             : (Place){run->next, position};
}

/* Ends a lazy run at the first position from `position` on that could do. */
static ALWAYS_INLINE Place end_lazy_run(Matcher *matcher, const Step *run, const char *position,
                                        size_t room) {
    for (; position && !may_start(matcher, run->next, position); room--)
        position = room ? take_one(matcher, run->characters, position) : NULL;
    if (position && room)
        push(matcher, RETRY_LONGER, run, position, room);
    return go_on(run, position);
}

static ALWAYS_INLINE bool is_word_at(const Matcher *matcher, const char *position, RegexCategory category) {
    uint32_t character = read_character(matcher, &position);
    return character <= 0x7F ? regex_is_ascii_word(character) : regex_in_category(category, character);
}

/* In an empty text there is neither a boundary nor the lack of one. */
static bool is_boundary(const Matcher *matcher, const char *position, RegexCategory category, bool wanted) {
    bool before =
        position > matcher->beginning && is_word_at(matcher, previous_position(matcher, position), category);
    bool after = position < matcher->end && is_word_at(matcher, position, category);
    return matcher->beginning != matcher->end && (before != after) == wanted;
}

static ALWAYS_INLINE bool is_at(const Matcher *matcher, RegexAnchor anchor, const char *position) {
    switch (anchor) {
    case AT_BEGINNING:
    case AT_BEGINNING_STRING:
        return position == matcher->beginning;
    case AT_BEGINNING_LINE:
        return position == matcher->beginning || position[-1] == '\n';
    case AT_END:
        return position == matcher->end || (position + 1 == matcher->end && *position == '\n');
    case AT_END_LINE:
        return position == matcher->end || *position == '\n';
    case AT_END_STRING:
        return position == matcher->end;
    case AT_BOUNDARY:
    case AT_NON_BOUNDARY:
        return is_boundary(matcher, position, CATEGORY_WORD, anchor == AT_BOUNDARY);
    case AT_LOC_BOUNDARY:
    case AT_LOC_NON_BOUNDARY:
        return is_boundary(matcher, position, CATEGORY_LOC_WORD, anchor == AT_LOC_BOUNDARY);
    default:
        return is_boundary(matcher, position, CATEGORY_UNI_WORD, anchor == AT_UNI_BOUNDARY);
    }
}

static const char *take_backreference(const Matcher *matcher, const Step *step, const char *position) {
    Text earlier = matcher_group(matcher, step->operand + 1);
    if (!earlier.bytes || !step->fold)
        return earlier.bytes ? take_text(matcher, earlier.bytes, earlier.length, position) : NULL;
    for (const char *cursor = earlier.bytes; cursor < earlier.bytes + earlier.length;)
        if (position == matcher->end || regex_lower(read_character(matcher, &cursor), step->fold) !=
                                            regex_lower(read_character(matcher, &position), step->fold))
            return NULL;
    return position;
}

static ALWAYS_INLINE Place set_mark(Matcher *matcher, const Step *step, const char *position) {
    push(matcher, UNDO_MARK, step, matcher->marks[step->operand], matcher->last_group);
    matcher->marks[step->operand] = position;
    if (step->operand % 2)
        matcher->last_group = step->operand / 2 + 1;
    return (Place){step->next, position};
}

static ALWAYS_INLINE Place choose(Matcher *matcher, const Step *step, const char *position) {
    for (; step->kind == STEP_CHOICE; step = step->next) {
        if (may_start(matcher, step->body, position)) {
            if (may_start(matcher, step->next, position))
                push(matcher, RETRY_STEP, step->next, position, 0);
            return (Place){step->body, position};
        }
    }
    return (Place){step, position};
}

static ALWAYS_INLINE void set_loop(Matcher *matcher, const Step *step, LoopState state) {
    LoopState *loop = &matcher->loops[step->operand];
    push(matcher, UNDO_LOOP, step, loop->last_start, loop->count);
    *loop = state;
}

static ALWAYS_INLINE Place repeat(Matcher *matcher, const Step *step, const char *position) {
    const LoopState *loop = &matcher->loops[step->operand];
    set_loop(matcher, step,
             (LoopState){loop->count + 1, loop->count < step->least ? loop->last_start : position});
    return (Place){step->body, position};
}

static ALWAYS_INLINE Place decide_loop(Matcher *matcher, const Step *step, const char *position) {
    const LoopState *loop = &matcher->loops[step->operand];
    if (loop->count < step->least)
        return repeat(matcher, step, position);
    if (loop->count >= step->most || position == loop->last_start ||
        !may_start(matcher, step->body, position))
        return (Place){step->next, position};
    if (may_start(matcher, step->next, position)) {
        if (step->kind == STEP_LAZY_LOOP) {
            push(matcher, RETRY_REPEAT, step, position, 0);
            return (Place){step->next, position};
        }
        push(matcher, RETRY_STEP, step->next, position, 0);
    }
    return repeat(matcher, step, position);
}

static ALWAYS_INLINE void undo(Matcher *matcher, const Entry *entry) {
    if (entry->kind == UNDO_MARK) {
        matcher->marks[entry->step->operand] = entry->position;
        matcher->last_group = (ptrdiff_t)entry->number;
    } else if (entry->kind == UNDO_LOOP) {
        matcher->loops[entry->step->operand] = (LoopState){entry->number, entry->position};
    }
}

static ALWAYS_INLINE Entry pop(Matcher *matcher) {
    matcher->trail.length -= sizeof(Entry);
    return *entry_at(matcher, matcher->trail.length);
}

/* Acts on the trail's last entry. */
static ALWAYS_INLINE Place go_back(Matcher *matcher) {
    Entry entry = pop(matcher);
    switch (entry.kind) {
    case RETRY_STEP:
        return (Place){entry.step, entry.position};
    case RETRY_SHORTER:
        return end_run(matcher, entry.step, entry.position - entry.number,
                       previous_position(matcher, entry.position));
    case RETRY_LONGER:
        return end_lazy_run(matcher, entry.step, take_one(matcher, entry.step->characters, entry.position),
                            entry.number - 1);
    case RETRY_REPEAT:
        return repeat(matcher, entry.step, entry.position);
    default:
        undo(matcher, &entry);
        return dead_end;
    }
}

static Answer run(Matcher *matcher, const Step *first, const char **end);

static void forget_choices(Matcher *matcher, size_t base) {
    size_t kept = base;
    for (size_t offset = base; offset < matcher->trail.length; offset += sizeof(Entry)) {
        if (entry_at(matcher, offset)->kind < RETRY_STEP) {
            *entry_at(matcher, kept) = *entry_at(matcher, offset);
            kept += sizeof(Entry);
        }
    }
    matcher->trail.length = kept;
}

/* An atomic group or a lookaround: its body is matched at most one way. */
static NEVER_INLINE Answer run_enclosed(Matcher *matcher, const Step *step, const char **position) {
    const char *cursor = *position;
    if (step->operand > cursor - matcher->beginning)
        return step->kind == STEP_LOOK_NOT;
    if (!matcher->is_wide)
        cursor -= step->operand;
    for (uint32_t back = matcher->is_wide ? step->operand : 0; back; back--) {
        if (cursor == matcher->beginning)
            return step->kind == STEP_LOOK_NOT;
        cursor = previous_position(matcher, cursor);
    }
    size_t base = matcher->trail.length;
    if (!may_start(matcher, step->body, cursor))
        return step->kind == STEP_LOOK_NOT;
    Answer matched = stack_has_room(" in a pattern") ? run(matcher, step->body, &cursor) : ANSWER_RAISED;
    if (matched == ANSWER_RAISED)
        return ANSWER_RAISED;
    forget_choices(matcher, base);
    if (step->kind == STEP_ATOMIC)
        *position = cursor;
    return matched != (step->kind == STEP_LOOK_NOT);
}

static ALWAYS_INLINE bool may_finish(const Matcher *matcher, const char *position) {
    return (matcher->mode != MATCH_WHOLE || position == matcher->end) &&
           !(matcher->was_empty && position == matcher->stop);
}

/* Matching can take exponential time and a long trail, so loops and retries let signals and errors in. */
static ALWAYS_INLINE bool may_go_on(const Matcher *matcher) {
    enum { LONG_TRAIL = 1 << 26 };
    bool is_about_to_grow =
        matcher->trail.length >= LONG_TRAIL && matcher->trail.length > matcher->trail.capacity - 1024;
    return (LIKELY(!vm.pending) || pending_work_run()) &&
           (LIKELY(!is_about_to_grow) || heap_admits(matcher->trail.capacity, 4));
}

/* On success `*end` moves to the end of the match. On failure the trail and the state are as they were. */
static Answer run(Matcher *matcher, const Step *first, const char **end) {
    size_t base = matcher->trail.length;
    for (Place place = {first, *end};;) {
        while (!place.step) {
            if (matcher->trail.length == base)
                return ANSWER_NO;
            place = go_back(matcher);
            if (place.step && UNLIKELY(vm.pending) && !pending_work_run())
                return ANSWER_RAISED;
        }
        const Step *step = place.step;
        const char *position = place.position;
        switch (step->kind) {
        case STEP_FAIL:
            place = dead_end;
            break;
        case STEP_FINISH:
        case STEP_RETURN:
            if (step->kind == STEP_RETURN || may_finish(matcher, position)) {
                *end = position;
                return ANSWER_YES;
            }
            place = dead_end;
            break;
        case STEP_TEXT:
            place = go_on(step, take_text(matcher, step->text, step->least, position));
            break;
        case STEP_CHARACTER:
            place = go_on(step, take_one(matcher, step->characters, position));
            break;
        case STEP_RUN:
            place = start_run(matcher, step, position);
            break;
        case STEP_LAZY_RUN:
            place =
                end_lazy_run(matcher, step, take_exactly(matcher, step->characters, position, step->least),
                             step->most - step->least);
            break;
        case STEP_ANCHOR:
            place.step = is_at(matcher, step->operand, position) ? step->next : NULL;
            break;
        case STEP_MARK:
            place = set_mark(matcher, step, position);
            break;
        case STEP_CHOICE:
            place = choose(matcher, step, position);
            break;
        case STEP_CONDITION:
            place.step = matcher_group(matcher, step->operand + 1).bytes ? step->body : step->next;
            break;
        case STEP_BACKREFERENCE:
            place = go_on(step, take_backreference(matcher, step, position));
            break;
        case STEP_ENTER_LOOP:
            set_loop(matcher, step, (LoopState){0, NULL});
            place.step = step->next;
            break;
        case STEP_LOOP:
        case STEP_LAZY_LOOP:
            if (!may_go_on(matcher))
                return ANSWER_RAISED;
            place = decide_loop(matcher, step, position);
            break;
        case STEP_ATOMIC:
        case STEP_LOOK:
        case STEP_LOOK_NOT: {
            const char *after = position;
            Answer passed = run_enclosed(matcher, step, &after);
            if (passed == ANSWER_RAISED)
                return ANSWER_RAISED;
            place = passed ? (Place){step->next, after} : dead_end;
            break;
        }
        }
    }
}

/* The first position from here on at which a match could start, or NULL. */
static ALWAYS_INLINE const char *next_candidate(const Matcher *matcher, const char *position) {
    const Step *text = matcher->program->leading_text, *first = matcher->program->first;
    if (text)
        return memmem(position, matcher->end - position, text->text, text->least);
    for (; position < matcher->end; position++)
        if (outlook_has(&first->outlook, *position) && !(matcher->is_wide && utf8_is_continuation(*position)))
            return position;
    return first->outlook.end ? position : NULL;
}

static ALWAYS_INLINE Answer try_at(Matcher *matcher, const char *start) {
    const char *stop = start;
    Answer matched = run(matcher, matcher->program->first, &stop);
    if (matched == ANSWER_YES) {
        matcher->start = start;
        matcher->stop = stop;
        matcher->was_empty = start == stop;
    }
    return matched;
}

static Answer search(Matcher *matcher) {
    const Step *leading_run = matcher->program->leading_run;
    for (const char *start = matcher->stop; (start = next_candidate(matcher, start)); start++) {
        Answer matched = try_at(matcher, start);
        if (matched)
            return matched;
        size_t room = SIZE_MAX;
        if (leading_run)
            start = take_many(matcher, leading_run->characters, start, &room);
        if ((size_t)(matcher->end - start) <= matcher->program->least_length)
            break;
        if (UNLIKELY(vm.pending) && !pending_work_run())
            return ANSWER_RAISED;
    }
    return ANSWER_NO;
}

Answer matcher_next(Matcher *matcher, MatchMode mode) {
    const RegexProgram *program = matcher->program;
    if (matcher->end - matcher->stop < (ptrdiff_t)program->least_length)
        return ANSWER_NO;
    for (size_t i = 0; i < 2 * program->group_count; i++)
        matcher->marks[i] = NULL;
    matcher->last_group = 0;
    matcher->trail.length = 0;
    matcher->mode = mode;
    return mode == MATCH_ANYWHERE && !program->is_anchored ? search(matcher) : try_at(matcher, matcher->stop);
}
