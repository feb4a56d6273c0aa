/* The compiler's entry: fold the tree, then generate and optimise each code object, innermost first. */
#include "compile/generate/generator.h"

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

bool compile_unit_observed(Unit *unit, const CompileObserver *observer) {
    fold_tree(unit);
    if (observer)
        observer->after_folding(observer->context, unit->tree);
    Generator generator = {
        .unit = unit,
        .arena = &unit->arena,
        .optimizer = {.unit = unit, .constants = {.arena = &unit->arena}, .observer = observer},
    };
    routine_open(&generator, unit->scope, KNOWN_NAME(&generator, "<module>"), 1);
    generator.module = generator.routine;
    generate_module(&generator, unit->tree);
    unit->code = routine_close(&generator);
    arena_free(&generator.optimizer.scratch);
    return unit->code != NULL;
}

bool compile_unit(Unit *unit) {
    return compile_unit_observed(unit, NULL);
}
