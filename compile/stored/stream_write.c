/* Writes code objects to a stream. */
#include "compile/stored/stream.h"

#include "common/memory.h"

#include <stdlib.h>

static void write_number(Writer *writer, Text key, int64_t value) {
    writer_key(writer, key);
    writer_integer(writer, value);
}

static void write_label(Writer *writer, Text key, uint32_t number) {
    char word[1 + INTEGER_TEXT_SIZE] = "L";
    writer_key(writer, key);
    writer_word(writer, (Text){word, text_put_integer(word + 1, number) - word});
}

static void write_flags(Writer *writer, uint32_t flags) {
    writer_key(writer, TEXT("flags"));
    writer_open_list(writer, LAYOUT_FLOW);
#define FLAG(name, bit)                                                                                      \
    if (flags & (bit)) {                                                                                     \
        writer_item(writer);                                                                                 \
        writer_word(writer, TEXT(#name));                                                                    \
    }
    CODE_FLAGS(FLAG)
#undef FLAG
    writer_close_list(writer);
}

static void write_names(Writer *writer, Text key, NameList names) {
    writer_key(writer, key);
    writer_open_list(writer, LAYOUT_FLOW);
    FOR_EACH (name, names) {
        writer_item(writer);
        writer_text(writer, name_text(*name));
    }
    writer_close_list(writer);
}

static CodeWriter write_code;

static void write_constants(Writer *writer, ConstantList constants) {
    bool has_mapping = false;
    FOR_EACH (constant, constants)
        has_mapping = has_mapping || writer_constant_is_mapping(*constant);
    writer_key(writer, TEXT("consts"));
    writer_open_list(writer, has_mapping ? LAYOUT_BLOCK : LAYOUT_FLOW);
    FOR_EACH (constant, constants) {
        writer_item(writer);
        writer_constant(writer, *constant, write_code);
    }
    writer_close_list(writer);
}

/* For each instruction, its label's number from 1, or 0. The caller frees the array. */
static uint32_t *number_labels(InstructionList instructions) {
    uint32_t *labels = memory_allocate_zeroed(instructions.count, sizeof *labels);
    FOR_EACH (instruction, instructions) {
        if (opcode_is_jump(instruction->op))
            labels[instruction->arg] = 1;
        if (instruction->handler.target != NO_HANDLER)
            labels[instruction->handler.target] = 1;
    }
    for (uint32_t i = 0, count = 0; i < instructions.count; i++)
        if (labels[i])
            labels[i] = ++count;
    return labels;
}

static void write_handler(Writer *writer, Handler handler, const uint32_t *labels) {
    writer_key(writer, TEXT("catch"));
    writer_open_mapping(writer, LAYOUT_FLOW);
    write_label(writer, TEXT("to"), labels[handler.target]);
    write_number(writer, TEXT("depth"), handler.depth);
    writer_key(writer, TEXT("lasti"));
    writer_boolean(writer, handler.lasti);
    writer_close_mapping(writer);
}

static void write_instructions(Writer *writer, InstructionList instructions) {
    uint32_t *labels = number_labels(instructions);
    writer_key(writer, TEXT("instructions"));
    writer_open_list(writer, LAYOUT_BLOCK);
    for (uint32_t i = 0; i < instructions.count; i++) {
        const Instruction *instruction = &instructions.items[i];
        writer_item(writer);
        writer_open_mapping(writer, LAYOUT_FLOW);
        if (labels[i])
            write_label(writer, TEXT("label"), labels[i]);
        writer_key(writer, TEXT("op"));
        writer_word(writer, opcode_info[instruction->op].name);
        if (opcode_is_jump(instruction->op))
            write_label(writer, TEXT("to"), labels[instruction->arg]);
        else if (opcode_has_arg(instruction->op))
            write_number(writer, TEXT("arg"), instruction->arg);
        writer_key(writer, TEXT("at"));
        writer_span(writer, instruction->at);
        if (instruction->handler.target != NO_HANDLER)
            write_handler(writer, instruction->handler, labels);
        writer_close_mapping(writer);
    }
    writer_close_list(writer);
    free(labels);
}

static void write_code(Writer *writer, const Code *code) {
    writer_open_mapping(writer, LAYOUT_BLOCK);
    writer_key(writer, TEXT("name"));
    writer_text(writer, name_text(code->name));
    writer_key(writer, TEXT("qualname"));
    writer_text(writer, name_text(code->qualname));
    write_number(writer, TEXT("firstlineno"), code->firstlineno);
    write_number(writer, TEXT("argcount"), code->argcount);
    write_number(writer, TEXT("posonlyargcount"), code->posonlyargcount);
    write_number(writer, TEXT("kwonlyargcount"), code->kwonlyargcount);
    write_number(writer, TEXT("stacksize"), code->stacksize);
    write_flags(writer, code->flags);
    write_names(writer, TEXT("names"), code->names);
    write_names(writer, TEXT("varnames"), code->varnames);
    write_names(writer, TEXT("cellvars"), code->cellvars);
    write_names(writer, TEXT("freevars"), code->freevars);
    write_constants(writer, code->consts);
    write_instructions(writer, code->instructions);
    writer_close_mapping(writer);
}

void code_stream_write(Writer *writer, const Unit *unit) {
    writer_key(writer, TEXT("code"));
    write_code(writer, unit->code);
}
