"""An allocator for NumPy's own arrays, which keeps large blocks for the next array of their size.

It wraps NumPy's usual one. A block that it has to ask for displaces as many idle bytes, so that
keeping them adds little to a program's peak.

No more bytes are idle than recent calls needed at once. Results that outlive their call count
towards a later call's needs only if they reused memory, or would have but for that bound. So a
loop that holds several results keeps all their blocks, and a list that is freed once does not.
"""

from ....host_dsl.arithmetic import sym_max, sym_min
from ....host_dsl.language import Words, exchange, static, store_release
from ..recycling import MAX_IDLE, MIN_BYTES, RECENT_CALLS, RecyclerState

recycler: RecyclerState = static(RecyclerState)
# The oldest come first.
idle_blocks, idle_sizes = static(MAX_IDLE), static(MAX_IDLE)


def enter(size: int) -> int:
    """A thread that finds another here goes straight to the usual allocator."""
    return size >= MIN_BYTES and not exchange(recycler.is_entered, 1)


def leave() -> None:
    store_release(recycler.is_entered, 0)


def take_idle(index: int) -> Words:
    block = idle_blocks[index]
    recycler.idle_bytes -= idle_sizes[index]
    recycler.idle_count -= 1
    for later in range(index, recycler.idle_count):
        idle_blocks[later] = idle_blocks[later + 1]
        idle_sizes[later] = idle_sizes[later + 1]
    return block


def shrink_to(nbytes: int) -> None:
    """Frees the oldest blocks until no more than so many bytes are idle, and one more would fit."""
    while recycler.idle_count == MAX_IDLE or recycler.idle_bytes > sym_max(nbytes, 0):
        size = idle_sizes[0]
        recycler.usual_free(recycler.usual_context, take_idle(0), size)


def forget_idle() -> None:
    if enter(MIN_BYTES):
        shrink_to(0)
        recycler.in_use = 0
        recycler.refused = 0
        recycler.need = 0
        recycler.earlier_need = 0
        leave()


def begin_call() -> None:
    if enter(MIN_BYTES):
        recycler.in_use = sym_max(recycler.in_use - recycler.fresh, 0)
        recycler.fresh = 0
        recycler.calls += 1
        if recycler.calls > RECENT_CALLS:
            recycler.earlier_need = recycler.need
            recycler.need = 0
            recycler.refused = 0
            recycler.calls = 1
            shrink_to(recycler.earlier_need)
        leave()


def recycled_malloc(context: Words, size: int) -> Words:
    block = 0
    if enter(size):
        block = reuse(size)
        leave()
    return block if block else recycler.usual_malloc(context, size)


def reuse(size: int) -> Words:
    """Returns the newest idle block of that size, or else makes room for one and returns 0."""
    recycler.in_use = sym_max(recycler.in_use + size, 0)
    recycler.need = sym_max(recycler.need, recycler.in_use)
    index = recycler.idle_count
    while index:
        index -= 1
        if idle_sizes[index] == size:
            return take_idle(index)
    recycler.fresh = sym_max(recycler.fresh + sym_max(size - recycler.refused, 0), 0)
    recycler.refused = sym_max(recycler.refused - size, 0)
    shrink_to(recycler.idle_bytes - size)
    return 0


def recycled_free(context: Words, block: Words, size: int) -> None:
    is_kept = 0
    if enter(size):
        is_kept = keep(block, size)
        leave()
    if not is_kept:
        recycler.usual_free(context, block, size)


def keep(block: Words, size: int) -> int:
    """Makes a block idle, if the bound allows."""
    recycler.in_use = sym_max(recycler.in_use - size, 0)
    bound = sym_min(sym_max(recycler.need, recycler.earlier_need), recycler.idle_limit)
    if size > bound:
        return False
    before = recycler.idle_bytes
    shrink_to(bound - size)
    recycler.refused += before - recycler.idle_bytes
    idle_blocks[recycler.idle_count] = block
    idle_sizes[recycler.idle_count] = size
    recycler.idle_count += 1
    recycler.idle_bytes += size
    return True
