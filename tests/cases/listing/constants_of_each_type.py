numbers = 0, -1, 2**31, -(2**63), 10**30, 1.0, -0.0, 1e16, 1e-5, 1e999, 2j, -1.5 + 2j, -0j
texts = "", "it's", 'say "hi"', "'\"", "\t\n\\\x00\x7f\x80\xa0é\u2028€😀\ud800\U000e0001", b"a'\xff\n"
others = None, True, False, ..., (), (1,), ((1, 2), 3)
found = x in {8, 0, 16, -1, 2.5, (1, 2), None}
