/* Exception groups, and what `except*` does with them. */
#include "vm/containers/set.h"
#include "vm/errors/fields.h"
#include "vm/runtime.h"

static bool is_group(Value value) {
    return has_type(value, &BaseExceptionGroup);
}

static const Tuple *members_of(Value group) {
    return AS(Tuple, AS(ExceptionGroupObject, group)->exceptions);
}

/* The class that a group of these exceptions gets when `asked` is called, or NULL with an error. */
static Type *class_for(Type *asked, const Tuple *exceptions) {
    bool all_ordinary = true;
    for (ptrdiff_t i = 0; i < exceptions->length; i++) {
        if (!is_exception(exceptions->items[i])) {
            raise_error(&ValueError, "Item %zd of second argument (exceptions) is not an exception", i);
            return NULL;
        }
        all_ordinary &= has_type(exceptions->items[i], &Exception);
    }
    if (all_ordinary || !type_is_subtype(asked, &Exception))
        return all_ordinary && asked == &BaseExceptionGroup ? &ExceptionGroup : asked;
    if (asked == &ExceptionGroup)
        raise_error(&TypeError, "Cannot nest BaseExceptions in an ExceptionGroup");
    else
        raise_error(&TypeError, "Cannot nest BaseExceptions in '%s'", asked->name);
    return NULL;
}

static Value construct(Value asked, const Arguments *call) {
    if (call->count != 2)
        return raise_error(&TypeError, "BaseExceptionGroup.__new__() takes exactly 2 arguments (%zu given)",
                           call->count);
    if (!is_str(call->values[0]))
        return raise_error(&TypeError, "BaseExceptionGroup.__new__() argument 1 must be str, not %s",
                           call->values[0] == NONE ? "None" : type_of(call->values[0])->name);
    if (!is_sequence(call->values[1]))
        return raise_error(&TypeError, "second argument (exceptions) must be a sequence");
    OWNED Value exceptions = tuple_from_iterable(call->values[1]);
    if (exceptions != RAISED && !tuple_length(exceptions))
        return raise_error(&ValueError, "second argument (exceptions) must be a non-empty sequence");
    Type *class = exceptions == RAISED ? NULL : class_for(AS(Type, asked), AS(Tuple, exceptions));
    if (!class)
        return RAISED;
    Value group = exception_construct(value_of(class), call);
    AS(ExceptionGroupObject, group)->message = retain(call->values[0]);
    AS(ExceptionGroupObject, group)->exceptions = value_move(&exceptions);
    return group;
}

static Value group_new(Value message, Value exceptions) {
    return construct(value_of(&BaseExceptionGroup), ARGUMENTS(message, exceptions));
}

static Value describe(Value self) {
    ptrdiff_t count = members_of(self)->length;
    return str_from_format("%S (%zd sub-exception%s)", AS(ExceptionGroupObject, self)->message, count,
                           count > 1 ? "s" : "");
}

/* A group like `original` with only these members, or NONE if there are none. */
static Value derive_part(Value original, Value members) {
    if (!AS(List, members)->length)
        return NONE;
    OWNED Value part = call_method(original, NAME("derive"), ARGUMENTS(members));
    if (!is_group(part))
        return part == RAISED
                   ? RAISED
                   : raise_error(&TypeError, "derive must return an instance of BaseExceptionGroup");
    const ExceptionObject *from = AS(ExceptionObject, original);
    ExceptionObject *to = AS(ExceptionObject, part);
    if (from->traceback)
        replace_taking(&to->traceback, retain(from->traceback));
    replace_taking(&to->context, retain(from->context));
    replace_taking(&to->cause, retain(from->cause));
    to->suppress_context = true;
    OWNED Value notes = attribute_find(original, NAME("__notes__"));
    OWNED Value copied = notes == RAISED ? RAISED : is_sequence(notes) ? list_from_iterable(notes) : ABSENT;
    if (copied == RAISED || (copied && !attribute_set(part, NAME("__notes__"), copied)))
        return RAISED;
    return value_move(&part);
}

typedef struct {
    Answer (*test)(Value exception, Value condition);
    Value condition;
    bool wants_rest;
} Splitter;

/* A tuple of the part that passes the test and the part that does not, either of which may be None. */
static Value split(Value exception, const Splitter *splitter) {
    Answer passes = stack_has_room(" in exceptiongroup_split_recursive")
                        ? splitter->test(exception, splitter->condition)
                        : ANSWER_RAISED;
    if (passes == ANSWER_RAISED)
        return RAISED;
    if (passes || !is_group(exception))
        return passes ? TUPLE_OF(exception, NONE) : TUPLE_OF(NONE, exception);
    OWNED Value passing = list_new();
    OWNED Value rest = list_new();
    for (ptrdiff_t i = 0; i < members_of(exception)->length; i++) {
        OWNED Value parts = split(members_of(exception)->items[i], splitter);
        if (parts == RAISED)
            return RAISED;
        if (tuple_items(parts)[0] != NONE)
            list_append(passing, tuple_items(parts)[0]);
        if (tuple_items(parts)[1] != NONE && splitter->wants_rest)
            list_append(rest, tuple_items(parts)[1]);
    }
    Value first = derive_part(exception, passing);
    return first == RAISED ? RAISED : TUPLE_TAKING(first, derive_part(exception, rest));
}

static Answer satisfies(Value exception, Value predicate) {
    OWNED Value verdict = call_value(predicate, ARGUMENTS(exception));
    return verdict == RAISED ? ANSWER_RAISED : value_truth(verdict);
}

static bool are_exception_classes(Value classes) {
    if (!is_exact(classes, &tuple_type))
        return is_exception_class(classes);
    for (ptrdiff_t i = 0; i < tuple_length(classes); i++)
        if (!is_exception_class(tuple_items(classes)[i]))
            return false;
    return true;
}

static Value split_by(Value group, Value condition, bool wants_rest) {
    bool is_predicate = type_of(condition)->slots.call && !is_type(condition);
    if (!is_predicate && !are_exception_classes(condition))
        return raise_error(
            &TypeError,
            "expected an exception type, a tuple of exception types, or a callable (other than a class)");
    return split(group, &(Splitter){is_predicate ? satisfies : exception_matches, condition, wants_rest});
}

static Value first_of_taking(Value parts) {
    OWNED Value held = parts;
    return parts == RAISED ? RAISED : retain(tuple_items(parts)[0]);
}

METHOD(ExceptionGroupObject, derive, POSITIONAL(VALUE, "excs")) {
    return group_new(self->message, args[0].value);
}

VALUE_METHOD(ExceptionGroupObject, split, POSITIONAL(VALUE, "matcher_value")) {
    return split_by(self, args[0].value, true);
}

VALUE_METHOD(ExceptionGroupObject, subgroup, POSITIONAL(VALUE, "matcher_value")) {
    return first_of_taking(split_by(self, args[0].value, false));
}

static const Member members[] = {
    FIELD("message", ExceptionGroupObject, message),
    FIELD("exceptions", ExceptionGroupObject, exceptions),
    NATIVE(ExceptionGroupObject, derive),
    NATIVE(ExceptionGroupObject, split),
    NATIVE(ExceptionGroupObject, subgroup),
    MORE_MEMBERS(generic_alias_members),
    {0},
};

EXCEPTION_TYPE(BaseExceptionGroup, BaseException, ExceptionGroupObject, exceptions, .members = members,
               .slots = {.construct = construct, .initialize = exception_initialize, .str = describe});

BUILTIN_TYPE(ExceptionGroup, "ExceptionGroup", .base = &BaseExceptionGroup, .mixin = &Exception,
             .flags = TYPE_SUBCLASSABLE | TYPE_WEAKLY_REFERABLE);

static bool check_names_no_group(Value classes) {
    const Value *items = is_tuple(classes) ? tuple_items(classes) : &classes;
    for (ptrdiff_t i = 0; i < (is_tuple(classes) ? tuple_length(classes) : 1); i++)
        if (type_is_subtype(AS(Type, items[i]), &BaseExceptionGroup))
            return fail_with(&TypeError,
                             "catching ExceptionGroup with except* is not allowed. Use except instead.");
    return true;
}

/* `except*` always binds a group. */
static Value as_group(Value exception) {
    if (is_group(exception))
        return retain(exception);
    OWNED Value alone = TUPLE_OF(exception);
    Value group = group_new(NAME(""), alone);
    if (group != RAISED && vm.frame)
        AS(ExceptionObject, group)->traceback = traceback_of_running_frame();
    return group;
}

static Value split_for_clause(Value exception, Value classes) {
    Answer matches = exception_matches(exception, classes);
    if (matches == ANSWER_RAISED || !check_names_no_group(classes))
        return RAISED;
    if (matches || !is_group(exception))
        return matches ? TUPLE_TAKING(as_group(exception), NONE) : TUPLE_OF(NONE, exception);
    OWNED Value parts = call_method(exception, NAME("split"), ARGUMENTS(classes));
    if (parts == RAISED)
        return RAISED;
    if (!is_exact(parts, &tuple_type))
        return raise_error(&TypeError, "%T.split must return a tuple, not %T", exception, parts);
    if (tuple_length(parts) < 2)
        return raise_error(&TypeError, "%T.split must return a 2-tuple, got tuple of size %zd", exception,
                           tuple_length(parts));
    return value_move(&parts);
}

bool exception_group_match(Value exception, Value classes, Value *match, Value *rest) {
    OWNED Value parts = split_for_clause(exception, classes);
    if (parts == RAISED)
        return false;
    *match = retain(tuple_items(parts)[0]);
    *rest = retain(tuple_items(parts)[1]);
    return true;
}

static Value identity_of(Value exception) {
    return small_int(value_identity_hash(exception));
}

static bool collect_leaves(Value exception, Value identities) {
    if (!is_group(exception))
        return set_add(identities, identity_of(exception));
    bool collected = stack_has_room(" in collect_exception_group_leaf_ids");
    for (ptrdiff_t i = 0; collected && i < members_of(exception)->length; i++)
        collected = collect_leaves(members_of(exception)->items[i], identities);
    return collected;
}

static Answer is_among(Value exception, Value identities) {
    return set_contains(identities, identity_of(exception));
}

/* A part of the original that a clause raised again, or that none caught, still has the original's history.
 */
static bool shares_history(Value part, Value original) {
    const ExceptionObject *left = AS(ExceptionObject, part);
    const ExceptionObject *right = AS(ExceptionObject, original);
    return left->traceback == right->traceback && left->cause == right->cause &&
           left->context == right->context;
}

Value exception_group_combine(Value original, Value raised) {
    OWNED Value results = list_from_iterable(raised);
    if (results == RAISED)
        return RAISED;
    const List *outcomes = AS(List, results);
    if (!is_group(original) || !outcomes->length)
        return outcomes->length ? retain(outcomes->items[0]) : NONE;
    OWNED Value fresh = list_new();
    OWNED Value surviving = set_new(&set_type);
    for (ptrdiff_t i = 0; i < outcomes->length; i++) {
        Value outcome = outcomes->items[i];
        if (is_exception(outcome) && !shares_history(outcome, original))
            list_append(fresh, outcome);
        else if (is_exception(outcome) && !collect_leaves(outcome, surviving))
            return RAISED;
    }
    OWNED Value remainder = first_of_taking(split(original, &(Splitter){is_among, surviving, false}));
    if (remainder == RAISED || !AS(List, fresh)->length)
        return value_move(&remainder);
    if (remainder != NONE)
        list_append(fresh, remainder);
    return AS(List, fresh)->length == 1 ? retain(AS(List, fresh)->items[0]) : group_new(NAME(""), fresh);
}
