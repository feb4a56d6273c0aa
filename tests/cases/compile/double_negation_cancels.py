a = not not x
b = not not not x
