def f():
    while True:
        if 0:
            dead()
        if x is None:
            break
    return (
        1
    )
