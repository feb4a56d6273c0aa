/* Errors, and warnings about code that is legal but cannot be what was meant. */
#include "compile/generate/generator.h"

/* SyntaxError counts columns from 1, and has -1 for a line that is not known. */
static Span error_span(Span at) {
    return (Span){MAX(at.line, -1), MAX(at.column, -1) + 1, MAX(at.end_line, -1), MAX(at.end_column, -1) + 1};
}

static const char *format_message(Arena *arena, const char *format, va_list arguments) {
    SCOPED_BUFFER(message);
    buffer_vprintf(&message, format, arguments);
    return arena_copy_text(arena, buffer_text(&message)).bytes;
}

void generator_refuse(Generator *generator, Span at, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    if (!generator->unit->error)
        unit_fail(generator->unit, "SyntaxError", error_span(at), "%s",
                  format_message(generator->arena, format, arguments));
    va_end(arguments);
}

COLD PRINTF_LIKE(3) static void warn(Generator *generator, Span at, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    if (!generator->unit->error && !generator->is_repeating)
        unit_warn(generator->unit, "SyntaxWarning", error_span(at), "%s",
                  format_message(generator->arena, format, arguments));
    va_end(arguments);
}

void generator_refuse_feature(Generator *generator, Span at, const char *feature, const char *version) {
    generator_refuse(generator, at, "%s are new in Python %s and cannot be compiled to 3.13 bytecode",
                     feature, version);
}

bool generator_can_go_on(Generator *generator, Span at) {
    generator->allowance--; /* even what emits nothing takes time */
    if (UNLIKELY(emitted_count(generator) > generator->allowance))
        generator_refuse(generator, at,
                         "too much code: nested 'finally' blocks or a pattern's captures multiply it");
    return !generator->unit->error;
}

void check_assignable(Generator *generator, Span at, const Name *name) {
    if (is_debug_flag(name))
        generator_refuse(generator, at, "cannot assign to __debug__");
}

/* Of the names that come twice, the first; as the index of its second use, or names.count if there is none.
 */
static uint32_t find_repeat(Arena *arena, NameList names) {
    Pool seen = {0};
    uint32_t earliest = UINT32_MAX, repeat = names.count;
    for (uint32_t i = 0; names.count > 1 && i < names.count; i++) {
        if (!names.items[i])
            continue;
        uint32_t distinct = seen.entries.count, number = pool_add(arena, &seen, names.items[i]);
        if (number < distinct && number < earliest) {
            earliest = number;
            repeat = i;
        }
    }
    return repeat;
}

void check_keywords(Generator *generator, NameList names, NodeList places, const char *if_repeated) {
    uint32_t repeat = find_repeat(generator->arena, names);
    for (uint32_t i = 0; i < names.count; i++) {
        if (!names.items[i])
            continue;
        check_assignable(generator, places.items[i]->at, names.items[i]);
        if (repeat < names.count && names.items[i] == names.items[repeat])
            generator_refuse(generator, places.items[repeat]->at, "%s: %s", if_repeated,
                             names.items[i]->bytes);
    }
}

/* What the form of an expression tells about its value. */
typedef struct {
    const char *name; /* of its type, or NULL if it tells nothing */
    enum { IS_CALLABLE = 1, IS_INDEX = 2, IS_SEQUENCE = 4, IS_MAPPING = 8, IS_SINGLETON = 16 } traits;
} EvidentType;

static EvidentType evident_type(const Node *expression) {
    static const EvidentType constant_types[] = {
        [CONSTANT_NONE] = {"NoneType", IS_SINGLETON},
        [CONSTANT_BOOL] = {"bool", IS_SINGLETON | IS_INDEX},
        [CONSTANT_ELLIPSIS] = {"ellipsis", IS_SINGLETON},
        [CONSTANT_INT] = {"int", IS_INDEX},
        [CONSTANT_BIG_INT] = {"int", IS_INDEX},
        [CONSTANT_FLOAT] = {"float", 0},
        [CONSTANT_COMPLEX] = {"complex", 0},
        [CONSTANT_STR] = {"str", IS_SEQUENCE},
        [CONSTANT_BYTES] = {"bytes", IS_SEQUENCE},
        [CONSTANT_TUPLE] = {"tuple", IS_SEQUENCE},
        [CONSTANT_FROZENSET] = {"frozenset", 0},
        [CONSTANT_CODE] = {"code", 0},
    };
    switch (expression->kind) {
    case NODE_Constant:
        return constant_types[expression->Constant.value->kind];
    case NODE_Tuple:
        return constant_types[CONSTANT_TUPLE];
    case NODE_JoinedStr:
    case NODE_FormattedValue:
        return constant_types[CONSTANT_STR];
    case NODE_List:
    case NODE_ListComp:
        return (EvidentType){"list", IS_SEQUENCE};
    case NODE_Dict:
    case NODE_DictComp:
        return (EvidentType){"dict", IS_MAPPING};
    case NODE_Set:
    case NODE_SetComp:
        return (EvidentType){"set", 0};
    case NODE_GeneratorExp:
        return (EvidentType){"generator", 0};
    case NODE_Lambda:
        return (EvidentType){"function", IS_CALLABLE};
    default:
        return (EvidentType){NULL, 0};
    }
}

#define COMMA_HINT "; perhaps you missed a comma?"

void warn_about_callee(Generator *generator, const Node *callee) {
    EvidentType type = evident_type(callee);
    if (type.name && !(type.traits & IS_CALLABLE))
        warn(generator, callee->at, "'%s' object is not callable" COMMA_HINT, type.name);
}

void warn_about_subscript(Generator *generator, const Node *subscript) {
    const Node *container = subscript->Subscript.value;
    EvidentType type = evident_type(container);
    if (!type.name || type.traits & IS_MAPPING)
        return;
    EvidentType index = evident_type(subscript->Subscript.slice);
    if (!(type.traits & IS_SEQUENCE))
        warn(generator, container->at, "'%s' object is not subscriptable" COMMA_HINT, type.name);
    else if (index.name && !(index.traits & IS_INDEX))
        warn(generator, container->at, "%s indices must be integers or slices, not %s" COMMA_HINT, type.name,
             index.name);
}

static bool has_no_fixed_identity(const Node *operand) {
    return operand->kind == NODE_Constant && !(evident_type(operand).traits & IS_SINGLETON);
}

void warn_about_comparison(Generator *generator, const Node *comparison) {
    const Node *left = comparison->Compare.left;
    for (uint32_t i = 0; i < comparison->Compare.ops.count; i++) {
        const Node *right = comparison->Compare.comparators.items[i];
        const Node *literal = has_no_fixed_identity(left) ? left : right;
        Comparison op = comparison->Compare.ops.items[i];
        if ((op == OPERATOR_Is || op == OPERATOR_IsNot) && has_no_fixed_identity(literal)) {
            warn(generator, comparison->at, "\"%s\" with '%s' literal. Did you mean \"%s\"?",
                 op == OPERATOR_Is ? "is" : "is not", evident_type(literal).name,
                 op == OPERATOR_Is ? "==" : "!=");
            return;
        }
        left = right;
    }
}

void warn_about_assertion(Generator *generator, const Node *statement) {
    const Node *test = statement->Assert.test;
    const Constant *constant = test->kind == NODE_Constant ? test->Constant.value : &constant_none;
    if ((test->kind == NODE_Tuple && test->Tuple.elts.count) ||
        (constant->kind == CONSTANT_TUPLE && constant->members.count))
        warn(generator, statement->at, "assertion is always true, perhaps remove parentheses?");
}
