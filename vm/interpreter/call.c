/* Calls made from C. */
#include "vm/interpreter/frame.h"
#include "vm/runtime.h"

/* `namespace` is borrowed, and may be ABSENT. */
static ALWAYS_INLINE Value run_function(Value function, Value self, const Arguments *call, Value namespace) {
    if (!stack_has_room("") || (UNLIKELY(vm.pending) && !pending_work_run()))
        return RAISED;
    Frame *frame = frame_bind(AS(Function, function), self, call);
    if (!frame)
        return RAISED;
    frame->namespace = retain(namespace);
    frame_link(frame, vm.frame, EXIT_TO_C);
    return interpreter_run(frame, frame->step);
}

Value interpreter_run_body(Value function, Value namespace) {
    return run_function(function, ABSENT, NO_ARGUMENTS, namespace);
}

Value interpreter_run_code(Value code, Value globals, Value locals, Value closure) {
    OWNED Value function = function_new(code, globals);
    AS(Function, function)->closure = retain(closure);
    return interpreter_run_body(function, locals);
}

Value call_value(Value callable, const Arguments *call) {
    if (is_function(callable))
        return run_function(callable, ABSENT, call, ABSENT);
    CallSlot slot = type_of(callable)->slots.call;
    if (UNLIKELY(!slot))
        return raise_error(&TypeError, "'%T' object is not callable", callable);
    return stack_has_room(" while calling a Python object") ? slot(callable, call) : RAISED;
}

static size_t value_count(const Arguments *call) {
    return call->count + (call->keywords ? call->keywords->length : 0);
}

Value call_with_self(Value callable, Value self, const Arguments *call) {
    if (LIKELY(is_function(callable)))
        return run_function(callable, self, call, ABSENT);
    if (is_exact(callable, &native_method_type) && has_type(self, AS(NativeFunction, callable)->owner))
        return stack_has_room(" while calling a Python object")
                   ? AS(NativeFunction, callable)->native->entry(self, call)
                   : RAISED;
    size_t count = value_count(call), size = (count + 1) * sizeof(Value);
    Value *values = heap_allocate(size);
    values[0] = self;
    for (size_t i = 0; i < count; i++)
        values[i + 1] = call->values[i];
    Value result = call_value(callable, &(Arguments){values, call->count + 1, call->keywords});
    heap_free(values, size);
    return result;
}

Value call_method(Value object, Value name, const Arguments *call) {
    OWNED Value method = attribute_get(object, name);
    return method == RAISED ? RAISED : call_value(method, call);
}

bool call_flatten(Value *tuple, Value *dict, Arguments *call) {
    size_t count = tuple_length(*tuple), keyword_count = dict ? dict_length(*dict) : 0;
    *call = (Arguments){tuple_items(*tuple), count, NULL};
    if (!keyword_count)
        return true;
    OWNED Value values = tuple_new(count + keyword_count);
    OWNED Value names = tuple_new(keyword_count);
    for (size_t i = 0; i < count; i++)
        tuple_items(values)[i] = retain(call->values[i]);
    for (size_t i = 0, position = 0; i < keyword_count; i++) {
        const DictEntry *entry = dict_next(*dict, &position);
        if (!is_str(entry->key))
            return fail_with(&TypeError, "keywords must be strings");
        tuple_items(names)[i] = retain(entry->key);
        tuple_items(values)[count + i] = retain(entry->value);
    }
    *call = (Arguments){tuple_items(values), count, AS(Tuple, names)};
    replace_taking(tuple, value_move(&values));
    replace_taking(dict, value_move(&names));
    return true;
}

Value call_unpacked(Value callable, Value tuple, Value dict) {
    OWNED Value values = retain(tuple);
    OWNED Value names = retain(dict);
    Arguments call;
    return call_flatten(&values, dict ? &names : NULL, &call) ? call_value(callable, &call) : RAISED;
}

Value call_keywords_as_dict(const Arguments *call) {
    OWNED Value dict = dict_new();
    for (size_t i = call->count; i < value_count(call); i++) {
        if (!dict_store(dict, call->keywords->items[i - call->count], call->values[i]))
            return RAISED;
    }
    return value_move(&dict);
}
