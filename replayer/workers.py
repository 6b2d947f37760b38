"""Work shared among processes, none of which outlives the one that asked for it."""

import os
import pickle
import signal
from collections import deque
from collections.abc import Callable, Generator, Iterable
from threading import Thread
from typing import TYPE_CHECKING, Any, TypeVar

if TYPE_CHECKING:
    from multiprocessing.connection import Connection

Task = TypeVar("Task")
Result = TypeVar("Result")


class WorkerLost(RuntimeError):
    """A worker ended without an answer, as when the system kills it for want of memory."""


_NO_WORKER_STARTED = (
    "no worker process could start. Each one first imports the main script, so a script must "
    'start its work under `if __name__ == "__main__":`'
)


def in_order(
    work: Callable[[Task], Result], tasks: Iterable[Task], jobs: int
) -> Generator[Result, None, None]:
    """Like ``map``, on ``jobs`` processes, with only a few tasks in memory at a time.

    Raises ``WorkerLost`` if a worker is killed, or none can start.
    Close it to stop the workers at once.
    """
    if jobs == 1:
        yield from map(work, tasks)
        return
    # Imported here, because they are slow to load and a browser has neither.
    from concurrent.futures import BrokenExecutor, Future, ProcessPoolExecutor
    from multiprocessing import Pipe

    dismissal, dismiss = Pipe(duplex=False)
    arrivals, arrive = Pipe(duplex=False)
    waiting: deque[Future[Result]] = deque()
    pool = ProcessPoolExecutor(jobs, initializer=_start, initargs=(dismissal, arrive))
    with dismissal, dismiss, arrivals, arrive, pool:
        try:
            for task in tasks:
                waiting.append(pool.submit(_do, pickle.dumps(work), task))
                if len(waiting) > 2 * jobs:
                    yield waiting.popleft().result()
            while waiting:
                yield waiting.popleft().result()
        except BrokenExecutor as error:
            if not arrivals.poll():
                raise WorkerLost(_NO_WORKER_STARTED) from None
            raise WorkerLost("a worker process was killed, so the work is not complete") from error
        except BaseException:
            dismiss.send(None)
            raise


def _do(pickled_work: bytes, task: object) -> Any:
    """Unpickled by the pool itself, a function that a worker cannot import would kill it."""
    return pickle.loads(pickled_work)(task)


def _start(dismissal: "Connection", arrive: "Connection") -> None:
    """Say that this worker has started, and make it end when dismissed or its parent is gone."""
    from multiprocessing import connection, parent_process

    def leave() -> None:
        parent = parent_process()
        assert parent
        connection.wait([dismissal, parent.sentinel])
        os._exit(1)

    # Ctrl-C and a hang-up reach every process of the terminal; only the parent should act on them.
    for number in (signal.SIGINT, getattr(signal, "SIGHUP", signal.SIGINT)):
        signal.signal(number, signal.SIG_IGN)
    signal.signal(signal.SIGTERM, signal.SIG_DFL)
    Thread(target=leave, daemon=True).start()
    arrive.send(None)
