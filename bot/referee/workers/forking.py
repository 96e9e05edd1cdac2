"""On Linux, a server's workers are forked from one process that has loaded everything.

They then share most of their memory, and each is ready in a moment. The main process cannot be
the one to fork, since it has threads and the database.
"""

import os
import pickle
import select
import signal
import socket
import sys
from collections.abc import Callable
from contextlib import suppress
from typing import IO


class Forked:
    """The part of `Popen` that a worker needs. It has ended when its end of the pipe is closed."""

    def __init__(self, channel: socket.socket, niceness: int) -> None:
        its_jobs, jobs = os.pipe()
        answers, its_answers = os.pipe()
        self.stdin, self.stdout = os.fdopen(jobs, "wb"), os.fdopen(answers, "rb")
        try:
            socket.send_fds(channel, [bytes([niceness])], [its_jobs, its_answers])
        finally:
            os.close(its_jobs)
            os.close(its_answers)
        self._pid: int = pickle.load(self.stdout)

    def poll(self) -> int | None:
        return 0 if self._has_ended(milliseconds=0) else None

    def wait(self) -> None:
        self._has_ended(milliseconds=None)

    def kill(self) -> None:
        if self.poll() is None:
            with suppress(ProcessLookupError):
                os.kill(self._pid, signal.SIGKILL)

    def _has_ended(self, milliseconds: int | None) -> bool:
        if self.stdout.closed:
            return True
        watch = select.poll()
        watch.register(self.stdout, select.POLLHUP)
        return bool(watch.poll(milliseconds))


def fork_on_request(
    channel: socket.socket, serve: Callable[[IO[bytes], IO[bytes], int], None]
) -> None:
    """Until the referee closes the channel."""
    signal.signal(signal.SIGCHLD, _reap)
    while True:
        niceness, pipes, *_ = socket.recv_fds(channel, 1, 2)
        if not niceness:
            return
        if os.fork() == 0:
            signal.signal(signal.SIGCHLD, signal.SIG_DFL)
            channel.close()
            answers = os.fdopen(pipes[1], "wb")
            with suppress(BrokenPipeError):  # The referee is stopping.
                pickle.dump(os.getpid(), answers)
                answers.flush()
                serve(os.fdopen(pipes[0], "rb"), answers, niceness[0])
            sys.stderr.flush()
            os._exit(0)  # Python's own tidying would copy every shared page.
        for pipe in pipes:
            os.close(pipe)


def _reap(*_: object) -> None:
    with suppress(ChildProcessError):
        while os.waitpid(-1, os.WNOHANG)[0]:
            pass
