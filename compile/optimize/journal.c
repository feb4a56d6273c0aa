/* `pycomp --passes`: the listing of a flow graph after each pass, shown as a difference from the one before.
 * Blocks keep their numbers from pass to pass, so a label changes only if its block does. */
#include "compile/optimize/journal.h"

#include "common/align.h"

enum { CONTEXT_LINES = 2 };

/* Until the prologue is added, cells are numbered apart from the slots. */
static OperandContext operand_context(const Graph *graph, const Code *code, bool for_cells) {
    OperandContext context = {code, {0}, graph->optimizer->unit->file};
    if (!for_cells || graph->cells_have_slots) {
        context.slots = code_slot_names(graph->scratch, code);
        return context;
    }
    FOR_EACH (name, code->cellvars)
        LIST_PUSH(graph->scratch, &context.slots, *name);
    FOR_EACH (name, code->freevars)
        LIST_PUSH(graph->scratch, &context.slots, *name);
    return context;
}

static void describe_operand(Buffer *line, const OperandContext *context, const Instruction *instruction) {
    if (has_target(instruction->op)) {
        buffer_printf(line, " to B%u", instruction->arg);
        return;
    }
    if (!opcode_has_arg(instruction->op))
        return;
    SCOPED_BUFFER(meaning);
    code_describe_operand(&meaning, context, opcode_operand(instruction->op), instruction->arg);
    buffer_printf(line, " %u", instruction->arg);
    if (meaning.length)
        buffer_printf(line, " (%.*s)", (int)meaning.length, meaning.bytes);
}

static void describe_instruction(Buffer *line, const OperandContext *context,
                                 const Instruction *instruction) {
    if (has_line(instruction))
        buffer_printf(line, "%6d  %s", instruction->at.line, opcode_name(instruction->op));
    else
        buffer_printf(line, "    --  %s", opcode_name(instruction->op));
    describe_operand(line, context, instruction);
    if (instruction->handler.target != NO_HANDLER)
        buffer_printf(line, "  [catch B%d]", instruction->handler.target);
}

/* Lines are interned, so that equal ones have equal numbers. */
static void end_line(Journal *journal, NameList *listing, Buffer *line) {
    LIST_PUSH(&journal->arena, listing, name_intern(&journal->lines, &journal->arena, buffer_text(line)));
    line->length = 0;
}

static bool *find_targets(const Graph *graph) {
    bool *is_target = ARENA_NEW(graph->scratch, bool, graph->blocks.count);
    for (const Block *block = graph->entry; block; block = block->next)
        FOR_EACH (instruction, block->instructions)
            if (has_target(instruction->op))
                is_target[instruction->arg] = true;
    return is_target;
}

static NameList list_graph(Journal *journal, const Graph *graph) {
    Code code = *graph->code;
    code.consts = pool_constants(graph->constants);
    OperandContext for_locals = operand_context(graph, &code, false),
                   for_cells = operand_context(graph, &code, true);
    const bool *is_target = find_targets(graph);
    NameList listing = {0};
    SCOPED_BUFFER(line);
    if (graph->entry->depth != UNREACHABLE) {
        buffer_printf(&line, "stack size %u", code.stacksize);
        end_line(journal, &listing, &line);
    }
    for (const Block *block = graph->entry; block; block = block->next) {
        if (is_target[block->number] || block->is_handler) {
            buffer_printf(&line, "B%u:", block->number);
            end_line(journal, &listing, &line);
        }
        FOR_EACH (instruction, block->instructions) {
            describe_instruction(&line, refers_to_cell(instruction->op) ? &for_cells : &for_locals,
                                 instruction);
            end_line(journal, &listing, &line);
        }
    }
    return listing;
}

typedef struct {
    char mark; /* ' ', '-' or '+' */
    const Name *text;
} Edit;

typedef LIST(Edit) EditList;

static Sequence numbers_of(Arena *arena, NameList lines) {
    uint32_t *numbers = ARENA_NEW(arena, uint32_t, lines.count);
    for (uint32_t i = 0; i < lines.count; i++)
        numbers[i] = lines.items[i]->id;
    return (Sequence){numbers, (int32_t)lines.count};
}

static EditList edits_between(Arena *arena, NameList before, NameList after) {
    const int32_t *partners = align_sequences(arena, numbers_of(arena, before), numbers_of(arena, after));
    EditList edits = {0};
    uint32_t done = 0;
    for (uint32_t i = 0; i < before.count; i++) {
        while (partners[i] > (int32_t)done)
            LIST_PUSH(arena, &edits, (Edit){'+', after.items[done++]});
        LIST_PUSH(arena, &edits, (Edit){partners[i] == UNMATCHED ? '-' : ' ', before.items[i]});
        done += partners[i] != UNMATCHED;
    }
    while (done < after.count)
        LIST_PUSH(arena, &edits, (Edit){'+', after.items[done++]});
    return edits;
}

static bool is_near_change(EditList edits, uint32_t index) {
    for (uint32_t i = index - MIN(index, CONTEXT_LINES); i <= index + CONTEXT_LINES && i < edits.count; i++)
        if (edits.items[i].mark != ' ')
            return true;
    return false;
}

static void write_edits(Buffer *out, EditList edits) {
    for (uint32_t i = 0; i < edits.count; i++) {
        if (is_near_change(edits, i))
            buffer_printf(out, "%c %s\n", edits.items[i].mark, edits.items[i].text->bytes);
        else if (!i || is_near_change(edits, i - 1))
            buffer_append(out, TEXT("          ...\n"));
    }
}

static void write_listing(Journal *journal, const Graph *graph, const char *title) {
    buffer_printf(journal->out, "\n== %s, line %d: %s\n", graph->code->qualname->bytes,
                  graph->code->firstlineno, title);
    FOR_EACH (line, journal->listing)
        buffer_printf(journal->out, "  %s\n", (*line)->bytes);
}

void journal_start(Journal *journal, const Graph *graph) {
    journal->listing = list_graph(journal, graph);
    write_listing(journal, graph, "as generated");
}

void journal_record(Journal *journal, const Graph *graph, const char *pass, const char *purpose) {
    NameList before = journal->listing, after = list_graph(journal, graph);
    if (before.count == after.count && !memcmp(before.items, after.items, after.count * sizeof *after.items))
        return;
    buffer_printf(journal->out, "\n-- %s: %s\n", pass, purpose);
    write_edits(journal->out, edits_between(&journal->arena, before, after));
    journal->listing = after;
}

void journal_finish(Journal *journal, const Graph *graph) {
    write_listing(journal, graph, "finished");
    arena_free(&journal->arena);
    *journal = (Journal){.out = journal->out};
}
