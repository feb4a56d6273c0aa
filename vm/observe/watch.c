/* A row shows the stack after its instruction too, so it waits here until the next thing happens. */
#include "vm/observe/watch.h"

#include "common/output.h"
#include "compile/compile.h"
#include "vm/io/io.h"
#include "vm/modules/sys.h"
#include "vm/observe/glance.h"
#include "vm/runtime.h"

#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/ioctl.h>
#include <unistd.h>

enum { FLUSH_BYTES = 1 << 16, STATUS_BAD_OUTPUT = 2 };

WatchSettings watch_settings = {.format = TRACE_NONE, .most_steps = -1};

static struct {
    Output output;
    Writer writer;
    bool is_on_terminal;
    int64_t steps;

    TraceRow waiting; /* its `code` is ABSENT if there is none */
    const Frame *waiting_frame;
    uint32_t waiting_pops;

    /* The code that ran last, in the form that describes operands. */
    Value described_code;
    Unit unit;
    OperandContext operands;
} watch;

static void check_output(bool succeeded) {
    if (succeeded)
        return;
    if (errno != EPIPE)
        fprintf(stderr, "pyvm: %s: %s\n", watch_settings.output ? watch_settings.output : "standard error",
                strerror(errno));
    _exit(STATUS_BAD_OUTPUT);
}

static void flush(void) {
    check_output(output_write(&watch.output, buffer_text(&watch.writer.out)));
    watch.writer.out.length = 0;
}

static Value glance(Value value) {
    SCOPED_BUFFER(text);
    glance_append(&text, value);
    return str_from_buffer(&text);
}

static Value glance_at_stack(Frame *frame) {
    Value texts = list_new();
    for (uint32_t slot = 0; slot < frame_origin(frame)->depth; slot++)
        list_append_taking(texts, glance(frame_stack(frame)[slot]));
    return texts;
}

static Value describe_operand(CodeObject *code, const Step *step) {
    OperandKind kind = opcode_operand(observed_opcode(step));
    if (kind == OPERAND_CONST)
        return glance(tuple_items(code->consts)[step->argument]);
    if (opcode_is_jump(observed_opcode(step)))
        return str_from_format("to %d", step->jump);
    if (watch.described_code != value_of(code)) {
        replace_taking(&watch.described_code, retain_object(code));
        unit_reset(&watch.unit);
        Code *outline = code_object_outline(&watch.unit, code);
        watch.operands = (OperandContext){outline, code_slot_names(&watch.unit.arena, outline), ""};
    }
    SCOPED_BUFFER(text);
    code_describe_operand(&text, &watch.operands, kind, step->argument);
    if (!text.length && kind != OPERAND_NONE)
        buffer_append_integer(&text, step->argument);
    return str_from_buffer(&text);
}

/* With an ABSENT `after`, the instruction has taken its inputs and has no result yet. */
static void conclude_row_taking(Value after, const char *event, Value detail) {
    TraceRow *row = &watch.waiting;
    if (row->code) {
        const List *before = AS(List, row->before);
        row->after =
            after ? retain(after) : list_from_values(before->items, before->length - watch.waiting_pops);
        row->event = event;
        row->detail = retain(detail);
        trace_view_add(&watch.writer, row);
        for (Value *field = &row->code; field <= &row->detail; field++)
            release(value_move(field));
        if (watch.is_on_terminal || watch.writer.out.length >= FLUSH_BYTES)
            flush();
    }
    release(after);
    release(detail);
}

static void begin_row(Frame *frame, const Step *step) {
    Opcode op = observed_opcode(step);
    CodeObject *code = frame_code(frame);
    watch.waiting = (TraceRow){
        .code = retain_object(code),
        .operand = describe_operand(code, step),
        .before = glance_at_stack(frame),
        .op = op,
        .offset = frame_origin(frame)->offset,
        .line = observed_line(step),
        .depth = vm.recursion_limit - vm.calls_left,
    };
    watch.waiting_frame = frame;
    watch.waiting_pops = op == OP_FOR_ITER ? 0
                         : op == OP_SEND   ? 1
                                           : (uint32_t)opcode_stack_use(op, step->argument).pops;
    if (op == OP_RETURN_CONST)
        conclude_row_taking(ABSENT, "return", retain(watch.waiting.operand));
    else if (op == OP_RETURN_VALUE || op == OP_YIELD_VALUE)
        conclude_row_taking(ABSENT, op == OP_YIELD_VALUE ? "yield" : "return",
                            glance(frame_stack(frame)[frame_origin(frame)->depth - 1]));
    else if (op == OP_RETURN_GENERATOR)
        conclude_row_taking(ABSENT, "return", str_from_format("<generator %S>", code->qualname));
}

static bool is_watched(const CodeObject *code) {
    const char *wanted = watch_settings.function;
    if (value_of(code) == watch_settings.unwatched)
        return false;
    return !wanted || strcmp(str_chars(code->qualname), wanted) == 0 ||
           strcmp(str_chars(code->name), wanted) == 0;
}

/* No handler of the program's gets a say, since one could keep it running. */
static _Noreturn void stop_program(void) {
    watch_finish();
    if (sys_get("__stdout__") != NONE)
        io_flush(sys_get("__stdout__"));
    fprintf(stderr, "pyvm: stopped after %d steps\n", watch_settings.most_steps);
    _exit(EXIT_FAILURE);
}

static bool see_instruction(Frame *frame, Step *step) {
    if (watch.waiting.code && frame == watch.waiting_frame)
        conclude_row_taking(glance_at_stack(frame), NULL, ABSENT);
    else if (watch.waiting.code)
        conclude_row_taking(ABSENT, "call", retain(frame_code(frame)->qualname));
    if (!is_watched(frame_code(frame)))
        return true;
    if (watch.steps++ == watch_settings.most_steps)
        stop_program();
    if (watch_settings.profile)
        profile_count(frame, step);
    if (watch_settings.format != TRACE_NONE)
        begin_row(frame, step);
    return true;
}

static void see_exception(Frame *frame MAYBE_UNUSED) {
    Value exception = error_take();
    conclude_row_taking(ABSENT, "exception", glance(exception));
    error_restore_taking(exception);
}

static Observer observer = {see_instruction, see_exception, see_exception, NULL};

void watch_start(void) {
    watch.output.file = STDERR_FILENO;
    if (watch_settings.output)
        check_output(output_open(&watch.output, watch_settings.output));
    struct winsize size = {0};
    watch.is_on_terminal = ioctl(watch.output.file, TIOCGWINSZ, &size) == 0;
    watch.writer.json = watch_settings.format == TRACE_JSON;
    trace_view_open(&watch.writer, size.ws_col);
    observer_add(&observer);
}

void watch_finish(void) {
    observer_remove(&observer);
    conclude_row_taking(ABSENT, NULL, ABSENT);
    trace_view_close(&watch.writer);
    if (watch_settings.profile)
        profile_append_report(&watch.writer.out);
    flush();
    if (watch_settings.output)
        check_output(output_commit(&watch.output));
}
