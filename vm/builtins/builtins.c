/* The builtins module, and those of its functions that work on numbers, characters and iterators. */
#include "vm/builtins/builtins.h"

#include "vm/buffers/export.h"
#include "vm/builtins/iterators.h"
#include "vm/classes/descriptor.h"
#include "vm/containers/range.h"
#include "vm/containers/set.h"
#include "vm/containers/slice.h"
#include "vm/interpreter/generator.h"
#include "vm/load/import.h"
#include "vm/load/module.h"
#include "vm/modules/sys.h"
#include "vm/runtime.h"

Value builtin_length, builtin_list_append;

FUNCTION(Builtin, abs, POSITIONAL(VALUE, "x")) {
    return operate_absolute(args[0].value);
}

FUNCTION(Builtin, divmod, POSITIONAL(VALUE, "x"), POSITIONAL(VALUE, "y")) {
    return operate(NUMBER_DIVMOD, args[0].value, args[1].value);
}

FUNCTION(Builtin, pow, NAMED(VALUE, "base"), NAMED(VALUE, "exp"), NAMED_OR(VALUE, "mod", NONE)) {
    if (args[2].value == NONE)
        return operate(NUMBER_POWER, args[0].value, args[1].value);
    return operate_power_modulo(args[0].value, args[1].value, args[2].value);
}

FUNCTION(Builtin, round, NAMED(VALUE, "number"), NAMED_OR(VALUE, "ndigits", NONE)) {
    Value rounded = attribute_call_special(args[0].value, NAME("__round__"),
                                           &(Arguments){&args[1].value, args[1].value != NONE, NULL});
    return rounded ? rounded
                   : raise_error(&TypeError, "type %T doesn't define __round__ method", args[0].value);
}

static Value with_prefix(Value number, int base, const char *prefix) {
    SCOPED_BUFFER(text);
    buffer_printf(&text, "%s%s", int_sign(number) < 0 ? "-" : "", prefix);
    return int_append_digits(&text, number, base) ? str_from_buffer(&text) : RAISED;
}

FUNCTION(Builtin, bin, POSITIONAL(INT, "number")) {
    return with_prefix(args[0].value, 2, "0b");
}

FUNCTION(Builtin, oct, POSITIONAL(INT, "number")) {
    return with_prefix(args[0].value, 8, "0o");
}

FUNCTION(Builtin, hex, POSITIONAL(INT, "number")) {
    return with_prefix(args[0].value, 16, "0x");
}

FUNCTION(Builtin, chr, POSITIONAL(INT, "i")) {
    if (!is_small_int(args[0].value) || (uint64_t)small_int_value(args[0].value) > 0x10ffff)
        return raise_error(&ValueError, "chr() arg not in range(0x110000)");
    return str_from_code_point(small_int_value(args[0].value));
}

FUNCTION(Builtin, ord, POSITIONAL(VALUE, "c")) {
    Value character = args[0].value;
    ByteView view = {0};
    if (is_str(character)) {
        view.length = AS(Str, character)->length;
        if (view.length == 1)
            return small_int(str_code_point_at(AS(Str, character), 0));
    } else if (!is_bytes(character) && !has_type(character, &bytearray_type)) {
        return raise_error(&TypeError, "ord() expected string of length 1, but %T found", character);
    } else if (value_view_bytes(character, &view) && view.length == 1) {
        return small_int((uint8_t)view.bytes[0]);
    }
    return raise_error(&TypeError, "ord() expected a character, but string of length %zu found", view.length);
}

FUNCTION(Builtin, format, POSITIONAL(VALUE, "value"), POSITIONAL_OR(STR, "format_spec", ABSENT)) {
    return value_format(args[0].value, args[1].value);
}

FUNCTION(Builtin, len, POSITIONAL(VALUE, "obj")) {
    ptrdiff_t length = value_length(args[0].value);
    return length < 0 ? RAISED : int_from(length);
}

FUNCTION(Builtin, iter, POSITIONAL(VALUE, "object"), POSITIONAL_OR(VALUE, "sentinel", ABSENT)) {
    if (!args[1].value)
        return iter_open(args[0].value);
    if (!type_of(args[0].value)->slots.call)
        return raise_error(&TypeError, "iter(v, w): v must be callable");
    return iter_until(args[0].value, args[1].value);
}

FUNCTION(Builtin, next, POSITIONAL(VALUE, "iterator"), POSITIONAL_OR(VALUE, "default", ABSENT)) {
    UnarySlot next = type_of(args[0].value)->slots.next;
    if (!next)
        return raise_error(&TypeError, "'%T' object is not an iterator", args[0].value);
    Value item = next(args[0].value);
    if (is_item(item))
        return item;
    if (args[1].value && (item == EXHAUSTED || error_catch(&StopIteration)))
        return retain(args[1].value);
    return item == RAISED ? RAISED : raise_with_value(&StopIteration, ABSENT);
}

FUNCTION(Builtin, aiter, POSITIONAL(VALUE, "async_iterable")) {
    UnarySlot open = type_of(args[0].value)->slots.async_iter;
    if (!open)
        return raise_error(&TypeError, "'%T' object is not an async iterable", args[0].value);
    OWNED Value iterator = open(args[0].value);
    if (iterator != RAISED && !type_of(iterator)->slots.async_next)
        return raise_error(&TypeError, "aiter() returned not an async iterator of type '%T'", iterator);
    return value_move(&iterator);
}

FUNCTION(Builtin, anext, POSITIONAL(VALUE, "aiterator"), POSITIONAL_OR(VALUE, "default", ABSENT)) {
    UnarySlot next = type_of(args[0].value)->slots.async_next;
    if (!next)
        return raise_error(&TypeError, "'%T' object is not an async iterator", args[0].value);
    OWNED Value awaitable = next(args[0].value);
    return awaitable != RAISED && args[1].value ? async_next_or(awaitable, args[1].value)
                                                : value_move(&awaitable);
}

FUNCTION(Builtin, __import__, NAMED(VALUE, "name"), NAMED_OR(VALUE, "globals", NONE),
         NAMED_OR(VALUE, "locals", NONE), NAMED_OR(VALUE, "fromlist", NONE), NAMED_OR(INDEX, "level", 0)) {
    if (!is_str(args[0].value))
        return raise_error(&TypeError, "module name must be a string");
    sys_complete();
    return import_relative(args[0].value, args[1].value, args[3].value, args[4].index);
}

UNBOUND_NATIVE(Builtin, __build_class__, NATIVE_FUNCTION) {
    return type_build_class(self, call);
}

static const Member builtin_members[] = {
    NATIVE(Builtin, __build_class__),
    NATIVE(Builtin, __import__),
    NATIVE(Builtin, abs),
    NATIVE(Builtin, aiter),
    NATIVE(Builtin, anext),
    NATIVE(Builtin, bin),
    NATIVE(Builtin, chr),
    NATIVE(Builtin, divmod),
    NATIVE(Builtin, format),
    NATIVE(Builtin, hex),
    NATIVE(Builtin, iter),
    NATIVE(Builtin, len),
    NATIVE(Builtin, next),
    NATIVE(Builtin, oct),
    NATIVE(Builtin, ord),
    NATIVE(Builtin, pow),
    NATIVE(Builtin, round),
    MORE_MEMBERS(aggregate_functions),
    MORE_MEMBERS(console_functions),
    MORE_MEMBERS(evaluation_functions),
    MORE_MEMBERS(inspection_functions),
    {0},
};

static bool builtins_initialize(Value module) {
    static Type *const types[] = {
        &bool_type,         &bytearray_type, &bytes_type,    &classmethod_type, &complex_type,
        &dict_type,         &enumerate_type, &filter_type,   &float_type,       &frozenset_type,
        &int_type,          &list_type,      &map_type,      &memoryview_type,  &object_type,
        &property_type,     &range_type,     &reversed_type, &set_type,         &slice_type,
        &staticmethod_type, &str_type,       &super_type,    &tuple_type,       &type_type,
        &zip_type,
    };
    module_add_taking(module, "None", NONE);
    module_add_taking(module, "Ellipsis", ELLIPSIS);
    module_add_taking(module, "NotImplemented", NOT_IMPLEMENTED);
    module_add_taking(module, "False", FALSE);
    module_add_taking(module, "True", TRUE);
    module_add_taking(module, "__debug__", bool_from(!sys_settings.optimize));
    for (size_t i = 0; i < COUNT_OF(types); i++)
        module_add_taking(module, types[i]->name, retain_object(types[i]));
    exceptions_add_to(module_dict(module));
    if (!vm.builtins) {
        vm.builtins = retain(module_dict(module));
        builtin_length = retain(dict_lookup_name(vm.builtins, NAME("len")));
        builtin_list_append = retain(type_lookup(&list_type, NAME("append")));
    }
    Value open = import_attribute("_io", "open");
    module_add_taking(module, "open", open == RAISED ? NONE : open);
    return open != RAISED;
}

NATIVE_MODULE(builtins, builtin_members, builtins_initialize);
