/* The frame as Python sees it. */
#include "vm/interpreter/generator.h"
#include "vm/runtime.h"

Value frame_object(Frame *frame) {
    if (!frame->object) {
        FrameObject *object = object_allocate(&frame_type.shape, sizeof(FrameObject), true);
        *object = (FrameObject){.object = object->object, .frame = frame, .traces_lines = true};
        frame->object = object;
    }
    return retain_object(frame->object);
}

Frame *frame_of_object(Value object) {
    return AS(FrameObject, object)->frame;
}

static void frame_object_traverse(Value self, Visitor visit) {
    if (AS(FrameObject, self)->owns_frame)
        frame_traverse(frame_of_object(self), visit);
}

static void frame_object_clear(Value self) {
    FrameObject *object = AS(FrameObject, self);
    if (!object->owns_frame)
        return;
    object->owns_frame = false;
    size_t size = register_of_slot(object->frame->translation->local_count);
    frame_clear(object->frame);
    heap_free(object->frame, size);
}

static Value get_back(Value self) {
    FrameObject *object = AS(FrameObject, self);
    if (object->owns_frame)
        return object->caller ? retain(object->caller) : NONE;
    Frame *frame = object->frame;
    bool is_waiting = frame_is_in_generator(frame) && generator_of_frame(frame)->state != GENERATOR_RUNNING;
    return frame->caller && !is_waiting ? frame_object(frame->caller) : NONE;
}

static Value get_code(Value self) {
    return retain_object(frame_code(frame_of_object(self)));
}

static Value get_globals(Value self) {
    return retain(frame_of_object(self)->function->globals);
}

static Value get_builtins(Value self) {
    return retain(frame_of_object(self)->function->builtins);
}

static Value get_locals(Value self) {
    Frame *frame = frame_of_object(self);
    return frame_uses_namespace(frame) ? retain(frame->namespace) : frame_locals_proxy_new(self);
}

static Value get_line(Value self) {
    int32_t line = frame_line(frame_of_object(self));
    return line == NO_POSITION ? NONE : small_int(line);
}

static bool set_line(Value self MAYBE_UNUSED, Value line) {
    if (!line)
        return fail_with(&AttributeError, "cannot delete attribute");
    return fail_with(&ValueError, "f_lineno cannot be set: pyvm does not jump between lines");
}

static Value get_offset(Value self) {
    return small_int(frame_origin(frame_of_object(self))->offset);
}

static bool set_flag(bool *flag, Value value) {
    if (!is_bool(value))
        return fail_with(&TypeError,
                         value ? "attribute value type must be bool" : "can't delete numeric/char attribute");
    *flag = value == TRUE;
    return true;
}

static Value get_traces_lines(Value self) {
    return bool_from(AS(FrameObject, self)->traces_lines);
}

static bool set_traces_lines(Value self, Value value) {
    return set_flag(&AS(FrameObject, self)->traces_lines, value);
}

static Value get_traces_opcodes(Value self) {
    return bool_from(AS(FrameObject, self)->traces_opcodes);
}

static bool set_traces_opcodes(Value self, Value value) {
    return set_flag(&AS(FrameObject, self)->traces_opcodes, value);
}

static Value frame_repr(Value self) {
    const CodeObject *code = frame_code(frame_of_object(self));
    return str_from_format("<frame at %p, file %R, line %d, code %S>", object_of(self), code->filename,
                           frame_line(frame_of_object(self)), code->name);
}

METHOD(FrameObject, clear) {
    Frame *frame = self->frame;
    if (self->owns_frame) {
        for (uint32_t i = 0; i < frame->translation->local_count; i++)
            release(value_move(&frame->registers[i]));
        release(value_move(&self->extra_locals));
        release(value_move(&self->trace_function));
        return NONE;
    }
    GeneratorState state =
        frame_is_in_generator(frame) ? generator_of_frame(frame)->state : GENERATOR_RUNNING;
    if (state != GENERATOR_CREATED)
        return raise_error(&RuntimeError, "cannot clear %s frame",
                           state == GENERATOR_RUNNING ? "an executing" : "a suspended");
    generator_finalize(value_of(generator_of_frame(frame)));
    return NONE;
}

static const Member frame_members[] = {
    NATIVE(FrameObject, clear),
    COMPUTED("f_back", get_back, NULL),
    COMPUTED("f_builtins", get_builtins, NULL),
    COMPUTED("f_code", get_code, NULL),
    COMPUTED("f_globals", get_globals, NULL),
    COMPUTED("f_lasti", get_offset, NULL),
    COMPUTED("f_lineno", get_line, set_line),
    COMPUTED("f_locals", get_locals, NULL),
    WRITABLE_FIELD("f_trace", FrameObject, trace_function),
    COMPUTED("f_trace_lines", get_traces_lines, set_traces_lines),
    COMPUTED("f_trace_opcodes", get_traces_opcodes, set_traces_opcodes),
    {0},
};

BUILTIN_TYPE(frame_type, "frame", .size = sizeof(FrameObject),
             .references = REFERENCES(FrameObject, caller, displaced), .traverse = frame_object_traverse,
             .clear = frame_object_clear, .members = frame_members, .slots = {.repr = frame_repr});
