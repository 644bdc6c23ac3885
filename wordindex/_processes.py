"""Starting another Python, with pipes to talk through.

`multiprocessing` will not do. It would first run the user's own script again, unless that had a main guard, and it
lets a daemonic process, such as a server's worker, have no children.
"""

import os
import runpy
import sys
from subprocess import PIPE, Popen
from typing import IO


class ChildPython(Popen[bytes]):
    """It runs `module` as a program. It imports from the same places as this process, and not from the working folder.

    It has a session of its own, so Ctrl-C, or a signal to this process's group, does not reach it.
    """

    stdin: IO[bytes]
    stdout: IO[bytes]

    def __init__(self, module: str, *arguments: object, stderr: int | None = None, **environment: str) -> None:
        super().__init__(
            [sys.executable, "-P", "-m", __name__, module, *map(str, arguments)],
            stdin=PIPE,
            stdout=PIPE,
            stderr=stderr,
            env=os.environ | environment | {"PYTHONPATH": os.pathsep.join(map(str, sys.path))},
            start_new_session=True,
        )


def _move_stdin() -> None:
    """Give `sys.stdin` a descriptor of its own, and leave the null device as descriptor 0.

    Some libraries, such as NumPy's, inspect descriptor 0 as they load. On Windows that hangs for as long as another
    thread waits to read from the same pipe: https://github.com/numpy/numpy/issues/24290
    """
    sys.stdin = os.fdopen(os.dup(0), encoding="utf-8")
    with open(os.devnull, "rb") as nothing:
        os.dup2(nothing.fileno(), 0)


if __name__ == "__main__":
    _move_stdin()
    runpy.run_module(sys.argv.pop(1), run_name="__main__", alter_sys=True)
