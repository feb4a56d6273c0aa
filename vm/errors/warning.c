/* Warnings, and the _warnings module. Once the library's `warnings` is imported, its settings are followed.
 */
#include "vm/errors/display.h"
#include "vm/errors/excerpt.h"
#include "vm/interpreter/interpreter.h"
#include "vm/load/import.h"
#include "vm/load/module.h"
#include "vm/runtime.h"

typedef struct {
    Value message; /* a str or an instance of Warning */
    Value category, filename, line;
    Value module;      /* its name; ABSENT to derive it from the file's */
    Value registry;    /* of the warnings already shown there: a dict, or NONE */
    Value source;      /* the object that a ResourceWarning is about, or NONE */
    Value module_text; /* as its loader gives it; ABSENT to read the file */
} Notice;

static struct {
    Value filters, once_registry, default_action;
    int64_t filters_version;
} settings;

static void add_default_filter(Value action, Type *category, Value module) {
    list_append_taking(settings.filters, TUPLE_OF(action, NONE, value_of(category), module, small_int(0)));
}

static void prepare_settings(void) {
    if (settings.filters)
        return;
    settings.filters = list_new();
    settings.once_registry = dict_new();
    settings.default_action = retain(NAME("default"));
    add_default_filter(NAME("default"), &DeprecationWarning, NAME("__main__"));
    add_default_filter(NAME("ignore"), &DeprecationWarning, NONE);
    add_default_filter(NAME("ignore"), &PendingDeprecationWarning, NONE);
    add_default_filter(NAME("ignore"), &ImportWarning, NONE);
    add_default_filter(NAME("ignore"), &ResourceWarning, NONE);
}

/* An attribute of the `warnings` module, or ABSENT if that is not loaded or has none. */
static Value find_in_library(Value name) {
    OWNED Value module = vm.modules ? retain(dict_lookup_name(vm.modules, NAME("warnings"))) : ABSENT;
    return module ? attribute_find(module, name) : ABSENT;
}

static Value current_setting(Value *setting, Value name, Type *type, const char *complaint) {
    prepare_settings();
    OWNED Value found = find_in_library(name);
    if (found && !has_type(found, type))
        return found == RAISED ? RAISED
                               : raise_error(type == &list_type ? &ValueError : &TypeError, complaint, found);
    if (found)
        replace_taking(setting, retain(found));
    return retain(*setting);
}

/* The pattern is None, a str to equal, or a regular expression. */
static Answer matches(Value pattern, Value text) {
    if (pattern == NONE || is_exact(pattern, &str_type))
        return pattern == NONE || (is_str(text) && str_equal(pattern, text));
    OWNED Value match = call_method(pattern, NAME("match"), ARGUMENTS(text));
    return match == RAISED ? ANSWER_RAISED : value_truth(match);
}

static Answer filter_applies(const Value *filter, const Notice *notice, Value text) {
    enum { ACTION, MESSAGE, CATEGORY, MODULE, LINE };
    if (!is_str(filter[ACTION])) {
        raise_error(&TypeError, "action must be a string, not '%T'", filter[ACTION]);
        return ANSWER_RAISED;
    }
    Answer answer = matches(filter[MESSAGE], text);
    if (answer == ANSWER_YES)
        answer = matches(filter[MODULE], notice->module);
    if (answer == ANSWER_YES)
        answer = value_is_subclass(notice->category, filter[CATEGORY]);
    return answer != ANSWER_YES ? answer : filter[LINE] == small_int(0) || filter[LINE] == notice->line;
}

/* The first filter that applies, or NONE. */
static Value find_filter(const Notice *notice, Value text) {
    OWNED Value filters =
        current_setting(&settings.filters, NAME("filters"), &list_type, "_warnings.filters must be a list");
    for (ptrdiff_t i = 0; filters != RAISED && i < AS(List, filters)->length; i++) {
        OWNED Value filter = retain(AS(List, filters)->items[i]);
        if (!is_tuple(filter) || tuple_length(filter) != 5)
            return raise_error(&ValueError, "_warnings.filters item %zd isn't a 5-tuple", i);
        Answer applies = filter_applies(tuple_items(filter), notice, text);
        if (applies != ANSWER_NO)
            return applies == ANSWER_YES ? value_move(&filter) : RAISED;
    }
    return filters == RAISED ? RAISED : NONE;
}

/* A registry forgets everything when the filters change. */
static Answer is_registered(Value registry, Value key) {
    if (dict_lookup_name(registry, NAME("version")) != small_int(settings.filters_version)) {
        dict_clear(registry);
        dict_store_name(registry, NAME("version"), small_int(settings.filters_version));
    }
    OWNED Value entry = retain(dict_lookup(registry, key));
    return entry == RAISED ? ANSWER_RAISED : entry ? value_truth(entry) : ANSWER_NO;
}

static Answer test_and_register(Value registry, Value key) {
    Answer registered = is_registered(registry, key);
    return registered != ANSWER_NO || dict_store(registry, key, TRUE) ? registered : ANSWER_RAISED;
}

static void print_notice(const Notice *notice, Value text) {
    SCOPED_BUFFER(out);
    buffer_printf(&out, "%s:%ld: %s: ", str_chars(notice->filename), small_int_value(notice->line),
                  is_type(notice->category) ? type_short_name(AS(Type, notice->category)) : "Warning");
    display_append_converted(&out, value_str, text, "");
    buffer_append_byte(&out, '\n');
    OWNED Value source =
        is_str(notice->module_text) ? retain(notice->module_text) : excerpt_read_source(notice->filename);
    Text line = source ? excerpt_line(str_text(source), (int32_t)small_int_value(notice->line)) : TEXT("");
    if (line.length)
        buffer_printf(&out, "  %.*s\n", (int)line.length, line.bytes);
    if (notice->source != NONE)
        buffer_append_string(&out,
                             "ResourceWarning: Enable tracemalloc to get the object allocation traceback\n");
    display_write(buffer_text(&out));
}

static bool show(const Notice *notice, Value text) {
    OWNED Value function = find_in_library(NAME("_showwarnmsg"));
    if (!function)
        print_notice(notice, text);
    if (!function || function == RAISED)
        return !function;
    if (!type_of(function)->slots.call)
        return fail_with(&TypeError, "warnings._showwarnmsg() must be set to a callable");
    OWNED Value class = find_in_library(NAME("WarningMessage"));
    if (!class || class == RAISED)
        return !class && fail_with(&RuntimeError, "unable to get warnings.WarningMessage");
    OWNED Value record = call_value(class, ARGUMENTS(notice->message, notice->category, notice->filename,
                                                     notice->line, NONE, NONE, notice->source));
    OWNED Value result = record == RAISED ? RAISED : call_value(function, ARGUMENTS(record));
    return result != RAISED;
}

/* For the actions that show a warning only once in the program or in each module. */
static Answer was_shown_elsewhere(const Notice *notice, Value text, bool in_any_module) {
    OWNED Value registry = in_any_module && notice->registry == NONE
                               ? current_setting(&settings.once_registry, NAME("onceregistry"), &dict_type,
                                                 "_warnings.onceregistry must be a dict, not '%T'")
                               : retain(notice->registry);
    if (!is_dict(registry))
        return registry == RAISED ? ANSWER_RAISED : ANSWER_NO;
    OWNED Value key =
        in_any_module ? TUPLE_OF(text, notice->category) : TUPLE_OF(text, notice->category, small_int(0));
    return test_and_register(registry, key);
}

static bool act(const Notice *notice, Value text, Value key, Value filter) {
    OWNED Value given = filter != NONE
                            ? retain(tuple_items(filter)[0])
                            : current_setting(&settings.default_action, NAME("defaultaction"), &str_type,
                                              "_warnings.defaultaction must be a string, not '%T'");
    OWNED Value action = given == RAISED ? RAISED : str_intern(given);
    if (action == RAISED || action == NAME("ignore"))
        return action != RAISED;
    if (action == NAME("error"))
        return raise_exception(notice->message) != RAISED;
    if (action == NAME("always") || action == NAME("all"))
        return show(notice, text);
    if (notice->registry != NONE && !dict_store(notice->registry, key, TRUE))
        return false;
    Answer shown = ANSWER_NO;
    if (action == NAME("once") || action == NAME("module"))
        shown = was_shown_elsewhere(notice, text, action == NAME("once"));
    else if (action != NAME("default"))
        return fail_with(&RuntimeError, "Unrecognized action (%R) in warnings.filters:\n %R", action, filter);
    return shown == ANSWER_NO ? show(notice, text) : shown == ANSWER_YES;
}

static Value module_name_from(Value filename) {
    Text text = str_text(filename);
    if (text.length >= 3 && !strcmp(text.bytes + text.length - 3, ".py"))
        text.length -= 3;
    return AS(Str, filename)->size ? str_from_text(text) : str_from_string("<unknown>");
}

static bool issue(Notice notice) {
    if (notice.module == NONE)
        return true; /* its globals were cleared at shutdown */
    if (notice.registry != NONE && !is_dict(notice.registry))
        return fail_with(&TypeError, "'registry' must be a dict or None");
    bool is_instance = has_type(notice.message, &Warning);
    OWNED Value text = is_instance ? value_str(notice.message) : retain(notice.message);
    OWNED Value instance =
        is_instance ? retain(notice.message) : call_value(notice.category, ARGUMENTS(text));
    if (text == RAISED || instance == RAISED)
        return false;
    OWNED Value module = notice.module ? retain(notice.module) : module_name_from(notice.filename);
    notice.module = module;
    notice.message = instance;
    if (is_instance)
        notice.category = value_of(type_of(instance));
    OWNED Value key = TUPLE_OF(text, notice.category, notice.line);
    Answer shown = notice.registry == NONE ? ANSWER_NO : is_registered(notice.registry, key);
    if (shown != ANSWER_NO)
        return shown == ANSWER_YES;
    OWNED Value filter = find_filter(&notice, text);
    return filter != RAISED && act(&notice, text, key, filter);
}

static Value filename_of(const Frame *frame) {
    return function_code(frame_function(frame))->filename;
}

static bool is_import_machinery(const Frame *frame) {
    const char *filename = str_chars(filename_of(frame));
    return strstr(filename, "importlib") && strstr(filename, "_bootstrap");
}

static bool is_skipped(const Frame *frame, const Tuple *prefixes) {
    for (ptrdiff_t i = 0; i < prefixes->length; i++)
        if (!strncmp(str_chars(filename_of(frame)), str_chars(prefixes->items[i]),
                     AS(Str, prefixes->items[i])->size))
            return true;
    return is_import_machinery(frame);
}

static Frame *frame_at_level(ptrdiff_t level, const Tuple *skipped_prefixes) {
    Frame *frame = vm.frame;
    bool skips = frame && !is_import_machinery(frame);
    for (; frame && level > 1; level--) {
        do
            frame = frame_caller(frame);
        while (frame && skips && is_skipped(frame, skipped_prefixes));
    }
    return frame;
}

static bool issue_from(const Frame *frame, Value message, Value category, Value source) {
    Value globals = frame ? frame_function(frame)->globals : vm.sys;
    if (!dict_find_name(globals, NAME("__warningregistry__")))
        dict_store_name_taking(globals, NAME("__warningregistry__"), dict_new());
    OWNED Value registry = retain(dict_lookup_name(globals, NAME("__warningregistry__")));
    OWNED Value module = retain(dict_lookup_name(globals, NAME("__name__")));
    OWNED Value filename = retain(frame ? filename_of(frame) : NAME("<sys>"));
    return issue((Notice){message, category, filename, small_int(frame ? frame_line(frame) : 0),
                          is_str(module) || module == NONE ? module : NAME("<string>"), registry, source,
                          ABSENT});
}

bool error_warn(Type *category, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    OWNED Value message = str_from_format_list(format, arguments);
    va_end(arguments);
    return message != RAISED && issue_from(vm.frame, message, value_of(category), NONE);
}

void error_warn_of_resource(Value source, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    OWNED Value message = str_from_format_list(format, arguments);
    va_end(arguments);
    if (message == RAISED || !issue_from(vm.frame, message, value_of(&ResourceWarning), source))
        error_report_unraisable(source);
}

bool error_warn_at(Type *category, Value message, Value filename, int32_t line) {
    return issue(
        (Notice){message, value_of(category), filename, small_int(line), ABSENT, NONE, NONE, ABSENT});
}

static bool check_prefixes(Value prefixes) {
    if (!is_tuple(prefixes))
        return fail_with(&TypeError, "warn() argument 'skip_file_prefixes' must be tuple, not %T", prefixes);
    for (ptrdiff_t i = 0; i < tuple_length(prefixes); i++)
        if (!is_str(tuple_items(prefixes)[i]))
            return fail_with(&TypeError, "Found non-str '%T' in skip_file_prefixes.",
                             tuple_items(prefixes)[i]);
    return true;
}

FUNCTION(warnings, warn, NAMED(VALUE, "message"), NAMED_OR(VALUE, "category", NONE),
         NAMED_OR(INDEX, "stacklevel", 1), NAMED_OR(VALUE, "source", NONE),
         KEYWORD_OR(VALUE, "skip_file_prefixes", ABSENT)) {
    Value message = args[0].value;
    Value category = has_type(message, &Warning) ? value_of(type_of(message)) : args[1].value;
    if (category == NONE)
        category = value_of(&UserWarning);
    if (!is_type(category) || !type_is_subtype(AS(Type, category), &Warning))
        return raise_error(&TypeError, "category must be a Warning subclass, not '%T'", category);
    Value prefixes = args[4].value ? args[4].value : value_of(&empty_tuple);
    if (!check_prefixes(prefixes))
        return RAISED;
    ptrdiff_t level = tuple_length(prefixes) ? MAX(args[2].index, 2) : args[2].index;
    return none_or_raised(
        issue_from(frame_at_level(level, AS(Tuple, prefixes)), message, category, args[3].value));
}

/* The source of the module with these globals, from its loader; or ABSENT. */
static Value ask_loader_for_source(Value globals) {
    OWNED Value find_loader = import_attribute("importlib._bootstrap_external", "_bless_my_loader");
    if (find_loader == RAISED)
        return error_catch(&ModuleNotFoundError) ? ABSENT : RAISED;
    OWNED Value loader = call_value(find_loader, ARGUMENTS(globals));
    OWNED Value get_source = loader == RAISED ? RAISED : attribute_find(loader, NAME("get_source"));
    OWNED Value name = retain(dict_lookup_name(globals, NAME("__name__")));
    if (!get_source || get_source == RAISED || !name)
        return get_source == RAISED ? RAISED : ABSENT;
    return call_value(get_source, ARGUMENTS(name));
}

FUNCTION(warnings, warn_explicit, NAMED(VALUE, "message"), NAMED(VALUE, "category"), NAMED(STR, "filename"),
         NAMED(INDEX, "lineno"), NAMED_OR(VALUE, "module", ABSENT), NAMED_OR(VALUE, "registry", NONE),
         NAMED_OR(VALUE, "module_globals", NONE), NAMED_OR(VALUE, "source", NONE)) {
    if (args[6].value != NONE && !is_dict(args[6].value))
        return raise_error(&TypeError, "module_globals must be a dict, not '%T'", args[6].value);
    OWNED Value text = args[6].value == NONE ? ABSENT : ask_loader_for_source(args[6].value);
    Notice notice = {.message = args[0].value,
                     .category = args[1].value,
                     .filename = args[2].value,
                     .line = small_int((int32_t)args[3].index),
                     .module = args[4].value,
                     .registry = args[5].value,
                     .source = args[7].value,
                     .module_text = text};
    return none_or_raised(text != RAISED && issue(notice));
}

FUNCTION(warnings, _filters_mutated) {
    settings.filters_version++;
    return NONE;
}

static bool initialize(Value module) {
    prepare_settings();
    module_add_taking(module, "filters", retain(settings.filters));
    module_add_taking(module, "_onceregistry", retain(settings.once_registry));
    module_add_taking(module, "_defaultaction", retain(settings.default_action));
    return true;
}

static const Member members[] = {
    NATIVE(warnings, warn), NATIVE(warnings, warn_explicit), NATIVE(warnings, _filters_mutated), {0}};

NATIVE_MODULE(_warnings, members, initialize);
