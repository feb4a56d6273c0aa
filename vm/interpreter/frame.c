/* The stack of frames, the end of a frame, and the variables in one. */
#include "vm/interpreter/frame.h"

#include "common/memory.h"
#include "vm/runtime.h"

#include <sys/mman.h>

/* Address space only: pages are touched as the stack grows. */
enum { FRAME_STACK_BYTES = 256 << 20, FRAME_STACK_SLACK = 4096 };

void frame_stack_create(void) {
    int flags = MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE;
    vm.frames_top = mmap(NULL, FRAME_STACK_BYTES, PROT_READ | PROT_WRITE, flags, -1, 0);
    if (vm.frames_top == MAP_FAILED)
        memory_exhausted();
    vm.frames_limit = vm.frames_top + FRAME_STACK_BYTES - FRAME_STACK_SLACK;
}

void frame_stack_destroy(void) {
    munmap(vm.frames_top, FRAME_STACK_BYTES);
}

bool frame_raise_recursion_error(void) {
    return fail_with(&RecursionError, "maximum recursion depth exceeded");
}

Frame *frame_caller(const Frame *frame) {
    return frame->caller;
}

Function *frame_function(const Frame *frame) {
    return frame->function;
}

int32_t frame_line(const Frame *frame) {
    return code_position(frame_code(frame), frame_origin(frame)->offset).line;
}

void frame_release_stack(Frame *frame, uint32_t floor) {
    const Origin *origin = frame_origin(frame);
    for (uint32_t slot = origin->depth; slot-- > floor;) {
        if (origin_holds(origin, slot))
            release(frame_stack(frame)[slot]);
    }
}

/* The object gets a copy of the frame, and with it the frame's references. */
static void bequeath(Frame *frame, FrameObject *object) {
    size_t size = register_of_slot(frame->translation->local_count);
    object->frame = memcpy(heap_allocate(size), frame, size);
    object->frame->caller = NULL;
    object->owns_frame = true;
    object->caller = frame->caller ? frame_object(frame->caller) : ABSENT;
}

void frame_clear(Frame *frame) {
    FrameObject *object = frame->object;
    frame->object = NULL;
    if (object) {
        bool lives_on = object->object.references > 1;
        object->frame = NULL;
        if (lives_on)
            bequeath(frame, object);
        release_object(object);
        if (lives_on)
            return;
    }
    release(frame->namespace);
    frame_release_locals(frame, frame->translation->local_count);
}

void frame_traverse(Frame *frame, Visitor visit) {
    for (uint32_t i = 0; i < frame->translation->local_count; i++)
        visit(frame->registers[i]);
    visit(value_of(frame->function));
    visit(frame->namespace);
    if (frame->object)
        visit(value_of(frame->object));
}

static bool names_cell(const CodeObject *code, uint32_t slot) {
    if (slot >= tuple_length(code->varnames))
        return true;
    for (ptrdiff_t i = 0; i < tuple_length(code->cellvars); i++) {
        if (tuple_items(code->cellvars)[i] == tuple_items(code->varnames)[slot])
            return true;
    }
    return false;
}

Value *frame_variable(Frame *frame, uint32_t slot) {
    Value *place = &frame->registers[slot];
    return is_exact(*place, &cell_type) && names_cell(frame_code(frame), slot) ? &AS(Cell, *place)->contents
                                                                               : place;
}

bool frame_uses_namespace(Frame *frame) {
    for (ptrdiff_t slot = 0; slot < tuple_length(frame_code(frame)->varnames); slot++) {
        if (*frame_variable(frame, slot))
            return false;
    }
    return frame->namespace;
}

bool frame_super_arguments(Frame *frame, Value *type, Value *self) {
    const CodeObject *code = frame ? frame_code(frame) : NULL;
    if (!code || !code->argument_count)
        return fail_with(&RuntimeError, code ? "super(): no arguments" : "super(): no current frame");
    *self = *frame_variable(frame, 0);
    if (!*self)
        return fail_with(&RuntimeError, "super(): arg[0] deleted");
    ptrdiff_t slot_count = tuple_length(code->slot_names);
    for (ptrdiff_t slot = slot_count - tuple_length(code->freevars); slot < slot_count; slot++) {
        if (tuple_items(code->slot_names)[slot] != NAME("__class__"))
            continue;
        *type = *frame_variable(frame, slot);
        if (!*type)
            return fail_with(&RuntimeError, "super(): empty __class__ cell");
        return is_type(*type) || fail_with(&RuntimeError, "super(): __class__ is not a type (%T)", *type);
    }
    return fail_with(&RuntimeError, "super(): __class__ cell not found");
}
