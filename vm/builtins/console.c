/* The builtin functions that talk to the user. */
#include "vm/builtins/builtins.h"
#include "vm/io/io.h"
#include "vm/modules/sys.h"
#include "vm/runtime.h"

static Value standard_stream(const char *name, const char *user) {
    Value stream = sys_get(name);
    return stream ? retain(stream) : raise_error(&RuntimeError, "%slost sys.%s", user, name);
}

static bool write_str_of(Value file, Value value) {
    OWNED Value text = value_str(value);
    return text != RAISED && io_write_text(file, text);
}

static bool check_separator(const char *name, Value value) {
    return value == NONE || is_str(value) ||
           fail_with(&TypeError, "%s must be None or a string, not %T", name, value);
}

FUNCTION(Builtin, print, REST("args"), KEYWORD_OR(VALUE, "sep", NONE), KEYWORD_OR(VALUE, "end", NONE),
         KEYWORD_OR(VALUE, "file", NONE), KEYWORD_OR(TRUTH, "flush", false)) {
    OWNED Value file = args[3].value == NONE ? standard_stream("stdout", "") : retain(args[3].value);
    if (file == NONE || file == RAISED)
        return file;
    if (!check_separator("sep", args[1].value) || !check_separator("end", args[2].value))
        return RAISED;
    Value separator = args[1].value == NONE ? ascii_characters[' '] : args[1].value;
    Value end = args[2].value == NONE ? ascii_characters['\n'] : args[2].value;
    for (size_t i = 0; i < args[0].rest.count; i++) {
        if ((i && !write_str_of(file, separator)) || !write_str_of(file, args[0].rest.values[i]))
            return RAISED;
    }
    return none_or_raised(write_str_of(file, end) && (!args[4].truth || io_flush(file)));
}

static Value input_stream(const char *name) {
    Value stream = standard_stream(name, "input(): ");
    return stream == NONE ? raise_error(&RuntimeError, "input(): lost sys.%s", name) : stream;
}

static void flush_quietly(Value file) {
    if (!io_flush(file))
        error_clear();
}

FUNCTION(Builtin, input, POSITIONAL_OR(VALUE, "prompt", ABSENT)) {
    OWNED Value in = input_stream("stdin");
    OWNED Value out = in == RAISED ? RAISED : input_stream("stdout");
    OWNED Value errors = out == RAISED ? RAISED : input_stream("stderr");
    if (errors == RAISED)
        return RAISED;
    flush_quietly(errors);
    if (args[0].value && !write_str_of(out, args[0].value))
        return RAISED;
    flush_quietly(out);
    OWNED Value line = call_method(in, NAME("readline"), NO_ARGUMENTS);
    if (line == RAISED)
        return RAISED;
    if (!is_str(line))
        return raise_error(&TypeError, "object.readline() returned non-string");
    Text text = str_text(line);
    if (!text.length)
        return raise_error(&EOFError, "EOF when reading a line");
    return str_from_text((Text){text.bytes, text.length - (text.bytes[text.length - 1] == '\n')});
}

UNBOUND_NATIVE(Builtin, breakpoint, NATIVE_FUNCTION) {
    OWNED Value hook = standard_stream("breakpointhook", "");
    return hook == RAISED ? RAISED : call_value(hook, call);
}

FUNCTION(Builtin, exit, NAMED_OR(VALUE, "code", NONE)) {
    return raise_with_value(&SystemExit, args[0].value);
}

const Member console_functions[] = {
    NATIVE(Builtin, breakpoint), NATIVE(Builtin, exit),  NATIVE_AS("quit", Builtin, exit),
    NATIVE(Builtin, input),      NATIVE(Builtin, print), {0},
};
