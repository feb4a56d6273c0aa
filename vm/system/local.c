/* Each access first puts the running thread's dict where the object's own would be. */
#include "vm/system/local.h"

#include "vm/core/thread.h"
#include "vm/runtime.h"

#include <sys/queue.h>

typedef struct Local {
    Object object;
    Value dict;  /* of the thread that came last */
    Value dicts; /* by thread identity */
    Value arguments, keywords;
    LIST_ENTRY(Local) link;
} Local;

static LIST_HEAD(, Local) locals;

static void start_afresh(Local *local, Value thread) {
    replace_taking(&local->dict, dict_new());
    dict_store(local->dicts, thread, local->dict);
}

/* A thread's first access runs __init__ again, with the arguments that made the object. */
static bool enter(Value self) {
    Local *local = AS(Local, self);
    Value thread = int_from_wide(thread_identity());
    if (!local->dicts)
        local->dicts = dict_new();
    if (!dict_lookup(local->dicts, thread)) {
        start_afresh(local, thread);
        OWNED Value initialize = attribute_find_special(self, NAME("__init__"));
        OWNED Value result = initialize == RAISED ? RAISED
                             : local->arguments ? call_unpacked(initialize, local->arguments, local->keywords)
                                                : NONE;
        if (result == RAISED) {
            release(dict_pop(local->dicts, thread));
            return false;
        }
    }
    replace_taking(&local->dict, retain(dict_lookup(local->dicts, thread)));
    return true;
}

static Value local_construct(Value type, const Arguments *call) {
    if (AS(Type, type)->slots.initialize == object_type.slots.initialize && (call->count || call->keywords))
        return raise_error(&TypeError, "Initialization arguments are not supported");
    Local *local = object_new(AS(Type, type));
    local->dicts = dict_new();
    local->arguments = tuple_from_values(call->values, call->count);
    local->keywords = call_keywords_as_dict(call);
    start_afresh(local, int_from_wide(thread_identity()));
    LIST_INSERT_HEAD(&locals, local, link);
    return value_of(local);
}

static void local_clear(Value self) {
    Local *local = AS(Local, self);
    if (local->link.le_prev)
        LIST_REMOVE(local, link);
    local->link.le_prev = NULL;
}

static Value local_get_attribute(Value self, Value name) {
    if (!enter(self))
        return RAISED;
    return name == NAME("__dict__") ? retain(AS(Local, self)->dict) : attribute_get_generic(self, name);
}

static bool local_set_attribute(Value self, Value name, Value value) {
    if (name == NAME("__dict__"))
        return fail_with(&AttributeError, "'%T' object attribute '__dict__' is read-only", self);
    return enter(self) && attribute_set_generic(self, name, value);
}

void local_forget_thread(uint64_t identity) {
    /* Nothing is released during the walk, since a finalizer could change the list. */
    OWNED Value dropped = list_new();
    Local *local;
    LIST_FOREACH(local, &locals, link) {
        Value dict = dict_pop(local->dicts, int_from_wide(identity));
        if (dict)
            list_append_taking(dropped, dict);
        if (dict && dict == local->dict)
            release(value_move(&local->dict));
    }
}

BUILTIN_TYPE(local_type, "_thread._local", .flags = TYPE_SUBCLASSABLE | TYPE_WEAKLY_REFERABLE,
             .size = sizeof(Local), .attributes_offset = offsetof(Local, dict),
             .references = REFERENCES(Local, dict, keywords), .clear = local_clear,
             .slots = {.construct = local_construct,
                       .get_attribute = local_get_attribute,
                       .set_attribute = local_set_attribute});
