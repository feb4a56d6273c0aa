def f(self):
    return super(C, self).a, super(*a).b
