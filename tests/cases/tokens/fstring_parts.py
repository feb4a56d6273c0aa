f"a{{b}}\N{DASH}{x!r:>{w}}{y:}{z:{{1}}}" rf"\N{x}" f"""{a # c
:
}"""
