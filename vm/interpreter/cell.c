/* cell. */
#include "vm/interpreter/function.h"
#include "vm/runtime.h"

Value cell_new_taking(Value contents) {
    Cell *cell = object_allocate(&cell_type.shape, sizeof(Cell), true);
    cell->contents = contents;
    return value_of(cell);
}

CONSTRUCTOR(Cell, "cell", POSITIONAL_OR(VALUE, "contents", ABSENT)) {
    return cell_new_taking(retain(args[0].value));
}

static Value cell_repr(Value self) {
    Value contents = AS(Cell, self)->contents;
    if (!contents)
        return str_from_format("<cell at %p: empty>", object_of(self));
    return str_from_format("<cell at %p: %T object at %p>", object_of(self), contents, object_of(contents));
}

/* An empty cell comes before any other. */
static Value cell_compare(Value self, Value other, Relation relation) {
    if (!is_exact(other, &cell_type))
        return NOT_IMPLEMENTED;
    OWNED Value left = retain(AS(Cell, self)->contents);
    OWNED Value right = retain(AS(Cell, other)->contents);
    return left && right ? compare(left, right, relation)
                         : bool_from(relation_holds(relation, !right - !left));
}

static Value get_contents(Value self) {
    return AS(Cell, self)->contents ? retain(AS(Cell, self)->contents)
                                    : raise_error(&ValueError, "Cell is empty");
}

static bool set_contents(Value self, Value contents) {
    replace_taking(&AS(Cell, self)->contents, retain(contents));
    return true;
}

static const Member cell_members[] = {COMPUTED("cell_contents", get_contents, set_contents), {0}};

BUILTIN_TYPE(cell_type, "cell", .size = sizeof(Cell), .references = REFERENCES(Cell, contents, contents),
             .members = cell_members,
             .slots = {.construct = Cell_construct,
                       .repr = cell_repr,
                       .hash = value_unhashable,
                       .compare = cell_compare});
