/* Turns a code object's bytecode into steps, in one pass over its verified instructions. */
#include "common/memory.h"
#include "vm/runtime.h"
#include "vm/translate/translator.h"

void translator_emit(Translator *translator, Operation operation, Step step) {
    Handler handler = translator->instructions.items[translator->index].handler;
    Origin origin = {
        .offset = (int32_t)translator->offsets[translator->index],
        .depth = translator->depth,
        .deferred = translator->deferred_slots,
        .handler = handler.target,
        .handler_depth = handler.target == NO_HANDLER ? 0 : handler.depth,
        .handler_wants_place = handler.lasti,
        .entry = translator->entry,
    };
    step.operation = operation;
    LIST_PUSH(translator->arena, &translator->steps, step);
    LIST_PUSH(translator->arena, &translator->origins, origin);
    translator->last_result = RESULT_FIXED;
    translator->entry = -1;
}

Step *translator_open_step(Translator *translator) {
    uint32_t count = translator->steps.count;
    return count > translator->first_open_step ? &translator->steps.items[count - 1] : NULL;
}

static void find_labels(Translator *translator) {
    translator->is_label = ARENA_NEW(translator->arena, bool, translator->instructions.count + 1);
    memset(translator->is_label, translations_are_observed, translator->instructions.count);
    FOR_EACH (instruction, translator->instructions) {
        if (opcode_is_jump(instruction->op))
            translator->is_label[instruction->arg] = true;
        if (instruction->handler.target != NO_HANDLER)
            translator->is_label[instruction->handler.target] = true;
    }
}

/* The end of a `for` loop is a jump past END_FOR and the POP_TOP after it, as in CPython. */
static bool ends_loop(const Translator *translator) {
    const Instruction *instruction = &translator->instructions.items[translator->index];
    return instruction->op == OP_END_FOR || (translator->index && instruction[-1].op == OP_END_FOR);
}

static void emit_observation(Translator *translator, bool in_preamble) {
    const Instruction *instruction = &translator->instructions.items[translator->index];
    Step step = {.variant = instruction->op,
                 .argument = instruction->arg,
                 .left = in_preamble,
                 .right = instruction->at.line};
    if (opcode_is_jump(instruction->op))
        step.jump = (int32_t)translator->offsets[instruction->arg];
    translator_emit(translator, OPERATION_observe, step);
}

static uint32_t preamble_length(InstructionList instructions) {
    FOR_EACH (instruction, instructions) {
        if (instruction->op == OP_RESUME)
            return instruction - instructions.items;
    }
    return 0;
}

static void translate_all(Translator *translator, const int32_t *depths) {
    uint32_t preamble = preamble_length(translator->instructions);
    translator->first_step = ARENA_NEW(translator->arena, uint32_t, translator->instructions.count);
    for (; translator->index < translator->instructions.count; translator->index++) {
        uint32_t index = translator->index;
        if (depths[index] == UNREACHABLE)
            continue;
        if (translator->is_label[index]) {
            stack_fill_below(translator, 0);
            translator->depth = depths[index];
            translator->first_open_step = translator->steps.count;
            translator->first_step[index] = translator->steps.count;
            translator->entry = -1;
        }
        /* A handler finds the slots that it keeps in their registers. */
        Handler handler = translator->instructions.items[index].handler;
        if (handler.target != NO_HANDLER)
            stack_fill_below(translator, translator->depth - MIN(translator->depth, (uint32_t)handler.depth));
        if (translator->entry < 0 && !translator->deferred_slots && !ends_loop(translator))
            translator->entry = (int32_t)translator->offsets[index];
        if (translations_are_observed && !ends_loop(translator))
            emit_observation(translator, index < preamble);
        translate_instruction(translator);
        if (!opcode_falls_through(translator->instructions.items[translator->index].op))
            stack_pop(translator, translator->depth);
    }
}

static void resolve_labels(Translator *translator) {
    FOR_EACH (index, translator->jumps) {
        Step *step = &translator->steps.items[*index];
        step->jump = ((int32_t)translator->first_step[step->jump] - (int32_t)*index) * (int32_t)sizeof(Step);
    }
    FOR_EACH (origin, translator->origins) {
        if (origin->handler != NO_HANDLER)
            origin->handler = (int32_t)translator->first_step[origin->handler];
    }
}

static Translation *finish(Translator *translator, uint32_t stack_size) {
    CodeObject *code = translator->code;
    uint32_t count = translator->steps.count;
    bool is_simple = !code->keyword_only_count && !(code->flags & (CODE_VARARGS | CODE_VARKEYWORDS));
    Translation *translation = memory_allocate(sizeof(Translation) + count * (sizeof(Step) + sizeof(Origin)));
    *translation = (Translation){
        .code = code,
        .frame_size = register_of_slot(translator->local_count + stack_size),
        .local_count = translator->local_count,
        .exact_count = is_simple ? code->argument_count : UINT32_MAX,
        .step_count = count,
        .is_observed = translations_are_observed,
        .origins = (Origin *)(translation->steps + count),
    };
    for (uint32_t i = 0; i < count; i++) {
        translation->steps[i] = translator->steps.items[i];
        translation->origins[i] = translator->origins.items[i];
        step_become(&translation->steps[i], translation->steps[i].operation);
    }
    return translation;
}

/* Keeps every register and jump within an int32_t. */
enum { MOST_INSTRUCTIONS = 1 << 24, MOST_REGISTERS = 1 << 26 };

Translation *translate(CodeObject *object) {
    static Unit unit; /* kept for its memory; no Python code runs while it is in use */
    unit_reset(&unit);
    unit.file = str_chars(object->filename);
    Code *code = code_object_outline(&unit, object);
    const uint32_t *offsets = code_disassemble(&unit, code);
    const int32_t *depths = offsets ? code_verify(&unit, code) : NULL;
    if (!depths) {
        code_raise_diagnostics(&unit);
        return NULL;
    }
    Translator translator = {
        .arena = &unit.arena,
        .code = object,
        .instructions = code->instructions,
        .offsets = offsets,
        .entry = -1,
        .local_count = tuple_length(object->slot_names),
    };
    if (code->instructions.count > MOST_INSTRUCTIONS ||
        (size_t)translator.local_count + code->stacksize > MOST_REGISTERS) {
        raise_error(&MemoryError, "code object %R is too large to run", object->qualname);
        return NULL;
    }
    find_labels(&translator);
    translate_all(&translator, depths);
    resolve_labels(&translator);
    translation_register(finish(&translator, code->stacksize));
    return object->translation;
}
