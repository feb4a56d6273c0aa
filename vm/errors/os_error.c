/* OSError, which becomes one of its subclasses according to the error number. */
#include "vm/errors/fields.h"
#include "vm/runtime.h"

#include <errno.h>

static Type *class_for(int64_t number) {
    static const struct {
        int number;
        Type *class;
    } classes[] = {
        {EAGAIN, &BlockingIOError},
        {EALREADY, &BlockingIOError},
        {EINPROGRESS, &BlockingIOError},
        {EPIPE, &BrokenPipeError},
        {ESHUTDOWN, &BrokenPipeError},
        {ECHILD, &ChildProcessError},
        {ECONNABORTED, &ConnectionAbortedError},
        {ECONNREFUSED, &ConnectionRefusedError},
        {ECONNRESET, &ConnectionResetError},
        {EEXIST, &FileExistsError},
        {ENOENT, &FileNotFoundError},
        {EISDIR, &IsADirectoryError},
        {ENOTDIR, &NotADirectoryError},
        {EINTR, &InterruptedError},
        {EACCES, &PermissionError},
        {EPERM, &PermissionError},
        {ESRCH, &ProcessLookupError},
        {ETIMEDOUT, &TimeoutError},
    };
    for (size_t i = 0; i < COUNT_OF(classes); i++)
        if (classes[i].number == number)
            return classes[i].class;
    return &OSError;
}

static bool has_number(const Arguments *call) {
    return call->count >= 2 && call->count <= 5;
}

static Value get_characters_written(Value self) {
    Value count = AS(OSErrorObject, self)->characters_written;
    return count ? retain(count) : raise_error(&AttributeError, "characters_written");
}

static bool set_characters_written(Value self, Value value) {
    OSErrorObject *error = AS(OSErrorObject, self);
    if (!value && !error->characters_written)
        return fail_with(&AttributeError, "characters_written");
    ptrdiff_t count = -1;
    if (value && !value_to_size(value, &ValueError, &count))
        return false;
    replace_taking(&error->characters_written, count == -1 ? ABSENT : int_from(count));
    return true;
}

/* The arguments are errno, strerror, filename, winerror and filename2. */
static bool read_arguments(Value self, const Arguments *call) {
    OSErrorObject *error = AS(OSErrorObject, self);
    if (exception_initialize(self, call) == RAISED)
        return false;
    if (!has_number(call))
        return true;
    replace_taking(&error->number, retain(call->values[0]));
    replace_taking(&error->description, retain(call->values[1]));
    if (call->count == 2 || call->values[2] == NONE)
        return true;
    if (is_exact(self, &BlockingIOError) && (has_index(call->values[2]) || is_float(call->values[2])))
        return set_characters_written(self, call->values[2]);
    replace_taking(&error->filename, retain(call->values[2]));
    if (call->count == 5 && call->values[4] != NONE)
        replace_taking(&error->second_filename, retain(call->values[4]));
    exception_set_arguments(self, call->values, 2);
    return true;
}

static Value construct(Value class, const Arguments *call);
static Value initialize(Value self, const Arguments *call);

/* __new__ reads the arguments, unless a subclass has an __init__ of its own that will pass on the right ones.
 */
static bool waits_for_initializer(const Type *type) {
    return type->slots.initialize != initialize && type->slots.construct == construct;
}

static Value construct(Value class, const Arguments *call) {
    if (waits_for_initializer(AS(Type, class)))
        return exception_construct(class, NO_ARGUMENTS);
    if (class == value_of(&OSError) && has_number(call)) {
        int64_t number = 0;
        if (is_int(call->values[0]) && int_to_int64(call->values[0], &number))
            class = value_of(class_for(number));
    }
    OWNED Value error = exception_construct(class, call);
    return read_arguments(error, call) ? value_move(&error) : RAISED;
}

static Value initialize(Value self, const Arguments *call) {
    return none_or_raised(!waits_for_initializer(type_of(self)) || read_arguments(self, call));
}

static Value describe(Value self) {
    const OSErrorObject *error = AS(OSErrorObject, self);
    if (!error->filename && !(error->number && error->description))
        return exception_str(self);
    OWNED Value held =
        TUPLE_OF(error->number ? error->number : NONE, error->description ? error->description : NONE,
                 error->filename, error->second_filename);
    const Value *parts = tuple_items(held);
    const char *format = !parts[2]   ? "[Errno %S] %S"
                         : !parts[3] ? "[Errno %S] %S: %R"
                                     : "[Errno %S] %S: %R -> %R";
    return str_from_format(format, parts[0], parts[1], parts[2], parts[3]);
}

METHOD(OSErrorObject, __reduce__) {
    if (tuple_length(self->base.arguments) != 2 || !self->filename)
        return exception_reduce(value_of(self), self->base.arguments, self->base.dict);
    const Value *first = tuple_items(self->base.arguments);
    Value all[] = {first[0], first[1], self->filename, NONE, self->second_filename};
    OWNED Value arguments = tuple_from_values(all, self->second_filename ? 5 : 3);
    return exception_reduce(value_of(self), arguments, self->base.dict);
}

static const Member members[] = {
    WRITABLE_FIELD("errno", OSErrorObject, number),
    WRITABLE_FIELD("strerror", OSErrorObject, description),
    WRITABLE_FIELD("filename", OSErrorObject, filename),
    WRITABLE_FIELD("filename2", OSErrorObject, second_filename),
    COMPUTED("characters_written", get_characters_written, set_characters_written),
    NATIVE(OSErrorObject, __reduce__),
    {0},
};

EXCEPTION_TYPE(OSError, Exception, OSErrorObject, characters_written, .members = members,
               .slots = {.construct = construct, .initialize = initialize, .str = describe});
