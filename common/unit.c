#include "common/unit.h"

void unit_reset(Unit *unit) {
    arena_reset(&unit->arena);
    *unit = (Unit){.arena = unit->arena, .options = unit->options};
}

void unit_free(Unit *unit) {
    arena_free(&unit->arena);
    unit_reset(unit);
}

static Diagnostic describe(Unit *unit, const char *type, Span at, const char *format, va_list arguments) {
    SCOPED_BUFFER(message);
    buffer_vprintf(&message, format, arguments);
    return (Diagnostic){type, arena_copy_text(&unit->arena, buffer_text(&message)), at};
}

bool unit_fail(Unit *unit, const char *type, Span at, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    Diagnostic error = describe(unit, type, at, format, arguments);
    va_end(arguments);
    unit->error = arena_copy(&unit->arena, &error, sizeof error);
    return false;
}

void unit_warn(Unit *unit, const char *type, Span at, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    LIST_PUSH(&unit->arena, &unit->warnings, describe(unit, type, at, format, arguments));
    va_end(arguments);
}
