/* The preprocessor's part in turning a row of node_table.h into the members of a struct. Only parse.h
 * includes this file. */
#pragma once

/* One_expr, Many_identifier and so on: the C type of a field. */
#define CATEGORY(name, has_position)                                                                         \
    typedef Node *One_##name;                                                                                \
    typedef NodeList Many_##name;
#define SCALAR(name, Type) typedef Type One_##name;
CATEGORIES(CATEGORY)
SCALAR_TYPES(SCALAR)
#undef CATEGORY
#undef SCALAR
typedef NameList Many_identifier;
typedef ComparisonList Many_cmpop;

#define STORAGE_ONE(type) One_##type
#define STORAGE_OPTIONAL(type) One_##type
#define STORAGE_ADDED(type) One_##type
#define STORAGE_MANY(type) Many_##type
#define STORAGE_SPARSE(type) Many_##type

#define DECLARE_FIELD(class, name, type, count) STORAGE_##count(type) name;

#define NODE_SIZE(class) (offsetof(Node, class) + sizeof((Node *)0)->class)

/* Expands to ACTION(class, name, type, count) for each of up to seven fields. */
#define EACH_FIELD(ACTION, class, ...)                                                                       \
    PICK_NINTH(, ##__VA_ARGS__, FIELDS_7, FIELDS_6, FIELDS_5, FIELDS_4, FIELDS_3, FIELDS_2, FIELDS_1,        \
               FIELDS_0)                                                                                     \
    (ACTION, class, __VA_ARGS__)
#define PICK_NINTH(a, b, c, d, e, f, g, h, ninth, ...) ninth
#define FIELD_PARTS(name, type, count) name, type, count
#define CALL_ACTION(ACTION, ...) ACTION(__VA_ARGS__)
#define FIELDS_0(ACTION, class, ...)
#define FIELDS_1(ACTION, class, field) CALL_ACTION(ACTION, class, FIELD_PARTS field)
#define FIELDS_2(ACTION, class, field, ...)                                                                  \
    FIELDS_1(ACTION, class, field) FIELDS_1(ACTION, class, __VA_ARGS__)
#define FIELDS_3(ACTION, class, field, ...)                                                                  \
    FIELDS_1(ACTION, class, field) FIELDS_2(ACTION, class, __VA_ARGS__)
#define FIELDS_4(ACTION, class, field, ...)                                                                  \
    FIELDS_1(ACTION, class, field) FIELDS_3(ACTION, class, __VA_ARGS__)
#define FIELDS_5(ACTION, class, field, ...)                                                                  \
    FIELDS_1(ACTION, class, field) FIELDS_4(ACTION, class, __VA_ARGS__)
#define FIELDS_6(ACTION, class, field, ...)                                                                  \
    FIELDS_1(ACTION, class, field) FIELDS_5(ACTION, class, __VA_ARGS__)
#define FIELDS_7(ACTION, class, field, ...)                                                                  \
    FIELDS_1(ACTION, class, field) FIELDS_6(ACTION, class, __VA_ARGS__)
