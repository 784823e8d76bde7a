"""Edits at the limits. Each time is a whole frame: the input, the edit, and the new picture.

There are 20 strokes and their undos, judged at the 95th percentile. Each stroke in the large set
is on a shape that has not been drawn before.
"""

from functools import partial
from statistics import median

from editor.model.drafts import shapes_in
from game.formats.documents import read_data, write_json
from game.ui.toolkit.controls import Pointer
from tests.benchmarks.rows import Row
from tests.benchmarks.scenes import FRAME, crowded_level, frame, ms, percentile, user_at_the_menu

STROKES = 20
SHAPES = 1000
LIBRARY_ITEMS = 1000


def row(work: str, times) -> Row:
    slow = percentile((one.whole for one in times), 0.95)
    return Row(
        work,
        f"median {ms(median(one.whole for one in times))}, 95th percentile {ms(slow)}",
        f"{ms(FRAME)}, one frame",
        f"{slow / FRAME:.2f} times; {ms(percentile((one.own for one in times), 0.95))} is Python",
        "within one frame",
        slow <= FRAME,
    )


def stroke_rows(user, where: str, boxes_of_stroke) -> list[Row]:
    app, session = user.app, user.screen.session
    first, strokes = session.draft, []
    frame(user)
    for number in range(STROKES):
        start, *rest = (Pointer(box.cx, box.cy) for box in boxes_of_stroke(number))
        before = session.draft
        app.ui.time += 1
        strokes.append(frame(user, partial(app.mouse_down, start)))
        strokes += [frame(user, partial(app.mouse_move, pointer)) for pointer in rest]
        strokes.append(frame(user, partial(app.mouse_up, rest[-1])))
        assert session.draft != before
    pause = max(frame(user).whole for _ in range(120))
    undos = [frame(user, partial(user.keys, "Ctrl+Z")) for _ in range(STROKES)]
    assert session.draft == first
    user.screen.close()
    return [
        row(f"Brush stroke, {where}", strokes),
        row(f"Undo, {where}", undos),
        Row(f"Longest frame of the pause after it, {where}", ms(pause)),
    ]


def board_rows(user) -> list[Row]:
    user.app.edit(crowded_level(40, 80, 80))
    canvas = user.screen.board.canvas
    return stroke_rows(
        user,
        "full 40 by 80 board",
        lambda n: [canvas.view.frame.box(5 + x, 3 * n + x // 3) for x in range(12)],
    )


def many_shapes():
    bits = (f"{n * 40503 % 65536 | 1:016b}" for n in range(1, SHAPES + 1))
    drawings = (text.replace("0", ".").replace("1", "#") for text in bits)
    shapes = [{"rows": [text[at : at + 4] for at in range(0, 16, 4)]} for text in drawings]
    return read_data({"shapes": shapes}).document


def shape_rows(user) -> list[Row]:
    user.app.edit(many_shapes())
    session = user.screen.session
    assert len(shapes_in(session.draft).shapes) == SHAPES
    frame(user)
    scrolls = [frame(user, partial(user.keys, "]")) for _ in range(200)]

    def boxes(number):
        session.select(number * 40)
        return [user.canvas_cell(x, 1) for x in range(1, 11)]

    where = f"set of {SHAPES:,} shapes"
    return [row(f"Next shape, {where}", scrolls), *stroke_rows(user, where, boxes)]


def library_row(user) -> Row:
    level = crowded_level(10, 20, 8)
    folder = user.app.library.folder_for(type(level))
    folder.mkdir()
    for number in range(LIBRARY_ITEMS):
        (folder / f"{number}.json").write_text(write_json(level.changed(name=f"Level {number}")))
    frame(user)
    opening = frame(user, partial(user.click, "library")).whole
    assert user.screen_name == "LibraryScreen"
    return Row(f"Open a library of {LIBRARY_ITEMS:,} levels", ms(opening))


def report() -> list[Row]:
    with user_at_the_menu() as user:
        return [*board_rows(user), *shape_rows(user), library_row(user)]
