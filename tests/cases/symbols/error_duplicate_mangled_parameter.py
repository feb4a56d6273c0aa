class A:
    def f(__x, _A__x): pass
