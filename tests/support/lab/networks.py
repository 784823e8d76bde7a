"""Computers, routers and a relay around one switch.

Each is a network namespace, held open by a process that ends when its input does. So nothing is
left behind, even by a test that is killed.
"""

import os
import shutil
import subprocess
import sys
from functools import cache
from itertools import count
from pathlib import Path

ROOT = Path(__file__).parents[3]
SUBNET = "198.51.100"
"""Set aside for examples. It serves as the local network and as the Internet."""
RELAY = f"http://{SUBNET}.1:3340/"
_PATH = os.pathsep.join([os.environ.get("PATH", ""), "/usr/sbin", "/sbin"])
_HOLD = ["sh", "-c", "ip link set lo up && echo ready && exec cat"]
_NAT = """
table ip nat {{
    chain out {{ type nat hook postrouting priority 100; oifname eth0 masquerade {flags}; }}
    chain in {{ type filter hook input priority 0; iifname eth0 drop; }}
}}
"""
"""An early packet must be dropped, or the router would keep its port for it."""


@cache
def missing_reason():
    for tool in ("unshare", "nsenter", "setpriv", "ip", "nft"):
        if not shutil.which(tool, path=_PATH):
            return f"needs Linux with {tool}, to make network namespaces"
    try:
        with Lab() as lab:
            lab.behind_nat()
            lab.switch.run("ip tuntap add probe mode tap")
    except LabError as error:
        return f"network namespaces cannot be made here: {error}"
    return ""


def is_in_a_lab():
    return os.environ.get("LAB_NAMESPACE") == str(Path("/proc/self/ns/net").readlink())


class LabError(Exception):
    pass


class Computer:
    def __init__(self, lab, parent=None):
        self.lab, self.ip, self.port, self.public_ip = lab, "", "", ""
        start = [*parent.prefix, "unshare", "-n"] if parent else ["unshare", "-rn"]
        self.pid = lab.spawn_ready([*start, *_HOLD]).pid
        self.prefix = ["nsenter", "-t", str(self.pid), "-U", "-n", "--preserve-credentials"]

    def run(self, script, given=None):
        process = self.lab.spawn([*self.prefix, "sh", "-ec", script])
        output, errors = process.communicate(given)
        if process.returncode:
            raise LabError(f"{script}: {errors.strip()}")
        return output

    def start(self, *command, **options):
        return self.lab.spawn(self.command(command), **options)

    def python(self, module, *arguments, **options):
        return self.start(sys.executable, "-m", module, *arguments, **options)

    def serve(self, module, *arguments):
        self.lab.spawn_ready(self.command([sys.executable, "-m", module, *arguments]))

    def command(self, command):
        """What runs it on this computer, and ends it with the test."""
        mark = f"LAB_NAMESPACE={Path(f'/proc/{self.pid}/ns/net').readlink()}"
        return [*self.prefix, "setpriv", "--pdeathsig", "KILL", "env", mark, *map(str, command)]

    def cut_off(self):
        """Its packets vanish, and it is not told."""
        self.lab.switch.run(f"ip link set {self.port} nomaster")

    def reconnect(self):
        self.lab.switch.run(f"ip link set {self.port} master switch")

    def change_address(self):
        self.ip = f"{SUBNET}.{next(self.lab.numbers)}"
        self.run(f"ip -4 addr flush dev eth0; ip addr add {self.ip}/24 dev eth0")


class Lab:
    def __init__(self):
        self.numbers = count(10)
        self._processes = []

    def __enter__(self):
        try:
            self.switch = Computer(self)
            # Without an address of its own it takes a port's, and a new port can cut the relay off.
            self.switch.run(
                "ip link add switch address 02:00:00:00:00:01 type bridge;"
                f"ip addr add {SUBNET}.1/24 dev switch; ip link set switch up"
            )
        except LabError:
            self.__exit__()
            raise
        return self

    def __exit__(self, *_):
        for process in reversed(self._processes):
            process.kill()
            process.wait()
            for stream in filter(None, (process.stdin, process.stdout, process.stderr)):
                stream.close()

    def spawn(self, command, env=None, **options):
        pipes = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE)
        env = os.environ | {"PATH": _PATH} | (env or {})
        process = subprocess.Popen(command, cwd=ROOT, env=env, text=True, **pipes | options)
        self._processes.append(process)
        return process

    def spawn_ready(self, command):
        process = self.spawn(command)
        if process.stdout.readline() != "ready\n":
            raise LabError(process.stderr.read().strip())
        return process

    def unplugged(self):
        """A computer that has only loopback."""
        return Computer(self, self.switch)

    def computer(self, delay=0.0, loss=0.0):
        """One on the switch. Its wire delays and loses packets in each direction."""
        one, number = self.unplugged(), next(self.numbers)
        one.port, far = f"port{number}", f"far{number}"
        if delay or loss:
            self.switch.serve("tests.support.lab.slow_wire", one.port, far, delay, loss)
        else:
            self.switch.run(f"ip link add {one.port} type veth peer name {far}")
        self.switch.run(
            f"ip link set {far} netns {one.pid}; ip link set {one.port} master switch up"
        )
        one.ip = f"{SUBNET}.{number}"
        one.run(f"ip link set {far} name eth0 up; ip addr add {one.ip}/24 dev eth0")
        return one

    def behind_nat(self, is_strict=False):
        """A strict router takes a random port for each peer, which defeats hole punching."""
        router, one = self.computer(), self.unplugged()
        home = f"192.168.{next(self.numbers)}"
        router.run(
            f"ip link add lan type veth peer name eth0 netns {one.pid};"
            f"ip addr add {home}.1/24 dev lan; ip link set lan up;"
            "echo 1 > /proc/sys/net/ipv4/ip_forward; nft -f -",
            _NAT.format(flags="fully-random" * is_strict),
        )
        one.ip, one.port, one.public_ip, one.router = f"{home}.2", router.port, router.ip, router
        one.run(
            f"ip addr add {one.ip}/24 dev eth0; ip link set eth0 up;"
            f"ip route add {SUBNET}.0/24 via {home}.1"
        )
        return one

    def start_relay(self):
        self.switch.serve("tests.support.lab.stand_in_relay", f"{SUBNET}.1", 3340)
        return RELAY

    def block_relay(self):
        """From now on, only direct paths carry anything."""
        rule = "type filter hook input priority 0; tcp dport 3340 drop;"
        self.switch.run("nft -f -", f"table ip block {{\nchain in {{ {rule} }}\n}}\n")
