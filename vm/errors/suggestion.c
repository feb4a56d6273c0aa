/* "Did you mean", by edit distance. A change of case costs half as much as any other edit. */
#include "vm/errors/suggestion.h"

#include "vm/errors/fields.h"
#include "vm/load/import.h"
#include "vm/runtime.h"

#include <ctype.h>

enum { EDIT_COST = 2, CASE_COST = 1, LONGEST_DIFFERENCE = 40, MOST_CANDIDATES = 750 };

static size_t edit_distance(Text left, Text right) {
    while (left.length && right.length && *left.bytes == *right.bytes) {
        left = (Text){left.bytes + 1, left.length - 1};
        right = (Text){right.bytes + 1, right.length - 1};
    }
    while (left.length && right.length && left.bytes[left.length - 1] == right.bytes[right.length - 1]) {
        left.length--;
        right.length--;
    }
    if (!left.length || !right.length)
        return (left.length + right.length) * EDIT_COST;
    if (left.length > LONGEST_DIFFERENCE || right.length > LONGEST_DIFFERENCE)
        return SIZE_MAX;
    size_t row[LONGEST_DIFFERENCE + 1];
    for (size_t j = 0; j <= right.length; j++)
        row[j] = j * EDIT_COST;
    for (size_t i = 0; i < left.length; i++) {
        size_t diagonal = row[0];
        row[0] += EDIT_COST;
        for (size_t j = 0; j < right.length; j++) {
            uint8_t from = left.bytes[i];
            uint8_t to = right.bytes[j];
            size_t replaced = diagonal + (from == to                     ? 0
                                          : tolower(from) == tolower(to) ? CASE_COST
                                                                         : EDIT_COST);
            diagonal = row[j + 1];
            row[j + 1] = MIN(replaced, MIN(row[j], row[j + 1]) + EDIT_COST);
        }
    }
    return row[right.length];
}

Value suggestion_nearest(Value name, const Value *candidates, size_t count) {
    Value nearest = ABSENT;
    size_t least = SIZE_MAX;
    for (size_t i = 0; i < count && count < MOST_CANDIDATES; i++) {
        if (!is_str(candidates[i]) || str_equal(candidates[i], name))
            continue;
        /* No more than a third of the characters may need changing. */
        size_t limit = (AS(Str, name)->size + AS(Str, candidates[i])->size + 3) * EDIT_COST / 6;
        size_t distance = edit_distance(str_text(name), str_text(candidates[i]));
        if (distance <= limit && distance < least) {
            nearest = candidates[i];
            least = distance;
        }
    }
    return nearest;
}

/* An attribute of the frame in which the exception was raised, or ABSENT. */
static Value ask_raising_frame(Value exception, Value attribute) {
    Value traceback = AS(ExceptionObject, exception)->traceback;
    while (traceback && AS(Traceback, traceback)->next)
        traceback = AS(Traceback, traceback)->next;
    return traceback ? attribute_get(AS(Traceback, traceback)->frame, attribute) : ABSENT;
}

static Value find_self(Value exception) {
    OWNED Value locals = ask_raising_frame(exception, NAME("f_locals"));
    return locals && locals != RAISED ? item_find(locals, NAME("self")) : locals;
}

static Value nearest_attribute(Value owner, Value name, bool sees_private) {
    OWNED Value listing = attribute_call_special(owner, NAME("__dir__"), NO_ARGUMENTS);
    OWNED Value all = listing && listing != RAISED ? list_from_iterable(listing) : RAISED;
    if (all == RAISED)
        return RAISED;
    OWNED Value names = list_new();
    for (ptrdiff_t i = 0; i < AS(List, all)->length; i++) {
        Value item = AS(List, all)->items[i];
        if (is_str(item) && (sees_private || *str_chars(name) == '_' || *str_chars(item) != '_'))
            list_append(names, item);
    }
    if (!list_sort(names, NONE, false))
        return RAISED;
    return retain(suggestion_nearest(name, AS(List, names)->items, AS(List, names)->length));
}

static Value for_attribute(Value exception, Value name) {
    OWNED Value owner = retain(AS(AttributeErrorObject, exception)->owner);
    OWNED Value self = find_self(exception);
    return self == RAISED ? RAISED : nearest_attribute(owner ? owner : NONE, name, self == owner);
}

static Value for_import(Value exception, Value name) {
    OWNED Value module_name = retain(AS(ImportErrorObject, exception)->name);
    OWNED Value module = is_str(module_name) ? import_module(str_chars(module_name)) : ABSENT;
    return module && module != RAISED ? nearest_attribute(module, name, false) : module;
}

static Value for_variable(Value exception, Value name) {
    OWNED Value self = find_self(exception);
    OWNED Value interned = str_intern(name);
    OWNED Value attribute = self && self != RAISED ? attribute_find(self, interned) : self;
    if (attribute && attribute != RAISED)
        return str_from_format("self.%S", name);
    error_clear();
    OWNED Value names = list_new();
    Value namespaces[] = {NAME("f_locals"), NAME("f_globals"), NAME("f_builtins")};
    for (size_t i = 0; i < COUNT_OF(namespaces); i++) {
        OWNED Value namespace = ask_raising_frame(exception, namespaces[i]);
        if (namespace == RAISED || (namespace && !list_extend(names, namespace)))
            return RAISED;
    }
    return retain(suggestion_nearest(name, AS(List, names)->items, AS(List, names)->length));
}

static bool is_standard_module(Value name) {
    OWNED Value names = import_attribute("sys", "stdlib_module_names");
    return names != RAISED && item_contains(names, name) == ANSWER_YES;
}

static Value suggest(Value exception, Value wrong_name, Value (*find)(Value exception, Value name)) {
    OWNED Value name = retain(wrong_name);
    if (!is_str(name))
        return ABSENT;
    OWNED Value nearest = AS(Str, name)->length > LONGEST_DIFFERENCE ? ABSENT : find(exception, name);
    error_clear();
    bool forgot_import = find == for_variable && is_standard_module(name);
    error_clear();
    if (!is_str(nearest))
        return forgot_import ? str_from_format(". Did you forget to import '%S'?", name) : ABSENT;
    return str_from_format(forgot_import ? ". Did you mean: '%S'? Or did you forget to import '%S'?"
                                         : ". Did you mean: '%S'?",
                           nearest, name);
}

Value suggestion_for_exception(Value exception) {
    if (has_type(exception, &ImportError))
        return suggest(exception, AS(ImportErrorObject, exception)->name_from, for_import);
    if (has_type(exception, &AttributeError))
        return suggest(exception, AS(AttributeErrorObject, exception)->name, for_attribute);
    if (has_type(exception, &NameError))
        return suggest(exception, AS(ValuedException, exception)->value, for_variable);
    return ABSENT;
}
