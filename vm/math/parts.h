/* The parts of the math and cmath modules. */
#pragma once

#include "vm/core/native.h"

extern const Member math_integer_functions[], math_vector_functions[];

bool math_add_constants(Value module);

COLD Value math_domain_error(void);
COLD Value math_range_error(void);

/* Each gives a NaN outside its domain, and an infinity at a pole or on overflow. */
double math_gamma(double x);
double math_log_gamma(double x);

/* isclose(), given the distance between two numbers, or a NaN for none, and the larger magnitude. */
Value math_is_close(double distance, double magnitude, double relative, double absolute);
