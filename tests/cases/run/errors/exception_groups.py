from examples import run

group = ExceptionGroup("outer", [ValueError(1), ExceptionGroup("inner", [TypeError(2), ValueError(3)])])
group.add_note("note")

run(r"""
str(group), group.message, group.split(ValueError), group.subgroup(KeyError), group.subgroup(TypeError).__notes__
group.split(lambda error: error.args == (3,))[0], group.subgroup(Exception) is group
type(BaseExceptionGroup("", [ValueError()])), type(BaseExceptionGroup("", [SystemExit()]))
group.split(1)
ExceptionGroup("", [])
ExceptionGroup("", [1])
ExceptionGroup("", {ValueError()})
ExceptionGroup("", [SystemExit()])
ExceptionGroup(1, [ValueError()])
""", globals())


def handle(error, classes, action):
    try:
        try:
            raise error
        except* classes as caught:
            print("caught", repr(caught))
            if action == "reraise":
                raise
            if action == "raise":
                raise KeyError("new")
    except Exception as escaped:
        print("escaped", repr(escaped))


for action in "keep", "reraise", "raise":
    handle(group, ValueError, action)
    handle(ValueError(), ValueError, action)
handle(group, ExceptionGroup, "keep")
handle(group, 1, "keep")
