import _ast as ast


def show(value):
    if isinstance(value, list):
        return [show(item) for item in value]
    if isinstance(value, ast.AST):
        return type(value).__name__, {name: show(field) for name, field in vars(value).items()}
    return value


def parse(source, mode="exec", flags=ast.PyCF_ONLY_AST):
    return compile(source, "<tree>", mode, flags)


print(show(parse("global g\nx = {**a, 1: b < c is d}")))
print(show(parse("1 + 2, b'a'", "eval", ast.PyCF_OPTIMIZED_AST)))
print(show(parse("x = 1 # type: int", flags=ast.PyCF_ONLY_AST | ast.PyCF_TYPE_COMMENTS)))

tree = parse("6 + 7", "eval")
print(parse(tree, "eval") is tree)
tree.body.op = ast.Mult()
tree.body.left.value = 2**70, frozenset([1.5]), 1j, ..., None, "é", b"b", True
tree.body.right.value = 2
print(eval(compile(tree, "<tree>", "eval")))


def refuse(source, change):
    tree = parse(source)
    change(tree.body[0])
    try:
        compile(tree, "<tree>", "exec")
    except (TypeError, ValueError, SyntaxError, RecursionError) as error:
        print(type(error).__name__, "" if isinstance(error, RecursionError) else error)


refuse("a", lambda node: delattr(node, "lineno"))
refuse("a", lambda node: delattr(node, "value"))
refuse("a", lambda node: setattr(node, "value", None))
refuse("a", lambda node: setattr(node, "lineno", "1"))
refuse("a", lambda node: setattr(node, "lineno", 2))
refuse("a", lambda node: setattr(node.value, "id", 1))
refuse("a", lambda node: setattr(node.value, "ctx", 1))
refuse("a", lambda node: setattr(node.value, "ctx", ast.Store()))
refuse("1", lambda node: setattr(node.value, "value", (1, [])))
refuse("-a", lambda node: setattr(node.value, "operand", node.value))
refuse("a = 1", lambda node: setattr(node, "targets", ()))
refuse("a = 1", lambda node: setattr(node, "targets", []))
refuse("a = 1", lambda node: setattr(node, "targets", [None]))
refuse("a = 1", lambda node: setattr(node, "targets", [node.value]))
refuse("a.b: c", lambda node: setattr(node, "simple", 1))
refuse("{a: b for a in c}", lambda node: setattr(node.value, "value", None))
refuse("return", lambda node: None)
try:
    compile(parse("a"), "<tree>", "eval")
except TypeError as error:
    print(error)
