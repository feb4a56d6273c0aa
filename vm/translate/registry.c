/* Keeps track of all translations, so that code can be switched between its fast and its observed form. */
#include "vm/translate/step.h"

#include <stdlib.h>

static Translation *all;

bool translations_are_observed;

/* Sends a frame that reaches the start of a statement over to the observed form, or stops doing so. */
static void divert(Translation *translation, bool observed) {
    for (uint32_t i = 0; i < translation->step_count; i++) {
        Step *step = &translation->steps[i];
        if (observed && translation->origins[i].entry >= 0)
            step->handler = operation_handlers[OPERATION_become_observed][0];
        else
            step_become(step, step->operation);
    }
}

void translations_switch(bool observed) {
    translations_are_observed = observed;
    for (Translation *translation = all; translation; translation = translation->next) {
        translation->code->translation = translation->code->translations[observed];
        if (!translation->is_observed)
            divert(translation, observed);
    }
}

void translation_register(Translation *translation) {
    translation->next = all;
    translation->link = &all;
    if (all)
        all->link = &translation->next;
    all = translation;
    translation->code->translation = translation->code->translations[translation->is_observed] = translation;
}

void translation_free(Translation *translation) {
    if (!translation)
        return;
    *translation->link = translation->next;
    if (translation->next)
        translation->next->link = translation->link;
    free(translation);
}

Step *translation_entry(Translation *translation, int32_t offset) {
    uint32_t index = 0;
    while (translation->origins[index].entry != offset)
        index++;
    return &translation->steps[index];
}
