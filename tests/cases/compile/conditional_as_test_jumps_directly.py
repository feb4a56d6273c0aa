if (a if not b is c else not d < e): pass
