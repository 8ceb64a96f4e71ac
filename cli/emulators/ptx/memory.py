"""The three state spaces, each checking every access."""

import bisect
from collections.abc import Iterable
from typing import Any

import numpy as np

from .model import POISON, Array, Fault, Mask, Variable

NOBODY, SEVERAL = -1, -2


class Region:
    """An allocation or a variable. It counts its traffic in bytes."""

    def __init__(self, address: int, data: Array) -> None:
        self.address, self.data, self.size = address, data, data.shape[-1]
        self.loaded = self.stored = 0


class AddressSpace:
    def __init__(self, name: str, regions: Iterable[Region] = ()) -> None:
        self.name = name
        self._regions = {region.address: region for region in regions}
        self._starts = sorted(self._regions)

    def map(self, region: Region) -> None:
        self._regions[region.address] = region
        bisect.insort(self._starts, region.address)

    def unmap(self, region: Region) -> None:
        self._starts.remove(region.address)
        del self._regions[region.address]

    def find(self, low: int, high: int) -> Region:
        """The one region that holds all these bytes."""
        index = bisect.bisect(self._starts, low)
        region = self._regions[self._starts[index - 1]] if index else None
        if region is None or high > region.address + region.size:
            raise Fault(f"{self.name} access to {low:#x}..{high:#x} is out of bounds")
        return region

    def bytes(self, address: int, count: int) -> Array:
        region = self.find(address, address + count)
        return region.data[address - region.address :][:count]

    def locate(self, addresses: Array, size: int) -> tuple[Any, Array]:
        """The region that these accesses fall in, and their offsets there."""
        if len(addresses) == 1:
            low = high = any_bits = addresses.item()
        else:
            low, high = int(addresses.min()), int(addresses.max())
            any_bits = int(np.bitwise_or.reduce(addresses))
        if any_bits % size:
            raise Fault(f"misaligned {self.name} access of {size} bytes")
        region = self.find(low, high + size)
        return region, addresses.astype(np.intp) - region.address


class Port:
    """A batch of threads' way into a space. `active` is a mask, or None for all."""

    def __init__(self, space: AddressSpace, count: int) -> None:
        self.space, self.count = space, count

    def load(
        self, active: Mask, addresses: Array, dtype: np.dtype[Any], count: int
    ) -> Array:
        """One array for each element of the vector."""
        size = dtype.itemsize * count
        if active is None:
            return self.read(None, addresses, size).view(dtype).T
        data = np.full((self.count, size), POISON, np.uint8)
        if active.any():
            data[active] = self.read(active, self.per_thread(active, addresses), size)
        return data.view(dtype).T

    def store(self, active: Mask, addresses: Array, values: Array) -> None:
        if active is None or active.any():
            data = np.stack([self.per_thread(active, item) for item in values], 1)
            self.write(active, self.per_thread(active, addresses), data.view(np.uint8))

    def swap(
        self, active: Mask, addresses: Array, expected: Array, new: Array
    ) -> Array:
        """One thread after another, from the last, since no order is promised."""
        seen = np.zeros(self.count, new.dtype)
        given = [self.per_thread(None, item) for item in (addresses, expected, new)]
        for thread in np.flatnonzero(np.ones(self.count) if active is None else active)[
            ::-1
        ]:
            address, wanted, value = (item[thread : thread + 1] for item in given)
            region, (offset,) = self.space.locate(address, new.itemsize)
            place = region.data[offset : offset + new.itemsize].view(new.dtype)
            seen[thread] = place[0]
            if place == wanted:
                place[:] = value
        return seen

    def per_thread(self, active: Mask, values: Array) -> Array:
        """A value for each active thread."""
        if len(values) < self.count:
            values = values.repeat(self.count)
        return values if active is None else values[active]

    def read(self, active: Mask, addresses: Array, size: int) -> Array:
        region, offsets = self.space.locate(addresses, size)
        region.loaded += size * (self.count if active is None else len(offsets))
        return _items(region.data, size)[offsets].view(np.uint8).reshape(-1, size)

    def write(self, active: Mask, addresses: Array, data: Array) -> None:
        size = data.shape[1]
        region, offsets = self.space.locate(addresses, size)
        region.stored += data.size
        _items(region.data, size)[offsets] = data.view(f"V{size}")[:, 0]


def _items(data: Array, size: int) -> Array:
    """The item of this size that starts at each byte."""
    return np.ndarray(len(data) - size + 1, f"V{size}", data, strides=(1,))


class SharedRegion(Region):
    """A copy for each block, and who has touched each byte since the last barrier."""

    def __init__(self, variable: Variable, blocks: int) -> None:
        shape = blocks, variable.size
        super().__init__(variable.address, np.zeros(shape, np.uint8))
        self.is_written = np.zeros(shape, bool)
        self.reader, self.writer = np.full((2, *shape), NOBODY, np.int16)


class SharedPort(Port):
    def __init__(self, variables: Iterable[Variable], blocks: int, width: int) -> None:
        self.regions = [SharedRegion(item, blocks) for item in variables]
        super().__init__(AddressSpace("shared", self.regions), blocks * width)
        self.block, self.thread = np.divmod(np.arange(self.count), width)

    def barrier(self, blocks: Array) -> None:
        for region in self.regions:
            region.reader[blocks] = region.writer[blocks] = NOBODY

    def read(self, active: Mask, addresses: Array, size: int) -> Array:
        if active is None:
            addresses = self.per_thread(None, addresses)
        region, where, thread = self._touch(active, addresses, size)
        if not region.is_written[where].all():
            raise Fault("read of shared memory that was never written")
        _forbid_others(region.writer[where], thread, "reads what another wrote")
        _record(region.reader, where, thread)
        return region.data[where]

    def write(self, active: Mask, addresses: Array, data: Array) -> None:
        region, where, thread = self._touch(active, addresses, data.shape[1])
        _forbid_others(region.reader[where], thread, "overwrites what another read")
        _forbid_others(region.writer[where], thread, "overwrites what another wrote")
        region.data[where], region.is_written[where] = data, True
        if (region.data[where] != data).any():
            raise Fault("shared memory race: threads write different values at once")
        _record(region.writer, where, thread)

    def _touch(
        self, active: Mask, addresses: Array, size: int
    ) -> tuple[SharedRegion, Array, Array]:
        region, offsets = self.space.locate(addresses, size)
        where = self.per_thread(active, self.block)[:, None], offsets[:, None] + range(
            size
        )
        return region, where, self.per_thread(active, self.thread)[:, None]


def _forbid_others(earlier: Array, thread: Array, deed: str) -> None:
    if ((earlier != NOBODY) & (earlier != thread)).any():
        raise Fault(f"shared memory race: a thread {deed}, with no barrier between")


def _record(log: Array, where: Array, thread: Array) -> None:
    earlier = log[where]
    log[where] = thread
    is_shared = (log[where] != thread) | ((earlier != NOBODY) & (earlier != thread))
    log[tuple(np.broadcast_to(item, is_shared.shape)[is_shared] for item in where)] = (
        SEVERAL
    )
