/* gc. The collector has one generation and is paced by the size of the heap, so thresholds and debugging
 * flags are only kept. */
#include "vm/core/collector.h"
#include "vm/load/module.h"
#include "vm/runtime.h"

enum { GENERATIONS = 3 };

static ptrdiff_t thresholds[GENERATIONS] = {2000, 10, 10}, debug_flags;

FUNCTION(Gc, enable) {
    collector.enabled = true;
    return NONE;
}

FUNCTION(Gc, disable) {
    collector.enabled = false;
    return NONE;
}

FUNCTION(Gc, isenabled) {
    return bool_from(collector.enabled);
}

FUNCTION(Gc, collect, NAMED_OR(INDEX, "generation", GENERATIONS - 1)) {
    if (args[0].index < 0 || args[0].index >= GENERATIONS)
        return raise_error(&ValueError, "invalid generation");
    return small_int((int64_t)collector_run());
}

FUNCTION(Gc, get_threshold) {
    return TUPLE_TAKING(int_from(thresholds[0]), int_from(thresholds[1]), int_from(thresholds[2]));
}

FUNCTION(Gc, set_threshold, POSITIONAL(INDEX, "threshold0"), POSITIONAL_OR(INDEX, "threshold1", -1),
         POSITIONAL_OR(INDEX, "threshold2", -1)) {
    for (int i = 0; i < GENERATIONS; i++)
        thresholds[i] = args[i].index < 0 ? thresholds[i] : args[i].index;
    return NONE;
}

FUNCTION(Gc, get_debug) {
    return int_from(debug_flags);
}

FUNCTION(Gc, set_debug, POSITIONAL(INDEX, "flags")) {
    debug_flags = args[0].index;
    return NONE;
}

static bool has_flag(Value value, uint8_t flag) {
    return is_object(value) && (AS(Object, value)->flags & flag);
}

FUNCTION(Gc, is_tracked, POSITIONAL(VALUE, "obj")) {
    return bool_from(has_flag(args[0].value, OBJECT_TRACKED));
}

FUNCTION(Gc, is_finalized, POSITIONAL(VALUE, "obj")) {
    return bool_from(has_flag(args[0].value, OBJECT_FINALIZED));
}

FUNCTION(Gc, get_objects, NAMED_OR(VALUE, "generation", NONE)) {
    return collector_tracked_objects();
}

static Value referents;

static void add_referent(Value value) {
    if (value)
        list_append(referents, value);
}

static Value referents_of(const Value *values, size_t count) {
    referents = list_new();
    for (size_t i = 0; i < count; i++) {
        if (has_flag(values[i], OBJECT_TRACKED))
            object_traverse(object_of(values[i]), add_referent);
    }
    return value_move(&referents);
}

FUNCTION(Gc, get_referents, REST("objs")) {
    return referents_of(args[0].rest.values, args[0].rest.count);
}

static bool refers_to_any(Value object, const Value *targets, size_t count) {
    OWNED Value held = referents_of(&object, 1);
    for (ptrdiff_t i = 0; i < AS(List, held)->length; i++) {
        for (size_t k = 0; k < count; k++) {
            if (AS(List, held)->items[i] == targets[k])
                return true;
        }
    }
    return false;
}

FUNCTION(Gc, get_referrers, REST("objs")) {
    OWNED Value objects = collector_tracked_objects();
    Value referrers = list_new();
    for (ptrdiff_t i = 0; i < AS(List, objects)->length; i++) {
        if (refers_to_any(AS(List, objects)->items[i], args[0].rest.values, args[0].rest.count))
            list_append(referrers, AS(List, objects)->items[i]);
    }
    return referrers;
}

/* Every collection counts as one of the oldest generation. */
FUNCTION(Gc, get_stats) {
    Value generations = list_new();
    for (int i = 1; i <= GENERATIONS; i++) {
        Value stats = dict_new();
        dict_store_name(stats, NAME("collections"),
                        small_int(i == GENERATIONS ? (int64_t)collector.collections : 0));
        dict_store_name(stats, NAME("collected"),
                        small_int(i == GENERATIONS ? (int64_t)collector.collected : 0));
        dict_store_name(stats, NAME("uncollectable"), small_int(0));
        list_append_taking(generations, stats);
    }
    return generations;
}

static const Member gc_members[] = {
    NATIVE(Gc, collect),       NATIVE(Gc, disable),       NATIVE(Gc, enable),
    NATIVE(Gc, get_debug),     NATIVE(Gc, get_objects),   NATIVE(Gc, get_referents),
    NATIVE(Gc, get_referrers), NATIVE(Gc, get_stats),     NATIVE(Gc, get_threshold),
    NATIVE(Gc, is_finalized),  NATIVE(Gc, is_tracked),    NATIVE(Gc, isenabled),
    NATIVE(Gc, set_debug),     NATIVE(Gc, set_threshold), {0},
};

static bool gc_initialize(Value module) {
    module_add_taking(module, "garbage", list_new());
    if (!collector.callbacks)
        collector.callbacks = list_new();
    module_add_taking(module, "callbacks", retain(collector.callbacks));
    return true;
}

NATIVE_MODULE(gc, gc_members, gc_initialize);
