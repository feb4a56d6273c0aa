/* Conversions of any value: to a truth, a hash, text, a number or bytes. */
#include "common/number.h"
#include "vm/runtime.h"

Answer value_truth(Value value) {
    if (is_bool(value) || value == NONE)
        return value == TRUE;
    const Slots *slots = &type_of(value)->slots;
    if (slots->truth)
        return slots->truth(value);
    if (!slots->length)
        return ANSWER_YES;
    ptrdiff_t length = slots->length(value);
    return length < 0 ? ANSWER_RAISED : length > 0;
}

Hash value_hash(Value value) {
    if (is_small_int(value))
        return number_hash_int(small_int_value(value));
    return type_of(value)->slots.hash(value);
}

Hash value_identity_hash(Value value) {
    return (Hash)(value_bits(value) / HEAP_GRAIN);
}

Hash value_unhashable(Value value) {
    raise_error(&TypeError, "unhashable type: '%T'", value);
    return HASH_RAISED;
}

static Value expect_str_taking(Value result, const char *method) {
    if (LIKELY(is_str(result)) || result == RAISED)
        return result;
    OWNED Value wrong = result;
    return raise_error(&TypeError, "%s returned non-string (type %T)", method, wrong);
}

Value value_repr(Value value) {
    if (!stack_has_room(" while getting the repr of an object"))
        return RAISED;
    return expect_str_taking(type_of(value)->slots.repr(value), "__repr__");
}

Value value_str(Value value) {
    if (is_exact(value, &str_type))
        return retain(value);
    if (!stack_has_room(" while getting the str of an object"))
        return RAISED;
    return expect_str_taking(type_of(value)->slots.str(value), "__str__");
}

Value value_ascii(Value value) {
    OWNED Value repr = value_repr(value);
    if (repr == RAISED || str_is_ascii(AS(Str, repr)))
        return value_move(&repr);
    OWNED Value escaped = str_encode(repr, "ascii", "backslashreplace");
    return escaped == RAISED ? RAISED : str_from_text(bytes_text(escaped));
}

Value value_format(Value value, Value spec) {
    if (spec && !is_str(spec))
        return raise_error(&TypeError, "Format specifier must be a string, not %T", spec);
    bool plain = !spec || !AS(Str, spec)->size;
    if (plain && (!is_object(value) || is_exact(value, &str_type)))
        return value_str(value);
    OWNED Value result = attribute_call_special(value, NAME("__format__"), ARGUMENTS(spec ? spec : NAME("")));
    if (!result)
        return raise_error(&TypeError, "Type %T doesn't define __format__", value);
    if (result != RAISED && !is_str(result))
        return raise_error(&TypeError, "__format__ must return a str, not %T", result);
    return value_move(&result);
}

bool value_append_repr(Buffer *buffer, Value value) {
    if (is_small_int(value)) {
        buffer_append_integer(buffer, small_int_value(value));
        return true;
    }
    OWNED Value held = retain(value);
    OWNED Value repr = value_repr(value);
    if (repr == RAISED)
        return false;
    buffer_append(buffer, str_text(repr));
    return true;
}

/* The containers being shown, each beside the thread that shows it, which its stack limit identifies. */
typedef struct {
    Value value;
    const char *thread;
} Shown;

static Buffer shown;

static Shown *find_shown(Value value) {
    Shown *items = (Shown *)shown.bytes;
    for (size_t i = shown.length / sizeof(Shown); i-- > 0;)
        if (items[i].value == value && items[i].thread == vm.stack_limit)
            return &items[i];
    return NULL;
}

bool repr_enter(Value value) {
    if (find_shown(value))
        return false;
    buffer_append(&shown, (Text){(const char *)&(Shown){value, vm.stack_limit}, sizeof(Shown)});
    return true;
}

void repr_leave(Value value) {
    Shown *entry = find_shown(value);
    if (!entry)
        return;
    shown.length -= sizeof(Shown);
    *entry = *(Shown *)(shown.bytes + shown.length);
}

static Value exact_int(Value value) {
    IntView view;
    return type_of(value) == &int_type ? retain(value) : int_from_mpz(int_view(value, &view));
}

static bool warn_of_subclass(const char *prefix, const char *method, const char *type, Value result) {
    return error_warn(
        &DeprecationWarning,
        "%s%s%s returned non-%s (type %T).  The ability to return an instance of a strict subclass of "
        "%s is deprecated, and may be removed in a future version of Python.",
        prefix, *prefix ? "." : "", method, type, result, type);
}

Value value_to_index(Value value) {
    if (LIKELY(is_small_int(value)))
        return value;
    if (is_int(value))
        return exact_int(value);
    if (!has_index(value))
        return raise_error(&TypeError, "'%T' object cannot be interpreted as an integer", value);
    OWNED Value result = type_of(value)->slots.to_index(value);
    if (result == RAISED || type_of(result) == &int_type)
        return value_move(&result);
    if (!is_int(result))
        return raise_error(&TypeError, "__index__ returned non-int (type %T)", result);
    return warn_of_subclass("", "__index__", "int", result) ? exact_int(result) : RAISED;
}

bool value_to_size(Value value, Type *overflow, ptrdiff_t *size) {
    if (LIKELY(is_small_int(value))) {
        *size = small_int_value(value);
        return true;
    }
    OWNED Value index = value_to_index(value);
    if (index == RAISED)
        return false;
    if (int_to_int64(index, size))
        return true;
    if (overflow)
        return fail_with(overflow, "cannot fit '%T' into an index-sized integer", value);
    *size = int_sign(index) < 0 ? PTRDIFF_MIN : PTRDIFF_MAX;
    return true;
}

bool value_call_float_method(Value value, double *number) {
    OWNED Value result = type_of(value)->slots.to_float(value);
    if (result == RAISED)
        return false;
    if (!is_float(result))
        return fail_with(&TypeError, "%T.__float__ returned non-float (type %T)", value, result);
    *number = float_value(result);
    return type_of(result) == &float_type ||
           warn_of_subclass(type_of(value)->name, "__float__", "float", result);
}

bool value_to_double(Value value, double *number) {
    if (is_small_int(value) || is_float(value)) {
        *number = is_small_int(value) ? (double)small_int_value(value) : float_value(value);
        return true;
    }
    if (type_of(value)->slots.to_float)
        return value_call_float_method(value, number);
    if (!has_index(value))
        return fail_with(&TypeError, "must be real number, not %T", value);
    OWNED Value index = value_to_index(value);
    return index != RAISED && int_to_double(index, number);
}

bool value_view_bytes(Value value, ByteView *view) {
    const Slots *slots = &type_of(value)->slots;
    if (!slots->view_bytes)
        return fail_with(&TypeError, "a bytes-like object is required, not '%T'", value);
    return slots->view_bytes(value, view);
}
