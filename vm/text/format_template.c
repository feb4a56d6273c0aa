/* The templates of str.format, and the _string module, which shows string.Formatter their parts. */
#include "vm/load/module.h"
#include "vm/text/format_spec.h"
#include "vm/text/scratch.h"

/* Some literal text, and the replacement field that follows it, if any. */
typedef struct {
    Text literal, name, spec;
    uint32_t conversion;
    bool has_field, has_nested_fields;
} Piece;

static bool read_spec(Text *rest, Piece *piece) {
    size_t depth = 1;
    for (size_t at = 0; at < rest->length; at++) {
        piece->has_nested_fields |= rest->bytes[at] == '{';
        depth += (rest->bytes[at] == '{') - (rest->bytes[at] == '}');
        if (!depth) {
            piece->spec = (Text){rest->bytes, at};
            *rest = text_from(*rest, at + 1);
            return true;
        }
    }
    return fail_with(&ValueError, "unmatched '{' in format spec");
}

/* name ["!" conversion] [":" spec] "}" */
static bool read_field(Text *rest, Piece *piece) {
    const char *at = rest->bytes, *end = text_end(*rest);
    for (bool in_brackets = false; at < end && (in_brackets || (*at != '}' && *at != ':' && *at != '!'));
         at++) {
        if (*at == '{' && !in_brackets)
            return fail_with(&ValueError, "unexpected '{' in field name");
        in_brackets = in_brackets ? *at != ']' : *at == '[';
    }
    if (at == end)
        return fail_with(&ValueError, "expected '}' before end of string");
    piece->name = text_between(rest->bytes, at);
    char mark = *at++;
    if (mark == '!') {
        if (at == end)
            return fail_with(&ValueError, "end of string while looking for conversion specifier");
        piece->conversion = utf8_decode(&at);
        mark = at < end ? *at++ : ':';
        if (mark != ':' && mark != '}')
            return fail_with(&ValueError, "expected ':' after conversion specifier");
    }
    *rest = text_between(at, end);
    return mark == '}' || read_spec(rest, piece);
}

static bool read_piece(Text *rest, Piece *piece) {
    size_t at = 0;
    while (at < rest->length && rest->bytes[at] != '{' && rest->bytes[at] != '}')
        at++;
    bool is_doubled = at + 1 < rest->length && rest->bytes[at + 1] == rest->bytes[at];
    *piece =
        (Piece){.literal = {rest->bytes, at + is_doubled}, .has_field = at < rest->length && !is_doubled};
    if (piece->has_field && (rest->bytes[at] == '}' || at + 1 == rest->length))
        return fail_with(&ValueError, "Single '%c' encountered in format string", rest->bytes[at]);
    *rest = text_from(*rest, MIN(at + 1 + is_doubled, rest->length));
    return !piece->has_field || read_field(rest, piece);
}

/* Takes the part of a field's name before the next dot or bracket. */
static Text take_identifier(Text *name) {
    Text identifier = {name->bytes, 0};
    while (identifier.length < name->length && *text_end(identifier) != '.' && *text_end(identifier) != '[')
        identifier.length++;
    *name = text_from(*name, identifier.length);
    return identifier;
}

/* An int if it is all digits, and otherwise a str. */
static Value key_from_text(Text text) {
    Text rest = text;
    ptrdiff_t index;
    if (!format_read_count(&rest, &index))
        return RAISED;
    return index >= 0 && !rest.length ? int_from(index) : str_from_text(text);
}

/* Takes ".attribute" or "[key]", and gives the name or key. */
static Value take_step(Text *name, bool *is_attribute) {
    char mark = name->bytes[0];
    *name = text_from(*name, 1);
    *is_attribute = mark == '.';
    Text step = {name->bytes, 0};
    if (mark == '.') {
        step = take_identifier(name);
    } else if (mark == '[') {
        ptrdiff_t close = text_find(*name, TEXT("]"));
        if (close == NOT_FOUND)
            return raise_error(&ValueError, "Missing ']' in format string");
        step.length = close;
        *name = text_from(*name, close + 1);
    } else {
        return raise_error(&ValueError, "Only '.' or '[' may follow ']' in format field specifier");
    }
    if (!step.length)
        return raise_error(&ValueError, "Empty attribute in format string");
    return *is_attribute ? str_intern_text(step) : key_from_text(step);
}

typedef struct {
    const Arguments *call; /* NULL for format_map */
    Value mapping;
    ptrdiff_t next_automatic;
    bool numbered_by_hand;
} Filling;

static Value find_named(const Filling *filling, Value name) {
    const Arguments *call = filling->call;
    if (!call)
        return item_get(filling->mapping, name);
    for (ptrdiff_t i = 0; call->keywords && i < call->keywords->length; i++)
        if (str_equal(call->keywords->items[i], name))
            return retain(call->values[call->count + i]);
    return raise_with_value(&KeyError, name);
}

static Value find_argument(Filling *filling, Text name) {
    ptrdiff_t index;
    if (name.length) {
        OWNED Value key = key_from_text(name);
        if (key == RAISED || is_str(key))
            return key == RAISED ? RAISED : find_named(filling, key);
        if (filling->next_automatic)
            return raise_error(&ValueError,
                               "cannot switch from automatic field numbering to manual field specification");
        filling->numbered_by_hand = true;
        value_to_size(key, NULL, &index);
    } else if (filling->numbered_by_hand) {
        return raise_error(&ValueError,
                           "cannot switch from manual field specification to automatic field numbering");
    } else {
        index = filling->next_automatic++;
    }
    if (!filling->call)
        return raise_error(&ValueError, "Format string contains positional fields");
    if ((size_t)index >= filling->call->count)
        return raise_error(&IndexError, "Replacement index %zd out of range for positional args tuple",
                           index);
    return retain(filling->call->values[index]);
}

static Value find_field(Filling *filling, Text name) {
    OWNED Value value = find_argument(filling, take_identifier(&name));
    while (value != RAISED && name.length) {
        bool is_attribute;
        OWNED Value key = take_step(&name, &is_attribute);
        replace_taking(&value,
                       key == RAISED ? RAISED : (is_attribute ? attribute_get : item_get)(value, key));
    }
    return value_move(&value);
}

static Value convert(Value value, uint32_t conversion) {
    if (conversion == 'r' || conversion == 's' || conversion == 'a')
        return (conversion == 'r' ? value_repr : conversion == 's' ? value_str : value_ascii)(value);
    bool is_visible = conversion > ' ' && conversion < 0x7F;
    return raise_error(&ValueError,
                       is_visible ? "Unknown conversion specifier %c" : "Unknown conversion specifier \\x%x",
                       conversion);
}

static bool fill(Buffer *out, Text template, Filling *filling, int depth);

static bool fill_field(Buffer *out, const Piece *piece, Filling *filling, int depth) {
    OWNED Value value = find_field(filling, piece->name);
    if (value != RAISED && piece->conversion)
        replace_taking(&value, convert(value, piece->conversion));
    if (value == RAISED)
        return false;
    if (!piece->has_nested_fields)
        return format_append(out, value, piece->spec);
    SCRATCH(spec);
    return fill(&spec, piece->spec, filling, depth + 1) && format_append(out, value, buffer_text(&spec));
}

static bool fill(Buffer *out, Text template, Filling *filling, int depth) {
    if (depth > 1)
        return fail_with(&ValueError, "Max string recursion exceeded");
    while (template.length) {
        Piece piece;
        if (!read_piece(&template, &piece))
            return false;
        buffer_append(out, piece.literal);
        if (piece.has_field && !fill_field(out, &piece, filling, depth))
            return false;
    }
    return true;
}

static Value filled(Value template, Filling filling) {
    SCRATCH(out);
    return fill(&out, str_text(template), &filling, 0) ? str_from_buffer(&out) : RAISED;
}

UNBOUND_NATIVE(Str, format, NATIVE_METHOD) {
    return filled(self, (Filling){.call = call});
}

VALUE_METHOD(Str, format_map, POSITIONAL(VALUE, "mapping")) {
    return filled(self, (Filling){.mapping = args[0].value});
}

const Member format_template_members[] = {NATIVE(Str, format), NATIVE(Str, format_map), {0}};

/* Goes through a template or a field's name. It is lazy so that errors come in their turn. */
typedef struct {
    Object object;
    Value str;
    Text rest;
} PartIterator;

static Value next_piece(Value self) {
    Text *rest = &AS(PartIterator, self)->rest;
    Piece piece;
    if (!rest->length || !read_piece(rest, &piece))
        return vm.raised ? RAISED : EXHAUSTED;
    if (!piece.has_field)
        return TUPLE_TAKING(str_from_text(piece.literal), NONE, NONE, NONE);
    return TUPLE_TAKING(str_from_text(piece.literal), str_from_text(piece.name), str_from_text(piece.spec),
                        piece.conversion ? str_from_code_point(piece.conversion) : NONE);
}

static Value next_step(Value self) {
    Text *rest = &AS(PartIterator, self)->rest;
    if (!rest->length)
        return EXHAUSTED;
    bool is_attribute;
    Value key = take_step(rest, &is_attribute);
    if (key == RAISED)
        rest->length = 0;
    return TUPLE_TAKING(bool_from(is_attribute), key);
}

BUILTIN_TYPE(piece_iterator_type, "formatteriterator", .size = sizeof(PartIterator),
             .references = REFERENCES(PartIterator, str, str),
             .slots = {.iter = iter_self, .next = next_piece});
BUILTIN_TYPE(step_iterator_type, "fieldnameiterator", .size = sizeof(PartIterator),
             .references = REFERENCES(PartIterator, str, str),
             .slots = {.iter = iter_self, .next = next_step});

static Value part_iterator_new(Type *type, Value str) {
    if (!is_str(str))
        return raise_error(&TypeError, "expected str, got %T", str);
    PartIterator *iterator = object_new(type);
    iterator->str = retain(str);
    iterator->rest = str_text(str);
    return value_of(iterator);
}

FUNCTION(String, formatter_parser, POSITIONAL(VALUE, "string")) {
    return part_iterator_new(&piece_iterator_type, args[0].value);
}

FUNCTION(String, formatter_field_name_split, POSITIONAL(VALUE, "string")) {
    Value steps = part_iterator_new(&step_iterator_type, args[0].value);
    if (steps == RAISED)
        return RAISED;
    return TUPLE_TAKING(key_from_text(take_identifier(&AS(PartIterator, steps)->rest)), steps);
}

static const Member string_members[] = {
    NATIVE(String, formatter_parser), NATIVE(String, formatter_field_name_split), {0}};

NATIVE_MODULE(_string, string_members, NULL);
