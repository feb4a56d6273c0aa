class C(B, key=1):
    x: int
    def f(self):
        self.b = self.__a = super().f()
        self.c += 1
