a = x in {1, 2}, x in {2, 1}, x in {1.0, 1, 1 + 0j}, x in {('a', 1), ('a', True)}
