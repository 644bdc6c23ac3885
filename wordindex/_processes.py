"""Running a function in another Python, and exchanging messages with it.

The parent makes a `ChildPython`, and calls its `send` and `receive`. The function calls `from_parent` and `to_parent`.
Messages are pickles, on the child's stdin and stdout.

`multiprocessing` will not do. It would first run the user's own script again, unless that had a main guard, and it
lets a daemonic process, such as a server's worker, have no children.
"""

import os
import pickle
import sys
from collections.abc import Callable
from contextlib import suppress
from subprocess import PIPE, Popen
from typing import IO, Any

from wordindex._errors import Error


class ChildEndedError(Exception):
    """The child has ended, and has no more to say."""


class ChildPython(Popen[bytes]):
    """Calls `function(*arguments)` in a new process. Leaving a `with` block kills the process.

    It imports from the same places as this process, and not from the working folder. It has a session of its own, so
    Ctrl-C, or a signal to this process's group, does not reach it.
    """

    stdin: IO[bytes]
    stdout: IO[bytes]

    def __init__(
        self, function: Callable[..., None], *arguments: object, stderr: int | None = None, **environment: str
    ) -> None:
        super().__init__(
            [sys.executable, "-P", "-m", __name__, function.__module__],  # the last is only a label, for `ps`
            stdin=PIPE,
            stdout=PIPE,
            stderr=stderr,
            env=os.environ | environment | {"PYTHONPATH": os.pathsep.join(map(str, sys.path))},
            start_new_session=True,
        )
        self.send((function, arguments))  # not on the command line, where any user could read a database's password

    def send(self, message: object) -> None:
        with suppress(OSError):  # the child has ended early, and `receive` says why
            _write(message, self.stdin)

    def receive(self) -> Any:
        """The child's next message. If its function has raised one of our errors, that is raised here."""
        try:
            message = pickle.load(self.stdout)
        except (EOFError, pickle.UnpicklingError):
            raise ChildEndedError from None
        if isinstance(message, Error):
            raise message
        return message

    def hang_up(self) -> None:
        """Close the child's stdin, as the system does if this process dies."""
        with suppress(OSError):
            self.stdin.close()

    def __exit__(self, *failure: Any) -> None:
        self.kill()
        self.hang_up()
        super().__exit__(*failure)


def from_parent() -> Any:
    """The parent's next message. Raises EOFError if the parent has hung up."""
    try:
        return pickle.load(sys.stdin.buffer)
    except pickle.UnpicklingError:  # it hung up in the middle of a message
        raise EOFError from None


def to_parent(message: object) -> None:
    _write(message, sys.stdout.buffer)


def _write(message: object, pipe: IO[bytes]) -> None:
    pipe.write(pickle.dumps(message))  # in one write, so that an interrupt does not leave half a message
    pipe.flush()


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
    with suppress(BrokenPipeError, EOFError):  # the parent has gone
        try:
            function, arguments = from_parent()
            function(*arguments)
        except Error as error:
            to_parent(error)
    os._exit(0)  # an ordinary exit would spend 0.2 seconds on collecting garbage, and complain of a broken pipe
