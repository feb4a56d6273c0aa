/* Instructions as data, with their operands resolved. */
#include "disasm/listing.h"

static void write_instructions(Unit *unit, const ViewOptions *options, Writer *writer, bool as_rows) {
    CodeList selected = listing_select(unit, options);
    SCOPED_BUFFER(name);
    SCOPED_BUFFER(operand);
    Arena arena = {0};
    FOR_EACH (code, selected) {
        Listing listing = listing_decode(&arena, unit, *code);
        FOR_EACH (step, listing.steps) {
            if (step->is_prefix)
                continue;
            name.length = operand.length = 0;
            listing_append_name(&name, &listing, step);
            listing_resolve(&operand, &listing, step);
            int64_t arg = step->op->operand == OPERAND_NONE ? -1 : (int64_t)step->arg;
            InstructionRow row = {buffer_text(&name), step->offset,          arg,
                                  step->target,       buffer_text(&operand), step->at};
            if (as_rows) {
                writer_open_row(writer, unit);
                code_write_row(writer, *code, &row);
                writer_close_row(writer);
            } else {
                writer_item(writer);
                writer_open_mapping(writer, LAYOUT_FLOW);
                code_write_row(writer, *code, &row);
                writer_close_mapping(writer);
            }
        }
        arena_reset(&arena);
    }
    arena_free(&arena);
}

void disasm_write_rows(Unit *unit, const ViewOptions *options, Writer *writer) {
    write_instructions(unit, options, writer, true);
}

void disasm_write_document(Unit *unit, const ViewOptions *options, Writer *writer) {
    SCOPED_BUFFER(version);
    buffer_printf(&version, "3.%d", listing_version(unit));
    writer_open_document(writer);
    writer_key(writer, TEXT("file"));
    writer_text(writer, text_from_string(unit->file));
    writer_key(writer, TEXT("python"));
    writer_text(writer, buffer_text(&version));
    writer_key(writer, TEXT("instructions"));
    writer_open_list(writer, LAYOUT_BLOCK);
    write_instructions(unit, options, writer, false);
    writer_close_list(writer);
    writer_close_document(writer);
}
