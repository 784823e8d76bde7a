"""A stand-in for iroh's relay. It passes packets on by key, and checks nobody's."""

import asyncio
import logging
import os
import sys
from contextlib import suppress

from websockets.asyncio.server import serve
from websockets.exceptions import ConnectionClosed

CHALLENGE, ADMITTED, PING, PONG = b"\x00", b"\x02", 9, b"\x0a"
DELIVERED_AS = {4: b"\x06", 5: b"\x07"}
clients = {}


async def relay(client):
    with suppress(ConnectionClosed):
        await client.send(CHALLENGE + os.urandom(16))
        key = (await client.recv())[1:33]
        clients[key] = client
        await client.send(ADMITTED)
        async for frame in client:
            if frame[0] == PING:
                await client.send(PONG + frame[1:])
            elif frame[0] in DELIVERED_AS and (target := clients.get(frame[1:33])):
                with suppress(ConnectionClosed):
                    await target.send(DELIVERED_AS[frame[0]] + key + frame[33:])


def answer_probe(connection, request):
    return None if request.path.startswith("/relay") else connection.respond(200, "")


async def main(ip, port):
    logging.disable()
    options = {"subprotocols": ["iroh-relay-v2"], "process_request": answer_probe}
    async with serve(relay, ip, int(port), compression=None, **options) as server:
        print("ready", flush=True)
        await server.serve_forever()


if __name__ == "__main__":
    asyncio.run(main(*sys.argv[1:]))
