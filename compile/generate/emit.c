/* Labels, and the short runs of instructions that every part of the generator needs. */
#include "compile/generate/generator.h"

void emit_steps(Generator *generator, Span at, const Step *steps, size_t count) {
    for (size_t i = 0; i < count; i++)
        emit(generator, at, steps[i].op, steps[i].arg);
}

Label label_new(Generator *generator) {
    LIST_PUSH(generator->arena, &generator->labels, 0);
    return generator->labels.count - 1;
}

void label_place(Generator *generator, Label label) {
    generator->labels.items[label] = emitted_count(generator) - generator->routine->first_instruction;
}

void emit_constant(Generator *generator, Span at, const Constant *constant) {
    emit(generator, at, OP_LOAD_CONST, routine_add_constant(generator, constant));
}

void emit_none(Generator *generator, Span at) {
    emit_constant(generator, at, &constant_none);
}

/* The end of a body, which stands for no source text. */
void emit_return_none(Generator *generator) {
    emit_none(generator, NO_SPAN);
    emit(generator, NO_SPAN, OP_RETURN_VALUE, 0);
}

void emit_integer(Generator *generator, Span at, int64_t value) {
    emit_constant(generator, at, constant_int(generator->arena, value));
}

void emit_string(Generator *generator, Span at, Text text) {
    emit_constant(generator, at, constant_str(generator->arena, text));
}

void emit_strings(Generator *generator, Span at, NameList names) {
    ConstantList strings = {0};
    FOR_EACH (name, names)
        LIST_PUSH(generator->arena, &strings, constant_str(generator->arena, name_text(*name)));
    emit_constant(generator, at, constant_tuple(generator->arena, strings));
}

void emit_rotation(Generator *generator, Span at, uint32_t depth) {
    if (!generator_can_go_on(generator, at))
        return;
    for (; depth > 1; depth--)
        emit(generator, at, OP_SWAP, depth);
}
