/* The builtin exceptions that keep a few of their arguments in fields. */
#include "vm/errors/fields.h"

#include "vm/runtime.h"

static void set_field(Value *field, Value value) {
    replace_taking(field, retain(value));
}

static Value stop_iteration_initialize(Value self, const Arguments *call) {
    set_field(&AS(ValuedException, self)->value, call->count ? call->values[0] : NONE);
    return exception_initialize(self, call);
}

static const Member stop_iteration_members[] = {WRITABLE_FIELD("value", ValuedException, value), {0}};

EXCEPTION_TYPE(StopIteration, Exception, ValuedException, value, .members = stop_iteration_members,
               .slots = {.initialize = stop_iteration_initialize});

static Value system_exit_initialize(Value self, const Arguments *call) {
    ValuedException *exit = AS(ValuedException, self);
    if (exception_initialize(self, call) == RAISED)
        return RAISED;
    if (call->count)
        set_field(&exit->value, call->count == 1 ? call->values[0] : exit->base.arguments);
    return NONE;
}

static const Member system_exit_members[] = {WRITABLE_FIELD("code", ValuedException, value), {0}};

EXCEPTION_TYPE(SystemExit, BaseException, ValuedException, value, .members = system_exit_members,
               .slots = {.initialize = system_exit_initialize});

/* An empty key would otherwise make an empty message. */
static Value key_error_str(Value self) {
    OWNED Value arguments = retain(AS(ExceptionObject, self)->arguments);
    return tuple_length(arguments) == 1 ? value_repr(tuple_items(arguments)[0]) : exception_str(self);
}

EXCEPTION_TYPE(KeyError, LookupError, ExceptionObject, cause,
               .slots = {.initialize = exception_initialize, .str = key_error_str});

DEFINE_NATIVE(name_error_initialize, "NameError", NATIVE_CONSTRUCTOR, ValuedException *self, object_of,
              REST("args"), KEYWORD_OR(VALUE, "name", ABSENT)) {
    exception_set_arguments(value_of(self), args[0].rest.values, args[0].rest.count);
    set_field(&self->value, args[1].value);
    return NONE;
}

static const Member name_error_members[] = {WRITABLE_FIELD("name", ValuedException, value), {0}};

EXCEPTION_TYPE(NameError, Exception, ValuedException, value, .members = name_error_members,
               .slots = {.initialize = name_error_initialize});

/* The exception's dict with those of the fields that are set, for pickling. */
static Value state_with(const ExceptionObject *self, const Value *names, const Value *fields, size_t count) {
    Value state = self->dict ? dict_copy(self->dict) : dict_new();
    for (size_t i = 0; i < count; i++)
        if (fields[i])
            dict_store_name(state, names[i], fields[i]);
    return state;
}

INITIALIZER(AttributeErrorObject, "AttributeError", REST("args"), KEYWORD_OR(VALUE, "name", ABSENT),
            KEYWORD_OR(VALUE, "obj", ABSENT)) {
    exception_set_arguments(value_of(self), args[0].rest.values, args[0].rest.count);
    set_field(&self->name, args[1].value);
    set_field(&self->owner, args[2].value);
    return NONE;
}

/* The object is left out, since it may well not pickle. */
static Value attribute_error_state(const AttributeErrorObject *self) {
    return state_with(&self->base, (Value[]){NAME("name"), NAME("args")},
                      (Value[]){self->name, self->base.arguments}, 2);
}

METHOD(AttributeErrorObject, __getstate__) {
    return attribute_error_state(self);
}

METHOD(AttributeErrorObject, __reduce__) {
    OWNED Value state = attribute_error_state(self);
    return exception_reduce(value_of(self), self->base.arguments, state);
}

static const Member attribute_error_members[] = {
    WRITABLE_FIELD("name", AttributeErrorObject, name),
    WRITABLE_FIELD("obj", AttributeErrorObject, owner),
    NATIVE(AttributeErrorObject, __getstate__),
    NATIVE(AttributeErrorObject, __reduce__),
    {0},
};

EXCEPTION_TYPE(AttributeError, Exception, AttributeErrorObject, owner, .members = attribute_error_members,
               .slots = {.initialize = AttributeErrorObject_initialize});

INITIALIZER(ImportErrorObject, "ImportError", REST("args"), KEYWORD_OR(VALUE, "name", ABSENT),
            KEYWORD_OR(VALUE, "path", ABSENT), KEYWORD_OR(VALUE, "name_from", ABSENT)) {
    exception_set_arguments(value_of(self), args[0].rest.values, args[0].rest.count);
    set_field(&self->message, args[0].rest.count == 1 ? args[0].rest.values[0] : ABSENT);
    set_field(&self->name, args[1].value);
    set_field(&self->path, args[2].value);
    set_field(&self->name_from, args[3].value);
    return NONE;
}

static Value import_error_str(Value self) {
    Value message = AS(ImportErrorObject, self)->message;
    return is_exact(message, &str_type) ? retain(message) : exception_str(self);
}

METHOD(ImportErrorObject, __reduce__) {
    OWNED Value state = state_with(&self->base, (Value[]){NAME("name"), NAME("path"), NAME("name_from")},
                                   (Value[]){self->name, self->path, self->name_from}, 3);
    return exception_reduce(value_of(self), self->base.arguments, dict_length(state) ? state : ABSENT);
}

static const Member import_error_members[] = {
    WRITABLE_FIELD("msg", ImportErrorObject, message),
    WRITABLE_FIELD("name", ImportErrorObject, name),
    WRITABLE_FIELD("path", ImportErrorObject, path),
    WRITABLE_FIELD("name_from", ImportErrorObject, name_from),
    NATIVE(ImportErrorObject, __reduce__),
    {0},
};

EXCEPTION_TYPE(ImportError, Exception, ImportErrorObject, name_from, .members = import_error_members,
               .slots = {.initialize = ImportErrorObject_initialize, .str = import_error_str});

static Value syntax_error_initialize(Value self, const Arguments *call) {
    SyntaxErrorObject *error = AS(SyntaxErrorObject, self);
    if (exception_initialize(self, call) == RAISED)
        return RAISED;
    if (call->count)
        set_field(&error->message, call->values[0]);
    if (call->count != 2)
        return NONE;
    Value *fields[] = {&error->filename, &error->line,     &error->offset,
                       &error->text,     &error->end_line, &error->end_offset};
    OWNED Value place = tuple_from_iterable(call->values[1]);
    if (place == RAISED)
        return RAISED;
    size_t count = tuple_length(place);
    if (count < 4 || count > COUNT_OF(fields))
        return raise_error(&TypeError, "function takes at %s arguments (%zu given)",
                           count < 4 ? "least 4" : "most 6", count);
    for (size_t i = 0; i < COUNT_OF(fields); i++)
        set_field(fields[i], i < count ? tuple_items(place)[i] : ABSENT);
    return count != 5 ? NONE
                      : raise_error(&TypeError, "end_offset must be provided when end_lineno is provided");
}

static Value syntax_error_str(Value self) {
    const SyntaxErrorObject *error = AS(SyntaxErrorObject, self);
    OWNED Value message = error->message ? retain(error->message) : NONE;
    OWNED Value filename = retain(error->filename);
    Value line = error->line;
    if (!is_str(filename))
        return is_small_int(line) ? str_from_format("%S (line %S)", message, line) : value_str(message);
    const char *slash = strrchr(str_chars(filename), '/');
    return str_from_format(is_small_int(line) ? "%S (%s, line %S)" : "%S (%s)", message,
                           slash ? slash + 1 : str_chars(filename), line);
}

static const Member syntax_error_members[] = {
    WRITABLE_FIELD("msg", SyntaxErrorObject, message),
    WRITABLE_FIELD("filename", SyntaxErrorObject, filename),
    WRITABLE_FIELD("lineno", SyntaxErrorObject, line),
    WRITABLE_FIELD("offset", SyntaxErrorObject, offset),
    WRITABLE_FIELD("text", SyntaxErrorObject, text),
    WRITABLE_FIELD("end_lineno", SyntaxErrorObject, end_line),
    WRITABLE_FIELD("end_offset", SyntaxErrorObject, end_offset),
    WRITABLE_FIELD("print_file_and_line", SyntaxErrorObject, print_file_and_line),
    {0},
};

EXCEPTION_TYPE(SyntaxError, Exception, SyntaxErrorObject, print_file_and_line,
               .members = syntax_error_members,
               .slots = {.initialize = syntax_error_initialize, .str = syntax_error_str});
