/* --html: one page that needs no other file. Its scripts draw it from a block of JSON. */
#include "disasm/blocks.h"
#include "disasm/explorer/front.h"
#include "disasm/explorer/trace.h"
#include "disasm/origin.h"
#include "symtable/symtable.h"

#define EMBED(file) ".incbin \"disasm/explorer/" file "\"\n"
#define STRING_FROM(name, files) ".globl " #name "\n" #name ":\n" files ".byte 0\n"

/* clang-format off */
__asm__(".pushsection .rodata\n"
        STRING_FROM(explorer_style, EMBED("page.css"))
        STRING_FROM(explorer_body, EMBED("page.html"))
        STRING_FROM(explorer_script, EMBED("pane.js") EMBED("graph.js") EMBED("model.js") EMBED("explorer.js"))
        ".popsection");
/* clang-format on */
extern const char explorer_style[], explorer_body[], explorer_script[];

static void write_steps(Writer *writer, const Listing *listing) {
    SCOPED_BUFFER(text);
    key_open(writer, TEXT("steps"));
    FOR_EACH (step, listing->steps) {
        item_open(writer);
        item_integer(writer, step->offset);
        item_integer(writer, listing_label(listing, step->offset));
        text.length = 0;
        listing_append_name(&text, listing, step);
        item_text(writer, buffer_text(&text));
        text.length = 0;
        listing_summarize(&text, listing, step);
        item_text(writer, buffer_text(&text));
        item_span(writer, step->at);
        writer_close_list(writer);
    }
    writer_close_list(writer);
}

static void write_blocks(Writer *writer, Blocks blocks) {
    static const char *const kinds[] = {[EDGE_PLAIN] = "plain",
                                        [EDGE_TRUE] = "true",
                                        [EDGE_FALSE] = "false",
                                        [EDGE_LOOP] = "loop",
                                        [EDGE_EXCEPTION] = "exception"};
    key_open(writer, TEXT("starts"));
    FOR_EACH (start, blocks.starts)
        item_integer(writer, *start);
    writer_close_list(writer);
    key_open(writer, TEXT("edges"));
    FOR_EACH (edge, blocks.edges) {
        item_open(writer);
        item_integer(writer, edge->from);
        item_integer(writer, edge->to);
        item_text(writer, text_from_string(kinds[edge->kind]));
        item_text(writer, text_from_string(edge->label));
        writer_close_list(writer);
    }
    writer_close_list(writer);
}

static void write_functions(Writer *writer, Unit *unit, const ViewOptions *options) {
    CodeList selected = listing_select(unit, options);
    Arena arena = {0};
    key_open(writer, TEXT("functions"));
    FOR_EACH (code, selected) {
        Listing listing = listing_decode(&arena, unit, *code);
        writer_item(writer);
        writer_open_mapping(writer, LAYOUT_FLOW);
        writer_key(writer, TEXT("name"));
        writer_text(writer, name_text((*code)->qualname));
        writer_key(writer, TEXT("line"));
        writer_integer(writer, (*code)->firstlineno);
        write_steps(writer, &listing);
        write_blocks(writer, blocks_find(&arena, &listing));
        writer_close_mapping(writer);
        arena_reset(&arena);
    }
    writer_close_list(writer);
    arena_free(&arena);
}

static void write_meanings(Writer *writer) {
    writer_key(writer, TEXT("meanings"));
    writer_open_mapping(writer, LAYOUT_FLOW);
    for (Opcode op = 0; op < OPCODE_LIMIT; op++) {
        if (opcode_info[op].meaning) {
            writer_key(writer, opcode_info[op].name);
            writer_text(writer, text_from_string(opcode_info[op].meaning));
        }
    }
    writer_close_mapping(writer);
}

/* The compiler folds the tree in place, and a stream brings none, so the earlier stages are run afresh. */
static void write_front(Writer *writer, Unit *unit) {
    Unit front = {.options = unit->options, .file = unit->file, .raw_source = origin_source(unit)};
    front.options.source_is_decoded = true;
    if (front.raw_source.bytes)
        stage_run(&front, NULL, &symtable_stage);
    LineList lines = origin_split_lines(&front.arena, front.raw_source);
    key_open(writer, TEXT("lines"));
    FOR_EACH (line, lines)
        item_text(writer, *line);
    writer_close_list(writer);
    front_write(writer, &front);
    unit_free(&front);
}

/* In JSON a "<" can only be in a string, and escaped it cannot end the script element. */
static void append_json(Buffer *out, Text json) {
    for (const char *bracket; (bracket = memchr(json.bytes, '<', json.length));) {
        buffer_append(out, (Text){json.bytes, bracket - json.bytes});
        buffer_append(out, TEXT("\\u003c"));
        json = (Text){bracket + 1, json.bytes + json.length - bracket - 1};
    }
    buffer_append(out, json);
}

static void append_page(Buffer *out, Text json) {
    buffer_printf(out,
                  "<!DOCTYPE html>\n<html lang=\"en\">\n<meta charset=\"utf-8\">\n<title>pydis</title>\n"
                  "<style>\n%s</style>\n%s<script id=\"data\" type=\"application/json\">",
                  explorer_style, explorer_body);
    append_json(out, json);
    buffer_printf(out, "</script>\n<script>\n%s</script>\n</html>\n", explorer_script);
}

bool disasm_write_html(Unit *unit, const ViewOptions *options, const char *trace, Buffer *out) {
    Writer writer = {.json = true};
    writer_open_document(&writer);
    writer_key(&writer, TEXT("file"));
    writer_text(&writer, text_from_string(unit->file));
    write_front(&writer, unit);
    write_functions(&writer, unit, options);
    write_meanings(&writer);
    key_open(&writer, TEXT("trace"));
    bool complete = !trace || trace_copy(&writer, unit, trace);
    if (complete) {
        writer_close_list(&writer);
        writer_close_document(&writer);
        append_page(out, buffer_text(&writer.out));
    }
    buffer_free(&writer.out);
    return complete;
}
