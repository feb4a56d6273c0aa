/* compile, eval and exec. */
#include "compile/compile.h"
#include "compile/fold/fold.h"
#include "parse/incomplete.h"
#include "symtable/symtable.h"
#include "vm/ast/ast.h"
#include "vm/builtins/builtins.h"
#include "vm/interpreter/interpreter.h"
#include "vm/io/io.h"
#include "vm/modules/sys.h"
#include "vm/runtime.h"

/* compile()'s flags, besides those that `_ast` names. */
enum {
    COMPILE_DONT_IMPLY_DEDENT = 0x200,
    COMPILE_ALLOW_INCOMPLETE = 0x4000,
    COMPILE_FUTURES = 0x1fe0010,
    COMPILE_KNOWN_FLAGS = COMPILE_FUTURES | COMPILE_DONT_IMPLY_DEDENT | COMPILE_ONLY_AST |
                          COMPILE_TYPE_COMMENTS | COMPILE_TOP_LEVEL_AWAIT | COMPILE_ALLOW_INCOMPLETE |
                          COMPILE_OPTIMIZED_AST,
    EFFECTIVE_FUTURES = CODE_FUTURE_ANNOTATIONS | CODE_FUTURE_BARRY_AS_BDFL,
};

static UnitOptions inherited_options(SourceMode mode) {
    uint32_t flags = vm.frame ? function_code(frame_function(vm.frame))->flags : 0;
    return (UnitOptions){.mode = mode,
                         .python_minor = PYTHON_MINOR,
                         .optimize = sys_settings.optimize,
                         .max_int_digits = int_max_str_digits ? int_max_str_digits : INT32_MAX,
                         .future_flags = flags & EFFECTIVE_FUTURES};
}

/* The source as bytes. `accepted` names the kinds that the function takes. */
static Value source_bytes(Value source, const char *function, const char *accepted, UnitOptions *options) {
    options->source_is_decoded = is_str(source);
    if (is_str(source))
        return str_encode(source, NULL, NULL);
    ByteView view;
    if (!type_of(source)->slots.view_bytes)
        return raise_error(&TypeError, "%s() arg 1 must be a string, bytes or %s object", function, accepted);
    return value_view_bytes(source, &view) ? bytes_from_text((Text){view.bytes, view.length}) : RAISED;
}

static bool read_mode(Value name, SourceMode *mode) {
    static const char *const names[] = {[MODE_EXEC] = "exec", [MODE_EVAL] = "eval", [MODE_SINGLE] = "single"};
    for (*mode = 0; *mode < COUNT_OF(names); (*mode)++) {
        if (text_equal(str_text(name), text_from_string(names[*mode])))
            return true;
    }
    return fail_with(&ValueError, "compile() mode must be 'exec', 'eval' or 'single'");
}

static Value read_filename(Value given) {
    OWNED Value path = io_path_of(given);
    if (path == RAISED)
        return RAISED;
    OWNED Value name = is_str(path) ? retain(path) : str_from_system(bytes_text(path));
    return str_to_c_string(name) ? value_move(&name) : RAISED;
}

/* How the codeop module learns that a statement goes on. */
static bool check_complete(Text source, UnitOptions options, ptrdiff_t flags) {
    SCOPED_UNIT(unit);
    unit.options = options;
    unit.raw_source = arena_copy_text(&unit.arena, source);
    return !parse_is_incomplete(&unit, flags & COMPILE_DONT_IMPLY_DEDENT) ||
           fail_with(&_IncompleteInputError, "incomplete input");
}

/* Runs the stages up to `target` on source or on a tree. */
static bool run_stages(Unit *unit, Value source, Value filename, ptrdiff_t flags, const Stage *target) {
    if (!has_type(source, &ast_type)) {
        OWNED Value bytes = source_bytes(source, "compile", "AST", &unit->options);
        if (bytes == RAISED ||
            (flags & COMPILE_ALLOW_INCOMPLETE && !check_complete(bytes_text(bytes), unit->options, flags)))
            return false;
        return code_run_stages(unit, bytes_text(bytes), filename, target);
    }
    if (!code_name_unit(unit, filename) || !ast_to_tree(unit, source))
        return false;
    stage_run(unit, &parse_stage, target);
    return code_raise_diagnostics(unit);
}

static Value compile_as_asked(Value source, Value filename, UnitOptions options, ptrdiff_t flags) {
    SCOPED_UNIT(unit);
    unit.options = options;
    if (!(flags & COMPILE_ONLY_AST))
        return run_stages(&unit, source, filename, flags, &compile_stage) ? code_from_unit(&unit, filename)
                                                                          : RAISED;
    bool is_folded = flags & COMPILE_OPTIMIZED_AST;
    if (!is_folded && has_type(source, &ast_type))
        return retain(source);
    if (!run_stages(&unit, source, filename, flags, is_folded ? &symtable_stage : &parse_stage))
        return RAISED;
    if (is_folded)
        fold_tree(&unit);
    return ast_from_tree(&unit);
}

FUNCTION(Builtin, compile, NAMED(VALUE, "source"), NAMED(VALUE, "filename"), NAMED(STR, "mode"),
         NAMED_OR(INDEX, "flags", 0), NAMED_OR(TRUTH, "dont_inherit", false), NAMED_OR(INDEX, "optimize", -1),
         KEYWORD_OR(INDEX, "_feature_version", -1)) {
    ptrdiff_t flags = args[3].index, optimize = args[5].index;
    OWNED Value filename = read_filename(args[1].value);
    if (filename == RAISED)
        return RAISED;
    if (flags & ~COMPILE_KNOWN_FLAGS)
        return raise_error(&ValueError, "compile(): unrecognised flags");
    if (optimize < -1 || optimize > 2)
        return raise_error(&ValueError, "compile(): invalid optimize value");
    UnitOptions options = inherited_options(MODE_EXEC);
    if (!read_mode(args[2].value, &options.mode))
        return RAISED;
    options.future_flags = (args[4].truth ? 0 : options.future_flags) | (flags & EFFECTIVE_FUTURES);
    options.optimize = optimize < 0 ? options.optimize : (int)optimize;
    if (flags & COMPILE_ONLY_AST && args[6].index > 0)
        options.python_minor = (int)MIN(args[6].index, PYTHON_MINOR);
    options.type_comments = flags & COMPILE_TYPE_COMMENTS;
    options.allow_top_level_await = flags & COMPILE_TOP_LEVEL_AWAIT;
    return compile_as_asked(args[0].value, filename, options, flags);
}

bool evaluation_run_stages(Unit *unit, const char *function, Value source, Value filename, Value mode,
                           const Stage *target) {
    unit->options.python_minor = PYTHON_MINOR;
    OWNED Value name = read_filename(filename);
    OWNED Value bytes = name == RAISED ? RAISED : source_bytes(source, function, "code", &unit->options);
    return bytes != RAISED && read_mode(mode, &unit->options.mode) &&
           code_run_stages(unit, bytes_text(bytes), name, target);
}

static Value code_for(Value source, const char *function, SourceMode mode) {
    if (is_exact(source, &code_type))
        return retain(source);
    UnitOptions options = inherited_options(mode);
    OWNED Value bytes = source_bytes(source, function, "code", &options);
    if (bytes == RAISED)
        return RAISED;
    size_t indent = mode == MODE_EVAL ? strspn(bytes_text(bytes).bytes, " \t") : 0;
    return code_compile((Text){bytes_text(bytes).bytes + indent, bytes_text(bytes).length - indent},
                        NAME("<string>"), options);
}

/* Either namespace may be NONE for the caller's. */
static Value run_in(Value code, Value globals, Value given_locals, Value closure) {
    if (globals == NONE && !vm.frame)
        return raise_error(&SystemError, "globals and locals cannot be NULL");
    OWNED Value locals = given_locals != NONE ? retain(given_locals)
                         : globals != NONE    ? retain(globals)
                                              : frame_locals(vm.frame);
    if (locals == RAISED)
        return RAISED;
    if (globals == NONE)
        globals = frame_function(vm.frame)->globals;
    if (!dict_find_name(globals, NAME("__builtins__")))
        dict_store_name(globals, NAME("__builtins__"),
                        vm.frame ? frame_function(vm.frame)->builtins : vm.builtins);
    return interpreter_run_code(code, globals, locals, closure);
}

static bool is_mapping(Value value) {
    return type_of(value)->slots.get_item;
}

static ptrdiff_t free_count(Value code) {
    return tuple_length(AS(CodeObject, code)->freevars);
}

FUNCTION(Builtin, eval, POSITIONAL(VALUE, "source"), NAMED_OR(VALUE, "globals", NONE),
         NAMED_OR(VALUE, "locals", NONE)) {
    Value globals = args[1].value, locals = args[2].value;
    if (locals != NONE && !is_mapping(locals))
        return raise_error(&TypeError, "locals must be a mapping");
    if (globals != NONE && !is_dict(globals))
        return raise_error(&TypeError, is_mapping(globals)
                                           ? "globals must be a real dict; try eval(expr, {}, mapping)"
                                           : "globals must be a dict");
    OWNED Value code = code_for(args[0].value, "eval", MODE_EVAL);
    if (code != RAISED && free_count(code))
        return raise_error(&TypeError, "code object passed to eval() may not contain free variables");
    return code == RAISED ? RAISED : run_in(code, globals, locals, ABSENT);
}

static bool check_closure(Value source, Value closure) {
    if (!is_exact(source, &code_type))
        return closure == NONE ||
               fail_with(&TypeError, "closure can only be used when source is a code object");
    if (!free_count(source))
        return closure == NONE || fail_with(&TypeError, "cannot use a closure with this code object");
    return function_closure_fits(source, closure) ||
           fail_with(&TypeError, "code object requires a closure of exactly length %zd", free_count(source));
}

FUNCTION(Builtin, exec, POSITIONAL(VALUE, "source"), NAMED_OR(VALUE, "globals", NONE),
         NAMED_OR(VALUE, "locals", NONE), KEYWORD_OR(VALUE, "closure", NONE)) {
    Value globals = args[1].value, locals = args[2].value, closure = args[3].value;
    if (globals != NONE && !is_dict(globals))
        return raise_error(&TypeError, "exec() globals must be a dict, not %T", globals);
    if (locals != NONE && !is_mapping(locals))
        return raise_error(&TypeError, "locals must be a mapping or None, not %T", locals);
    OWNED Value code =
        check_closure(args[0].value, closure) ? code_for(args[0].value, "exec", MODE_EXEC) : RAISED;
    OWNED Value result =
        code == RAISED ? RAISED : run_in(code, globals, locals, closure == NONE ? ABSENT : closure);
    return none_or_raised(result != RAISED);
}

const Member evaluation_functions[] = {
    NATIVE(Builtin, compile), NATIVE(Builtin, eval), NATIVE(Builtin, exec), {0}};
