/* --cfg: each function's basic blocks in Graphviz's language, one graph to a file. */
#include "common/dot.h"
#include "common/unicode.h"
#include "disasm/blocks.h"

enum { LONGEST_LINE = 52 };

#define END_OF_LINE "<br align=\"left\"/>"

static const char *const edge_styles[] = {
    [EDGE_PLAIN] = "color=\"#57606a\"",
    [EDGE_TRUE] = "color=\"#1a7f37\", fontcolor=\"#1a7f37\"",
    [EDGE_FALSE] = "color=\"#cf222e\", fontcolor=\"#cf222e\"",
    [EDGE_LOOP] = "color=\"#0969da\", fontcolor=\"#0969da\", style=bold",
    [EDGE_EXCEPTION] = "color=\"#9a6700\", fontcolor=\"#9a6700\", style=dashed",
};

static void put_step(Buffer *out, Buffer *text, const Listing *listing, const Step *step) {
    text->length = 0;
    listing_append_name(text, listing, step);
    buffer_append_byte(text, ' ');
    listing_summarize(text, listing, step);
    size_t shown = utf8_offset(buffer_text(text), LONGEST_LINE);
    dot_append_html(out, (Text){text->bytes, shown});
    buffer_append(out, shown < text->length ? TEXT("..." END_OF_LINE) : TEXT(END_OF_LINE));
}

static void put_block(Buffer *out, const Listing *listing, const Step *first, const Step *end) {
    buffer_append(out, TEXT("[label=<<b>"));
    uint32_t label = listing_label(listing, first->offset);
    if (label)
        buffer_printf(out, "L%u, ", label);
    buffer_printf(out, "offset %u", first->offset);
    if (first->at.line > 0)
        buffer_printf(out, ", line %d", first->at.line);
    buffer_append(out, TEXT("</b>" END_OF_LINE));
    SCOPED_BUFFER(text);
    for (const Step *step = first; step < end; step++)
        put_step(out, &text, listing, step);
    buffer_append(out, TEXT(">];\n"));
}

static void put_function(Buffer *out, Arena *arena, const Listing *listing, ptrdiff_t number) {
    Blocks blocks = blocks_find(arena, listing);
    const uint32_t *starts = blocks.starts.items;
    buffer_printf(out, "  subgraph cluster_%td {\n    label=< ", number);
    dot_append_html(out, name_text(listing->operands.code->qualname));
    buffer_append(out, TEXT(" >;\n"));
    for (uint32_t block = 0; block < blocks_count(&blocks); block++) {
        buffer_printf(out, "    f%td_%u ", number, block);
        put_block(out, listing, &listing->steps.items[starts[block]],
                  &listing->steps.items[starts[block + 1]]);
    }
    FOR_EACH (edge, blocks.edges)
        buffer_printf(out, "    f%td_%u -> f%td_%u [label=\"%s\", %s];\n", number, edge->from, number,
                      edge->to, edge->label, edge_styles[edge->kind]);
    buffer_append(out, TEXT("  }\n"));
}

void disasm_write_graph(Unit *unit, const ViewOptions *options, Buffer *out) {
    CodeList selected = listing_select(unit, options);
    buffer_append(
        out,
        TEXT("digraph code {\n"
             "  graph [fontname=\"sans-serif\", color=\"#d0d7de\", style=rounded];\n"
             "  node [shape=box, style=filled, fillcolor=\"#f6f8fa\", fontname=monospace, fontsize=10];\n"
             "  edge [fontname=\"sans-serif\", fontsize=10];\n"));
    Arena arena = {0};
    FOR_EACH (code, selected) {
        Listing listing = listing_decode(&arena, unit, *code);
        put_function(out, &arena, &listing, code - selected.items);
        arena_reset(&arena);
    }
    arena_free(&arena);
    buffer_append(out, TEXT("}\n"));
}
