"""Runs a call that needs more stack than the caller's thread may have."""

import threading
from collections.abc import Callable
from typing import TypeVar

T = TypeVar("T")
STACK_BYTES = 8 << 20


def on_large_stack(call: Callable[[], T]) -> T:
    if threading.current_thread() is threading.main_thread():
        return call()
    results: list[T] = []
    errors: list[Exception] = []

    def run() -> None:
        try:
            results.append(call())
        except Exception as error:
            errors.append(error)

    # An executor would refuse work once the main thread has finished.
    thread, usual = threading.Thread(target=run), threading.stack_size(STACK_BYTES)
    try:
        thread.start()
    finally:
        threading.stack_size(usual)
    thread.join()
    if errors:
        raise errors[0]
    return results[0]
