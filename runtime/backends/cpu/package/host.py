"""The CPU's host, in the word language. host.ll has the primitives that only this needs."""

from ....core.threads import MAX_THREADS
from ...packaging.arithmetic import sym_max, sym_min
from ...packaging.contract import ALIGNMENT, Failure
from ...packaging.primitives import Words, words
from ...packaging.words import WORD_BYTES, words_in
from ..record import ALL_PHASES, RUN_IN_PLACE, SCRATCH_BYTES, position
from ..target import ASSUMED_CACHE_BYTES

CELL, ITEMS, GRAIN, PHASES, FLAG, GUEST = map(
    position, ("cell", "items", "grain", "phases", "flag", "guest")
)
# DLPack's numbers for the CPU, and for memory that CUDA has pinned.
CPU, PINNED = 1, 3
HUGE_PAGE_BYTES = 2 << 20
FIRST_PATIENCE, MAX_PATIENCE = 64, 1 << 16
SSE2, AVX2, AVX2_VNNI, AVX512, AVX512_VNNI = range(5)
# Bits of cpuid's leaves 1 and 7, and of the state that the system saves.
FMA_OSXSAVE_AVX_F16C = 1 << 12 | 0b111 << 27
HAS_AVX2, HAS_AVX512 = 1 << 5, 0b11 << 16 | 0b11 << 30
HAS_AVX512_VNNI, HAS_AVX_VNNI = 1 << 11, 1 << 4
SAVES_AVX, SAVES_AVX512 = 0b110, 0b111 << 5


class Options:
    """lanefuse_options."""

    user: int
    allocate: int
    release: int
    parallel_for: int
    wanted_threads: int
    max_vector_bits: int


class Process:
    """Packages of one release share this, and their pool."""

    has_started: int
    is_known: int
    best: int
    best_to_256_bits: int
    default_threads: int
    last_cache: int
    kept: int  # the last call's memory, which starts with a Kept


class Kept:
    kept_bytes: int
    small_calls: int  # in a row, that needed no more than half of it
    patience: int  # after so many, it is freed


class Host:
    options: Words
    thread_count: int
    obtained: Words
    seats: int  # the address of the launch's scratch memory
    seats_taken: int


class Launching:
    record_words: int
    argument_words: int  # which a word for the partials' address follows
    spare_memory: int
    seat_bytes: int


OPTION_WORDS, PROCESS_WORDS, HOST_WORDS, LAUNCHING_WORDS = map(
    words_in, (Options, Process, Host, Launching)
)
HAS_STARTED, IS_KNOWN, KEPT = (
    WORD_BYTES * [*Process.__annotations__].index(it)
    for it in ("has_started", "is_known", "kept")
)
SEATS_TAKEN = WORD_BYTES * [*Host.__annotations__].index("seats_taken")

# host.ll, and the file for its system, define these.
no_options: Words = ...
kernels: Words = ...
constant_bytes: Words = ...
own_variable: Words = ...
openmp_variable: Words = ...


def shared_process() -> Words: ...
def exchange(address: int, value: int) -> Words: ...
def fetch_add(address: int, value: int) -> Words: ...
def acquired(address: int) -> Words: ...
def call_with_two(function: int, a: int, b: int) -> Words: ...
def c_malloc(nbytes: int) -> Words: ...
def c_free(address: int) -> None: ...
def ask_for_huge_pages(address: int, nbytes: int) -> None: ...
def number_in(variable: int) -> Words: ...
def count_cores() -> Words: ...
def cache_size() -> Words: ...
def start_pool() -> None: ...
def dismiss_workers() -> None: ...
def walk_whole(record: int, arguments: int, scratch: int, items: int) -> None: ...
def share_out(record: int, arguments: int, phase: int, threads: int) -> None: ...
def cpuid(leaf: int, subleaf: int, registers: Words) -> None: ...
def saved_state() -> Words: ...
def best_flavour(max_bits: int) -> Words: ...


def best_x86_flavour(max_bits: int) -> int:
    registers = words(4)
    cpuid(0, 0, registers)
    last_leaf = registers[0]
    cpuid(1, 0, registers)
    if (
        last_leaf < 7
        or ~registers[2] & FMA_OSXSAVE_AVX_F16C
        or ~saved_state() & SAVES_AVX
    ):
        return SSE2
    cpuid(7, 0, registers)
    if not registers[1] & HAS_AVX2:
        return SSE2
    if max_bits > 256 and not (
        ~registers[1] & HAS_AVX512 or ~saved_state() & SAVES_AVX512
    ):
        return AVX512_VNNI if registers[2] & HAS_AVX512_VNNI else AVX512
    cpuid(7, 1, registers)
    return AVX2_VNNI if registers[0] & HAS_AVX_VNNI else AVX2


def initial_threads() -> Words:
    if number_in(own_variable) > 0:
        return number_in(own_variable)
    if number_in(openmp_variable) > 0:
        return number_in(openmp_variable)
    return sym_max(count_cores(), 1)


def open_host(host: Host, options: Words) -> Words:
    """Gives the flavour. Threads that meet here at first all find the same."""
    process = shared_process()
    if not acquired(process + IS_KNOWN):
        process.best = best_flavour(512)
        process.best_to_256_bits = best_flavour(256)
        process.default_threads = initial_threads()
        process.last_cache = cache_size() if cache_size() > 0 else ASSUMED_CACHE_BYTES
        if not exchange(process + HAS_STARTED, 1):
            start_pool()
        exchange(process + IS_KNOWN, 1)
    options = options if options else no_options
    host.options = options
    host.thread_count = sym_min(
        (
            options.wanted_threads
            if options.wanted_threads > 0
            else process.default_threads
        ),
        MAX_THREADS,
    )
    bits = options.max_vector_bits
    if bits > 0 and bits < 512:
        return SSE2 if bits < 256 else process.best_to_256_bits
    return process.best


def is_its_device(host: Host, device: int) -> int:
    return device & 0xFFFFFFFF == CPU or device & 0xFFFFFFFF == PINNED


def locate(host: Host, data: int, offset: int) -> int:
    return data + offset


def constants(host: Host) -> Words:
    return constant_bytes


def fault_flag(host: Host) -> int:
    """Each launch has its own."""
    return 0


def obtain(host: Host, nbytes: int) -> Words:
    options = host.options
    nbytes += 2 * ALIGNMENT
    if options.allocate:
        block = call_with_two(options.allocate, options.user, nbytes)
    else:
        block = take_kept(nbytes)
    host.obtained = block
    return block + 2 * ALIGNMENT & -ALIGNMENT if block else 0


def take_kept(nbytes: int) -> Words:
    """Fresh pages cost more than most kernels, so the last call's memory is used again.

    It is freed if it has long been too large. The next waits longer, in case this is a loop.
    """
    block = exchange(shared_process() + KEPT, 0)
    patience = block.patience if block else FIRST_PATIENCE
    if block and block.kept_bytes >= nbytes:
        is_small = nbytes <= block.kept_bytes // 2
        block.small_calls = block.small_calls + 1 if is_small else 0
        if block.small_calls < patience:
            return block
        patience = sym_min(8 * patience, MAX_PATIENCE)
    c_free(block)
    block = c_malloc(nbytes)
    if block:
        if nbytes > 2 * HUGE_PAGE_BYTES:
            first = block + HUGE_PAGE_BYTES & -HUGE_PAGE_BYTES
            ask_for_huge_pages(first, block + nbytes - first & -HUGE_PAGE_BYTES)
        block.kept_bytes = nbytes
        block.small_calls = 0
        block.patience = patience
    return block


def give_back(host: Host) -> None:
    options = host.options
    if not options.allocate:
        c_free(exchange(shared_process() + KEPT, host.obtained))
    elif options.release:
        call_with_two(options.release, options.user, host.obtained)


def free_kept() -> None:
    c_free(exchange(shared_process() + KEPT, 0))


def release_all() -> None:
    free_kept()
    dismiss_workers()


def launch(host: Host, kernel: int, packed: Words) -> int:
    record = packed + LAUNCHING_WORDS * WORD_BYTES
    arguments = record + packed.record_words * WORD_BYTES
    arguments[packed.argument_words] = packed.spare_memory + packed.seat_bytes
    record[CELL] = kernels + kernel * WORD_BYTES
    record[GUEST] = host
    flag = words(1)
    flag[0] = 0
    if record[FLAG] >= 0:
        arguments[record[FLAG]] = flag
    # A kernel that needs no scratch memory takes any address.
    host.seats = packed.spare_memory if packed.seat_bytes else packed
    if record[GRAIN] == RUN_IN_PLACE:
        walk_whole(record, arguments, host.seats, record[ITEMS])
    else:
        for phase in range(record[PHASES]):
            host.seats_taken = 1
            sweeps = phase if record[PHASES] > 1 else ALL_PHASES
            share_out(record, arguments, sweeps, host.thread_count)
    return Failure.BAD_INDEX if flag[0] else 0


def seat_for(record: Words, thread: int) -> Words:
    """A thread's scratch memory, or 0 if it is not to help. Thread 0 always has some."""
    host = record[GUEST]
    seat = fetch_add(host + SEATS_TAKEN, 1) if thread else 0
    return host.seats + seat * SCRATCH_BYTES if seat < host.thread_count else 0


def options_of(record: Words) -> Words:
    return record[GUEST].options
