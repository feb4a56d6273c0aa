"""Cells whose formulas are evaluated on demand, through eval and a mapping of its own."""

import math


class Circular(ArithmeticError):
    def __init__(self, path):
        super().__init__(" -> ".join(path))


class Sheet(dict):
    functions = {"SUM": sum, "SQRT": math.sqrt, "MAX": max, "__builtins__": {}}

    def __init__(self, **formulas):
        super().__init__()
        self.formulas, self.active, self.evaluated = formulas, [], 0

    def __missing__(self, name):
        if name not in self.formulas:
            raise KeyError(name)
        if name in self.active:
            raise Circular([*self.active, name])
        self.active.append(name)
        try:
            self.evaluated += 1
            self[name] = value = eval(self.formulas[name], self.functions, self)
        finally:
            self.active.pop()
        return value

    def edit(self, **changes):
        self.formulas |= changes
        self.clear()

    def __format__(self, spec):
        def shown(name):
            try:
                return format(self[name], spec)
            except (ArithmeticError, NameError, ValueError, SyntaxError) as error:
                return f"#{type(error).__name__}: {error.args[0]}"

        return "\n".join(f"{name} = {formula:<22}{shown(name)}" for name, formula in self.formulas.items())


sheet = Sheet(A1="1200", A2="A1 * 1.075", A3="SUM((A1, A2, B1))", B1="SQRT(A2) // 1", B2="MAX(A3, 10**7) / 3")
print(f"{sheet:>14,.2f}", sheet.evaluated)
sheet.edit(A1="-1", C1="C2 + 1", C2="C1 - 1", D1="1 / (A1 + 1)", D2="nothing", D3="1 +")
print(f"{sheet:+.3e}", sheet.evaluated)
