"""How strong each effect of a game is."""

from game.formats.model.fields import Model


class Effects(Model):
    pass
