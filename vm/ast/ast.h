/* The `_ast` module: the parser's node table as classes, and trees as their instances. */
#pragma once

#include "parse/parse.h"
#include "vm/core/type.h"

/* compile()'s flags that the module names. */
enum {
    COMPILE_ONLY_AST = 0x400,
    COMPILE_TYPE_COMMENTS = 0x1000,
    COMPILE_TOP_LEVEL_AWAIT = 0x2000,
    COMPILE_OPTIMIZED_AST = 0x8000,
};

typedef struct {
    Object object;
    Value dict;
} AstObject;

extern Type ast_type;

enum { POSITION_COUNT = 4, MAX_VOCABULARY_SIZE = 16 };

/* All of these last as long as the program. */
typedef struct {
    Value nodes[NODE_KIND_COUNT];                       /* ABSENT for those that came after 3.13 */
    Value field_names[NODE_KIND_COUNT];                 /* tuples */
    Value categories[FIELD_TYPE_COUNT];                 /* the class of a field's values */
    Value words[FIELD_TYPE_COUNT][MAX_VOCABULARY_SIZE]; /* the instances that all trees share */
    Value position_names;
} AstClasses;

/* Makes them when first asked. */
const AstClasses *ast_classes(void);

/* The unit's tree as objects. */
Value ast_from_tree(Unit *unit);

/* Sets the unit's tree from objects, which it validates as compile() does. */
bool ast_to_tree(Unit *unit, Value root);
