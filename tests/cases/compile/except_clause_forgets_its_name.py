def f():
    try:
        g()
    except E as error:
        return error
    except:
        pass
