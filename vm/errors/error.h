/* Exceptions. A function that fails stores one in vm.raised and returns RAISED, false, -1 or NULL. */
#pragma once

#include "vm/core/state.h"
#include "vm/core/type.h"

/* Each exception with fields of its own has a struct that starts with this one. */
typedef struct {
    Object object;
    bool suppress_context;
    Value dict, arguments, traceback, context, cause; /* all but `arguments` may be ABSENT */
} ExceptionObject;

#define EXCEPTION(name, base, layout) extern Type name;
#include "vm/errors/exceptions.def"
#undef EXCEPTION

/* Puts the builtin exceptions into a namespace. */
void exceptions_add_to(Value builtins);

static inline bool is_exception(Value value) {
    return has_type_flag(value, TYPE_IS_EXCEPTION);
}

static inline bool is_exception_class(Value value) {
    return is_type(value) && (AS(Type, value)->flags & TYPE_IS_EXCEPTION);
}

/* Every raise_ function returns RAISED, and sets __context__ from the exception being handled. */

/* The format is that of str_from_format. */
COLD Value raise_error(Type *type, const char *format, ...);
/* The same for a function that fails by returning false. */
COLD bool fail_with(Type *type, const char *format, ...);

Value raise_with_value(Type *type, Value argument); /* `type(argument)`, or `type()` for ABSENT */
Value raise_exception(Value exception);             /* an instance or a class, as the statement takes */
COLD Value raise_os_error(Value filename);          /* from errno; `filename` may be ABSENT */

COLD Value raise_os_error_between(Value filename, Value second_filename);
COLD Value raise_name_error(Type *type, Value name, const char *format); /* the format takes the name */
COLD Value raise_import_error_taking(Type *type, Value message, Value name, Value path); /* takes `message` */

/* Sets __context__, unless that would be the exception itself. A cycle that would result is cut. */
void exception_set_context(Value exception, Value context);

/* Raises a new error whose cause is the pending one. */
COLD Value raise_error_from_pending(Type *type, const char *format, ...);

static inline bool error_matches(const Type *type) {
    return has_type(vm.raised, type);
}

/* The pending exception, which is then no longer pending; error_restore_taking undoes that. */
static inline Value error_take(void) {
    return value_move(&vm.raised);
}
static inline void error_restore_taking(Value exception) {
    replace_taking(&vm.raised, exception);
}
static inline void error_clear(void) {
    release(error_take());
}

/* Drops the pending exception if it is of this type. */
static inline bool error_catch(const Type *type) {
    if (!error_matches(type))
        return false;
    error_clear();
    return true;
}

/* Drops a pending StopIteration and gives its value. Leaves any other exception and gives RAISED. */
Value error_catch_stop_iteration(void);

/* The exception that the innermost `except` block is handling, borrowed; or NONE. */
Value error_being_handled(void);

/* Adds a note to the pending exception. */
void error_add_note(const char *format, ...);

/* Reports and drops the pending exception where nothing can catch it, as in `source`'s finalizer. */
void error_report_unraisable(Value source);

/* The same with a heading of the caller's, such as "Exception ignored in atexit callback". */
void error_report_unraisable_as(const char *heading, Value source); /* `source` may be ABSENT */

/* sys.__unraisablehook__ */
Value error_default_unraisable_hook(Value report);

/* Lets tracebacks quote source that is in no file, such as that of -c. Both are strs. */
void error_register_source(Value filename, Value source);

/* Prints an exception to sys.stderr with its traceback, chain and group, as an uncaught one is printed. */
void error_print(Value exception);

/* As warnings.warn does. False if a filter turned the warning into an error. */
bool error_warn(Type *category, const char *format, ...);

/* As warnings.warn_explicit does, for the compiler's warnings. */
bool error_warn_at(Type *category, Value message, Value filename, int32_t line);

/* A ResourceWarning about `source`, from its finalizer. Nothing is left raised. */
void error_warn_of_resource(Value source, const char *format, ...);

/* An instance from an instance or a class, with the `raise` statement's TypeError otherwise. */
Value exception_instantiate(Value exception);

/* Whether `exception` is an instance of a class or of one in a tuple, as `except` tests and checks. */
Answer exception_matches(Value exception, Value classes);

/* For `except*`: the parts of `exception` that match and that do not, each owned and possibly NONE. */
bool exception_group_match(Value exception, Value classes, Value *match, Value *rest);

/* What a `try` with `except*` raises at its end, or NONE, given the list of what its clauses raised. */
Value exception_group_combine(Value original, Value raised);

typedef struct {
    Object object;
    Value next;     /* toward where it was raised, or ABSENT */
    Value frame;    /* a FrameObject */
    int32_t offset; /* tb_lasti */
    int32_t line;   /* or -1 to derive it from the offset when asked */
} Traceback;

extern Type traceback_type;

int32_t traceback_line(Traceback *traceback); /* or NO_POSITION */

/* Records that the pending exception is passing through a frame. */
void traceback_add(Value frame, int32_t offset);

/* A traceback of one entry, for the instruction that the innermost frame is running. */
Value traceback_of_running_frame(void);
