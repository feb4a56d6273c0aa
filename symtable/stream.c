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

/* Flags describe the tree, so they are checked for spelling and then derived afresh. */
static Symbol read_symbol(Reader *reader) {
    reader_open_mapping(reader);
    reader_need(reader, TEXT("name"));
    Symbol symbol = {.name = reader_name(reader)};
    reader_need(reader, TEXT("binding"));
    symbol.binding = reader_word(reader, &bindings);
    if (reader_given(reader, TEXT("flags")))
        for (reader_open_list(reader); reader_next_item(reader);)
            reader_word(reader, &flags);
    reader_close_mapping(reader);
    return symbol;
}

static StatedScope read_scope(Reader *reader, Arena *arena) {
    reader_open_mapping(reader);
    reader_need(reader, TEXT("name"));
    StatedScope scope = {.name = reader_name(reader)};
    reader_need(reader, TEXT("type"));
    scope.type = reader_word(reader, &types);
    if (reader_given(reader, TEXT("line")))
        reader_integer(reader, INT32_MIN, INT32_MAX);
    if (reader_given(reader, TEXT("symbols")))
        for (reader_open_list(reader); reader_next_item(reader);)
            LIST_PUSH(arena, &scope.symbols, read_symbol(reader));
    if (reader_given(reader, TEXT("children")))
        for (reader_open_list(reader); reader_next_item(reader);)
            LIST_PUSH(arena, &scope.children, read_scope(reader, arena));
    reader_close_mapping(reader);
    return scope;
}

static void read_symbols(Reader *reader, Unit *unit) {
    parse_stage.read(reader, unit);
    reader_need(reader, TEXT("scope"));
    StatedScope stated = read_scope(reader, &unit->arena);
    unit->stated_scope = arena_copy(&unit->arena, &stated, sizeof stated);
}

static bool check_symbols(Unit *unit) {
    return symtable_unit(unit) && stated_apply(unit, unit->stated_scope);
}

const Stage symtable_stage = {
    .kind = "symbols",
    .previous = &parse_stage,
    .run = symtable_unit,
    .read = read_symbols,
    .write = write_symbols,
    .check = check_symbols,
};
