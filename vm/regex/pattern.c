/* re.Pattern, and the scanner that finds its matches one by one. */
#include "vm/regex/regex.h"
#include "vm/text/scratch.h"

#define SUBJECT_PARAMETERS                                                                                   \
    NAMED(VALUE, "string"), NAMED_OR(INDEX, "pos", 0), NAMED_OR(INDEX, "endpos", PTRDIFF_MAX)

static Value next_match(Scan *scan, MatchMode mode) {
    Answer matched = matcher_next(&scan->matcher, mode);
    return matched == ANSWER_YES ? match_new(scan) : none_or_raised(matched == ANSWER_NO);
}

static Value first_match(Pattern *pattern, const Argument *args, MatchMode mode) {
    SCOPED_SCAN(scan);
    return scan_open(&scan, pattern, args[0].value, args[1].index, args[2].index) ? next_match(&scan, mode)
                                                                                  : RAISED;
}

METHOD(Pattern, match, SUBJECT_PARAMETERS) {
    return first_match(self, args, MATCH_AT_START);
}

METHOD(Pattern, fullmatch, SUBJECT_PARAMETERS) {
    return first_match(self, args, MATCH_WHOLE);
}

METHOD(Pattern, search, SUBJECT_PARAMETERS) {
    return first_match(self, args, MATCH_ANYWHERE);
}

static Value group_or_empty(const Scan *scan, size_t group) {
    Text text = matcher_group(&scan->matcher, group);
    return scan_part(scan->subject, text.bytes ? text : TEXT(""));
}

/* The whole match, its one group, or a tuple of its groups. */
static Value found_item(const Scan *scan) {
    size_t count = scan->pattern->program.group_count;
    if (count <= 1)
        return group_or_empty(scan, count);
    Tuple *groups = tuple_allocate(count);
    for (size_t i = 0; i < count; i++)
        groups->items[i] = group_or_empty(scan, i + 1);
    return value_of(groups);
}

METHOD(Pattern, findall, SUBJECT_PARAMETERS) {
    SCOPED_SCAN(scan);
    if (!scan_open(&scan, self, args[0].value, args[1].index, args[2].index))
        return RAISED;
    OWNED Value found = list_new();
    Answer matched;
    while ((matched = matcher_next(&scan.matcher, MATCH_ANYWHERE)) == ANSWER_YES)
        list_append_taking(found, found_item(&scan));
    return matched == ANSWER_NO ? value_move(&found) : RAISED;
}

METHOD(Pattern, split, NAMED(VALUE, "string"), NAMED_OR(INDEX, "maxsplit", 0)) {
    SCOPED_SCAN(scan);
    if (!scan_open(&scan, self, args[0].value, 0, PTRDIFF_MAX))
        return RAISED;
    OWNED Value parts = list_new();
    const char *rest = scan.view.bytes;
    for (ptrdiff_t left = args[1].index ? args[1].index : PTRDIFF_MAX; left > 0;
         left--, rest = scan.matcher.stop) {
        Answer matched = matcher_next(&scan.matcher, MATCH_ANYWHERE);
        if (matched == ANSWER_RAISED)
            return RAISED;
        if (!matched)
            break;
        list_append_taking(parts, scan_part(scan.subject, (Text){rest, scan.matcher.start - rest}));
        for (size_t group = 1; group <= self->program.group_count; group++)
            list_append_taking(parts, matcher_group(&scan.matcher, group).bytes ? group_or_empty(&scan, group)
                                                                                : NONE);
    }
    list_append_taking(parts, scan_part(scan.subject, (Text){rest, scan.matcher.end - rest}));
    return value_move(&parts);
}

typedef struct {
    Object object;
    Value pattern, subject;
    Scan scan; /* closed once a match has failed */
    bool is_running;
} Scanner;

static Value scanner_next(Scanner *self, MatchMode mode) {
    if (self->is_running)
        return raise_error(&ValueError, "regular expression scanner already executing");
    if (!self->scan.matcher.program)
        return NONE;
    self->is_running = true;
    Value match = next_match(&self->scan, mode);
    self->is_running = false;
    if (match == NONE)
        scan_close(&self->scan);
    return match;
}

METHOD(Scanner, match) {
    return scanner_next(self, MATCH_AT_START);
}

METHOD(Scanner, search) {
    return scanner_next(self, MATCH_ANYWHERE);
}

static void scanner_clear(Value self) {
    scan_close(&AS(Scanner, self)->scan);
}

static const Member scanner_members[] = {
    NATIVE(Scanner, match), NATIVE(Scanner, search), FIELD("pattern", Scanner, pattern), {0}};

BUILTIN_TYPE(scanner_type, "_sre.SRE_Scanner", .size = sizeof(Scanner),
             .references = REFERENCES(Scanner, pattern, subject), .clear = scanner_clear,
             .members = scanner_members);

static Value scanner_new(Pattern *pattern, const Argument *args) {
    Scanner *scanner = object_new(&scanner_type);
    OWNED Value result = value_of(scanner);
    scanner->pattern = retain_object(pattern);
    scanner->subject = retain(args[0].value);
    return scan_open(&scanner->scan, pattern, args[0].value, args[1].index, args[2].index)
               ? value_move(&result)
               : RAISED;
}

METHOD(Pattern, scanner, SUBJECT_PARAMETERS) {
    return scanner_new(self, args);
}

METHOD(Pattern, finditer, SUBJECT_PARAMETERS) {
    OWNED Value scanner = scanner_new(self, args);
    if (scanner == RAISED)
        return RAISED;
    OWNED Value search = native_function_new(&Scanner_search_native, scanner);
    return iter_until(search, NONE);
}

static Value pattern_repr(Value value) {
    enum { FLAG_LOCALE = 4, FLAG_UNICODE = 32, FLAG_ASCII = 256 };
    static const char *const names_by_bit[] = {NULL,      "IGNORECASE", "LOCALE", "MULTILINE", "DOTALL",
                                               "UNICODE", "VERBOSE",    "DEBUG",  "ASCII"};
    const Pattern *self = AS(Pattern, value);
    int64_t flags = self->flags;
    if (self->alphabet == ALPHABET_STR && !(flags & (FLAG_LOCALE | FLAG_ASCII)))
        flags &= ~FLAG_UNICODE;
    SCRATCH(shown);
    for (size_t bit = 1; bit < COUNT_OF(names_by_bit); bit++) {
        if (flags >> bit & 1)
            buffer_printf(&shown, "%sre.%s", shown.length ? "|" : ", ", names_by_bit[bit]);
        flags &= ~(1 << bit);
    }
    if (flags)
        buffer_printf(&shown, "%s0x%x", shown.length ? "|" : ", ", (unsigned)flags);
    return str_from_format("re.compile(%.200R%.*s)", self->source, (int)shown.length, shown.bytes);
}

/* The alphabet comes first, so that a str is never compared with bytes. */
static Value identity_of(Value value) {
    const Pattern *self = AS(Pattern, value);
    return TUPLE_OF(small_int(self->alphabet), small_int(self->flags), self->source, self->code);
}

static Hash pattern_hash(Value self) {
    OWNED Value identity = identity_of(self);
    return tuple_hash(identity);
}

static Value pattern_compare(Value self, Value other, Relation relation) {
    if (!is_exact(other, &pattern_type) || (relation != RELATION_EQ && relation != RELATION_NE))
        return NOT_IMPLEMENTED;
    OWNED Value left = identity_of(self);
    OWNED Value right = identity_of(other);
    return compare(left, right, relation);
}

static void pattern_clear(Value self) {
    arena_free(&AS(Pattern, self)->program.arena);
}

static Value get_flags(Value self) {
    return small_int(AS(Pattern, self)->flags);
}

static Value get_group_count(Value self) {
    return small_int((int64_t)AS(Pattern, self)->program.group_count);
}

static Value get_group_numbers(Value self) {
    Value numbers = AS(Pattern, self)->group_numbers;
    return dict_length(numbers) ? mapping_proxy_new(numbers) : dict_new();
}

VALUE_METHOD(Immutable, __copy__) {
    return retain(self);
}

VALUE_METHOD(Immutable, __deepcopy__, POSITIONAL(VALUE, "memo")) {
    return retain(self);
}

const Member immutable_regex_members[] = {
    NATIVE(Immutable, __copy__), NATIVE(Immutable, __deepcopy__), MORE_MEMBERS(generic_alias_members), {0}};

static const Member members[] = {
    NATIVE(Pattern, match),
    NATIVE(Pattern, fullmatch),
    NATIVE(Pattern, search),
    NATIVE(Pattern, findall),
    NATIVE(Pattern, finditer),
    NATIVE(Pattern, split),
    NATIVE(Pattern, scanner),
    FIELD("pattern", Pattern, source),
    COMPUTED("flags", get_flags, NULL),
    COMPUTED("groups", get_group_count, NULL),
    COMPUTED("groupindex", get_group_numbers, NULL),
    MORE_MEMBERS(substitution_members),
    MORE_MEMBERS(immutable_regex_members),
    {0},
};

BUILTIN_TYPE(pattern_type, "re.Pattern", .doc = "A compiled regular expression.",
             .flags = TYPE_WEAKLY_REFERABLE, .size = sizeof(Pattern),
             .references = REFERENCES(Pattern, source, code), .clear = pattern_clear,
             .slots = {.repr = pattern_repr, .hash = pattern_hash, .compare = pattern_compare},
             .members = members);
