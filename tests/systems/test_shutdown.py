"""Each case has a process of its own, as it takes the signals over and may end the process."""

import signal
import subprocess
import sys

import pytest

posix = pytest.mark.skipif(sys.platform == "win32", reason="Windows has no such signals")
with_pyglet = pytest.mark.usefixtures("window")
"""They load pyglet's window module, so a run without windows leaves them out."""
START = """
import signal, threading, time
from game.systems import shutdown as module
module._LONGEST_FRAME = module._RETRY = 0.01
shutdown = module.Shutdown()
def say(word): print(word, flush=True)
steps = [lambda: say("screen"), lambda: say("library")]
"""
WATCH = "shutdown.watch(lambda: steps)\n"
ON_WINDOWS = """
from collections import defaultdict
from types import SimpleNamespace
import pyglet; pyglet.options.shadow_window = False
from game.systems.windows import Windows
handlers, console = defaultdict(lambda: print), []
desktop = Windows(SimpleNamespace(_event_handlers=handlers))
desktop.kernel32 = SimpleNamespace(SetConsoleCtrlHandler=lambda call, add: console.append(call))
desktop.report_endings(shutdown)
"""


def outcome(script):
    done = subprocess.run(
        [sys.executable, "-c", START + script], capture_output=True, text=True, timeout=30
    )
    assert not done.stderr
    return done.returncode, done.stdout.split()


@posix
@pytest.mark.parametrize("name", ["SIGHUP", "SIGINT", "SIGQUIT", "SIGTERM"])
def test_a_stuck_frame_is_rescued_where_it_is(name):
    heed = f"signal.signal(signal.{name}, signal.SIG_DFL)\n"
    stuck = f"signal.raise_signal(signal.{name}); time.sleep(60)"
    assert outcome(heed + WATCH + stuck) == (128 + getattr(signal, name), ["screen", "library"])


@pytest.mark.parametrize(
    "write",
    [
        "with shutdown.saving(): exec(slow)",
        "exec(slow, globals() | {'__name__': 'game.storage.versioned'})",
    ],
)
def test_a_slow_write_is_not_taken_for_a_stuck_frame(write):
    slow = "slow = 'signal.raise_signal(signal.SIGTERM); time.sleep(0.15); say(\"written\")'\n"
    stuck = "\nwhile True: pass"
    assert outcome(WATCH + slow + write + stuck) == (143, ["written", "screen", "library"])


@posix
def test_under_nohup_the_game_outlives_its_terminal():
    nohup = "signal.signal(signal.SIGHUP, signal.SIG_IGN)\n"
    assert outcome(nohup + WATCH + "signal.raise_signal(1); say(shutdown.status)") == (0, ["0"])


def test_a_display_lost_during_the_rescue_repeats_and_skips_no_step():
    script = (
        "steps.insert(1, shutdown.end_now); shutdown.request(143); shutdown.rescue(); say('more')"
    )
    assert outcome(WATCH + script) == (143, ["screen", "library"])


def test_another_thread_leaves_the_rescue_to_the_main_one():
    script = (
        "steps.append(lambda: say(threading.current_thread().name))\n"
        "threading.Thread(target=shutdown.end_now).start()\n"
        "while True: pass"
    )
    assert outcome(WATCH + script) == (1, ["screen", "library", "MainThread"])


@with_pyglet
def test_logging_off_from_windows_rescues_before_it_is_answered():
    script = "handlers[0x16](0x16, 0, 0); say('cancelled'); handlers[0x16](0x16, 1, 0); say('on')"
    assert outcome(WATCH + ON_WINDOWS + script) == (1, ["cancelled", "screen", "library"])


@with_pyglet
def test_a_closing_console_waits_for_the_rescue_but_ctrl_c_is_left_to_its_signal():
    script = (
        "module._LONGEST_FRAME = 60; say(console[0](0))\n"
        "threading.Thread(target=lambda: say(console[0](2))).start()\n"
        "while not shutdown.status: pass\n"
        "time.sleep(0.05); shutdown.rescue()"
    )
    assert outcome(WATCH + ON_WINDOWS + script) == (0, ["0", "screen", "library", "1"])
