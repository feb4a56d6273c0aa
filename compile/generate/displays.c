/* Tuples, lists, sets, dicts and f-strings, and unpacking. A short display is built from values on the stack;
 * a long one, or one with a star, starts small and grows an item at a time. */
#include "compile/fold/value.h"
#include "compile/generate/generator.h"

typedef struct {
    Opcode build, add, extend;
} Collection;

static const Collection list_ops = {OP_BUILD_LIST, OP_LIST_APPEND, OP_LIST_EXTEND};
static const Collection set_ops = {OP_BUILD_SET, OP_SET_ADD, OP_SET_UPDATE};

static void grow_collection(Generator *generator, Span at, const Collection *ops, uint32_t pushed,
                            NodeList items) {
    uint32_t i = 0;
    if (pushed + items.count <= MOST_VALUES_ON_STACK)
        for (; i < items.count && items.items[i]->kind != NODE_Starred; i++)
            generate_expression(generator, items.items[i]);
    emit(generator, at, ops->build, pushed + i);
    for (; i < items.count; i++) {
        const Node *item = items.items[i];
        generate_expression(generator, item->kind == NODE_Starred ? item->Starred.value : item);
        emit(generator, at, item->kind == NODE_Starred ? ops->extend : ops->add, 1);
    }
}

void generate_display(Generator *generator, Span at, DisplayKind kind, uint32_t pushed, NodeList items) {
    const Collection *ops = kind == DISPLAY_SET ? &set_ops : &list_ops;
    const Constant *folded = items.count > 2 ? tuple_of_constants(generator->arena, items) : NULL;
    if (folded && kind == DISPLAY_TUPLE && !pushed) {
        emit_constant(generator, at, folded);
        return;
    }
    if (folded) {
        emit(generator, at, ops->build, pushed);
        emit_constant(generator, at,
                      kind == DISPLAY_SET ? value_frozenset(generator->arena, folded->members) : folded);
        emit(generator, at, ops->extend, 1);
    } else if (kind == DISPLAY_TUPLE && pushed + items.count <= MOST_VALUES_ON_STACK && !has_starred(items)) {
        generate_expressions(generator, items);
        emit(generator, at, OP_BUILD_TUPLE, pushed + items.count);
        return;
    } else {
        grow_collection(generator, at, ops, pushed, items);
    }
    if (kind == DISPLAY_TUPLE)
        emit(generator, at, OP_CALL_INTRINSIC_1, INTRINSIC_LIST_TO_TUPLE);
}

/* A dict display, or the keyword arguments of a call. */
typedef struct {
    NodeList keys; /* NULL for a `**` */
    NodeList values;
    Span at, growth_at;
    Opcode merge;
    uint32_t longest_run; /* of entries that are built as one dict before it is merged */
} Entries;

static NodeList part_of(NodeList list, uint32_t start, uint32_t end) {
    return (NodeList){list.items + start, end - start, end - start};
}

static void generate_run_of_entries(Generator *generator, const Entries *entries, uint32_t start,
                                    uint32_t end) {
    uint32_t count = end - start;
    bool is_long = 2 * count > MOST_VALUES_ON_STACK;
    const Constant *keys = count > 1 && !is_long
                               ? tuple_of_constants(generator->arena, part_of(entries->keys, start, end))
                               : NULL;
    if (keys) {
        generate_expressions(generator, part_of(entries->values, start, end));
        emit_constant(generator, entries->at, keys);
        emit(generator, entries->at, OP_BUILD_CONST_KEY_MAP, count);
        return;
    }
    if (is_long)
        emit(generator, entries->growth_at, OP_BUILD_MAP, 0);
    for (uint32_t i = start; i < end; i++) {
        generate_expression(generator, entries->keys.items[i]);
        generate_expression(generator, entries->values.items[i]);
        if (is_long)
            emit(generator, entries->growth_at, OP_MAP_ADD, 1);
    }
    if (!is_long)
        emit(generator, entries->at, OP_BUILD_MAP, count);
}

static void generate_entries(Generator *generator, const Entries *entries) {
    uint32_t count = entries->keys.count;
    if (!count || !entries->keys.items[0])
        emit(generator, entries->at, OP_BUILD_MAP, 0);
    for (uint32_t start = 0, end; start < count; start = end) {
        bool is_unpacked = !entries->keys.items[start];
        end = start + 1;
        if (is_unpacked) {
            generate_expression(generator, entries->values.items[start]);
        } else {
            while (end < count && entries->keys.items[end] && end - start < entries->longest_run)
                end++;
            generate_run_of_entries(generator, entries, start, end);
        }
        if (start || is_unpacked)
            emit(generator, entries->at, entries->merge, 1);
    }
}

void generate_dict(Generator *generator, const Node *dict) {
    enum { LONGEST_RUN = 17 };
    generate_entries(generator, &(Entries){dict->Dict.keys, dict->Dict.values, dict->at, dict->at,
                                           OP_DICT_UPDATE, LONGEST_RUN});
}

void generate_keyword_dict(Generator *generator, Span at, NodeList keywords) {
    Entries entries = {.at = at, .growth_at = NO_SPAN, .merge = OP_DICT_MERGE, .longest_run = UINT32_MAX};
    Arena *arena = generator->arena;
    FOR_EACH (keyword, keywords) {
        const Name *name = (*keyword)->keyword.arg;
        LIST_PUSH(arena, &entries.keys,
                  name ? constant_node(arena, at, constant_str(arena, name_text(name))) : NULL);
        LIST_PUSH(arena, &entries.values, (*keyword)->keyword.value);
    }
    generate_entries(generator, &entries);
}

void generate_joined_string(Generator *generator, const Node *string) {
    NodeList parts = string->JoinedStr.values;
    if (!parts.count) {
        emit_string(generator, string->at, TEXT(""));
    } else if (parts.count <= MOST_VALUES_ON_STACK) {
        generate_expressions(generator, parts);
        if (parts.count > 1)
            emit(generator, string->at, OP_BUILD_STRING, parts.count);
    } else {
        emit_string(generator, string->at, TEXT(""));
        emit(generator, string->at, OP_LOAD_ATTR,
             routine_add_name(generator, KNOWN_NAME(generator, "join")) << 1 | 1);
        grow_collection(generator, string->at, &list_ops, 0, parts);
        emit(generator, string->at, OP_CALL, 1);
    }
}

void generate_formatted_value(Generator *generator, const Node *field) {
    int32_t letter = field->FormattedValue.conversion;
    generate_expression(generator, field->FormattedValue.value);
    if (letter == 's' || letter == 'r' || letter == 'a')
        emit(generator, field->at, OP_CONVERT_VALUE,
             letter == 's'   ? CONVERT_STR
             : letter == 'r' ? CONVERT_REPR
                             : CONVERT_ASCII);
    else if (letter != -1)
        generator_refuse(generator, field->at, "Unrecognized conversion character %d", letter);
    if (field->FormattedValue.format_spec)
        generate_expression(generator, field->FormattedValue.format_spec);
    emit(generator, field->at, field->FormattedValue.format_spec ? OP_FORMAT_WITH_SPEC : OP_FORMAT_SIMPLE, 0);
}

void emit_unpack(Generator *generator, Span at, uint32_t count, int64_t star, const char *what) {
    enum { BEFORE_STAR_BITS = 8 };
    if (star == NO_STAR) {
        emit(generator, at, OP_UNPACK_SEQUENCE, count);
        return;
    }
    uint32_t before = star, after = count - before - 1;
    if (before >> BEFORE_STAR_BITS || after >= INT32_MAX >> BEFORE_STAR_BITS)
        generator_refuse(generator, at, "too many expressions in star-unpacking %s", what);
    emit(generator, at, OP_UNPACK_EX, before | after << BEFORE_STAR_BITS);
}

void generate_unpacking(Generator *generator, Span at, NodeList targets) {
    int64_t star = NO_STAR;
    uint32_t stars = 0;
    for (uint32_t i = 0; i < targets.count; i++)
        if (targets.items[i]->kind == NODE_Starred && !stars++)
            star = i;
    emit_unpack(generator, at, targets.count, star, "assignment");
    if (stars > 1)
        generator_refuse(generator, at, "multiple starred expressions in assignment");
    for (uint32_t i = 0; i < targets.count; i++)
        generate_expression(generator, i == star ? targets.items[i]->Starred.value : targets.items[i]);
}
