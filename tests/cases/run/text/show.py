"""Prints what each line of a script gives: its value, or its exception."""


def show(script, names):
    for line in script.strip().splitlines():
        try:
            try:
                code = compile(line, "<case>", "eval")
            except SyntaxError:
                code = compile(line, "<case>", "exec")
            result = ascii(eval(code, names))
        except Exception as error:
            result = f"{type(error).__name__}: {ascii(str(error))}"
        print(ascii(line)[1:-1], "->", result)
