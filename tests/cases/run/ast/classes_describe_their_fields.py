import _ast as ast

for node in ast.AST, ast.stmt, ast.ImportFrom, ast.DictComp, ast.arg, ast.operator, ast.Add, ast.pattern:
    print(node, node.__bases__, node._fields, node._attributes, node.__match_args__)
print(ast.ImportFrom._field_types, ast.ImportFrom.level, ast.stmt.end_lineno)
print(ast.mod.__doc__, ast.boolop.__doc__, ast.Pass.__doc__, ast.DictComp.__doc__, sep="\n")
print(hasattr(ast, "TemplateStr"), hasattr(ast.pattern, "end_lineno"), ast.PyCF_OPTIMIZED_AST)

name = ast.Name("a", lineno=1)
print(name.id, type(name.ctx), name.lineno, ast.Module().body, ast.Return().value)
print(ast.Expr(1).__reduce__())
match name:
    case ast.Name(identifier, ast.Load()):
        print(identifier)
for make in lambda: ast.Expr(1, 2), lambda: ast.Expr(1, value=2), lambda: ast.AST(1):
    try:
        make()
    except TypeError as error:
        print(error)
