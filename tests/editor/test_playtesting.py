from multiprocessing import active_children

from editor.model.drafts import shapes_in
from game.ui.screens.play.playback_screen import PlaybackScreen
from tests.support.boards import level_doc
from tests.support.desktop import wait_for


def test_a_loss_is_watched_and_weights_are_applied_as_one_step(user):
    user.app.edit(level_doc(["## ##", "#.# .#. #.#"], size=(4, 5), gravity="row"))
    session = user.app.screens[-1].session
    before = session.whole
    user.keys("F7")
    user.waits_to_see("With the suggested weights")
    assert (user.sees("TETROMINOES"), user.sees("LAST RUN")) == (True, False)
    assert user.app.ui.p.texts.index("B") < user.app.ui.p.texts.index("A")
    user.keys("W")
    assert isinstance(user.app.screens[-1], PlaybackScreen)
    user.keys("Esc")
    user.click("apply-weights")
    square, cross = shapes_in(session.whole).shapes
    assert square.weight > cross.weight
    user.keys("F7")
    assert (user.sees("TETROMINOES"), user.sees("LAST RUN")) == (True, True)
    user.click("done")
    user.keys("Ctrl+Z")
    assert session.whole is before


def test_a_playtest_whose_worker_dies_says_so(user):
    others = set(active_children())
    user.app.edit(level_doc("pentominoes"))
    user.keys("F7")
    report = user.screen

    def has_closed():
        user.wait(0.05)
        for worker in set(active_children()) - others:
            worker.kill()
        return user.screen is not report

    wait_for(has_closed, "the report to close")
    assert user.sees("The playtest failed: the background work stopped unexpectedly.")
