#!/usr/bin/env bats
# pyvm's importing, its cache, and its search for the library.

load helper

unset PYTHONDONTWRITEBYTECODE PYTHONPATH PYSTAGE_STDLIB

need_library() {
    pyvm -c 'import os' 2>/dev/null || skip 'no Python 3.13 library is installed'
}

@test "packages, relative imports and PYTHONPATH" {
    mkdir -p lib/kit/inner lib/loose
    echo '__all__ = ["tools"]' >lib/kit/__init__.py
    echo 'size = 3' >lib/kit/tools.py
    echo 'from ..tools import size' >lib/kit/inner/__init__.py
    echo 'name = __name__' >lib/loose/part.py
    same '3 3 loose.part' "$(PYTHONPATH=lib pyvm -c '
from kit import *
import kit.inner, loose.part
print(tools.size, kit.inner.size, loose.part.name)')"
}

@test "a module that fails is not kept, and a circular import says so" {
    echo 'from b import late' >a.py
    printf '%s\n' 'import a' 'late = 1' >b.py
    run -0 pyvm -c '
import sys
try:
    import b
except ImportError as error:
    print(error, "a" in sys.modules, "b" in sys.modules)'
    contains "$output" "partially initialized module 'b' (most likely due to a circular import)"
    contains "$output" 'False False'
}

@test "modules are cached and the script is not, unless -B says otherwise" {
    echo 'value = 1' >module.py
    echo 'import module; print(module.value)' >main.py
    same 1 "$(pyvm -B main.py)"
    [[ ! -e __pycache__ ]]
    same 1 "$(pyvm main.py)"
    same module.pystage-313.pyc "$(ls __pycache__)"
}

@test "a cache is used while it is fresh, and made again when stale or damaged" {
    echo 'value = 1' >module.py
    touch -d 2020-01-01 module.py
    show='import module; print(module.value)'
    same 1 "$(pyvm -c "$show")"
    echo 'value = 2' >module.py
    touch -d 2020-01-01 module.py
    same 1 "$(pyvm -c "$show")"
    touch module.py
    same 2 "$(pyvm -c "$show")"
    cp __pycache__/module.pystage-313.pyc whole.pyc
    truncate -s -9 __pycache__/module.pystage-313.pyc
    same 2 "$(pyvm -c "$show")"
    cmp whole.pyc __pycache__/module.pystage-313.pyc
}

@test "a cache with a checked hash follows the source's contents" {
    mkdir __pycache__
    echo 'value = 1' >module.py
    pycomp --pyc --invalidation checked-hash -o __pycache__/module.pystage-313.pyc module.py
    echo 'value = 2' >module.py
    same 2 "$(pyvm -c 'import module; print(module.value)')"
}

@test "--stdlib must name a library" {
    run -2 pyvm --stdlib . -c pass
    contains "$output" "does not hold Python 3.13's library"
}

@test "-m runs a package, and importlib knows the modules loaded before it" {
    need_library
    mkdir tool
    touch tool/__init__.py early.py
    echo 'import sys; print(__name__, __spec__.name, sys.argv[1:])' >tool/__main__.py
    same "__main__ tool.__main__ ['x']" "$(pyvm -m tool x)"
    same 'early True' "$(pyvm -c 'import early, importlib; print(early.__spec__.name, importlib.reload(early) is early)')"
}

@test "threads, subprocesses and asyncio work on the library" {
    need_library
    same "[0, 1, 4] b'out' 7" "$(pyvm -c '
import asyncio, concurrent.futures, subprocess
async def later():
    return await asyncio.sleep(0.001, 7)
with concurrent.futures.ThreadPoolExecutor(2) as pool:
    print(list(pool.map(lambda n: n * n, range(3))), subprocess.check_output(["printf", "out"]), asyncio.run(later()))')"
}

@test "the prompt runs statements one by one, and goes on after an error" {
    run -0 --separate-stderr pyvm -i -q <<<$'x = 2\nif x:\n    x * 3\n\nnothing\nx'
    same $'6\n2' "$output"
    contains "${stderr-}" "NameError: name 'nothing' is not defined"
}
