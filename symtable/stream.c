/* Reads and writes the `symbols` stream: the tree, and CPython's tables for it. */
#include "symtable/stream.h"

#include "parse/parse.h"

#define WORD(name, text, ...) {text, sizeof(text) - 1},
static const Text type_names[] = {SCOPE_TYPES(WORD)};
static const Text binding_names[] = {{0}, BINDINGS(WORD)};
static const Text flag_names[] = {SYMBOL_FLAGS(WORD)}; /* flag N is bit N */
#undef WORD

static const Vocabulary types = VOCABULARY(type_names, "a type of scope");
static const Vocabulary bindings = VOCABULARY(binding_names, "a binding");
static const Vocabulary flags = VOCABULARY(flag_names, "a symbol's flag");

Text symbols_type_name(ScopeType type) {
    return type_names[type];
}

Text symbols_binding_name(Binding binding) {
    return binding_names[binding];
}

void symbols_append_flags(Buffer *out, uint32_t bits, Text separator) {
    size_t start = out->length;
    for (size_t i = 0; i < COUNT_OF(flag_names); i++) {
        if (bits >> i & 1) {
            buffer_append(out, out->length > start ? separator : TEXT(""));
            buffer_append(out, flag_names[i]);
        }
    }
}

void symbols_write_symbol(Writer *writer, const Symbol *symbol) {
    writer_key(writer, TEXT("name"));
    writer_text(writer, name_text(symbol->name));
    writer_key(writer, TEXT("binding"));
    writer_word(writer, binding_names[symbol->binding]);
    writer_key(writer, TEXT("flags"));
    writer_open_list(writer, LAYOUT_FLOW);
    for (uint32_t bits = symbol->flags & ((1 << COUNT_OF(flag_names)) - 1); bits; bits &= bits - 1) {
        writer_item(writer);
        writer_word(writer, flag_names[__builtin_ctz(bits)]);
    }
    writer_close_list(writer);
}

static void write_scope(Writer *writer, Arena *scratch, const Scope *scope) {
    writer_open_mapping(writer, scope->symbols.count || scope->children.count ? LAYOUT_BLOCK : LAYOUT_FLOW);
    writer_key(writer, TEXT("name"));
    writer_text(writer, name_text(scope->name));
    writer_key(writer, TEXT("type"));
    writer_word(writer, type_names[scope->type]);
    writer_key(writer, TEXT("line"));
    writer_integer(writer, scope->line);

    writer_key(writer, TEXT("symbols"));
    writer_open_list(writer, LAYOUT_BLOCK);
    const Symbol **sorted = scope_sorted_symbols(scratch, scope);
    for (uint32_t i = 0; i < scope->symbols.count; i++) {
        writer_item(writer);
        writer_open_mapping(writer, LAYOUT_FLOW);
        symbols_write_symbol(writer, sorted[i]);
        writer_close_mapping(writer);
    }
    writer_close_list(writer);

    writer_key(writer, TEXT("children"));
    writer_open_list(writer, LAYOUT_BLOCK);
    FOR_EACH (child, scope->children) {
        writer_item(writer);
        write_scope(writer, scratch, *child);
    }
    writer_close_list(writer);
    writer_close_mapping(writer);
}

static void write_symbols(Writer *writer, const Unit *unit) {
    parse_stage.write(writer, unit);
    writer_key(writer, TEXT("scope"));
    Arena scratch = {0};
    write_scope(writer, &scratch, unit->scope);
    arena_free(&scratch);
}

#define MISFIT "the scope does not fit the tree: "

/* Flags describe the tree, so they are only checked for spelling. */
static void read_symbol(Reader *reader, Scope *scope) {
    reader_open_mapping(reader);
    reader_need(reader, TEXT("name"));
    const Name *name = reader_name(reader);
    reader_need(reader, TEXT("binding"));
    Binding binding = reader_word(reader, &bindings);
    if (scope && !restate_symbol(&reader_unit(reader)->arena, scope, name, binding))
        reader_fail(reader, MISFIT "'%s' cannot be %s there", name->bytes, binding_names[binding].bytes);
    if (reader_given(reader, TEXT("flags")))
        for (reader_open_list(reader); reader_next_item(reader);)
            reader_word(reader, &flags);
    reader_close_mapping(reader);
}

/* Lays what is stated over the derived scope. If that is NULL, it only reads. */
static void read_scope(Reader *reader, Scope *scope) {
    reader_open_mapping(reader);
    reader_need(reader, TEXT("name"));
    const Name *name = reader_name(reader);
    reader_need(reader, TEXT("type"));
    ScopeType type = reader_word(reader, &types);
    if (scope && (type != scope->type || name != scope->name))
        reader_fail(reader, MISFIT "expected %s '%s', not %s '%s'", type_names[scope->type].bytes,
                    scope->name->bytes, type_names[type].bytes, name->bytes);
    if (reader_given(reader, TEXT("line")))
        reader_integer(reader, INT32_MIN, INT32_MAX);
    if (reader_given(reader, TEXT("symbols")))
        for (reader_open_list(reader); reader_next_item(reader);)
            read_symbol(reader, scope);
    uint32_t count = 0;
    if (reader_given(reader, TEXT("children")))
        for (reader_open_list(reader); reader_next_item(reader); count++)
            read_scope(reader, scope && count < scope->children.count ? scope->children.items[count] : NULL);
    if (scope && count != scope->children.count)
        reader_fail(reader, MISFIT "expected %u children, not %u", scope->children.count, count);
    reader_close_mapping(reader);
}

/* An edited tree may have a SyntaxError of its own, which is then the unit's. */
static void read_symbols(Reader *reader, Unit *unit) {
    parse_stage.read(reader, unit);
    bool has_tables = symtable_unit(unit);
    reader_need(reader, TEXT("scope"));
    read_scope(reader, has_tables ? unit->scope : NULL);
    const Scope *owner;
    const Symbol *stranded = has_tables ? restate_closures(&unit->arena, unit->scope, &owner) : NULL;
    if (stranded)
        reader_fail(reader, MISFIT "'%s' is free in '%s' (line %d), but no enclosing scope has it as a cell",
                    stranded->name->bytes, owner->name->bytes, owner->line);
}

const Stage symtable_stage = {
    .kind = "symbols",
    .previous = &parse_stage,
    .run = symtable_unit,
    .read = read_symbols,
    .write = write_symbols,
};
