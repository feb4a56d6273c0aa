import _ast as ast
import sys

for source, minor in [
    ("(a := 1)", 8),
    ("lambda a, /: 1", 8),
    ("match a:\n case 1: pass", 10),
    ("try: pass\nexcept* A: pass", 11),
    ("type A = B", 12),
    ("class A[T]: pass", 12),
    ("class A[*T = B]: pass", 13),
]:
    compile(source, "<tree>", "exec", ast.PyCF_ONLY_AST, _feature_version=minor)
    try:
        compile(source, "<tree>", "exec", ast.PyCF_ONLY_AST, _feature_version=minor - 1)
    except SyntaxError as error:
        print(error.msg)

for limit in 640, 0:
    sys.set_int_max_str_digits(limit)
    try:
        print(eval("9" * 5000).bit_length())
    except SyntaxError as error:
        print(error.msg)
