/* The colours of tracebacks, and the choice to use them, which are CPython's. */
#include "vm/errors/style.h"

#include "vm/modules/sys.h"
#include "vm/runtime.h"

#include <stdlib.h>

const Style bare_style = {false, "", "", "", "", "", ""};
const Style plain_style = {true, "", "", "", "", "", ""};
const Style coloured_style = {.marks = true,
                              .place = "\033[35m",
                              .class = "\033[1;35m",
                              .message = "\033[35m",
                              .operand = "\033[31m",
                              .fault = "\033[1;31m",
                              .reset = "\033[0m"};

static const char *setting(const char *variable) {
    const char *value = getenv(variable);
    return value ? value : "";
}

static bool wants_colour(void) {
    const char *choice = sys_settings.ignores_environment ? "" : setting("PYTHON_COLORS");
    if (!strcmp(choice, "0") || !strcmp(choice, "1"))
        return *choice == '1';
    if (*setting("NO_COLOR") || *setting("FORCE_COLOR"))
        return !*setting("NO_COLOR");
    OWNED Value file = retain(sys_get("stderr"));
    if (!file || !strcmp(setting("TERM"), "dumb"))
        return false;
    Value pending = error_take();
    OWNED Value is_terminal = call_method(file, NAME("isatty"), NO_ARGUMENTS);
    error_restore_taking(pending);
    return is_terminal == TRUE;
}

const Style *style_for_standard_error(void) {
    return wants_colour() ? &coloured_style : &plain_style;
}
