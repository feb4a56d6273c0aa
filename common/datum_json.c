/* Loads a JSON document with Jansson. */
#include "common/datum.h"

#include <jansson.h>
#include <stdio.h>

static Datum scalar(Arena *arena, DatumKind kind, Text text) {
    return (Datum){kind, .text = arena_copy_text(arena, text)};
}

static Datum convert(Arena *arena, json_t *value);

static Datum convert_object(Arena *arena, json_t *object) {
    Datum *items = arena_allocate(arena, 2 * json_object_size(object) * sizeof *items);
    size_t count = 0;
    for (void *entry = json_object_iter(object); entry; entry = json_object_iter_next(object, entry)) {
        items[count++] = scalar(arena, DATUM_TEXT, text_from_string(json_object_iter_key(entry)));
        items[count++] = convert(arena, json_object_iter_value(entry));
    }
    return (Datum){DATUM_MAPPING, .items = items, .count = count};
}

static Datum convert_array(Arena *arena, const json_t *array) {
    size_t count = json_array_size(array);
    Datum *items = arena_allocate(arena, count * sizeof *items);
    for (size_t i = 0; i < count; i++)
        items[i] = convert(arena, json_array_get(array, i));
    return (Datum){DATUM_LIST, .items = items, .count = count};
}

static Datum convert(Arena *arena, json_t *value) {
    char number[32];
    switch (json_typeof(value)) {
    case JSON_OBJECT:
        return convert_object(arena, value);
    case JSON_ARRAY:
        return convert_array(arena, value);
    case JSON_STRING:
        return scalar(arena, DATUM_TEXT, (Text){json_string_value(value), json_string_length(value)});
    case JSON_INTEGER:
        *text_put_integer(number, json_integer_value(value)) = '\0';
        return scalar(arena, DATUM_INTEGER, text_from_string(number));
    case JSON_REAL:
        return scalar(arena, DATUM_FLOAT,
                      (Text){number, json_dumpb(value, number, sizeof number, JSON_ENCODE_ANY)});
    case JSON_TRUE:
        return (Datum){DATUM_BOOLEAN, .text = TEXT("true")};
    case JSON_FALSE:
        return (Datum){DATUM_BOOLEAN, .text = TEXT("false")};
    default:
        return (Datum){DATUM_NULL, .text = TEXT("null")};
    }
}

const Datum *datum_load_json(Arena *arena, Text text, DatumFault *fault) {
    json_error_t error;
    json_t *root = json_loadb(text.bytes, text.length, JSON_REJECT_DUPLICATES | JSON_ALLOW_NUL, &error);
    if (!root) {
        fault->line = MAX(error.line, 1) - 1;
        snprintf(fault->message, sizeof fault->message, "invalid JSON: %s", error.text);
        return NULL;
    }
    Datum datum = convert(arena, root);
    json_decref(root);
    return arena_copy(arena, &datum, sizeof datum);
}
