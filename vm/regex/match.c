/* re.Match. It keeps offsets in bytes, and finds the indexes of characters only when asked for them. */
#include "vm/regex/regex.h"

typedef struct {
    ptrdiff_t start, stop; /* both UNMATCHED for a group that has not matched */
} Span;

enum { UNMATCHED = -1 };

typedef struct {
    Object object;
    Value pattern, subject;
    ptrdiff_t from, to, last_group;
    Span spans[]; /* of the whole and then of each group */
} Match;

static const Pattern *pattern_of(const Match *match) {
    return AS(Pattern, match->pattern);
}

static size_t group_count(const Match *match) {
    return pattern_of(match)->program.group_count;
}

Value match_new(const Scan *scan) {
    size_t count = scan->pattern->program.group_count + 1;
    bool may_be_in_cycle = !is_exact(scan->subject, &str_type);
    Match *match = object_allocate(&match_type.shape, sizeof *match + count * sizeof(Span), may_be_in_cycle);
    *match = (Match){match->object, retain_object(scan->pattern), retain(scan->subject), scan->from,
                     scan->to,      scan->matcher.last_group};
    for (size_t group = 0; group < count; group++) {
        Text text = matcher_group(&scan->matcher, group);
        ptrdiff_t start = text.bytes ? text.bytes - scan->view.bytes : UNMATCHED;
        match->spans[group] = (Span){start, start + (ptrdiff_t)text.length};
    }
    return value_of(match);
}

/* A mutable subject may have shrunk since. */
Text match_group_text(Value match, ByteView subject, size_t group) {
    Span span = AS(Match, match)->spans[group];
    if (span.start == UNMATCHED)
        return (Text){NULL, 0};
    size_t start = MIN((size_t)span.start, subject.length), stop = MIN((size_t)span.stop, subject.length);
    return (Text){subject.bytes + start, stop - start};
}

static Value group_or(const Match *match, size_t group, Value fallback) {
    ByteView view;
    if (match->spans[group].start == UNMATCHED)
        return retain(fallback);
    return scan_view(match->subject, &view)
               ? scan_part(match->subject, match_group_text(value_of(match), view, group))
               : RAISED;
}

/* By number or by name; ABSENT is the whole. */
static bool read_group(const Match *match, Value given, size_t *group) {
    ptrdiff_t number = is_small_int(given) ? small_int_value(given) : 0;
    if (given && !is_small_int(given) && has_index(given)) {
        if (!value_to_size(given, NULL, &number))
            return false;
    } else if (given && !is_small_int(given)) {
        Value names = pattern_of(match)->group_numbers,
              found = dict_length(names) ? dict_lookup(names, given) : ABSENT;
        if (found == RAISED)
            return false;
        number = is_small_int(found) ? small_int_value(found) : -1;
    }
    *group = number;
    return *group <= group_count(match) || fail_with(&IndexError, "no such group");
}

static Value find_group_or(const Match *match, Value given, Value fallback) {
    size_t group;
    return read_group(match, given, &group) ? group_or(match, group, fallback) : RAISED;
}

static Value match_get_item(Value self, Value group) {
    return find_group_or(AS(Match, self), group, NONE);
}

static Value index_of(const Match *match, ptrdiff_t offset) {
    return small_int(offset > 0 && is_str(match->subject)
                         ? (ptrdiff_t)str_index_at(AS(Str, match->subject), offset)
                         : offset);
}

static Value span_of(const Match *match, size_t group) {
    return tuple_pair_taking(index_of(match, match->spans[group].start),
                             index_of(match, match->spans[group].stop));
}

METHOD(Match, group, REST("groups")) {
    size_t count = args[0].rest.count;
    if (count <= 1)
        return find_group_or(self, count ? args[0].rest.values[0] : ABSENT, NONE);
    OWNED Value parts = tuple_new(count);
    for (size_t i = 0; i < count; i++)
        if ((tuple_items(parts)[i] = find_group_or(self, args[0].rest.values[i], NONE)) == RAISED)
            return RAISED;
    return value_move(&parts);
}

METHOD(Match, groups, NAMED_OR(VALUE, "default", NONE)) {
    OWNED Value parts = tuple_new(group_count(self));
    for (ptrdiff_t i = 0; i < tuple_length(parts); i++)
        if ((tuple_items(parts)[i] = group_or(self, i + 1, args[0].value)) == RAISED)
            return RAISED;
    return value_move(&parts);
}

METHOD(Match, groupdict, NAMED_OR(VALUE, "default", NONE)) {
    OWNED Value parts = dict_copy(pattern_of(self)->group_numbers);
    size_t position = 0;
    for (DictEntry *entry; (entry = dict_next(parts, &position));) {
        replace_taking(&entry->value, find_group_or(self, entry->value, args[0].value));
        if (entry->value == RAISED)
            return RAISED;
    }
    return value_move(&parts);
}

METHOD(Match, start, POSITIONAL_OR(VALUE, "group", ABSENT)) {
    size_t group;
    return read_group(self, args[0].value, &group) ? index_of(self, self->spans[group].start) : RAISED;
}

METHOD(Match, end, POSITIONAL_OR(VALUE, "group", ABSENT)) {
    size_t group;
    return read_group(self, args[0].value, &group) ? index_of(self, self->spans[group].stop) : RAISED;
}

METHOD(Match, span, POSITIONAL_OR(VALUE, "group", ABSENT)) {
    size_t group;
    return read_group(self, args[0].value, &group) ? span_of(self, group) : RAISED;
}

METHOD(Match, expand, NAMED(VALUE, "template")) {
    return template_expand(AS(Pattern, self->pattern), args[0].value, value_of(self), self->subject);
}

static Value match_repr(Value self) {
    OWNED Value span = span_of(AS(Match, self), 0);
    OWNED Value text = group_or(AS(Match, self), 0, NONE);
    return text == RAISED ? RAISED : str_from_format("<%T object; span=%R, match=%.50R>", self, span, text);
}

static Value get_from(Value self) {
    return small_int(AS(Match, self)->from);
}

static Value get_to(Value self) {
    return small_int(AS(Match, self)->to);
}

static Value get_last_index(Value self) {
    return AS(Match, self)->last_group ? small_int(AS(Match, self)->last_group) : NONE;
}

static Value get_last_group(Value self) {
    const Match *match = AS(Match, self);
    const Tuple *names = AS(Tuple, pattern_of(match)->group_names);
    return match->last_group && match->last_group < names->length ? retain(names->items[match->last_group])
                                                                  : NONE;
}

static Value get_spans(Value self) {
    Value spans = tuple_new(group_count(AS(Match, self)) + 1);
    for (ptrdiff_t i = 0; i < tuple_length(spans); i++)
        tuple_items(spans)[i] = span_of(AS(Match, self), i);
    return spans;
}

static const Member members[] = {
    NATIVE(Match, group),
    NATIVE(Match, groups),
    NATIVE(Match, groupdict),
    NATIVE(Match, start),
    NATIVE(Match, end),
    NATIVE(Match, span),
    NATIVE(Match, expand),
    FIELD("re", Match, pattern),
    FIELD("string", Match, subject),
    COMPUTED("pos", get_from, NULL),
    COMPUTED("endpos", get_to, NULL),
    COMPUTED("lastindex", get_last_index, NULL),
    COMPUTED("lastgroup", get_last_group, NULL),
    COMPUTED("regs", get_spans, NULL),
    MORE_MEMBERS(immutable_regex_members),
    {0},
};

BUILTIN_TYPE(match_type, "re.Match", .doc = "Where a pattern and its groups have matched.",
             .flags = TYPE_VARIABLE_SIZE, .size = sizeof(Match),
             .references = REFERENCES(Match, pattern, subject),
             .slots = {.repr = match_repr, .get_item = match_get_item}, .members = members);
