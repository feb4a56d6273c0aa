#include "common/stage.h"

#include "common/memory.h"

static bool is_same_error(const Diagnostic *left, const Diagnostic *right) {
    return strcmp(left->type, right->type) == 0 && text_equal(left->message, right->message) &&
           left->at.line == right->at.line && left->at.column == right->at.column;
}

static void refine_error(Unit *unit, const Stage *stage) {
    const Diagnostic *before = unit->error;
    stage->run(unit);
    if (!unit->error)
        unit->error = before;
    unit->error_is_reported &= is_same_error(before, unit->error);
}

bool stage_run(Unit *unit, const Stage *done, const Stage *target) {
    if (target == done)
        return !unit->error;
    if (stage_run(unit, done, target->previous))
        return target->run(unit);
    if (target->refines_errors && unit->tokens)
        refine_error(unit, target);
    return false;
}

bool stage_start_thread(pthread_t *thread, void *(*function)(void *), void *argument) {
    pthread_attr_t attributes;
    pthread_attr_init(&attributes);
    pthread_attr_setstacksize(&attributes, STAGE_STACK_SIZE);
    bool started = pthread_create(thread, &attributes, function, argument) == 0;
    pthread_attr_destroy(&attributes);
    return started;
}

void stage_call_on_deep_stack(void *(*function)(void *), void *argument) {
    pthread_t thread;
    if (!stage_start_thread(&thread, function, argument))
        memory_exhausted();
    pthread_join(thread, NULL);
}
