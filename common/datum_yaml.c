/* Loads a YAML document from libyaml's events.
 *
 * An alias shares its anchor's items, so loading is linear. What a decoder would meet by following the
 * aliases is added up on the way, and held to the limits. */
#include "common/datum.h"

#include "common/memory.h"

#include <stdio.h>
#include <yaml.h>

/* A value with the measures that it has once its aliases are followed. */
typedef struct {
    Datum datum;
    size_t size; /* values and bytes of text; 0 marks an anchor that is not complete yet */
    uint32_t height;
} Measured;

typedef struct {
    Measured value;
    uint32_t first_item; /* in `pending` */
    const Name *anchor;
} OpenCollection;

/* What is known of a name that serves as a key or as an anchor. */
typedef struct {
    const Datum *last_mapping;
    Measured anchored;
} NameUse;

typedef struct {
    Arena *arena;
    Text text;
    Arena scratch;
    NameTable names;
    LIST(NameUse) uses; /* by the name's id */
    LIST(OpenCollection) open;
    LIST(Datum) pending; /* the items of the open collections, or at last the root */
    size_t alias_budget;
    bool brackets_are_counted;
    DatumFault *fault;
} Loader;

static PRINTF_LIKE(3) bool refuse(Loader *loader, uint32_t line, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(loader->fault->message, sizeof loader->fault->message, format, arguments);
    va_end(arguments);
    loader->fault->line = line;
    return false;
}

static const Name *intern(Loader *loader, Text text) {
    const Name *name = name_intern(&loader->names, &loader->scratch, text);
    if (name->id == loader->uses.count)
        LIST_PUSH(&loader->scratch, &loader->uses, (NameUse){0});
    return name;
}

static const Name *anchor_name(Loader *loader, const yaml_char_t *anchor) {
    return anchor ? intern(loader, text_from_string((const char *)anchor)) : NULL;
}

static bool add(Loader *loader, Measured value, const Name *anchor) {
    if (anchor)
        loader->uses.items[anchor->id].anchored = value;
    LIST_PUSH(&loader->scratch, &loader->pending, value.datum);
    if (loader->open.count) {
        Measured *holder = &loader->open.items[loader->open.count - 1].value;
        holder->size += value.size;
        holder->height = MAX(holder->height, value.height + 1);
    }
    return true;
}

static bool is_tag(const yaml_char_t *tag, const char *name) {
    return strcmp((const char *)tag, name) == 0;
}

static bool add_scalar(Loader *loader, const yaml_event_t *event) {
    Text text = {(const char *)event->data.scalar.value, event->data.scalar.length};
    Datum datum = {DATUM_TEXT, event->start_mark.line, .text = arena_copy_text(loader->arena, text)};
    const yaml_char_t *tag = event->data.scalar.tag;
    if (!tag) {
        if (event->data.scalar.style == YAML_PLAIN_SCALAR_STYLE)
            datum.kind = datum_resolve(datum.text);
    } else if (is_tag(tag, YAML_FLOAT_TAG)) {
        datum.kind = DATUM_FLOAT;
    } else if (is_tag(tag, YAML_INT_TAG) || is_tag(tag, YAML_BOOL_TAG) || is_tag(tag, YAML_NULL_TAG)) {
        datum.kind = datum_resolve(datum.text);
    } else if (!is_tag(tag, YAML_STR_TAG) && !is_tag(tag, "!")) {
        return refuse(loader, datum.line, "expected plain data, not the tag %s", tag);
    }
    return add(loader, (Measured){datum, 1 + text.length, 0}, anchor_name(loader, event->data.scalar.anchor));
}

static bool add_alias(Loader *loader, const yaml_event_t *event) {
    const Name *anchor = anchor_name(loader, event->data.alias.anchor);
    Measured value = loader->uses.items[anchor->id].anchored;
    uint32_t line = event->start_mark.line;
    if (!value.size)
        return refuse(loader, line, "the alias *%s names no complete value", anchor->bytes);
    if (value.size > loader->alias_budget)
        return refuse(loader, line, "aliases expand the document beyond the limit");
    if (loader->open.count + value.height > DATUM_DEPTH_LIMIT)
        return refuse(loader, line, DATUM_TOO_DEEP);
    loader->alias_budget -= value.size;
    return add(loader, value, NULL);
}

static bool brackets_pass_limit(Text text) {
    int64_t depth = 0;
    bool quoted = false;
    for (const char *at = text.bytes; at < text.bytes + text.length && depth <= DATUM_DEPTH_LIMIT; at++) {
        quoted ^= *at == '"';
        if (quoted)
            at += *at == '\\';
        else
            depth += (*at == '[' || *at == '{') - (*at == ']' || *at == '}');
    }
    return depth > DATUM_DEPTH_LIMIT;
}

/* libyaml spends time on each token for each open bracket, and would take seconds to reach the limit. So once
 * a document proves deep, its brackets are counted ahead. */
static bool is_too_deep(Loader *loader) {
    enum { SUSPECT_DEPTH = 1000 };
    if (loader->open.count == SUSPECT_DEPTH && !loader->brackets_are_counted) {
        loader->brackets_are_counted = true;
        return brackets_pass_limit(loader->text);
    }
    return loader->open.count == DATUM_DEPTH_LIMIT;
}

static bool open_collection(Loader *loader, DatumKind kind, uint32_t line, const yaml_char_t *anchor) {
    if (is_too_deep(loader))
        return refuse(loader, line, DATUM_TOO_DEEP);
    Measured empty = {.datum = {.kind = kind, .line = line}, .size = 1, .height = 1};
    LIST_PUSH(&loader->scratch, &loader->open,
              (OpenCollection){empty, loader->pending.count, anchor_name(loader, anchor)});
    return true;
}

static bool check_keys(Loader *loader, const Datum *mapping) {
    for (size_t i = 0; i < mapping->count; i += 2) {
        const Datum *key = &mapping->items[i];
        if (key->kind >= DATUM_LIST)
            return refuse(loader, key->line, "expected a scalar as a key");
        uint32_t id = intern(loader, key->text)->id;
        if (loader->uses.items[id].last_mapping == mapping->items)
            return refuse(loader, key->line, "the key '%.40s' is repeated: did two documents run together?",
                          key->text.bytes);
        loader->uses.items[id].last_mapping = mapping->items;
    }
    return true;
}

static bool close_collection(Loader *loader) {
    OpenCollection closed = loader->open.items[--loader->open.count];
    Datum *datum = &closed.value.datum;
    datum->count = loader->pending.count - closed.first_item;
    if (datum->count)
        datum->items = arena_copy(loader->arena, &loader->pending.items[closed.first_item],
                                  datum->count * sizeof *datum);
    loader->pending.count = closed.first_item;
    return (datum->kind == DATUM_LIST || check_keys(loader, datum)) &&
           add(loader, closed.value, closed.anchor);
}

static bool take_event(Loader *loader, const yaml_event_t *event) {
    uint32_t line = event->start_mark.line;
    switch (event->type) {
    case YAML_SCALAR_EVENT:
        return add_scalar(loader, event);
    case YAML_ALIAS_EVENT:
        return add_alias(loader, event);
    case YAML_SEQUENCE_START_EVENT:
        return open_collection(loader, DATUM_LIST, line, event->data.sequence_start.anchor);
    case YAML_MAPPING_START_EVENT:
        return open_collection(loader, DATUM_MAPPING, line, event->data.mapping_start.anchor);
    case YAML_SEQUENCE_END_EVENT:
    case YAML_MAPPING_END_EVENT:
        return close_collection(loader);
    case YAML_STREAM_END_EVENT:
        return loader->pending.count == 1 || refuse(loader, 0, "expected one document");
    default:
        return true;
    }
}

static bool refuse_syntax(Loader *loader, const yaml_parser_t *parser) {
    if (parser->error == YAML_MEMORY_ERROR)
        memory_exhausted();
    uint32_t line = parser->problem_mark.line;
    if (parser->error == YAML_READER_ERROR)
        line = text_count_lines((Text){loader->text.bytes, MIN(parser->problem_offset, loader->text.length)});
    return refuse(loader, line, "invalid YAML: %s%s%s", parser->problem, parser->context ? " " : "",
                  parser->context ? parser->context : "");
}

static bool take_events(Loader *loader, yaml_parser_t *parser) {
    for (;;) {
        yaml_event_t event;
        if (!yaml_parser_parse(parser, &event))
            return refuse_syntax(loader, parser);
        bool taken = take_event(loader, &event), last = event.type == YAML_STREAM_END_EVENT;
        yaml_event_delete(&event);
        if (last || !taken)
            return taken;
    }
}

const Datum *datum_load_yaml(Arena *arena, Text text, DatumFault *fault) {
    yaml_parser_t parser;
    if (!yaml_parser_initialize(&parser))
        memory_exhausted();
    yaml_parser_set_encoding(&parser, YAML_UTF8_ENCODING);
    yaml_parser_set_input_string(&parser, (const unsigned char *)text.bytes, text.length);
    Loader loader = {arena, text, .alias_budget = ALIAS_ALLOWANCE + ALIAS_GROWTH_FACTOR * text.length,
                     .fault = fault};
    bool loaded = take_events(&loader, &parser);
    const Datum *root = loaded ? arena_copy(arena, loader.pending.items, sizeof *root) : NULL;
    arena_free(&loader.scratch);
    yaml_parser_delete(&parser);
    return root;
}
