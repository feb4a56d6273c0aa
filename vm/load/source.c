/* The front stages as the runtime calls them, with their diagnostics as exceptions and warnings. */
#include "compile/compile.h"
#include "vm/load/code.h"
#include "vm/runtime.h"

static Type *exception_named(const char *name) {
    static Type *const exceptions[] = {
#define EXCEPTION(name, base, layout) &name,
#include "vm/errors/exceptions.def"
#undef EXCEPTION
    };
    for (size_t i = 0; i < COUNT_OF(exceptions); i++) {
        if (strcmp(exceptions[i]->name, name) == 0)
            return exceptions[i];
    }
    return &ValueError;
}

static Value position_value(int32_t position) {
    return position == NO_POSITION ? NONE : small_int(position);
}

/* The line with its ending, or None. */
static Value source_line(Text source, int32_t number) {
    const char *start = source.bytes, *end = start + source.length;
    for (int32_t line = 1; start && start < end; line++) {
        const char *newline = memchr(start, '\n', end - start), *next = newline ? newline + 1 : end;
        if (line == number)
            return str_decode((Text){start, next - start}, NULL, "replace");
        start = next;
    }
    return NONE;
}

static Value raise_diagnostic(const Unit *unit, const Diagnostic *diagnostic, Type *type, Value filename) {
    OWNED Value message = str_from_system(diagnostic->message);
    Span at = diagnostic->at;
    if (!type_is_subtype(type, &SyntaxError) || at.line < 0)
        return raise_with_value(type_is_subtype(type, &UnicodeError) ? &UnicodeError : type, message);
    OWNED Value details = TUPLE_TAKING(retain(filename), position_value(at.line), position_value(at.column),
                                       source_line(unit->source, at.line), position_value(at.end_line),
                                       position_value(at.end_column));
    OWNED Value error = details == RAISED ? RAISED : call_value(value_of(type), ARGUMENTS(message, details));
    return error == RAISED ? RAISED : raise_exception(error);
}

/* A warning that a filter turns into an error becomes a SyntaxError, so that it has a position. */
static bool issue_warning(const Unit *unit, const Diagnostic *warning, Value filename) {
    Type *category = exception_named(warning->type);
    OWNED Value message = str_from_system(warning->message);
    if (error_warn_at(category, message, filename, warning->at.line))
        return true;
    if (error_catch(category))
        raise_diagnostic(unit, warning, &SyntaxError, filename);
    return false;
}

bool code_raise_diagnostics(const Unit *unit) {
    if (!unit->error && !unit->warnings.count)
        return true;
    OWNED Value filename = str_from_system(text_from_string(unit->file));
    FOR_EACH (warning, unit->warnings) {
        if (!issue_warning(unit, warning, filename))
            return false;
    }
    if (unit->error)
        raise_diagnostic(unit, unit->error, exception_named(unit->error->type), filename);
    return !unit->error;
}

bool code_name_unit(Unit *unit, Value filename) {
    OWNED Value file = str_to_system(filename);
    if (file == RAISED)
        return false;
    unit->file = arena_copy_text(&unit->arena, bytes_text(file)).bytes;
    return true;
}

bool code_run_stages(Unit *unit, Text source, Value filename, const Stage *target) {
    if (!code_name_unit(unit, filename))
        return false;
    unit->raw_source = arena_copy_text(&unit->arena, source);
    stage_run(unit, NULL, target);
    return code_raise_diagnostics(unit);
}

Value code_compile(Text source, Value filename, UnitOptions options) {
    SCOPED_UNIT(unit);
    unit.options = options;
    return code_run_stages(&unit, source, filename, &compile_stage) ? code_from_unit(&unit, filename)
                                                                    : RAISED;
}
