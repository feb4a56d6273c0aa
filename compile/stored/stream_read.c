/* Reads code objects from a stream, and verifies each as it ends.
 *
 * Labels, and the names of local variables that stand for operands, are resolved after the last instruction:
 * a label may come later, and a new local variable moves the slots of the cells. */
#include "compile/intern.h"
#include "compile/pool.h"
#include "compile/stored/stream.h"
#include "compile/stored/verify.h"

static const Text opcode_words[OPCODE_LIMIT] = {
#define OPCODE(name, number, ...) [number] = {#name, sizeof #name - 1},
#include "compile/opcode_table.h"
#undef OPCODE
};

#define FLAG(name, bit) {#name, sizeof #name - 1},
static const Text flag_words[] = {CODE_FLAGS(FLAG)};
#undef FLAG
#define FLAG(name, bit) bit,
static const uint32_t flag_bits[] = {CODE_FLAGS(FLAG)};
#undef FLAG

static const Vocabulary opcodes = VOCABULARY(opcode_words, "an opcode of Python 3.13");
static const Vocabulary flags = VOCABULARY(flag_words, "a code flag");

/* Finds an address in one of the code's lists, which unlike a pool may hold it twice. */
typedef struct {
    Pool pool;
    LIST(uint32_t) positions; /* of each entry of the pool */
    uint32_t seen;            /* how much of the list has been added */
} Index;

typedef struct {
    uint32_t instruction;
    const Name *name;
} NamedLocal;

enum { UNDEFINED = -1 };

typedef struct {
    Reader *reader;
    Arena *arena;
    Code *code;
    Pool labels; /* until they are resolved, jumps and handlers hold numbers from here */
    LIST(int32_t) label_targets;
    Index names, constants;
    ConstantTable interned;
    LIST(NamedLocal) named_locals;
} Draft;

static void index_add(Arena *arena, Index *index, const void *entry) {
    if (pool_add(arena, &index->pool, entry) == index->positions.count)
        LIST_PUSH(arena, &index->positions, index->seen);
    index->seen++;
}

static int64_t index_find(const Index *index, const void *entry) {
    int32_t found = pool_find(&index->pool, entry);
    return found == NOT_IN_POOL ? UNDEFINED : (int64_t)index->positions.items[found];
}

static int64_t find_name(Arena *arena, Index *index, NameList names, const Name *name) {
    while (index->seen < names.count)
        index_add(arena, index, names.items[index->seen]);
    return index_find(index, name);
}

static uint32_t find_or_add_name(Draft *draft, const Name *name) {
    NameList *names = &draft->code->names;
    if (find_name(draft->arena, &draft->names, *names, name) == UNDEFINED)
        LIST_PUSH(draft->arena, names, name);
    return find_name(draft->arena, &draft->names, *names, name);
}

static uint32_t find_or_add_constant(Draft *draft, const Constant *constant) {
    ConstantList *list = &draft->code->consts;
    Index *index = &draft->constants;
    while (index->seen < list->count)
        index_add(draft->arena, index, intern_constant(&draft->interned, list->items[index->seen]));
    int64_t found = index_find(index, intern_constant(&draft->interned, constant));
    if (found != UNDEFINED)
        return found;
    LIST_PUSH(draft->arena, list, constant);
    return list->count - 1;
}

static uint32_t read_label(Draft *draft) {
    uint32_t label = pool_add(draft->arena, &draft->labels, reader_name(draft->reader));
    if (label == draft->label_targets.count)
        LIST_PUSH(draft->arena, &draft->label_targets, UNDEFINED);
    return label;
}

static const char *label_name(const Draft *draft, uint32_t label) {
    return pool_names(&draft->labels).items[label]->bytes;
}

static void define_label(Draft *draft) {
    uint32_t label = read_label(draft);
    if (draft->label_targets.items[label] != UNDEFINED)
        reader_fail(draft->reader, "the label %s is defined twice", label_name(draft, label));
    draft->label_targets.items[label] = (int32_t)draft->code->instructions.count;
}

static uint32_t read_count(Reader *reader, Text key, uint32_t absent) {
    return reader_given(reader, key) ? reader_integer(reader, 0, INT32_MAX) : absent;
}

static Handler read_handler(Draft *draft) {
    Reader *reader = draft->reader;
    Handler handler = {.target = NO_HANDLER};
    if (reader_null(reader))
        return handler;
    reader_open_mapping(reader);
    reader_need(reader, TEXT("to"));
    handler.target = (int32_t)read_label(draft);
    handler.depth = read_count(reader, TEXT("depth"), 0);
    handler.lasti = reader_given(reader, TEXT("lasti")) && reader_boolean(reader);
    reader_close_mapping(reader);
    return handler;
}

static CodeReader read_code;

static bool is_slot(OperandKind kind) {
    return kind == OPERAND_LOCAL || kind == OPERAND_CELL;
}

/* `name` and `const` override `arg`, except for the flags in its low bits. */
static uint32_t read_operand(Draft *draft, Opcode op) {
    Reader *reader = draft->reader;
    OperandKind kind = opcode_operand(op);
    if (opcode_is_jump(op)) {
        reader_need(reader, TEXT("to"));
        return read_label(draft);
    }
    bool has_arg = reader_given(reader, TEXT("arg"));
    uint32_t arg = has_arg ? reader_integer(reader, 0, UINT32_MAX) : 0;
    int shift = operand_name_shift(kind);
    if (kind == OPERAND_CONST && reader_has(reader, TEXT("const")))
        return find_or_add_constant(draft, reader_constant(reader, read_code));
    if (shift >= 0 && reader_given(reader, TEXT("name")))
        return find_or_add_name(draft, reader_name(reader)) << shift | (arg & ((1 << shift) - 1));
    if (is_slot(kind) && reader_given(reader, TEXT("name"))) {
        LIST_PUSH(draft->arena, &draft->named_locals,
                  (NamedLocal){draft->code->instructions.count, reader_name(reader)});
        return 0;
    }
    if (!has_arg)
        reader_fail(reader, "expected the key arg%s for %s",
                    kind == OPERAND_CONST         ? " or const"
                    : shift >= 0 || is_slot(kind) ? " or name"
                                                  : "",
                    opcode_name(op));
    return arg;
}

/* `instruction` comes in as the one before, whose position and handler stay if the row has no `at`. */
static void read_instruction(Draft *draft, Instruction *instruction) {
    Reader *reader = draft->reader;
    reader_open_mapping(reader);
    if (reader_given(reader, TEXT("label")))
        define_label(draft);
    reader_need(reader, TEXT("op"));
    Opcode op = instruction->op = reader_word(reader, &opcodes);
    if (!opcode_is_public(op))
        reader_fail(reader, "%s is internal to the compiler or interpreter, and cannot stand in a stream",
                    opcode_name(op));
    instruction->arg = opcode_has_arg(op) ? read_operand(draft, op) : 0;
    if (reader_has(reader, TEXT("at"))) {
        instruction->at = reader_span(reader);
        instruction->handler = (Handler){.target = NO_HANDLER};
    }
    if (reader_has(reader, TEXT("catch")))
        instruction->handler = read_handler(draft);
    reader_close_mapping(reader);
}

/* For a fault that shows only after the last row: goes back to its row, so that the message names that. */
static void return_to_row(Reader *reader, uint32_t index) {
    reader_need(reader, TEXT("instructions"));
    reader_open_list(reader);
    for (uint32_t row = 0; row <= index; row++)
        reader_next_item(reader);
}

static int32_t label_target(const Draft *draft, const Instruction *user, uint32_t label) {
    if (draft->label_targets.items[label] == UNDEFINED) {
        return_to_row(draft->reader, user - draft->code->instructions.items);
        reader_fail(draft->reader, "no instruction has the label %s", label_name(draft, label));
    }
    return draft->label_targets.items[label];
}

static void resolve_labels(const Draft *draft) {
    FOR_EACH (instruction, draft->code->instructions) {
        if (opcode_is_jump(instruction->op))
            instruction->arg = label_target(draft, instruction, instruction->arg);
        if (instruction->handler.target != NO_HANDLER)
            instruction->handler.target = label_target(draft, instruction, instruction->handler.target);
    }
}

/* Operands that were written as numbers mean the slots as they were before `added` came in at `first`. */
static void renumber_slots(const Draft *draft, uint32_t first, uint32_t added) {
    FOR_EACH (instruction, draft->code->instructions) {
        OperandKind kind = opcode_operand(instruction->op);
        uint32_t arg = instruction->arg, high = arg >> 4, low = arg & 15;
        if (is_slot(kind) && arg >= first)
            instruction->arg = MIN((uint64_t)arg + added, UINT32_MAX);
        if (kind == OPERAND_LOCAL_PAIR && MAX(high, low) >= first)
            reader_fail(draft->reader,
                        "a new local variable would move an operand of %s; list it in varnames",
                        opcode_name(instruction->op));
    }
}

static void resolve_locals(Draft *draft) {
    Code *code = draft->code;
    NameList slots = code_slot_names(draft->arena, code);
    Index stated = {0}, final = {0};
    Pool added = {0};
    FOR_EACH (local, draft->named_locals)
        if (find_name(draft->arena, &stated, slots, local->name) == UNDEFINED)
            pool_add(draft->arena, &added, local->name);
    if (added.entries.count)
        renumber_slots(draft, code->varnames.count, added.entries.count);
    NameList new_names = pool_names(&added);
    FOR_EACH (name, new_names)
        LIST_PUSH(draft->arena, &code->varnames, *name);
    slots = code_slot_names(draft->arena, code);
    FOR_EACH (local, draft->named_locals)
        code->instructions.items[local->instruction].arg =
            find_name(draft->arena, &final, slots, local->name);
}

static void read_instructions(Reader *reader, Code *code) {
    Arena *arena = &reader_unit(reader)->arena;
    Draft draft = {.reader = reader, .arena = arena, .code = code, .interned.arena = arena};
    Instruction instruction = {.at = {code->firstlineno, NO_POSITION, code->firstlineno, NO_POSITION},
                               .handler.target = NO_HANDLER};
    reader_need(reader, TEXT("instructions"));
    for (reader_open_list(reader); reader_next_item(reader);) {
        read_instruction(&draft, &instruction);
        LIST_PUSH(arena, &code->instructions, instruction);
    }
    resolve_labels(&draft);
    if (draft.named_locals.count)
        resolve_locals(&draft);
}

static NameList read_names(Reader *reader, Text key) {
    NameList names = {0};
    if (reader_given(reader, key))
        for (reader_open_list(reader); reader_next_item(reader);)
            LIST_PUSH(&reader_unit(reader)->arena, &names, reader_name(reader));
    return names;
}

static void verify(Reader *reader, Code *code) {
    Unit *unit = reader_unit(reader);
    uint32_t faulty = UINT32_MAX;
    if (verify_code(unit, code, &faulty))
        return;
    if (faulty != UINT32_MAX)
        return_to_row(reader, faulty);
    reader_fail(reader, "%.*s", (int)unit->error->message.length, unit->error->message.bytes);
}

static Code *read_code(Reader *reader) {
    Unit *unit = reader_unit(reader);
    Code *code = ARENA_NEW(&unit->arena, Code, 1);
    reader_open_mapping(reader);
    code->name = reader_given(reader, TEXT("name")) ? reader_name(reader) : unit_name(unit, TEXT("<module>"));
    code->qualname = reader_given(reader, TEXT("qualname")) ? reader_name(reader) : code->name;
    code->firstlineno = (int32_t)read_count(reader, TEXT("firstlineno"), 1);
    code->argcount = read_count(reader, TEXT("argcount"), 0);
    code->posonlyargcount = read_count(reader, TEXT("posonlyargcount"), 0);
    code->kwonlyargcount = read_count(reader, TEXT("kwonlyargcount"), 0);
    code->stacksize = read_count(reader, TEXT("stacksize"), 0);
    if (reader_given(reader, TEXT("flags")))
        for (reader_open_list(reader); reader_next_item(reader);)
            code->flags |= flag_bits[reader_word(reader, &flags)];
    code->names = read_names(reader, TEXT("names"));
    code->varnames = read_names(reader, TEXT("varnames"));
    code->cellvars = read_names(reader, TEXT("cellvars"));
    code->freevars = read_names(reader, TEXT("freevars"));
    if (reader_given(reader, TEXT("consts")))
        for (reader_open_list(reader); reader_next_item(reader);)
            LIST_PUSH(&unit->arena, &code->consts, reader_constant(reader, read_code));
    read_instructions(reader, code);
    verify(reader, code);
    reader_close_mapping(reader);
    return code;
}

void code_stream_read(Reader *reader, Unit *unit) {
    reader_need(reader, TEXT("code"));
    unit->code = read_code(reader);
}
