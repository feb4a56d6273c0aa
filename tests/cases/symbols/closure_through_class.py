def f(x, y):
    class C:
        x = 1
        def m(self):
            return x, y, super()
