"""The command, with what a trial needs changed first: `WHAT VALUE ARGUMENT...`."""

import sys


def set_version(version):
    import game

    game.__version__ = version


def tell_public_ip(ip):
    """A real relay tells an endpoint how it looks from outside, and the stand-in cannot."""
    import iroh

    bind = iroh.Endpoint.bind

    async def bind_and_tell(options):
        endpoint = await bind(options)
        port = next(one for one in endpoint.bound_sockets() if "[" not in one).split(":")[1]
        await endpoint.add_external_addr(f"{ip}:{port}")
        return endpoint

    iroh.Endpoint.bind = bind_and_tell


if __name__ == "__main__":
    {"version": set_version, "public-ip": tell_public_ip}[sys.argv[1]](sys.argv[2])
    from game.cli.main import main

    sys.exit(main(sys.argv[3:]))
