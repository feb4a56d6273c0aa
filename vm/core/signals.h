/* Signals. The C handler only takes note of one; its Python handler runs at the next safe point. */
#pragma once

#include "vm/core/native.h"

#include <signal.h>

/* The Python callable for each signal that is caught, or ABSENT. */
extern Value signal_handlers[NSIG];

/* Gets a byte for each signal that arrives, unless it is -1. */
extern volatile sig_atomic_t signal_wakeup_descriptor;

/* signal.default_int_handler, which raises KeyboardInterrupt. */
extern Value signal_default_interrupt_handler;

/* As python starts: Ctrl-C raises KeyboardInterrupt, and a closed pipe is an error rather than the end. */
void signals_initialize(void);

/* Has the signal call `handler`. False, with errno set, if it cannot be caught. */
bool signals_catch(int number, Value handler);

/* What happens when a caught signal arrives. */
void signals_take_note(int number);

/* Only the main thread runs handlers, so each thread that takes over asks again for those that are due. */
void signals_remind(void);
bool signals_run_handlers(void);
