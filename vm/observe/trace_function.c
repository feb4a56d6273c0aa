/* sys.settrace and sys.setprofile: the events that they report, derived from the instructions that run. */
#include "vm/interpreter/generator.h"
#include "vm/observe/observer.h"
#include "vm/runtime.h"

static _Thread_local struct {
    Value tracer, profiler; /* or ABSENT */
    bool is_reporting;      /* those functions are not themselves traced */
} thread;

static Observer observer;
static size_t installed_count; /* in all threads */

static void install(Value *place, Value function) {
    size_t before = installed_count;
    installed_count += (function != NONE) - (*place != ABSENT);
    if (!before != !installed_count)
        (installed_count ? observer_add : observer_remove)(&observer);
    replace_taking(place, function == NONE ? ABSENT : retain(function));
}

void trace_end_thread(void) {
    install(&thread.tracer, NONE);
    install(&thread.profiler, NONE);
}

/* A function that fails is uninstalled from `place`. */
static Value invoke(Value *place, Value function, Frame *frame, Value event, Value detail) {
    OWNED Value held = retain(function);
    OWNED Value object = frame_object(frame);
    thread.is_reporting = true;
    Value result = call_value(function, ARGUMENTS(object, event, detail));
    thread.is_reporting = false;
    if (result == RAISED)
        install(place, NONE);
    return result;
}

static bool profile(Frame *frame, Value event, Value detail) {
    OWNED Value result =
        thread.profiler ? invoke(&thread.profiler, thread.profiler, frame, event, detail) : NONE;
    return result != RAISED;
}

/* The thread's tracer hears of a call, and gives the function that hears the rest of that frame. */
static bool trace(Frame *frame, Value event, Value detail) {
    Value function = event == NAME("call") ? thread.tracer
                     : frame->object       ? frame->object->trace_function
                                           : ABSENT;
    if (!thread.tracer || !function || function == NONE)
        return true;
    Value result = invoke(&thread.tracer, function, frame, event, detail);
    if (result != NONE)
        replace_taking(&frame->object->trace_function, result == RAISED ? ABSENT : result);
    return result != RAISED;
}

static bool report_to_both(Frame *frame, Value event, Value detail) {
    return trace(frame, event, detail) && profile(frame, event, detail);
}

static bool starts_line(const FrameObject *object, const Step *step) {
    Opcode op = observed_opcode(step);
    if (op == OP_END_SEND || op == OP_END_ASYNC_FOR || observed_line(step) == NO_POSITION)
        return false;
    return observed_line(step) != object->last_line || object->jumped_back;
}

static bool report_position(Frame *frame, const Step *step) {
    FrameObject *object = frame->object;
    bool is_new_line = starts_line(object, step);
    object->last_line = observed_line(step);
    object->jumped_back = observed_opcode(step) == OP_JUMP_BACKWARD;
    return (!is_new_line || !object->traces_lines || trace(frame, NAME("line"), NONE)) &&
           (!object->traces_opcodes || trace(frame, NAME("opcode"), NONE));
}

static Value stack_top(Frame *frame, uint32_t position) {
    return frame_stack(frame)[frame_origin(frame)->depth - position];
}

/* The profiler hears of a native function as it is called, and again at the frame's next event. */
static bool report_native_call(Frame *frame, const Step *step) {
    uint32_t depth = (uint32_t)opcode_stack_use(observed_opcode(step), step->argument).pops;
    Value callable = stack_top(frame, depth), self = stack_top(frame, depth - 1);
    if (is_exact(callable, &native_method_type) && self &&
        has_type(self, AS(NativeFunction, callable)->owner))
        frame->object->native_call = native_method_type.slots.descriptor_get(callable, self, ABSENT);
    else if (is_exact(callable, &native_function_type))
        frame->object->native_call = retain(callable);
    return !frame->object->native_call || profile(frame, NAME("c_call"), frame->object->native_call);
}

static bool report_native_end(Frame *frame, Value event) {
    OWNED Value function = frame->object ? value_move(&frame->object->native_call) : ABSENT;
    return !function || profile(frame, event, function);
}

static bool see_instruction(Frame *frame, Step *step) {
    if (thread.is_reporting || observed_is_preamble(step) || (!thread.tracer && !thread.profiler))
        return true;
    release(frame_object(frame));
    Opcode op = observed_opcode(step);
    if (op == OP_RESUME) {
        frame->object->last_line = step->argument & RESUME_PLACE_MASK ? observed_line(step) : NO_POSITION;
        return report_to_both(frame, NAME("call"), NONE);
    }
    frame->step = step - 1; /* that is where a call has just returned */
    bool reported = report_native_end(frame, NAME("c_return"));
    frame->step = step;
    if (!reported || !report_position(frame, step))
        return false;
    switch (op) {
    case OP_RETURN_CONST:
        return report_to_both(frame, NAME("return"), tuple_items(frame_code(frame)->consts)[step->argument]);
    case OP_RETURN_VALUE:
    case OP_YIELD_VALUE:
        return report_to_both(frame, NAME("return"), stack_top(frame, 1));
    case OP_CALL:
    case OP_CALL_KW:
    case OP_CALL_FUNCTION_EX:
        return !thread.profiler || report_native_call(frame, step);
    default:
        return true;
    }
}

static void see_exception(Frame *frame) {
    if (thread.is_reporting)
        return;
    OWNED Value exception = error_take();
    Value traceback = AS(ExceptionObject, exception)->traceback;
    OWNED Value detail = TUPLE_OF(value_of(type_of(exception)), exception, traceback ? traceback : NONE);
    bool was_thrown_in = frame->step->operation == OPERATION_yield_value ||
                         frame->step->operation == OPERATION_return_generator;
    if ((!was_thrown_in || report_to_both(frame, NAME("call"), NONE)) &&
        report_native_end(frame, NAME("c_exception")) && trace(frame, NAME("exception"), detail))
        error_restore_taking(value_move(&exception));
}

static void see_unwinding(Frame *frame) {
    OWNED Value exception = error_take();
    if (thread.is_reporting || report_to_both(frame, NAME("return"), NONE))
        error_restore_taking(value_move(&exception));
}

static Observer observer = {see_instruction, see_exception, see_unwinding, NULL};

FUNCTION(Sys, settrace, POSITIONAL(VALUE, "function")) {
    install(&thread.tracer, args[0].value);
    return NONE;
}

FUNCTION(Sys, setprofile, POSITIONAL(VALUE, "function")) {
    install(&thread.profiler, args[0].value);
    return NONE;
}

FUNCTION(Sys, gettrace) {
    return thread.tracer ? retain(thread.tracer) : NONE;
}

FUNCTION(Sys, getprofile) {
    return thread.profiler ? retain(thread.profiler) : NONE;
}

FUNCTION(Sys, call_tracing, POSITIONAL(VALUE, "func"), POSITIONAL(VALUE, "args")) {
    if (!is_tuple(args[1].value))
        return raise_error(&TypeError, "call_tracing() argument 2 must be tuple, not %T", args[1].value);
    bool was_reporting = thread.is_reporting;
    thread.is_reporting = false;
    Value result = call_unpacked(args[0].value, args[1].value, ABSENT);
    thread.is_reporting = was_reporting;
    return result;
}

const Member trace_functions[] = {
    NATIVE(Sys, call_tracing), NATIVE(Sys, getprofile), NATIVE(Sys, gettrace),
    NATIVE(Sys, setprofile),   NATIVE(Sys, settrace),   {0},
};
