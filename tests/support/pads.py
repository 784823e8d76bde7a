"""A controller that sends pyglet's events."""


class FakePad:
    name = "Test pad"

    def __init__(self):
        self.handlers = []
        self.is_open = False

    def open(self):
        self.is_open = True

    def push_handlers(self, handler):
        self.handlers.append(handler)

    def remove_handlers(self, handler):
        self.handlers.remove(handler)

    def send(self, event, *values):
        for handler in self.handlers if self.is_open else ():
            getattr(handler, event)(self, *values)

    def tap(self, *buttons):
        for button in buttons:
            self.send("on_button_press", button)
            self.send("on_button_release", button)

    def lean(self, x, y):
        self.send("on_dpad_motion", (x, y))
        self.send("on_dpad_motion", (0, 0))


def plug_in(user):
    pad = FakePad()
    user.window.pads.on_connect(pad)
    return pad
