"""A show by itself in the test window, without a play screen round it."""

from game.engine.inputs import DEFAULT_HANDLING, Action
from game.engine.match import Match
from game.storage.effects import Effects
from game.ui.screens.screen import Screen
from game.ui.views.grid_scene import GridScene

NO_EFFECTS = Effects(**dict.fromkeys(Effects.model_fields, 0))


class Listener:
    def __init__(self):
        self.effects, self.music = [], []

    def play_effect(self, path, volume):
        assert path.is_file()
        self.effects.append(path.stem)

    def play_music(self, music, volume):
        self.music.append(music)
        self.volume = volume

    def set_music_volume(self, volume):
        self.volume = volume

    def close(self):
        pass


class Stage(Screen):
    def __init__(self, user, level):
        super().__init__(user.app)
        self.match = Match(level, 1, [DEFAULT_HANDLING] * level.mode_traits.players)
        self.show = GridScene(user.app, self.match)
        self.game, self.well = self.match.games[0], self.show.wells[0]
        user.app.audio.speaker = Listener()
        self.heard = user.app.audio.speaker.effects
        user.app.push(self)
        user.app.build()

    def press(self, actions):
        for action in map(Action, actions.split()):
            self.match.apply(0, action)
            self.match.apply(0, action, False)

    def run(self, ticks):
        for _ in range(ticks):
            self.show.tick(self.match.tick(), {0})

    def build(self, ui):
        p, wells = ui.p, self.show.wells
        self.show.draw_behind(p)
        for well, box in zip(wells, p.canvas.inset(40).columns(len(wells)), strict=True):
            well.fit(p, box)
            well.draw(p)
        self.show.draw_over(p)


def picture(user):
    import arcade

    user.window.on_draw()
    return arcade.get_image().convert("RGB")


def drawn(user):
    """All that the next frame would hold."""
    user.app.build()
    return user.app.ui.p.batches
