def f():
    'a' + 'b'
