DONT_IMPLY_DEDENT, ALLOW_INCOMPLETE_INPUT = 0x200, 0x4000

starts = ["a", "a +", "a b", "(a,", "a)", "'''a", "'a\\", "a = \\", "@a", "if a:", "if a: b", "if a:\n b", "try:\n a"]
for start in [*starts, "if a:\n b\n "]:
    outcomes = []
    for source in start, start + "\n":
        try:
            compile(source, "<input>", "single", DONT_IMPLY_DEDENT | ALLOW_INCOMPLETE_INPUT)
            outcomes.append("complete")
        except SyntaxError as error:
            outcomes.append(type(error).__name__)
    print(repr(start), *outcomes)
