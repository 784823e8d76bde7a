"""Frames and ticks against a simulated clock and display."""

from collections import Counter
from itertools import pairwise
from math import ceil
from random import Random

import pytest

from game.ui.input.frame_pacer import Pacer, frame_rate
from game.ui.input.ticker import Ticker


def frames(rate, seconds, display=0, stall_at=None):
    """Each frame's start and ticks. Every sleep is up to 2 ms too long, and work takes 1 to 3."""
    random, pacer, ticker, now, log = Random(1), Pacer(rate, 0), Ticker(), 0, []
    while now < seconds:
        now = max(now, pacer.due + random.uniform(0, 0.002))
        log.append((now, len(ticker.ticks(pacer.begin_frame(now)))))
        now += random.uniform(0.001, 0.003) + 0.05 * (len(log) == stall_at)
        if display:
            now = ceil(now * display) / display
            pacer.follow_display(now)
    return log


@pytest.mark.parametrize(
    ("rate", "gaps"),
    [(60, {1}), (59.94, {1}), (120, {2}), (119.88, {2}), (144, {2, 3}), (165, {2, 3})],
)
@pytest.mark.parametrize("vsync", [False, True])
def test_ticks_fall_evenly_among_the_frames(rate, gaps, vsync):
    log = frames(rate, 60, display=rate * vsync)
    ticking = [number for number, (_, ticks) in enumerate(log) if ticks]
    assert len(log) == pytest.approx(60 * rate, abs=3)
    assert max(ticks for _, ticks in log) == 1
    assert {later - number for number, later in pairwise(ticking)} == gaps
    assert len(ticking) == pytest.approx(3600, rel=0.002)


def test_a_display_a_little_slower_than_it_says_costs_no_double_tick():
    assert Counter(ticks for _, ticks in frames(60, 60, display=59.94)).keys() == {1}


@pytest.mark.parametrize("display", [30, 50])
def test_a_much_slower_display_does_not_slow_the_game(display):
    assert sum(ticks for _, ticks in frames(60, 60, display)) == pytest.approx(3600, rel=0.011)


def test_a_stall_is_made_up_in_one_frame():
    ticks = [ticks for _, ticks in frames(60, 2, stall_at=30)]
    assert Counter(ticks) == {1: len(ticks) - 1, 3: 1}


@pytest.mark.parametrize(
    ("chosen", "display", "vsync", "rate"),
    [
        (0, 0, True, 60),
        (0, 1, True, 60),
        (0, 143.9, True, 143.9),
        (0, 240, False, 120),
        (60, 59.94, False, 59.94),
        (60, 144, True, 60),
        (144, 60, True, 60),
        (144, 60, False, 144),
        (120, 0, True, 120),
    ],
)
def test_the_rate_follows_the_display_and_the_settings(chosen, display, vsync, rate):
    assert frame_rate(chosen, display, vsync) == rate


def test_the_settings_reach_the_window(user):
    user.click("settings")
    user.window.on_update(0)
    assert user.window.vsync
    user.click("vsync", "frame_rate:less")
    for _ in range(2):
        user.window.on_update(0)
    pacer = user.window._pacer
    assert (user.window.vsync, pacer.begin_frame(pacer.due)) == (False, 1 / 144)
