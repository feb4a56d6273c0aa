import sys

for n in (100, 10_000):
    as_list = [i for i in range(n)]
    as_generator = (i for i in range(n))
    print(n, sys.getsizeof(as_list), sys.getsizeof(as_generator))
