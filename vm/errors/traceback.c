/* Traceback objects. */
#include "vm/interpreter/interpreter.h"
#include "vm/runtime.h"

enum { LINE_NOT_YET_KNOWN = -1 };

static Value make_taking(Value next, Value frame, int32_t offset, int32_t line) {
    Traceback *traceback = object_allocate(&traceback_type.shape, sizeof *traceback, true);
    traceback->next = next;
    traceback->frame = retain(frame);
    traceback->offset = offset;
    traceback->line = line;
    return value_of(traceback);
}

void traceback_add(Value frame, int32_t offset) {
    Value *traceback = &AS(ExceptionObject, vm.raised)->traceback;
    *traceback = make_taking(*traceback, frame, offset, LINE_NOT_YET_KNOWN);
}

Value traceback_of_running_frame(void) {
    OWNED Value frame = frame_object(vm.frame);
    OWNED Value offset = attribute_get(frame, NAME("f_lasti"));
    return make_taking(ABSENT, frame, small_int_value(offset), LINE_NOT_YET_KNOWN);
}

int32_t traceback_line(Traceback *traceback) {
    if (traceback->line == LINE_NOT_YET_KNOWN) {
        OWNED Value code = attribute_get(traceback->frame, NAME("f_code"));
        traceback->line = code_position(AS(CodeObject, code), traceback->offset).line;
    }
    return traceback->line;
}

CONSTRUCTOR(Traceback, "traceback", NAMED(VALUE, "tb_next"), NAMED(VALUE, "tb_frame"),
            NAMED(INDEX, "tb_lasti"), NAMED(INDEX, "tb_lineno")) {
    Value next = args[0].value;
    if (!is_exact(args[1].value, &frame_type))
        return raise_error(&TypeError, "traceback() argument 'tb_frame' must be frame, not %T",
                           args[1].value);
    if (args[2].index != (int32_t)args[2].index || args[3].index != (int32_t)args[3].index)
        return raise_error(&OverflowError, "Python int too large to convert to C int");
    if (next != NONE && !is_exact(next, &traceback_type))
        return raise_error(&TypeError, "expected traceback object or None, got '%T'", next);
    return make_taking(next == NONE ? ABSENT : retain(next), args[1].value, args[2].index, args[3].index);
}

static Value get_next(Value self) {
    return AS(Traceback, self)->next ? retain(AS(Traceback, self)->next) : NONE;
}

static bool set_next(Value self, Value next) {
    if (!next)
        return fail_with(&TypeError, "can't delete tb_next attribute");
    if (next == NONE)
        next = ABSENT;
    else if (!is_exact(next, &traceback_type))
        return fail_with(&TypeError, "expected traceback object, got '%T'", next);
    for (Value link = next; link; link = AS(Traceback, link)->next)
        if (link == self)
            return fail_with(&ValueError, "traceback loop detected");
    replace_taking(&AS(Traceback, self)->next, retain(next));
    return true;
}

static Value get_offset(Value self) {
    return small_int(AS(Traceback, self)->offset);
}

static Value get_line(Value self) {
    int32_t line = traceback_line(AS(Traceback, self));
    return line == NO_POSITION ? NONE : small_int(line);
}

METHOD(Traceback, __dir__) {
    return list_from_values((Value[]){NAME("tb_frame"), NAME("tb_next"), NAME("tb_lasti"), NAME("tb_lineno")},
                            4);
}

static const Member members[] = {
    FIELD("tb_frame", Traceback, frame),
    COMPUTED("tb_next", get_next, set_next),
    COMPUTED("tb_lasti", get_offset, NULL),
    COMPUTED("tb_lineno", get_line, NULL),
    NATIVE(Traceback, __dir__),
    {0},
};

BUILTIN_TYPE(traceback_type, "traceback", .size = sizeof(Traceback),
             .references = REFERENCES(Traceback, next, frame), .members = members,
             .slots = {.construct = Traceback_construct});
