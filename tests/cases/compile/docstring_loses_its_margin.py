def f():
    """  First
	  tabbed
        indented

    """
