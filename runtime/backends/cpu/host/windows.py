"""POSIX's functions, as far as host code uses them, over those of Windows."""

from ...host_dsl.language import Int32, Words

INFINITE = -1
OUT_OF_INDEXES = -1


def CreateThread(
    security: Words, stack: int, run: Words, given: int, flags: Int32, number: Words
) -> Words: ...
def WaitForSingleObject(handle: int, milliseconds: Int32) -> Int32: ...
def CloseHandle(handle: int) -> Int32: ...
def AcquireSRWLockExclusive(lock: Words) -> None: ...
def ReleaseSRWLockExclusive(lock: Words) -> None: ...
def SleepConditionVariableSRW(
    condition: Words, lock: Words, milliseconds: Int32, flags: Int32
) -> Int32: ...
def WakeAllConditionVariable(condition: Words) -> None: ...
def SwitchToThread() -> Int32: ...
def FlsAlloc(destructor: Words) -> Int32: ...
def FlsGetValue(index: Int32) -> Words: ...
def FlsSetValue(index: Int32, value: int) -> Int32: ...
def GetTickCount64() -> int: ...


def pthread_create(thread: Words, options: Words, run: Words, given: int) -> int:
    thread[0] = CreateThread(0, 0, run, given, 0, 0)
    return not thread[0]


def pthread_join(thread: int, result: Words) -> None:
    WaitForSingleObject(thread, INFINITE)
    CloseHandle(thread)


# A lock and a condition start as zeros, and there is no fork to start them again for.
def pthread_mutex_init(mutex: Words, options: Words) -> int:
    return 0


def pthread_cond_init(condition: Words, options: Words) -> int:
    return 0


def pthread_mutex_lock(mutex: Words) -> None:
    AcquireSRWLockExclusive(mutex)


def pthread_mutex_unlock(mutex: Words) -> None:
    ReleaseSRWLockExclusive(mutex)


def pthread_cond_wait(condition: Words, mutex: Words) -> None:
    SleepConditionVariableSRW(condition, mutex, INFINITE, 0)


def pthread_cond_broadcast(condition: Words) -> None:
    WakeAllConditionVariable(condition)


def sched_yield() -> None:
    SwitchToThread()


def pthread_key_create(key: Words, destructor: Words) -> int:
    index = FlsAlloc(destructor)
    key[0] = index
    return index == OUT_OF_INDEXES


def pthread_getspecific(key: int) -> Words:
    return FlsGetValue(key)


def pthread_setspecific(key: int, value: int) -> None:
    FlsSetValue(key, value)


def clock_gettime(clock: int, time: Words) -> None:
    time[0] = 0
    time[1] = GetTickCount64() * 1_000_000
