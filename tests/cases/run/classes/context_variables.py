from _contextvars import Context, ContextVar, Token, copy_context
from examples import run

run(r"""
level = ContextVar("level", default=0); name = ContextVar("name")
level.get(), level.get(1), name.get(None), level.name
token = level.set(1); snapshot = copy_context(); later = level.set(2)
level.get(), snapshot[level], token.old_value, later.old_value, name in snapshot, len(snapshot), list(snapshot.values())
snapshot.run(level.set, 3).var is level, snapshot.get(level), level.get(), Context().run(level.get), snapshot == snapshot.copy()
level.reset(token); print(level.get())
name.reset(1)
snapshot[1]
Context(1)
Token()
ContextVar(1)
""", globals())
