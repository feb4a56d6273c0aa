from capture import report


def fail(*arguments):
    raise ValueError("failed")

def operator(a):
    return 1 + (a)  //  (0) + 2

def subscript(table):
    print("漢字", table["a"]["b"])

def evident():
    result = fail(1)

def returned():
    return fail(1)

def long_call():
    fail(
        1,
        2,
        3,
        4,
    )

def long_operator(a):
    return (a  # comment
            +
            "text")

def attribute(a):
    return a.real.missing

def recurse(depth):
    return 1 + recurse(depth - 1) if depth else fail()

report(operator, 1)
report(subscript, {"a": {}})
report(evident)
report(returned)
report(long_call)
report(long_operator, 1)
report(attribute, 1)
report(recurse, 8)
report(compile, "x = (1,\n", "<text>", "exec")
report(compile, "if x:\n\tprint(1 2)", "<text>", "exec")
