"""Starting another Python, with pipes to talk through.

`multiprocessing` will not do. It would first run the user's own script again, unless that had a main guard, and it
lets a daemonic process, such as a server's worker, have no children.
"""

import os
import sys
from subprocess import PIPE, Popen
from typing import IO


class ChildPython(Popen[bytes]):
    """It imports from the same places as this process, and not from the working folder.

    It has a session of its own, so Ctrl-C, or a signal to this process's group, does not reach it.
    """

    stdin: IO[bytes]
    stdout: IO[bytes]

    def __init__(self, module: str, *arguments: object, **environment: str) -> None:
        super().__init__(
            [sys.executable, "-P", "-m", module, *map(str, arguments)],
            stdin=PIPE,
            stdout=PIPE,
            env=os.environ | environment | {"PYTHONPATH": os.pathsep.join(map(str, sys.path))},
            start_new_session=True,
        )
