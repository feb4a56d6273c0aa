/* `import` and `from ... import`. */
#include "compile/generate/generator.h"

/* Takes the next part off a dotted name. */
static const Name *take_part(Generator *generator, Text *path) {
    const char *dot = memchr(path->bytes, '.', path->length);
    Text part = {path->bytes, dot ? (size_t)(dot - path->bytes) : path->length};
    size_t taken = part.length + (dot != NULL);
    *path = (Text){path->bytes + taken, path->length - taken};
    return unit_name(generator->unit, part);
}

/* IMPORT_NAME gives the top package, so `import a.b.c as d` must walk down from there. */
static void bind_module(Generator *generator, Span at, const Node *alias) {
    Text path = name_text(alias->alias.name);
    const Name *package = take_part(generator, &path);
    if (!alias->alias.asname || !path.length) {
        emit_variable(generator, at, alias->alias.asname ? alias->alias.asname : package, CONTEXT_Store);
        return;
    }
    while (path.length) {
        emit(generator, at, OP_IMPORT_FROM, routine_add_name(generator, take_part(generator, &path)));
        if (path.length)
            EMIT(generator, at, {OP_SWAP, 2}, {OP_POP_TOP, 0});
    }
    emit_variable(generator, at, alias->alias.asname, CONTEXT_Store);
    emit(generator, at, OP_POP_TOP, 0);
}

void generate_import(Generator *generator, const Node *statement) {
    if (statement->Import.is_lazy)
        generator_refuse_feature(generator, statement->at, "lazy imports", "3.15");
    FOR_EACH (alias, statement->Import.names) {
        emit_integer(generator, statement->at, 0);
        emit_none(generator, statement->at);
        emit(generator, statement->at, OP_IMPORT_NAME, routine_add_name(generator, (*alias)->alias.name));
        bind_module(generator, statement->at, *alias);
    }
}

void generate_import_from(Generator *generator, const Node *statement) {
    Span at = statement->at;
    if (statement->ImportFrom.is_lazy)
        generator_refuse_feature(generator, at, "lazy imports", "3.15");
    const Name *module =
        statement->ImportFrom.module ? statement->ImportFrom.module : KNOWN_NAME(generator, "");
    if (statement->ImportFrom.level || !text_equal(name_text(module), TEXT("__future__")))
        generator->is_past_futures = true;
    else if (generator->is_past_futures)
        generator_refuse(generator, at, "from __future__ imports must occur at the beginning of the file");

    NameList wanted = {0};
    FOR_EACH (alias, statement->ImportFrom.names)
        LIST_PUSH(generator->arena, &wanted, (*alias)->alias.name);
    emit_integer(generator, at, statement->ImportFrom.level);
    emit_strings(generator, at, wanted);
    emit(generator, at, OP_IMPORT_NAME, routine_add_name(generator, module));
    if (wanted.count && wanted.items[0]->bytes[0] == '*') {
        emit(generator, at, OP_CALL_INTRINSIC_1, INTRINSIC_IMPORT_STAR);
        emit(generator, NO_SPAN, OP_POP_TOP, 0);
        return;
    }
    FOR_EACH (alias, statement->ImportFrom.names) {
        const Name *name = (*alias)->alias.name, *bound = (*alias)->alias.asname;
        emit(generator, at, OP_IMPORT_FROM, routine_add_name(generator, name));
        emit_variable(generator, at, bound ? bound : name, CONTEXT_Store);
    }
    emit(generator, at, OP_POP_TOP, 0);
}
