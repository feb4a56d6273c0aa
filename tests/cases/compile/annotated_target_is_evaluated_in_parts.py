a.b: int
a[b:, c]: int
