/* Tuples with named fields. Those that are not items follow the items in memory, beyond the tuple's length.
 */
#include "vm/classes/struct_sequence.h"

#include "vm/classes/descriptor.h"
#include "vm/runtime.h"

static const StructSequence *fields_of(const Type *type) {
    return type->members->struct_sequence;
}

static Value field_name(const StructSequence *fields, size_t index) {
    return str_intern_text(text_from_string(fields->names[index]));
}

Value struct_sequence_new_taking(Type *type, const Value *values, size_t count) {
    const StructSequence *fields = fields_of(type);
    assert(count <= fields->count);
    Tuple *tuple = object_new_sized(type, fields->count * sizeof(Value));
    OWNED Value result = value_of(tuple);
    tuple->length = fields->visible;
    bool failed = false;
    for (size_t i = 0; i < fields->count; i++) {
        tuple->items[i] = i < count ? values[i] : NONE;
        failed |= tuple->items[i] == RAISED;
    }
    return failed ? RAISED : value_move(&result);
}

void struct_sequence_traverse(Value self, Visitor visit) {
    for (size_t i = 0; i < fields_of(type_of(self))->count; i++)
        visit(tuple_items(self)[i]);
}

void struct_sequence_clear(Value self) {
    for (size_t i = 0; i < fields_of(type_of(self))->count; i++)
        replace_taking(&tuple_items(self)[i], NONE);
}

/* Sets each field from `first` on that the dict names, and returns how many there were. */
static ptrdiff_t set_by_name(Value self, size_t first, Value dict) {
    const StructSequence *fields = fields_of(type_of(self));
    ptrdiff_t found = 0;
    for (size_t i = first; i < fields->count; i++) {
        OWNED Value name = field_name(fields, i);
        Value value = dict_lookup_name(dict, name);
        if (value)
            replace_taking(&tuple_items(self)[i], retain(value));
        found += value != ABSENT;
    }
    return found;
}

static Value from_values(Type *type, const Value *values, size_t count) {
    for (size_t i = 0; i < count; i++)
        retain(values[i]);
    return struct_sequence_new_taking(type, values, count);
}

CONSTRUCTOR(Fields, "structseq", NAMED(VALUE, "sequence"), NAMED_OR(VALUE, "dict", ABSENT)) {
    const StructSequence *fields = fields_of(type);
    Value dict = args[1].value;
    if (!strncmp(type->name, "sys.", 4) && strcmp(type->name, "sys.float_info") != 0)
        return raise_error(&TypeError, "cannot create '%s' instances", type->name);
    OWNED Value items = tuple_from_iterable(args[0].value);
    if (items == RAISED)
        return error_catch(&TypeError) ? raise_error(&TypeError, "constructor requires a sequence") : RAISED;
    if (dict && !is_dict(dict))
        return raise_error(&TypeError, "%s() takes a dict as second arg, if any", type->name);
    size_t count = tuple_length(items);
    if (count < fields->visible || count > fields->count) {
        bool is_short = count < fields->visible;
        const char *bound = fields->visible == fields->count ? "a" : is_short ? "an at least" : "an at most";
        return raise_error(&TypeError, "%s() takes %s %zu-sequence (%zu-sequence given)", type->name, bound,
                           is_short ? fields->visible : fields->count, count);
    }
    OWNED Value result = from_values(type, tuple_items(items), count);
    if (dict && set_by_name(result, count, dict) < dict_length(dict))
        return raise_error(&TypeError, "%s() got duplicate or unexpected field name(s)", type->name);
    return value_move(&result);
}

Value struct_sequence_construct(Value type, const Arguments *call) {
    return Fields_construct(type, call);
}

/* An item without a name is shown under the next name that is not yet used, as the times in os.stat_result
 * are. */
Value struct_sequence_repr(Value self) {
    const StructSequence *fields = fields_of(type_of(self));
    SCOPED_BUFFER(text);
    buffer_printf(&text, "%s(", type_of(self)->name);
    const char *const *name = fields->names;
    for (size_t i = 0; i < fields->visible; i++) {
        while (!**name)
            name++;
        buffer_printf(&text, "%s%s=", i ? ", " : "", *name++);
        if (!value_append_repr(&text, tuple_items(self)[i]))
            return RAISED;
    }
    buffer_append_byte(&text, ')');
    return str_from_buffer(&text);
}

METHOD(Tuple, __reduce__) {
    Type *type = object_type_of(self);
    const StructSequence *fields = fields_of(type);
    Value hidden = dict_new();
    for (size_t i = fields->visible; i < fields->count; i++) {
        OWNED Value name = field_name(fields, i);
        dict_store_name(hidden, name, self->items[i]);
    }
    return TUPLE_TAKING(retain_object(type),
                        TUPLE_TAKING(tuple_from_values(self->items, fields->visible), hidden));
}

static size_t count_unnamed(const StructSequence *fields) {
    size_t count = 0;
    for (size_t i = 0; i < fields->count; i++)
        count += !*fields->names[i];
    return count;
}

UNBOUND_NATIVE(Tuple, __replace__, NATIVE_METHOD) {
    Type *type = type_of(self);
    if (call->count)
        return raise_error(&TypeError, "__replace__() takes no positional arguments");
    if (count_unnamed(fields_of(type)))
        return raise_error(
            &TypeError, "__replace__() is not supported for %s because it has unnamed field(s)", type->name);
    OWNED Value changes = call->keywords ? call_keywords_as_dict(call) : dict_new();
    OWNED Value result = from_values(type, tuple_items(self), fields_of(type)->count);
    if (set_by_name(result, 0, changes) == dict_length(changes))
        return value_move(&result);
    OWNED Value unexpected = list_new();
    for (ptrdiff_t i = 0; i < call->keywords->length; i++) {
        OWNED Value name = str_intern(call->keywords->items[i]);
        if (!is_exact(type_lookup(type, name), &field_descriptor_type))
            list_append(unexpected, name);
    }
    return raise_error(&TypeError, "got unexpected field name(s): %R", unexpected);
}

void struct_sequence_add_members(Type *type) {
    static const Member methods[] = {NATIVE(Tuple, __reduce__), NATIVE(Tuple, __replace__), {0}};
    const StructSequence *fields = fields_of(type);
    native_add_members(value_of(type), type->dict, methods);
    OWNED Value item_names = list_new();
    for (size_t i = 0; i < fields->count; i++) {
        if (!*fields->names[i])
            continue;
        const Member field[] = {
            {MEMBER_FIELD, fields->names[i], .offset = offsetof(Tuple, items) + i * sizeof(Value)}, {0}};
        native_add_members(value_of(type), type->dict, field);
        if (i < fields->visible)
            list_append_taking(item_names, field_name(fields, i));
    }
    dict_store_name_taking(type->dict, NAME("__match_args__"), tuple_from_iterable(item_names));
    dict_store_name(type->dict, NAME("n_sequence_fields"), small_int(fields->visible));
    dict_store_name(type->dict, NAME("n_fields"), small_int(fields->count));
    dict_store_name(type->dict, NAME("n_unnamed_fields"), small_int(count_unnamed(fields)));
}
