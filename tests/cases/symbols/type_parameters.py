class A[__T: __U, *V]:
    __U = 1
    def m[W = __U](self, *, k=1) -> __T: pass
    type B[X] = __U
