/* The classes of the syntax tree, with the names and field order of Python's `ast` module. Define NODE and
 * include this file.
 *
 *     NODE(class, category, field...)      field: (name, type, count)
 *
 * A class that has no siblings is its own category. A field's type is a category, a vocabulary such as
 * `operator`, or one of `identifier`, `string`, `constant` and `int`. Its count is explained in parse.h. */

/* clang-format off */
NODE(Module,           mod,  (body, stmt, MANY), (type_ignores, type_ignore, MANY))
NODE(Interactive,      mod,  (body, stmt, MANY))
NODE(Expression,       mod,  (body, expr, ONE))

NODE(FunctionDef,      stmt, (name, identifier, ONE), (args, arguments, ONE), (body, stmt, MANY),
                             (decorator_list, expr, MANY), (returns, expr, OPTIONAL),
                             (type_comment, string, OPTIONAL), (type_params, type_param, MANY))
NODE(AsyncFunctionDef, stmt, (name, identifier, ONE), (args, arguments, ONE), (body, stmt, MANY),
                             (decorator_list, expr, MANY), (returns, expr, OPTIONAL),
                             (type_comment, string, OPTIONAL), (type_params, type_param, MANY))
NODE(ClassDef,         stmt, (name, identifier, ONE), (bases, expr, MANY), (keywords, keyword, MANY),
                             (body, stmt, MANY), (decorator_list, expr, MANY), (type_params, type_param, MANY))
NODE(Return,           stmt, (value, expr, OPTIONAL))
NODE(Delete,           stmt, (targets, expr, MANY))
NODE(Assign,           stmt, (targets, expr, MANY), (value, expr, ONE), (type_comment, string, OPTIONAL))
NODE(TypeAlias,        stmt, (name, expr, ONE), (type_params, type_param, MANY), (value, expr, ONE))
NODE(AugAssign,        stmt, (target, expr, ONE), (op, operator, ONE), (value, expr, ONE))
NODE(AnnAssign,        stmt, (target, expr, ONE), (annotation, expr, ONE), (value, expr, OPTIONAL),
                             (simple, int, ONE))
NODE(For,              stmt, (target, expr, ONE), (iter, expr, ONE), (body, stmt, MANY), (orelse, stmt, MANY),
                             (type_comment, string, OPTIONAL))
NODE(AsyncFor,         stmt, (target, expr, ONE), (iter, expr, ONE), (body, stmt, MANY), (orelse, stmt, MANY),
                             (type_comment, string, OPTIONAL))
NODE(While,            stmt, (test, expr, ONE), (body, stmt, MANY), (orelse, stmt, MANY))
NODE(If,               stmt, (test, expr, ONE), (body, stmt, MANY), (orelse, stmt, MANY))
NODE(With,             stmt, (items, withitem, MANY), (body, stmt, MANY), (type_comment, string, OPTIONAL))
NODE(AsyncWith,        stmt, (items, withitem, MANY), (body, stmt, MANY), (type_comment, string, OPTIONAL))
NODE(Match,            stmt, (subject, expr, ONE), (cases, match_case, MANY))
NODE(Raise,            stmt, (exc, expr, OPTIONAL), (cause, expr, OPTIONAL))
NODE(Try,              stmt, (body, stmt, MANY), (handlers, excepthandler, MANY), (orelse, stmt, MANY),
                             (finalbody, stmt, MANY))
NODE(TryStar,          stmt, (body, stmt, MANY), (handlers, excepthandler, MANY), (orelse, stmt, MANY),
                             (finalbody, stmt, MANY))
NODE(Assert,           stmt, (test, expr, ONE), (msg, expr, OPTIONAL))
NODE(Import,           stmt, (names, alias, MANY), (is_lazy, int, ADDED))
NODE(ImportFrom,       stmt, (module, identifier, OPTIONAL), (names, alias, MANY), (level, int, OPTIONAL),
                             (is_lazy, int, ADDED))
NODE(Global,           stmt, (names, identifier, MANY))
NODE(Nonlocal,         stmt, (names, identifier, MANY))
NODE(Expr,             stmt, (value, expr, ONE))
NODE(Pass,             stmt)
NODE(Break,            stmt)
NODE(Continue,         stmt)

NODE(BoolOp,           expr, (op, boolop, ONE), (values, expr, MANY))
NODE(NamedExpr,        expr, (target, expr, ONE), (value, expr, ONE))
NODE(BinOp,            expr, (left, expr, ONE), (op, operator, ONE), (right, expr, ONE))
NODE(UnaryOp,          expr, (op, unaryop, ONE), (operand, expr, ONE))
NODE(Lambda,           expr, (args, arguments, ONE), (body, expr, ONE))
NODE(IfExp,            expr, (test, expr, ONE), (body, expr, ONE), (orelse, expr, ONE))
NODE(Dict,             expr, (keys, expr, SPARSE), (values, expr, MANY))
NODE(Set,              expr, (elts, expr, MANY))
NODE(ListComp,         expr, (elt, expr, ONE), (generators, comprehension, MANY))
NODE(SetComp,          expr, (elt, expr, ONE), (generators, comprehension, MANY))
NODE(DictComp,         expr, (key, expr, ONE), (value, expr, OPTIONAL), /* none in 3.15's {**d for d in x} */
                             (generators, comprehension, MANY))
NODE(GeneratorExp,     expr, (elt, expr, ONE), (generators, comprehension, MANY))
NODE(Await,            expr, (value, expr, ONE))
NODE(Yield,            expr, (value, expr, OPTIONAL))
NODE(YieldFrom,        expr, (value, expr, ONE))
NODE(Compare,          expr, (left, expr, ONE), (ops, cmpop, MANY), (comparators, expr, MANY))
NODE(Call,             expr, (func, expr, ONE), (args, expr, MANY), (keywords, keyword, MANY))
NODE(FormattedValue,   expr, (value, expr, ONE), (conversion, int, ONE), (format_spec, expr, OPTIONAL))
NODE(Interpolation,    expr, (value, expr, ONE), (str, constant, ONE), (conversion, int, ONE), /* 3.14 */
                             (format_spec, expr, OPTIONAL))
NODE(JoinedStr,        expr, (values, expr, MANY))
NODE(TemplateStr,      expr, (values, expr, MANY)) /* 3.14 */
NODE(Constant,         expr, (value, constant, ONE), (kind, string, OPTIONAL))
NODE(Attribute,        expr, (value, expr, ONE), (attr, identifier, ONE), (ctx, expr_context, ONE))
NODE(Subscript,        expr, (value, expr, ONE), (slice, expr, ONE), (ctx, expr_context, ONE))
NODE(Starred,          expr, (value, expr, ONE), (ctx, expr_context, ONE))
NODE(Name,             expr, (id, identifier, ONE), (ctx, expr_context, ONE))
NODE(List,             expr, (elts, expr, MANY), (ctx, expr_context, ONE))
NODE(Tuple,            expr, (elts, expr, MANY), (ctx, expr_context, ONE))
NODE(Slice,            expr, (lower, expr, OPTIONAL), (upper, expr, OPTIONAL), (step, expr, OPTIONAL))

NODE(comprehension,    comprehension, (target, expr, ONE), (iter, expr, ONE), (ifs, expr, MANY),
                                      (is_async, int, ONE))
NODE(ExceptHandler,    excepthandler, (type, expr, OPTIONAL), (name, identifier, OPTIONAL), (body, stmt, MANY))
NODE(arguments,        arguments,     (posonlyargs, arg, MANY), (args, arg, MANY), (vararg, arg, OPTIONAL),
                                      (kwonlyargs, arg, MANY), (kw_defaults, expr, SPARSE),
                                      (kwarg, arg, OPTIONAL), (defaults, expr, MANY))
NODE(arg,              arg,           (arg, identifier, ONE), (annotation, expr, OPTIONAL),
                                      (type_comment, string, OPTIONAL))
NODE(keyword,          keyword,       (arg, identifier, OPTIONAL), (value, expr, ONE))
NODE(alias,            alias,         (name, identifier, ONE), (asname, identifier, OPTIONAL))
NODE(withitem,         withitem,      (context_expr, expr, ONE), (optional_vars, expr, OPTIONAL))
NODE(match_case,       match_case,    (pattern, pattern, ONE), (guard, expr, OPTIONAL), (body, stmt, MANY))

NODE(MatchValue,       pattern, (value, expr, ONE))
NODE(MatchSingleton,   pattern, (value, constant, ONE))
NODE(MatchSequence,    pattern, (patterns, pattern, MANY))
NODE(MatchMapping,     pattern, (keys, expr, MANY), (patterns, pattern, MANY), (rest, identifier, OPTIONAL))
NODE(MatchClass,       pattern, (cls, expr, ONE), (patterns, pattern, MANY), (kwd_attrs, identifier, MANY),
                                (kwd_patterns, pattern, MANY))
NODE(MatchStar,        pattern, (name, identifier, OPTIONAL))
NODE(MatchAs,          pattern, (pattern, pattern, OPTIONAL), (name, identifier, OPTIONAL))
NODE(MatchOr,          pattern, (patterns, pattern, MANY))

NODE(TypeIgnore,       type_ignore, (lineno, int, ONE), (tag, string, ONE))

NODE(TypeVar,          type_param, (name, identifier, ONE), (bound, expr, OPTIONAL),
                                   (default_value, expr, OPTIONAL))
NODE(ParamSpec,        type_param, (name, identifier, ONE), (default_value, expr, OPTIONAL))
NODE(TypeVarTuple,     type_param, (name, identifier, ONE), (default_value, expr, OPTIONAL))
/* clang-format on */

#undef NODE
