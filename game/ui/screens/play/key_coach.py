"""Shows each key beside the well in the first game that needs it."""

from collections.abc import Collection
from functools import partial

from game.engine.inputs import Action
from game.formats.codecs.input_text import log_of
from game.render import theme
from game.session.session import Session
from game.ui.screens.play.side_text import hovers
from game.ui.screens.screen import Host
from game.ui.toolkit.box import Box
from game.ui.toolkit.painter import Painter
from game.ui.views.hud import SIDE, Layout
from game.ui.views.key_prompts import PROMPTS, Prompt, draw_key_prompts, prompts_height

_MOST_AT_ONCE = 3
_WIDTH = 190


def _actions_needed(session: Session) -> Collection[Action]:
    """Those of the level's solution, or else all that do something in it."""
    rules = session.level.parts[0].rules
    if session.doc.solution:
        needed = {action for _, (action, _) in log_of(session.doc.solution.inputs)}
    else:
        is_allowed = {Action.HOLD: rules.hold, Action.FLIP: rules.flip}
        is_allowed[Action.DROP] = rules.drop_key != "none"
        needed = {action for action in Action if is_allowed.get(action, True)}
    if any(part.rules.hovers for part in session.level.parts):
        needed -= {Action.LEFT, Action.RIGHT, Action.DOWN, Action.DROP}  # The mouse does those.
    return needed - ({Action.HOLD} if rules.tray else set())


class KeyCoach:
    def __init__(self, host: Host, session: Session) -> None:
        self._host, self._hovers = host, hovers(session.game.play)
        known, needed = host.settings.keys_known, _actions_needed(session)
        new = [one for one in PROMPTS if one.id not in known and one.is_among(needed)]
        # The wells of a duel leave no room, and its keys are shown before it begins.
        self.prompts: list[Prompt] = [] if session.series else new[:_MOST_AT_ONCE]
        self._used: set[Action] = set()
        self._seat = "solo"

    def note(self, action: str | None, by_pad: bool) -> None:
        """A prompt stays until the game ends, but no later game has it."""
        if not self.prompts or action not in tuple(Action):
            return
        self._used.add(Action(action))
        self._seat = "pad" if by_pad else "solo"
        known = self._host.settings.keys_known
        if new := [
            one.id for one in self.prompts if one.is_among(self._used) and one.id not in known
        ]:
            self._host.library.settings.set(keys_known=(*known, *new))

    def draw(self, p: Painter, layout: Layout) -> Layout:
        """Low down, under the next pieces or else beyond them. Gives what is left."""
        height = prompts_height(len(self.prompts), theme.CONTROL)
        column = layout.under_next if layout.under_next.h >= height else layout.aside
        width = min(_WIDTH, p.canvas.right - theme.S - column.x)
        if not self.prompts or width < SIDE:
            return layout
        box = Box(column.x, column.bottom - height, width, height)
        key_for = partial(self._host.devices.key_in_play, self._seat, self._hovers)
        names = (key_for(action) for prompt in self.prompts for action in prompt.shown)
        draw = partial(draw_key_prompts, p, box, self.prompts, key_for, self._used)
        p.as_before((self, box, len(self._used), *names), draw)
        under_next, aside = (
            room._replace(h=min(room.h, box.y - theme.S - room.y)) if room.right > box.x else room
            for room in (layout.under_next, layout.aside)
        )
        return layout._replace(under_next=under_next, aside=aside)
