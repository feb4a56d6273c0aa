/* Code generation: one walk over the tree, which emits instructions with labels for the optimiser to finish.
 *
 * The first error is kept in the unit and the walk simply goes on, so no function here reports failure. After
 * an error, statements are skipped and no code object is finished. */
#pragma once

#include "compile/fold/fold.h"
#include "compile/optimize/optimize.h"
#include "parse/parse.h"
#include "symtable/symtable.h"

/* A longer call or display is built up in steps, so that it needs no deep stack. */
enum { MOST_VALUES_ON_STACK = 30 };

typedef uint32_t Label;

/* What `return`, `break` and `continue` may have to leave. */
typedef enum {
    REGION_PLAIN, /* needs no cleanup, but counts towards the limit on nesting */
    REGION_WHILE,
    REGION_FOR,
    REGION_TRY_EXCEPT,
    REGION_TRY_FINALLY,
    REGION_FINALLY_AFTER_RAISE,
    REGION_FINALLY_AFTER_RETURN, /* the value to return is on the stack */
    REGION_EXCEPT,
    REGION_EXCEPT_STAR,
    REGION_WITH,
    REGION_ASYNC_WITH,
} RegionKind;

/* Regions live on the C stack. */
typedef struct Region {
    RegionKind kind;
    Span at;
    Label again, done;     /* of a loop */
    NodeList final_body;   /* of a try */
    const Name *caught_as; /* of an except clause, if it names the exception */
    struct Region *outer;
    uint32_t depth;
} Region;

/* A comprehension whose code is being emitted as part of the routine around it. */
typedef struct InlinedScope {
    const Scope *scope;
    const struct InlinedScope *outer;
} InlinedScope;

/* A code object in the making: a module, class body, function, lambda, generator expression or type scope. */
typedef struct Routine {
    struct Routine *outer;
    const Scope *scope;
    const InlinedScope *inlined; /* innermost first */
    const Name *class_name;      /* that private names are mangled with, or NULL */
    Code *code;
    Pool constants, names, varnames, cellvars, freevars;
    Pool static_attributes; /* of a class: what its methods assign to `self` */
    Region *region;         /* the innermost */
    Label stop_iteration_handler;
    uint32_t first_instruction, first_label;
} Routine;

typedef struct {
    Unit *unit;
    Arena *arena;
    Optimizer optimizer;
    const Routine *module;
    Routine *routine; /* the innermost that is open */
    /* Stacks: an inner routine's share lies on top of its outer one's, and is gone when it is finished. */
    Buffer instructions; /* of Instruction */
    LIST(uint32_t) labels;
    int64_t allowance;     /* of instructions, less those of the routines that are finished */
    uint32_t clause_depth; /* of comprehension clauses, each of which is a loop inside the one before */
    bool is_past_futures;  /* a statement has been seen that no future statement may follow */
    bool is_repeating;     /* the statements at hand have had their warnings already */
} Generator;

/* emit.c */

static inline uint32_t emitted_count(const Generator *generator) {
    return generator->instructions.length / sizeof(Instruction);
}

static inline void emit(Generator *generator, Span at, Opcode op, uint32_t arg) {
    Instruction *next = (Instruction *)buffer_reserve(&generator->instructions, sizeof *next);
    *next = (Instruction){op, arg, at, {.target = NO_HANDLER}};
    generator->instructions.length += sizeof *next;
}

typedef struct {
    Opcode op;
    uint32_t arg;
} Step;

/* Emits several instructions at one position: EMIT(generator, at, {OP_SWAP, 2}, {OP_POP_TOP, 0}). */
#define EMIT(generator, at, ...)                                                                             \
    emit_steps(generator, at, (const Step[]){__VA_ARGS__}, COUNT_OF(((const Step[]){__VA_ARGS__})))

void emit_steps(Generator *generator, Span at, const Step *steps, size_t count);
/* Sinks the top value until it is the last of the top `depth`. */
void emit_rotation(Generator *generator, Span at, uint32_t depth);
Label label_new(Generator *generator);
void label_place(Generator *generator, Label label);

void emit_constant(Generator *generator, Span at, const Constant *constant);
void emit_none(Generator *generator, Span at);
void emit_return_none(Generator *generator);
void emit_integer(Generator *generator, Span at, int64_t value);
void emit_string(Generator *generator, Span at, Text text);
/* Loads a tuple of strings. */
void emit_strings(Generator *generator, Span at, NameList names);

#define KNOWN_NAME(generator, literal) unit_name((generator)->unit, TEXT(literal))

/* Folding has replaced every load of it. */
static inline bool is_debug_flag(const Name *name) {
    return text_equal(name_text(name), TEXT("__debug__"));
}

/* messages.c */

COLD PRINTF_LIKE(3) void generator_refuse(Generator *generator, Span at, const char *format, ...);
COLD void generator_refuse_feature(Generator *generator, Span at, const char *feature, const char *version);
/* False after an error. It is one if the code has grown out of all proportion to the tree. */
bool generator_can_go_on(Generator *generator, Span at);
/* Refuses a binding of __debug__. */
void check_assignable(Generator *generator, Span at, const Name *name);
/* Refuses __debug__ or a repeat among the keywords of a call or class pattern. NULLs are passed over. */
void check_keywords(Generator *generator, NameList names, NodeList places, const char *if_repeated);
void warn_about_assertion(Generator *generator, const Node *statement);
void warn_about_comparison(Generator *generator, const Node *comparison);
void warn_about_callee(Generator *generator, const Node *callee);
void warn_about_subscript(Generator *generator, const Node *subscript);

/* routine.c */

static inline const Scope *scope_opened_by(const Generator *generator, const Node *node, ScopeRole role) {
    return scope_of_node(generator->unit->scope, node, role);
}

void routine_open(Generator *generator, const Scope *scope, const Name *name, int32_t line);
/* Returns the finished code object, or NULL after an error. */
Code *routine_close(Generator *generator);
/* Makes a function of a closed routine. The values of the FunctionAttribute `attributes` are on the stack. */
void emit_function(Generator *generator, Span at, Code *code, uint32_t attributes);
/* Each returns an index into a table of the innermost routine. */
uint32_t routine_add_constant(Generator *generator, const Constant *constant);
uint32_t routine_add_name(Generator *generator, const Name *unmangled);
uint32_t routine_add_local(Generator *generator, const Name *mangled);

void sort_names(NameList names);

static inline bool in_async_function(const Generator *generator) {
    const Scope *scope = generator->routine->scope;
    if (scope->type == SCOPE_MODULE)
        return generator->unit->options.allow_top_level_await;
    return scope->type == SCOPE_FUNCTION && scope->node->kind == NODE_AsyncFunctionDef;
}

/* variables.c */

const Name *variable_mangle(Generator *generator, const Name *name);
/* The operand for a cell or free variable. */
uint32_t variable_cell_operand(Generator *generator, Span at, const Name *mangled, Binding binding);
/* The binding here, with any inlined comprehensions taken into account. */
Binding variable_binding(const Generator *generator, const Name *mangled);
/* NULL if the module's own code does not mention the name. */
const Symbol *variable_in_module(const Generator *generator, const Name *name);
/* Whether a comprehension must hide the outer value of this symbol of its own. */
bool comprehension_hides(const Symbol *symbol);
void emit_variable(Generator *generator, Span at, const Name *name, Context context);

/* statements.c */

void generate_statements(Generator *generator, NodeList statements);
/* Makes __annotations__ if the body of a module or class needs it. */
void emit_annotations_setup(Generator *generator, Span at, NodeList body);
/* The body of a module or class. */
void generate_namespace_body(Generator *generator, Span at, NodeList body);

/* imports.c */

void generate_import(Generator *generator, const Node *statement);
void generate_import_from(Generator *generator, const Node *statement);

/* control.c */

void region_enter(Generator *generator, Region *region);
void region_leave(Generator *generator);
void generate_in_region(Generator *generator, Region region, NodeList statements);
void generate_if(Generator *generator, const Node *statement);
void generate_while(Generator *generator, const Node *statement);
void generate_for(Generator *generator, const Node *statement);
void generate_async_for(Generator *generator, const Node *statement);
void generate_return(Generator *generator, const Node *statement);
void generate_break_or_continue(Generator *generator, const Node *statement);
/* Pushes the next item of the asynchronous iterator on top, or raises to `exhausted`. */
void emit_async_next(Generator *generator, Span at, Label exhausted);

/* exceptions.c */

void generate_try(Generator *generator, const Node *statement);
void generate_with(Generator *generator, const Node *statement);
/* Calls the __exit__ or __aexit__ on top, for a body that did not raise. */
void emit_exit_call(Generator *generator, Span at, bool is_async);
/* Unbinds the name of a caught exception, if there is one. */
void emit_forget_exception(Generator *generator, Span at, const Name *name);

/* definitions.c */

void generate_function(Generator *generator, const Node *definition);
void generate_lambda(Generator *generator, const Node *lambda);
void generate_class(Generator *generator, const Node *definition);
void generate_type_alias(Generator *generator, const Node *alias);
/* `at` is the position of what is annotated. */
void generate_annotation(Generator *generator, const Node *annotation, Span at);

/* docstring.c */

/* The docstring as it is stored, or NULL if there is none or -OO drops it. */
const Constant *docstring_as_stored(Generator *generator, NodeList body);
NodeList docstring_skip(NodeList body);

/* expressions.c */

void generate_expression(Generator *generator, const Node *expression);
void generate_expressions(Generator *generator, NodeList expressions);
void generate_augmented_assignment(Generator *generator, const Node *statement);
/* `at`, made to start at the attribute's name if that is on a later line. */
Span span_from_attribute(Span at, const Node *attribute);
void emit_yield(Generator *generator, Span at);

typedef enum { AWAIT_EXPRESSION, AWAIT_ENTER, AWAIT_EXIT } AwaitReason;
void emit_await(Generator *generator, Span at, AwaitReason reason);
/* Drives the iterator on top until it returns. `resumes_as` is an operand of RESUME. */
void emit_delegation(Generator *generator, Span at, uint32_t resumes_as);

/* conditions.c */

/* Compares the two values on top. */
void emit_comparison(Generator *generator, Span at, Comparison op);
/* Jumps to `target` if the test's truth is `when`. */
void generate_branch(Generator *generator, const Node *test, bool when, Label target);
void generate_bool_op(Generator *generator, const Node *operation);
void generate_comparison(Generator *generator, const Node *comparison);
void generate_conditional(Generator *generator, const Node *conditional);

/* calls.c */

void generate_call(Generator *generator, const Node *call);
/* Calls what is under `pushed` arguments that are on the stack already. */
void generate_arguments_and_call(Generator *generator, Span at, uint32_t pushed, NodeList args,
                                 NodeList keywords);
/* Emits `super().name` with one instruction, or returns false where `super` may not be the builtin. */
bool generate_super_attribute(Generator *generator, const Node *attribute, bool is_method);

/* displays.c */

typedef enum { DISPLAY_TUPLE, DISPLAY_LIST, DISPLAY_SET } DisplayKind;

/* The first `pushed` items are on the stack already. */
void generate_display(Generator *generator, Span at, DisplayKind kind, uint32_t pushed, NodeList items);
void generate_dict(Generator *generator, const Node *dict);
void generate_keyword_dict(Generator *generator, Span at, NodeList keywords);
void generate_joined_string(Generator *generator, const Node *string);
void generate_formatted_value(Generator *generator, const Node *field);
/* Unpacks the value on top for targets or subpatterns, of which the one at `star` is starred, if any is. */
void emit_unpack(Generator *generator, Span at, uint32_t count, int64_t star, const char *what);
void generate_unpacking(Generator *generator, Span at, NodeList targets);

enum { NO_STAR = -1 };

/* comprehensions.c */

void generate_comprehension(Generator *generator, const Node *node);

/* patterns.c */

void generate_match(Generator *generator, const Node *statement);
