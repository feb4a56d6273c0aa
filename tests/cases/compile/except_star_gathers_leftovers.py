try:
    g()
except* E as group:
    pass
else:
    h()
