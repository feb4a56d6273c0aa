/* The _sre module, on which the library's re is built. */
#include "vm/load/module.h"
#include "vm/regex/regex.h"

/* The words of a list, in a bytes. */
static Value pack_code(const List *words) {
    Bytes *packed = bytes_allocate(words->length * sizeof(RegexWord));
    OWNED Value result = value_of(packed);
    for (ptrdiff_t i = 0; i < words->length; i++) {
        int64_t word;
        if (!is_int(words->items[i]))
            return raise_error(&TypeError, "an integer is required");
        if (!int_to_int64(words->items[i], &word) || word != (RegexWord)word)
            return raise_error(&OverflowError, "regular expression code size limit exceeded");
        ((RegexWord *)packed->bytes)[i] = word;
    }
    return value_move(&result);
}

static bool check_argument(Value value, const char *name, const Type *type) {
    return has_type(value, type) ||
           fail_with(&TypeError, "compile() argument '%s' must be %s, not %T", name, type->name, value);
}

FUNCTION(Sre, compile, NAMED(VALUE, "pattern"), NAMED(INDEX, "flags"), NAMED(VALUE, "code"),
         NAMED(INDEX, "groups"), NAMED(VALUE, "groupindex"), NAMED(VALUE, "indexgroup")) {
    Value source = args[0].value;
    if (!check_argument(args[2].value, "code", &list_type) ||
        !check_argument(args[4].value, "groupindex", &dict_type) ||
        !check_argument(args[5].value, "indexgroup", &tuple_type))
        return RAISED;
    if (args[1].index != (int)args[1].index)
        return raise_error(&OverflowError, "Python int too large to convert to C int");
    OWNED Value code = pack_code(AS(List, args[2].value));
    ByteView view;
    if (code == RAISED || (source != NONE && !scan_view(source, &view)))
        return RAISED;
    Pattern *pattern = object_new(&pattern_type);
    OWNED Value result = value_of(pattern);
    *pattern = (Pattern){pattern->object,
                         retain(source),
                         dict_copy(args[4].value),
                         retain(args[5].value),
                         retain(code),
                         args[1].index,
                         .alphabet = source == NONE   ? ALPHABET_EITHER
                                     : is_str(source) ? ALPHABET_STR
                                                      : ALPHABET_BYTES};
    Text words = bytes_text(code);
    bool built = regex_program_build(&pattern->program, (const RegexWord *)words.bytes,
                                     words.length / sizeof(RegexWord), args[3].index, pattern->alphabet);
    return built ? value_move(&result) : RAISED;
}

FUNCTION(Sre, template, POSITIONAL(VALUE, "pattern"), POSITIONAL(VALUE, "items")) {
    return template_new(args[1].value);
}

FUNCTION(Sre, getcodesize) {
    return small_int(sizeof(RegexWord));
}

static Value is_cased(uint32_t character, RegexFold fold) {
    return bool_from(regex_lower(character, fold) != character || regex_upper(character, fold) != character);
}

FUNCTION(Sre, ascii_iscased, POSITIONAL(INDEX, "character")) {
    return is_cased(args[0].index, FOLD_ASCII);
}

FUNCTION(Sre, unicode_iscased, POSITIONAL(INDEX, "character")) {
    return is_cased(args[0].index, FOLD_UNICODE);
}

FUNCTION(Sre, ascii_tolower, POSITIONAL(INDEX, "character")) {
    return small_int(regex_lower(args[0].index, FOLD_ASCII));
}

FUNCTION(Sre, unicode_tolower, POSITIONAL(INDEX, "character")) {
    return small_int(regex_lower(args[0].index, FOLD_UNICODE));
}

static const Member members[] = {
    NATIVE(Sre, compile),
    NATIVE(Sre, template),
    NATIVE(Sre, getcodesize),
    NATIVE(Sre, ascii_iscased),
    NATIVE(Sre, unicode_iscased),
    NATIVE(Sre, ascii_tolower),
    NATIVE(Sre, unicode_tolower),
    INTEGER_MEMBER("MAGIC", REGEX_MAGIC),
    INTEGER_MEMBER("CODESIZE", sizeof(RegexWord)),
    INTEGER_MEMBER("MAXREPEAT", REGEX_UNBOUNDED),
    INTEGER_MEMBER("MAXGROUPS", REGEX_MOST_GROUPS),
    {0},
};

NATIVE_MODULE(_sre, members, NULL);
