def f[T: int, *U = *V](a=1, *, b=2) -> T: pass
class C[**P]:
    type A = P
