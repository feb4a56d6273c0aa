#include "vm/observe/glance.h"

#include "common/repr.h"
#include "vm/classes/descriptor.h"
#include "vm/containers/range.h"
#include "vm/containers/sequence.h"
#include "vm/containers/set.h"
#include "vm/interpreter/generator.h"
#include "vm/load/module.h"
#include "vm/runtime.h"

#include <stdlib.h>

enum { MOST_ITEMS = 8, MOST_CHARACTERS = 40, MOST_LIMBS = 4, DEEPEST = 3 };

static void append(Buffer *out, Value value, int depth);

static bool shows_item(Buffer *out, size_t index, int depth) {
    bool shows = index < MOST_ITEMS && depth < DEEPEST;
    buffer_printf(out, "%s%s", index ? ", " : "", shows ? "" : "...");
    return shows;
}

static void append_items(Buffer *out, Value sequence, const char *brackets, int depth) {
    buffer_append_byte(out, brackets[0]);
    for (ptrdiff_t i = 0; i < sequence_length(sequence) && shows_item(out, i, depth); i++)
        append(out, sequence_items(sequence)[i], depth + 1);
    buffer_printf(out, "%s%c", is_tuple(sequence) && sequence_length(sequence) == 1 ? "," : "", brackets[1]);
}

static void append_dict(Buffer *out, Value dict, int depth) {
    buffer_append_byte(out, '{');
    const DictEntry *entry;
    for (size_t position = 0, i = 0; (entry = dict_next(dict, &position)) && shows_item(out, i, depth); i++) {
        append(out, entry->key, depth + 1);
        buffer_append_string(out, ": ");
        append(out, entry->value, depth + 1);
    }
    buffer_append_byte(out, '}');
}

static void append_text(Buffer *out, Value value) {
    Text whole = is_str(value) ? str_text(value) : bytes_text(value), shown = whole;
    if (is_str(value) && AS(Str, value)->length > MOST_CHARACTERS)
        shown.length = str_offset_of(AS(Str, value), MOST_CHARACTERS);
    else if (!is_str(value))
        shown.length = MIN(whole.length, (size_t)MOST_CHARACTERS);
    (is_str(value) ? repr_str : repr_bytes)(out, shown);
    buffer_append_string(out, shown.length < whole.length ? "..." : "");
}

static bool has_safe_repr(Value value) {
    if (is_exact(value, &int_type))
        return llabs(AS(BigInt, value)->signed_length) <= MOST_LIMBS;
    return !is_object(value) || is_exact(value, &float_type) || is_exact(value, &complex_type) ||
           is_exact(value, &range_type);
}

/* The name that a function or the like goes by, or NULL. */
static const char *name_of(Value value) {
    if (is_function(value))
        return str_chars(AS(Function, value)->qualname);
    if (is_generator_or_coroutine(value))
        return str_chars(AS(Generator, value)->qualname);
    if (is_exact(value, &code_type))
        return str_chars(AS(CodeObject, value)->qualname);
    if (is_exact(value, &native_function_type) || is_exact(value, &native_method_type))
        return AS(NativeFunction, value)->native->name;
    if (is_exact(value, &bound_method_type))
        return name_of(AS(BoundMethod, value)->function);
    Value module_name = module_text(value, NAME("__name__"));
    return module_name ? str_chars(module_name) : is_type(value) ? AS(Type, value)->name : NULL;
}

static void append_object(Buffer *out, Value value, int depth) {
    const char *kind = is_type(value)                           ? "class"
                       : is_exact(value, &native_function_type) ? "builtin"
                                                                : type_of(value)->name;
    buffer_printf(out, "<%s", kind);
    if (name_of(value)) {
        buffer_printf(out, " %s", name_of(value));
    } else if (is_exact(value, &cell_type) && AS(Cell, value)->contents && depth < DEEPEST) {
        buffer_append_byte(out, ' ');
        append(out, AS(Cell, value)->contents, depth + 1);
    }
    buffer_append_byte(out, '>');
}

static void append(Buffer *out, Value value, int depth) {
    if (!value) {
        buffer_append_string(out, "NULL");
    } else if (has_safe_repr(value)) {
        value_append_repr(out, value);
    } else if (is_exact(value, &str_type) || is_exact(value, &bytes_type)) {
        append_text(out, value);
    } else if (is_exact_sequence(value)) {
        append_items(out, value, is_tuple(value) ? "()" : "[]", depth);
    } else if (is_exact(value, &dict_type)) {
        append_dict(out, value, depth);
    } else if ((is_exact(value, &set_type) || is_exact(value, &frozenset_type)) && value_length(value)) {
        OWNED Value members = list_from_iterable(value);
        append_items(out, members, "{}", depth);
    } else if (is_exception(value) && is_exact(AS(ExceptionObject, value)->arguments, &tuple_type)) {
        OWNED Value arguments = list_from_iterable(AS(ExceptionObject, value)->arguments);
        buffer_append_string(out, type_of(value)->name);
        append_items(out, arguments, "()", depth);
    } else {
        append_object(out, value, depth);
    }
}

void glance_append(Buffer *out, Value value) {
    append(out, value, 0);
}
