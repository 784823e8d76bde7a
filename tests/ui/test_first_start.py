"""The welcome, the menu, and keys that are shown when they are first needed."""

from random import Random

from game.engine.play.play import Play
from game.formats.building import to_level
from game.formats.documents import bundled_pack, problems_of
from game.formats.model.recording import Solution
from game.formats.model.shape_set import ShapeSetDoc
from game.formats.sources import read_file
from game.search.prover import prove
from game.session.lessons import mould_lesson
from game.ui.screens.welcome.welcome_screen import Welcome, is_first_start
from tests.support.boards import level_doc


def comes(user, text):
    return any(user.wait(0.5) or user.sees(text) for _ in range(20))


def test_the_welcome_has_a_chain_a_drawn_shape_and_a_bomb(user):
    library = user.app.library
    assert is_first_start(library)
    user.app.push(Welcome(user.app))
    user.keys("Enter")
    assert (user.sees("Move"), user.sees("Turn")) == (True, False)
    user.keys("Space")
    assert comes(user, "Nearly!")
    user.wait(1)
    user.keys("Right", "Right", "Right", "Space")
    assert comes(user, "a chain!")
    assert comes(user, "draw a shape")
    user.keys("Space", "Right", "Space", "Up", "Space", "Enter")
    user.keys("Right", "Right", "Space")
    assert (comes(user, "bomb"), user.sees("Turn")) == (True, True)
    user.keys("Up", "Right", "Right", "Right", "Space")
    assert comes(user, "You are ready")
    user.keys("Enter")
    assert user.sees("Tumbletown")
    [kept] = library.files(ShapeSetDoc)
    assert read_file(kept.path).document.shapes[0].rows == (".#", "##")
    assert not library.records.history
    user.restart()
    assert not is_first_start(user.app.library)


def test_one_key_skips_the_welcome_from_any_step(user):
    for before in ((), ("Enter",)):
        user.app.push(Welcome(user.app))
        user.keys(*before, "Esc")
        assert (user.screen_name, is_first_start(user.app.library)) == ("Menu", False)


def test_a_globe_leads_from_the_welcome_and_the_menu_to_the_languages(user):
    user.app.push(Welcome(user.app))
    for _ in range(2):
        user.click("languages")
        assert user.sees("日本語")
        user.keys("Esc", "Esc")


def test_any_drawing_can_be_dropped_into_its_mould():
    random, canvas = Random(1), [(x, y) for x in range(5) for y in range(5)]
    for count in (1, 2, 2, 3, 4, 6, 8, 11, 14, 18, 22, 25):
        lesson = mould_lesson(random.sample(canvas, count), "#f2606c")
        level = to_level(lesson.level)
        assert not any(problem.is_error for problem in problems_of(lesson.level))
        assert not Play(level).board.filled & level.board.grid.mask(lesson.target)
        assert prove(level, lambda: True).result == "solved"


def test_a_key_is_shown_until_a_game_has_used_it(user):
    def prompts(inputs):
        solution = {"inputs": inputs}
        user.app.play(level_doc(queue="T", start_level=0).changed(solution=Solution(**solution)))
        user.app.build()
        return [word for word in ("Move", "Turn", "Drop", "Flip") if word in user.app.ui.p.texts]

    assert prompts("left drop") == ["Move", "Drop"]
    user.keys("Right")
    assert user.sees("Move")
    user.restart()
    assert prompts("left ccw drop") == ["Turn", "Drop"]


def test_continue_leads_to_the_next_level_of_the_journey(user):
    assert not user.sees("Continue")
    first, second = bundled_pack("journey").levels[:2]
    user.keys("Enter", "Enter")
    keys = {"left": "Left", "right": "Right", "drop": "Space"}
    for word in first.solution.inputs.split():
        user.wait(int(word) / 60) if word.isdigit() else user.keys(keys[word])
    user.wait(2)
    user.restart()
    assert user.sees(second.name)
    user.keys("Enter")
    assert user.screen.doc.name == second.name
