/* Functions, lambdas, classes and type aliases.
 *
 * A generic one is defined inside a hidden function, whose variables are the type parameters and which is
 * called at once. */
#include "compile/generate/generator.h"
#include "parse/unparse.h"

static void open_body(Generator *generator, const Node *node, const Name *name, int32_t line) {
    routine_open(generator, scope_opened_by(generator, node, ROLE_BODY), name, line);
}

static void return_and_make_function(Generator *generator, Span at) {
    emit(generator, at, OP_RETURN_VALUE, 0);
    routine_add_constant(generator, &constant_none); /* the first constant is read as the docstring */
    emit_function(generator, at, routine_close(generator), 0);
}

/* `*Ts` stands for the one item that it unpacks to. */
static void generate_type(Generator *generator, const Node *type, Span at) {
    generate_expression(generator, type->kind == NODE_Starred ? type->Starred.value : type);
    if (type->kind == NODE_Starred)
        emit(generator, at, OP_UNPACK_SEQUENCE, 1);
}

void generate_annotation(Generator *generator, const Node *annotation, Span at) {
    if (!(generator->routine->code->flags & CODE_FUTURE_ANNOTATIONS)) {
        generate_type(generator, annotation, at);
        return;
    }
    SCOPED_BUFFER(text);
    unparse_annotation(&text, annotation);
    emit_string(generator, annotation->at, arena_copy_text(generator->arena, buffer_text(&text)));
}

/* A bound or default is evaluated when it is first asked for, so it is passed as a function. */
static void generate_lazy_type(Generator *generator, const Node *parameter, ScopeRole role,
                               const Node *type) {
    routine_open(generator, scope_opened_by(generator, parameter, role), parameter->TypeVar.name,
                 type->at.line);
    if (parameter->kind == NODE_TypeVarTuple)
        generate_type(generator, type, type->at);
    else
        generate_expression(generator, type);
    return_and_make_function(generator, type->at);
}

static void generate_type_variable(Generator *generator, const Node *parameter) {
    const Node *bound = parameter->kind == NODE_TypeVar ? parameter->TypeVar.bound : NULL;
    emit_string(generator, parameter->at, name_text(parameter->TypeVar.name));
    if (bound) {
        generate_lazy_type(generator, parameter, ROLE_BOUND, bound);
        emit(generator, parameter->at, OP_CALL_INTRINSIC_2,
             bound->kind == NODE_Tuple ? INTRINSIC_TYPEVAR_WITH_CONSTRAINTS : INTRINSIC_TYPEVAR_WITH_BOUND);
    } else if (parameter->kind == NODE_TypeVar) {
        emit(generator, parameter->at, OP_CALL_INTRINSIC_1, INTRINSIC_TYPEVAR);
    } else {
        emit(generator, parameter->at, OP_CALL_INTRINSIC_1,
             parameter->kind == NODE_ParamSpec ? INTRINSIC_PARAMSPEC : INTRINSIC_TYPEVARTUPLE);
    }
}

/* Binds each parameter, and leaves a tuple of them. */
static void generate_type_parameters(Generator *generator, NodeList parameters) {
    bool needs_default = false;
    FOR_EACH (item, parameters) {
        const Node *parameter = *item;
        const Node *fallback = parameter->kind == NODE_TypeVar ? parameter->TypeVar.default_value
                                                               : parameter->ParamSpec.default_value;
        generate_type_variable(generator, parameter);
        if (fallback) {
            generate_lazy_type(generator, parameter, ROLE_DEFAULT, fallback);
            emit(generator, parameter->at, OP_CALL_INTRINSIC_2, INTRINSIC_SET_TYPEPARAM_DEFAULT);
            needs_default = true;
        } else if (needs_default) {
            generator_refuse(generator, parameter->at,
                             "non-default type parameter '%s' follows default type parameter",
                             parameter->TypeVar.name->bytes);
        }
        emit(generator, parameter->at, OP_COPY, 1);
        emit_variable(generator, parameter->at, parameter->TypeVar.name, CONTEXT_Store);
    }
    emit(generator, parameters.items[0]->at, OP_BUILD_TUPLE, parameters.count);
}

static void open_generic(Generator *generator, const Node *node, const Name *name, int32_t line) {
    SCOPED_BUFFER(title);
    buffer_printf(&title, "<generic parameters of %s>", name->bytes);
    routine_open(generator, scope_opened_by(generator, node, ROLE_TYPE_PARAMETERS),
                 unit_name(generator->unit, buffer_text(&title)), line);
}

/* Returns the value on top from the hidden function, and calls that with `count` values from outside. */
static void close_and_call_generic(Generator *generator, Span at, uint32_t count) {
    generator->routine->code->argcount = count;
    emit(generator, NO_SPAN, OP_RETURN_VALUE, 0);
    emit_function(generator, at, routine_close(generator), 0);
    if (count) /* the first takes the place of self */
        EMIT(generator, at, {OP_SWAP, count + 1}, {OP_CALL, count - 1});
    else
        EMIT(generator, at, {OP_PUSH_NULL, 0}, {OP_CALL, 0});
}

static int32_t first_line(const Node *definition, NodeList decorators) {
    return (decorators.count ? decorators.items[0] : definition)->at.line;
}

/* The decorators are on the stack, under what they decorate. */
static void decorate_and_bind(Generator *generator, const Node *definition, NodeList decorators,
                              const Name *name) {
    for (uint32_t i = decorators.count; i--;)
        emit(generator, decorators.items[i]->at, OP_CALL, 0);
    emit_variable(generator, definition->at, name, CONTEXT_Store);
}

static void check_parameters(Generator *generator, NodeList parameters) {
    FOR_EACH (parameter, parameters)
        if (*parameter)
            check_assignable(generator, (*parameter)->at, (*parameter)->arg.arg);
}

#define LIST_OF_ONE(node) ((NodeList){(Node *[]){node}, 1, 1})

static void check_signature(Generator *generator, const Node *signature) {
    check_parameters(generator, signature->arguments.posonlyargs);
    check_parameters(generator, signature->arguments.args);
    check_parameters(generator, LIST_OF_ONE(signature->arguments.vararg));
    check_parameters(generator, signature->arguments.kwonlyargs);
    check_parameters(generator, LIST_OF_ONE(signature->arguments.kwarg));
}

static void count_parameters(Code *code, const Node *signature) {
    code->posonlyargcount = signature->arguments.posonlyargs.count;
    code->argcount = code->posonlyargcount + signature->arguments.args.count;
    code->kwonlyargcount = signature->arguments.kwonlyargs.count;
}

/* Returns the FunctionAttribute of each value that it pushes. */
static uint32_t generate_defaults(Generator *generator, Span at, const Node *signature) {
    NodeList defaults = signature->arguments.defaults;
    if (defaults.count) {
        generate_expressions(generator, defaults);
        emit(generator, at, OP_BUILD_TUPLE, defaults.count);
    }
    NameList keywords = {0};
    for (uint32_t i = 0; i < signature->arguments.kwonlyargs.count; i++) {
        const Node *value = signature->arguments.kw_defaults.items[i];
        if (!value)
            continue;
        LIST_PUSH(generator->arena, &keywords,
                  variable_mangle(generator, signature->arguments.kwonlyargs.items[i]->arg.arg));
        generate_expression(generator, value);
    }
    if (keywords.count) {
        emit_strings(generator, at, keywords);
        emit(generator, at, OP_BUILD_CONST_KEY_MAP, keywords.count);
    }
    return (defaults.count ? FUNCTION_DEFAULTS : 0) | (keywords.count ? FUNCTION_KWDEFAULTS : 0);
}

/* Pushes a name and an annotation for each parameter that has one, and returns how many have. */
static uint32_t annotate_parameters(Generator *generator, Span at, NodeList parameters) {
    uint32_t count = 0;
    FOR_EACH (parameter, parameters) {
        if (!*parameter || !(*parameter)->arg.annotation)
            continue;
        emit_string(generator, at, name_text(variable_mangle(generator, (*parameter)->arg.arg)));
        generate_annotation(generator, (*parameter)->arg.annotation, at);
        count++;
    }
    return count;
}

static uint32_t generate_annotations(Generator *generator, const Node *definition) {
    Span at = definition->at;
    const Node *signature = definition->FunctionDef.args;
    uint32_t count = annotate_parameters(generator, at, signature->arguments.args);
    count += annotate_parameters(generator, at, signature->arguments.posonlyargs);
    count += annotate_parameters(generator, at, LIST_OF_ONE(signature->arguments.vararg));
    count += annotate_parameters(generator, at, signature->arguments.kwonlyargs);
    count += annotate_parameters(generator, at, LIST_OF_ONE(signature->arguments.kwarg));
    if (definition->FunctionDef.returns) {
        emit_string(generator, at, TEXT("return"));
        generate_annotation(generator, definition->FunctionDef.returns, at);
        count++;
    }
    if (count)
        emit(generator, at, OP_BUILD_TUPLE, 2 * count);
    return count ? FUNCTION_ANNOTATIONS : 0;
}

static void generate_plain_function(Generator *generator, const Node *definition, int32_t line,
                                    uint32_t attributes) {
    NodeList body = definition->FunctionDef.body;
    attributes |= generate_annotations(generator, definition);
    open_body(generator, definition, definition->FunctionDef.name, line);
    count_parameters(generator->routine->code, definition->FunctionDef.args);
    const Constant *docstring = docstring_as_stored(generator, body);
    routine_add_constant(generator, docstring ? docstring : &constant_none);
    const Scope *scope = generator->routine->scope;
    if (scope->is_generator || scope->is_coroutine) /* its own handler counts as a region */
        generate_in_region(generator, (Region){.kind = REGION_PLAIN}, docstring_skip(body));
    else
        generate_statements(generator, docstring_skip(body));
    emit_return_none(generator);
    emit_function(generator, definition->at, routine_close(generator), attributes);
}

/* Defaults cannot see the type parameters, so they are evaluated outside and passed in. */
static void generate_generic_function(Generator *generator, const Node *definition, int32_t line,
                                      uint32_t defaults) {
    Span at = definition->at;
    uint32_t count = __builtin_popcount(defaults);
    if (count == 2)
        emit(generator, at, OP_SWAP, 2);
    open_generic(generator, definition, definition->FunctionDef.name, line);
    generate_type_parameters(generator, definition->FunctionDef.type_params);
    for (uint32_t slot = 0; slot < count; slot++)
        emit(generator, at, OP_LOAD_FAST, slot);
    generate_plain_function(generator, definition, line, defaults);
    EMIT(generator, at, {OP_SWAP, 2}, {OP_CALL_INTRINSIC_2, INTRINSIC_SET_FUNCTION_TYPE_PARAMS});
    close_and_call_generic(generator, at, count);
}

void generate_function(Generator *generator, const Node *definition) {
    NodeList decorators = definition->FunctionDef.decorator_list;
    check_signature(generator, definition->FunctionDef.args);
    generate_expressions(generator, decorators);
    uint32_t defaults = generate_defaults(generator, definition->at, definition->FunctionDef.args);
    if (definition->FunctionDef.type_params.count)
        generate_generic_function(generator, definition, first_line(definition, decorators), defaults);
    else
        generate_plain_function(generator, definition, first_line(definition, decorators), defaults);
    decorate_and_bind(generator, definition, decorators, definition->FunctionDef.name);
}

void generate_lambda(Generator *generator, const Node *lambda) {
    check_signature(generator, lambda->Lambda.args);
    uint32_t defaults = generate_defaults(generator, lambda->at, lambda->Lambda.args);
    open_body(generator, lambda, KNOWN_NAME(generator, "<lambda>"), lambda->at.line);
    count_parameters(generator->routine->code, lambda->Lambda.args);
    routine_add_constant(generator, &constant_none); /* so that no string is taken for a docstring */
    generate_expression(generator, lambda->Lambda.body);
    bool is_generator = generator->routine->scope->is_generator;
    emit(generator, is_generator ? NO_SPAN : lambda->Lambda.body->at, OP_RETURN_VALUE, 0);
    emit_function(generator, lambda->at, routine_close(generator), defaults);
}

#define LOAD(generator, at, literal)                                                                         \
    emit_variable(generator, at, KNOWN_NAME(generator, literal), CONTEXT_Load)
#define STORE(generator, at, literal)                                                                        \
    emit_variable(generator, at, KNOWN_NAME(generator, literal), CONTEXT_Store)

static void emit_class_cell(Generator *generator, Span at, Opcode op, const Name *name) {
    emit(generator, at, op, variable_cell_operand(generator, at, name, BINDING_CELL));
}

static void emit_class_opening(Generator *generator, Span at, bool is_generic) {
    const Routine *routine = generator->routine;
    LOAD(generator, at, "__name__");
    STORE(generator, at, "__module__");
    emit_string(generator, at, name_text(routine->code->qualname));
    STORE(generator, at, "__qualname__");
    emit_integer(generator, at, routine->code->firstlineno);
    STORE(generator, at, "__firstlineno__");
    if (is_generic) {
        LOAD(generator, at, ".type_params");
        STORE(generator, at, "__type_params__");
    }
    if (routine->scope->needs_classdict) {
        emit(generator, at, OP_LOAD_LOCALS, 0);
        emit_class_cell(generator, at, OP_STORE_DEREF, KNOWN_NAME(generator, "__classdict__"));
    }
}

/* type() fills in the cells that it finds in the namespace. */
static void emit_class_closing(Generator *generator) {
    const Routine *routine = generator->routine;
    NameList attributes = pool_names(&routine->static_attributes);
    sort_names(attributes);
    emit_strings(generator, NO_SPAN, attributes);
    STORE(generator, NO_SPAN, "__static_attributes__");
    if (routine->scope->needs_classdict) {
        emit_class_cell(generator, NO_SPAN, OP_LOAD_CLOSURE, KNOWN_NAME(generator, "__classdict__"));
        STORE(generator, NO_SPAN, "__classdictcell__");
    }
    if (!routine->scope->needs_class_closure) {
        emit_return_none(generator);
        return;
    }
    emit_class_cell(generator, NO_SPAN, OP_LOAD_CLOSURE, KNOWN_NAME(generator, "__class__"));
    emit(generator, NO_SPAN, OP_COPY, 1);
    STORE(generator, NO_SPAN, "__classcell__");
    emit(generator, NO_SPAN, OP_RETURN_VALUE, 0);
}

/* Pushes __build_class__ and its first two arguments: the body as a function, and the name. */
static void generate_class_body(Generator *generator, const Node *definition, int32_t line) {
    const Name *name = definition->ClassDef.name;
    Span start = {line, 0, line, 0};
    open_body(generator, definition, name, line);
    generator->routine->class_name = name;
    emit_class_opening(generator, start, definition->ClassDef.type_params.count);
    generate_namespace_body(generator, start, definition->ClassDef.body);
    emit_class_closing(generator);
    Code *body = routine_close(generator);
    EMIT(generator, definition->at, {OP_LOAD_BUILD_CLASS, 0}, {OP_PUSH_NULL, 0});
    emit_function(generator, definition->at, body, 0);
    emit_string(generator, definition->at, name_text(name));
}

/* Adds Generic[...] of the type parameters to the bases. */
static NodeList generic_bases(Generator *generator, const Node *definition) {
    Node *generic = node_new(generator->arena, NODE_Name, definition->at);
    generic->Name.id = KNOWN_NAME(generator, ".generic_base");
    LOAD(generator, definition->at, ".type_params");
    emit(generator, definition->at, OP_CALL_INTRINSIC_1, INTRINSIC_SUBSCRIPT_GENERIC);
    emit_variable(generator, definition->at, generic->Name.id, CONTEXT_Store);
    NodeList bases = {0};
    FOR_EACH (base, definition->ClassDef.bases)
        LIST_PUSH(generator->arena, &bases, *base);
    LIST_PUSH(generator->arena, &bases, generic);
    return bases;
}

void generate_class(Generator *generator, const Node *definition) {
    NodeList decorators = definition->ClassDef.decorator_list;
    const Name *name = definition->ClassDef.name;
    int32_t line = first_line(definition, decorators);
    bool is_generic = definition->ClassDef.type_params.count;
    generate_expressions(generator, decorators);
    if (is_generic) {
        open_generic(generator, definition, name, line);
        generator->routine->class_name = name;
        generate_type_parameters(generator, definition->ClassDef.type_params);
        STORE(generator, definition->at, ".type_params");
    }
    generate_class_body(generator, definition, line);
    NodeList bases = is_generic ? generic_bases(generator, definition) : definition->ClassDef.bases;
    generate_arguments_and_call(generator, definition->at, 2, bases, definition->ClassDef.keywords);
    if (is_generic)
        close_and_call_generic(generator, definition->at, 0);
    decorate_and_bind(generator, definition, decorators, name);
}

void generate_type_alias(Generator *generator, const Node *alias) {
    Span at = alias->at;
    const Name *name = alias->TypeAlias.name->Name.id;
    bool is_generic = alias->TypeAlias.type_params.count;
    if (is_generic)
        open_generic(generator, alias, name, at.line);
    emit_string(generator, at, name_text(name));
    if (is_generic)
        generate_type_parameters(generator, alias->TypeAlias.type_params);
    else
        emit_none(generator, at);
    open_body(generator, alias, name, at.line);
    routine_add_constant(generator, &constant_none);
    generate_expression(generator, alias->TypeAlias.value);
    return_and_make_function(generator, at);
    EMIT(generator, at, {OP_BUILD_TUPLE, 3}, {OP_CALL_INTRINSIC_1, INTRINSIC_TYPEALIAS});
    if (is_generic)
        close_and_call_generic(generator, at, 0);
    emit_variable(generator, at, name, CONTEXT_Store);
}
