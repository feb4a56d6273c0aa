#include "vm/observe/observer.h"

Observer *observers;

void observer_add(Observer *observer) {
    if (!observers)
        translations_switch(true);
    observer->next = observers;
    observers = observer;
}

void observer_remove(Observer *observer) {
    Observer **link = &observers;
    while (*link != observer)
        link = &(*link)->next;
    *link = observer->next;
    if (!observers)
        translations_switch(false);
}

bool observers_see_instruction(Frame *frame, Step *step) {
    for (const Observer *observer = observers; observer; observer = observer->next) {
        if (!observer->instruction(frame, step))
            return false;
    }
    return true;
}

void observers_see_exception(Frame *frame) {
    for (const Observer *observer = observers; observer; observer = observer->next) {
        if (observer->exception)
            observer->exception(frame);
    }
}

void observers_see_unwinding(Frame *frame) {
    for (const Observer *observer = observers; observer; observer = observer->next) {
        if (observer->unwound)
            observer->unwound(frame);
    }
}
