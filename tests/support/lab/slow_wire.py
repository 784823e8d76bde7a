"""A wire between two new tap devices that delays and loses packets, for kernels without netem."""

import asyncio
import fcntl
import os
import random
import struct
import sys
from contextlib import suppress

_TUNSETIFF, _TAP_WITHOUT_HEADER = 0x400454CA, 0x1002
_ARP = b"\x08\x06"


def tap(name):
    device = os.open("/dev/net/tun", os.O_RDWR)
    fcntl.ioctl(device, _TUNSETIFF, struct.pack("16sH22x", name.encode(), _TAP_WITHOUT_HEADER))
    return device


def main(near, far, delay, loss):
    loop, chance = asyncio.new_event_loop(), random.Random(1)

    def deliver(device, frame):
        with suppress(OSError):  # It is not up yet.
            os.write(device, frame)

    def carry(source, target):
        frame = os.read(source, 65536)
        if frame[12:14] == _ARP or chance.random() >= float(loss):
            loop.call_later(float(delay), deliver, target, frame)

    one, other = tap(near), tap(far)
    loop.add_reader(one, carry, one, other)
    loop.add_reader(other, carry, other, one)
    print("ready", flush=True)
    loop.run_forever()


if __name__ == "__main__":
    main(*sys.argv[1:])
