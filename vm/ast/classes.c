/* Makes a class for each category, node and word of the node table, as Python 3.13 has them. */
#include "vm/ast/ast.h"
#include "vm/load/module.h"
#include "vm/runtime.h"
#include "vm/typing/typing.h"

static AstClasses classes;
static Value classes_by_name;

/* The root of compile()'s mode func_type. No stage makes one, but programs name the class. */
static const NodeField function_type_fields[] = {{TEXT("argtypes"), FIELD_expr, COUNT_MANY, 0},
                                                 {TEXT("returns"), FIELD_expr, COUNT_ONE, 0}};
static const NodeClass function_type = {TEXT("FunctionType"), FIELD_mod, 0, COUNT_OF(function_type_fields),
                                        function_type_fields};

static bool is_newer(NodeKind kind) {
    return kind == NODE_TemplateStr || kind == NODE_Interpolation;
}

/* Later versions' fields come last. */
static size_t count_fields(const NodeClass *class) {
    size_t count = class->field_count;
    return count - (count && class->fields[count - 1].count == COUNT_ADDED);
}

static FieldCount count_of(const NodeClass *class, const NodeField *field) {
    return class == &node_classes[NODE_DictComp] && field->count == COUNT_OPTIONAL ? COUNT_ONE : field->count;
}

/* Such as `arg`, which is its own category. */
static bool stands_alone(const NodeClass *class) {
    return text_equal(class->name, field_types[class->category].name);
}

static void put_taking(Value class, Value name, Value value) {
    dict_store_name_taking(AS(Type, class)->dict, name, value);
    type_modified(object_of(class));
}

static void put_fields_taking(Value class, Value names) {
    put_taking(class, NAME("_fields"), names);
    put_taking(class, NAME("__match_args__"), retain(names));
}

static Value make_class(Text name, Value base) {
    OWNED Value bases = TUPLE_OF(base);
    OWNED Value full_name = str_from_format("ast.%s", name.bytes);
    Value class = type_new_class(str_chars(full_name), bases);
    put_fields_taking(class, tuple_new(0));
    dict_store_name(classes_by_name, AS(Type, class)->class_name, class);
    return class;
}

static Value make_category(FieldType type) {
    Value class = make_class(field_types[type].name, value_of(&ast_type));
    bool has_position = field_types[type].has_position;
    put_taking(class, NAME("_attributes"), has_position ? retain(classes.position_names) : tuple_new(0));
    if (has_position && type != FIELD_pattern && type != FIELD_type_param) {
        put_taking(class, NAME("end_lineno"), NONE);
        put_taking(class, NAME("end_col_offset"), NONE);
    }
    return class;
}

static Value annotation_of(const NodeClass *class, const NodeField *field) {
    Value item = classes.categories[field->type];
    if (field_is_list(field))
        return generic_alias_new(value_of(&list_type), item);
    return count_of(class, field) == COUNT_OPTIONAL ? union_join(item, NONE) : retain(item);
}

/* As in "Return(expr? value)". */
static void append_signature(Buffer *out, const NodeClass *class) {
    buffer_append(out, class->name);
    for (size_t i = 0; i < count_fields(class); i++) {
        const NodeField *field = &class->fields[i];
        const char *mark = field_is_list(field) ? "*" : count_of(class, field) == COUNT_OPTIONAL ? "?" : "";
        buffer_printf(out, "%s%s%s %s", i ? ", " : "(", field_types[field->type].name.bytes, mark,
                      field->name.bytes);
    }
    if (class->field_count)
        buffer_append_byte(out, ')');
}

/* Adds a class to the documentation of its category. */
static void list_in_category(FieldType type, const Buffer *signature) {
    Value category = classes.categories[type];
    Value before = dict_lookup_name(AS(Type, category)->dict, NAME("__doc__"));
    SCOPED_BUFFER(doc);
    if (!before || before == NONE)
        buffer_printf(&doc, "%s = ", field_types[type].name.bytes);
    else if (field_types[type].word_count)
        buffer_printf(&doc, "%s | ", str_chars(before));
    else
        buffer_printf(&doc, "%s\n%*s | ", str_chars(before), (int)field_types[type].name.length, "");
    buffer_append(&doc, buffer_text(signature));
    put_taking(category, NAME("__doc__"), str_from_buffer(&doc));
}

static Value make_node_class(const NodeClass *description) {
    Value category = classes.categories[description->category];
    Value class = stands_alone(description) ? category : make_class(description->name, category);
    Value names = tuple_new(count_fields(description)), types = dict_new();
    for (ptrdiff_t i = 0; i < tuple_length(names); i++) {
        const NodeField *field = &description->fields[i];
        Value name = tuple_items(names)[i] = str_intern_text(field->name);
        dict_store_name_taking(types, name, annotation_of(description, field));
        if (count_of(description, field) == COUNT_OPTIONAL)
            put_taking(class, name, NONE);
    }
    put_fields_taking(class, names);
    put_taking(class, NAME("_field_types"), types);
    put_taking(class, NAME("__annotations__"), retain(types));
    SCOPED_BUFFER(signature);
    append_signature(&signature, description);
    put_taking(class, NAME("__doc__"), str_from_buffer(&signature));
    if (class != category)
        list_in_category(description->category, &signature);
    return class;
}

static void make_categories(void) {
    classes.position_names =
        TUPLE_OF(NAME("lineno"), NAME("col_offset"), NAME("end_lineno"), NAME("end_col_offset"));
    type_ready(&ast_type);
    put_fields_taking(value_of(&ast_type), tuple_new(0));
    put_taking(value_of(&ast_type), NAME("_attributes"), tuple_new(0));
    classes.categories[FIELD_identifier] = classes.categories[FIELD_string] = value_of(&str_type);
    classes.categories[FIELD_constant] = value_of(&object_type);
    classes.categories[FIELD_int] = value_of(&int_type);
    for (int type = 0; type < FIELD_TYPE_COUNT; type++)
        if (!classes.categories[type])
            classes.categories[type] = make_category(type);
}

static void make_words(FieldType type) {
    for (size_t word = 0; word < field_types[type].word_count; word++) {
        Value class = make_node_class(&(NodeClass){.name = field_types[type].words[word], .category = type});
        classes.words[type][word] = value_of(object_new(object_of(class)));
    }
}

const AstClasses *ast_classes(void) {
    if (classes_by_name)
        return &classes;
    classes_by_name = dict_new();
    make_categories();
    for (int kind = 0; kind < NODE_KIND_COUNT; kind++) {
        if (is_newer(kind))
            continue;
        Value class = classes.nodes[kind] = make_node_class(&node_classes[kind]);
        classes.field_names[kind] = retain(dict_lookup_name(AS(Type, class)->dict, NAME("_fields")));
    }
    make_node_class(&function_type);
    for (int type = 0; type < FIELD_TYPE_COUNT; type++)
        make_words(type);
    return &classes;
}

static bool add_classes(Value module) {
    ast_classes();
    return dict_merge(module_dict(module), classes_by_name, true);
}

static const Member module_members[] = {
    TYPE_MEMBER("AST", ast_type),
    INTEGER_MEMBER("PyCF_ALLOW_TOP_LEVEL_AWAIT", COMPILE_TOP_LEVEL_AWAIT),
    INTEGER_MEMBER("PyCF_ONLY_AST", COMPILE_ONLY_AST),
    INTEGER_MEMBER("PyCF_TYPE_COMMENTS", COMPILE_TYPE_COMMENTS),
    INTEGER_MEMBER("PyCF_OPTIMIZED_AST", COMPILE_OPTIMIZED_AST | COMPILE_ONLY_AST),
    {0},
};

NATIVE_MODULE(_ast, module_members, add_classes);
