/* Matches a call's arguments to a Python function's parameters, which are the first locals of its frame. */
#include "compile/compile.h"
#include "vm/errors/suggestion.h"
#include "vm/interpreter/frame.h"
#include "vm/runtime.h"

static size_t parameter_count(const CodeObject *code) {
    return code->argument_count + code->keyword_only_count;
}

static size_t default_count(const Function *function) {
    return function->defaults ? tuple_length(function->defaults) : 0;
}

static Value parameter_name(const CodeObject *code, size_t index) {
    return tuple_items(code->slot_names)[index];
}

static const char *plural(size_t count) {
    return count == 1 ? "" : "s";
}

static COLD bool refuse_surplus(const Frame *frame, size_t given) {
    const CodeObject *code = frame_code(frame);
    size_t keywords_given = 0, most = code->argument_count,
           optional = MIN(default_count(frame->function), most);
    for (size_t i = most; i < parameter_count(code); i++)
        keywords_given += frame->registers[i] != ABSENT;
    SCOPED_BUFFER(text);
    if (optional)
        buffer_printf(&text, "from %zu to %zu positional arguments but %zu", most - optional, most, given);
    else
        buffer_printf(&text, "%zu positional argument%s but %zu", most, plural(most), given);
    if (keywords_given)
        buffer_printf(&text, " positional argument%s (and %zu keyword-only argument%s)", plural(given),
                      keywords_given, plural(keywords_given));
    return fail_with(&TypeError, "%S() takes %.*s %s given", frame->function->qualname, (int)text.length,
                     text.bytes, given == 1 && !keywords_given ? "was" : "were");
}

/* Fails if any parameter in the range is still unbound. */
static bool require(const Frame *frame, size_t start, size_t end, const char *kind) {
    size_t missing = 0, listed = 0;
    for (size_t i = start; i < end; i++)
        missing += !frame->registers[i];
    if (LIKELY(!missing))
        return true;
    SCOPED_BUFFER(names);
    for (size_t i = start; i < end; i++) {
        if (frame->registers[i])
            continue;
        const char *separator = !listed++ ? "" : listed < missing ? ", " : missing == 2 ? " and " : ", and ";
        buffer_printf(&names, "%s'%s'", separator, str_chars(parameter_name(frame_code(frame), i)));
    }
    return fail_with(&TypeError, "%S() missing %zu required %s argument%s: %.*s", frame->function->qualname,
                     missing, kind, plural(missing), (int)names.length, names.bytes);
}

/* The index of the parameter in the range that has this name, or -1. */
static ptrdiff_t find_parameter(const CodeObject *code, size_t start, size_t end, Value keyword) {
    for (size_t i = start; i < end; i++) {
        if (parameter_name(code, i) == keyword)
            return (ptrdiff_t)i;
    }
    for (size_t i = start; i < end && !(AS(Object, keyword)->spare & STR_INTERNED); i++) {
        if (str_equal(parameter_name(code, i), keyword))
            return (ptrdiff_t)i;
    }
    return -1;
}

static COLD bool refuse_keyword(const Frame *frame, const Tuple *keywords, Value keyword) {
    const CodeObject *code = frame_code(frame);
    Value qualname = frame->function->qualname;
    SCOPED_BUFFER(misplaced);
    for (size_t i = 0; i < code->positional_only_count; i++) {
        for (ptrdiff_t k = 0; k < keywords->length; k++) {
            if (str_equal(keywords->items[k], parameter_name(code, i)))
                buffer_printf(&misplaced, "%s%s", misplaced.length ? ", " : "",
                              str_chars(keywords->items[k]));
        }
    }
    if (misplaced.length)
        return fail_with(&TypeError,
                         "%S() got some positional-only arguments passed as keyword arguments: '%.*s'",
                         qualname, (int)misplaced.length, misplaced.bytes);
    Value suggestion =
        suggestion_nearest(keyword, tuple_items(code->slot_names) + code->positional_only_count,
                           parameter_count(code) - code->positional_only_count);
    if (suggestion)
        return fail_with(&TypeError, "%S() got an unexpected keyword argument '%S'. Did you mean '%S'?",
                         qualname, keyword, suggestion);
    return fail_with(&TypeError, "%S() got an unexpected keyword argument '%S'", qualname, keyword);
}

/* `others` is the dict for **kwargs, or ABSENT. */
static bool bind_keywords(Frame *frame, const Arguments *call, Value others) {
    const CodeObject *code = frame_code(frame);
    for (ptrdiff_t i = 0; i < call->keywords->length; i++) {
        Value keyword = call->keywords->items[i], value = call->values[call->count + i];
        ptrdiff_t index = find_parameter(code, code->positional_only_count, parameter_count(code), keyword);
        if (index < 0) {
            if (!(others ? dict_store(others, keyword, value)
                         : refuse_keyword(frame, call->keywords, keyword)))
                return false;
        } else if (frame->registers[index]) {
            return fail_with(&TypeError, "%S() got multiple values for argument '%S'",
                             frame->function->qualname, keyword);
        } else {
            frame->registers[index] = retain(value);
        }
    }
    return true;
}

static bool bind_defaults(Frame *frame, size_t given) {
    const CodeObject *code = frame_code(frame);
    const Function *function = frame->function;
    size_t count = code->argument_count, defaults = default_count(function);
    size_t required = count - MIN(defaults, count);
    if (given < required && !require(frame, given, required, "positional"))
        return false;
    for (size_t i = MAX(given, required); i < count; i++) {
        if (!frame->registers[i])
            frame->registers[i] = retain(tuple_items(function->defaults)[defaults - (count - i)]);
    }
    if (!code->keyword_only_count)
        return true;
    for (size_t i = count; i < parameter_count(code) && function->keyword_defaults; i++) {
        if (!frame->registers[i])
            frame->registers[i] =
                retain(dict_lookup_name(function->keyword_defaults, parameter_name(code, i)));
    }
    return require(frame, count, parameter_count(code), "keyword-only");
}

/* A tuple of `self`, unless that is ABSENT, and the values. */
static Value surplus_tuple(Value self, const Value *values, size_t count) {
    if (!self)
        return tuple_from_values(values, count);
    Tuple *tuple = tuple_allocate(count + 1);
    tuple->items[0] = retain(self);
    for (size_t i = 0; i < count; i++)
        tuple->items[i + 1] = retain(values[i]);
    return value_of(tuple);
}

static bool bind_generally(Frame *frame, Value self, const Arguments *call) {
    const CodeObject *code = frame_code(frame);
    size_t given = call->count + (self != ABSENT), bound = 0, used = 0;
    if (self && code->argument_count)
        frame->registers[bound++] = retain(value_move(&self));
    while (bound < code->argument_count && used < call->count)
        frame->registers[bound++] = retain(call->values[used++]);
    Value *collectors = frame->registers + parameter_count(code), others = ABSENT;
    if (code->flags & CODE_VARARGS)
        *collectors++ = surplus_tuple(self, call->values + used, call->count - used);
    if (code->flags & CODE_VARKEYWORDS)
        *collectors = others = dict_new();
    if (call->keywords && !bind_keywords(frame, call, others))
        return false;
    if (given > bound && !(code->flags & CODE_VARARGS))
        return refuse_surplus(frame, given);
    return bind_defaults(frame, bound);
}

static NEVER_INLINE Frame *frame_bind_generally(Function *function, Value self, const Arguments *call) {
    Translation *translation = translation_of(function_code(function));
    if (!translation || (!frame_has_room(translation) && !frame_raise_recursion_error()))
        return NULL;
    retain_object(function);
    Frame *frame = frame_reserve_taking(function, translation, 0);
    if (bind_generally(frame, self, call))
        return frame;
    frame_release_locals(frame, translation->local_count);
    vm.frames_top = (char *)frame;
    return NULL;
}

Frame *frame_bind(Function *function, Value self, const Arguments *call) {
    Translation *translation = function_code(function)->translation;
    size_t has_self = self != ABSENT;
    if (UNLIKELY(!translation || translation->exact_count != call->count + has_self || call->keywords ||
                 !frame_has_room(translation)))
        return frame_bind_generally(function, self, call);
    retain_object(function);
    Frame *frame = frame_reserve_taking(function, translation, call->count + has_self);
    if (has_self)
        frame->registers[0] = retain(self);
    for (size_t i = 0; i < call->count; i++)
        frame->registers[has_self + i] = retain(call->values[i]);
    return frame;
}
