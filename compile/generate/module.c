/* The compiler's entry: fold the tree, then generate and optimise each code object, innermost first. */
#include "compile/generate/generator.h"
#include "compile/optimize/journal.h"
#include "parse/stream.h"

/* A `finally` body is emitted at least twice and n captures take n * n swaps, so a small file can ask for any
 * amount of code. Ordinary code takes about one instruction for each node. */
enum { BASE_ALLOWANCE = 1 << 22, ALLOWANCE_PER_NODE = 16 };

static void generate_module(Generator *generator, const Node *tree) {
    Span start = {1, 0, 1, 0};
    if (tree->kind == NODE_Expression) {
        generate_expression(generator, tree->Expression.body);
        emit(generator, NO_SPAN, OP_RETURN_VALUE, 0);
        return;
    }
    NodeList body = tree->Module.body;
    if (tree->kind == NODE_Interactive) {
        emit_annotations_setup(generator, start, body);
        generate_statements(generator, body);
    } else {
        generate_namespace_body(generator, body.count ? body.items[0]->at : start, body);
    }
    emit_return_none(generator);
}

static void write_folded_tree(Buffer *out, const Unit *unit) {
    buffer_printf(out, "== %s: the tree %s\n", unit->file,
                  unit->options.skip_optimizer ? "unfolded" : "after folding");
    tree_dump(out, unit->tree, (DumpStyle){.indent = 3});
    buffer_append_byte(out, '\n');
}

static bool compile(Unit *unit, Journal *journal) {
    int64_t nodes = fold_tree(unit);
    if (journal)
        write_folded_tree(journal->out, unit);
    Generator generator = {
        .unit = unit,
        .arena = &unit->arena,
        .allowance = BASE_ALLOWANCE + ALLOWANCE_PER_NODE * nodes,
        .optimizer = {.unit = unit, .constants = {.arena = &unit->arena}, .journal = journal},
    };
    routine_open(&generator, unit->scope, KNOWN_NAME(&generator, "<module>"), 1);
    generator.module = generator.routine;
    generate_module(&generator, unit->tree);
    unit->code = routine_close(&generator);
    buffer_free(&generator.instructions);
    arena_free(&generator.optimizer.scratch);
    return unit->code != NULL;
}

bool compile_unit(Unit *unit) {
    return compile(unit, NULL);
}

bool compile_write_passes(Unit *unit, Writer *writer) {
    return compile(unit, &(Journal){.out = &writer->out});
}
