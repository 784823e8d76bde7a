"""Finding the boards of a batch that are the same."""

from functools import cache
from hashlib import shake_128

import numpy as np

from game.search.accelerators.sieves.batch.lanes import Numbers, PlaneMeter, Planes

_BLOCK = 4096


@cache
def _factors(count: int, size: int) -> Numbers:
    """Odd, and the same on every machine."""
    random = shake_128(bytes([count % 256])).digest(count * size)
    return (np.frombuffer(random, f"<u{size}") | 1)[:, None]


def _hashes(lanes: Planes) -> Numbers:
    """Their high bits are the well mixed ones."""
    size = 4 if lanes.itemsize < 4 else 8
    factors, sums = _factors(len(lanes), size), np.empty(lanes.shape[1], f"u{size}")
    for first in range(0, len(sums), _BLOCK):
        mixed = lanes[:, first : first + _BLOCK].astype(sums.dtype)
        mixed *= factors
        mixed.sum(0, sums.dtype, sums[first : first + _BLOCK])
    return sums.astype(np.uint64) << 64 - 8 * size


def twins_in(meter: PlaneMeter, *arrays: Planes) -> tuple[Numbers, Numbers]:
    """The first of each kind, and for each board the number of its kind. The arrays have boards
    as their last axis. A few twins may count as different."""
    count = arrays[0].shape[-1]
    lanes = [one.reshape(-1, count) for one in arrays if one.size]
    bits, numbers = count.bit_length(), np.arange(count)
    # With each number in its hash, any way of sorting gives the same order.
    keys = sum(map(_hashes, lanes[1:]), _hashes(lanes[0])) >> bits << bits
    keys = np.sort(keys | numbers.astype(np.uint64))
    order = (keys & (1 << bits) - 1).astype(np.intp)
    keys >>= bits
    is_new = np.append(True, keys[1:] != keys[:-1])
    meter.work += 40 + count * (0.03 + sum(one[:, :1].nbytes for one in lanes) / 4000)
    if is_new.all():
        return numbers, numbers
    later, earlier = order[~is_new], order[is_new][np.cumsum(is_new)[~is_new] - 1]
    is_same = np.ones(len(later), bool)
    for one in lanes:
        is_same &= (one.take(later, 1) == one.take(earlier, 1)).all(0)
        meter.work += len(one) * len(later) / 500
    first = numbers.copy()
    first[later[is_same]] = earlier[is_same]
    is_first = first == numbers
    return np.flatnonzero(is_first), (np.cumsum(is_first) - 1)[first]
