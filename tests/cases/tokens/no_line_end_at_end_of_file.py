if é:
    x  # é