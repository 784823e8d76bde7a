"""The steps of docs/first-mode.md, for its test and its picture."""

STROKES = {
    "Plank": [(4, 5), (6, 5)],
    "Corner": [(5, 5), (5, 6), (6, 6)],
    "Arch": [(4, 6), (4, 5), (6, 5), (6, 6)],
}


def build_rubble(user):
    user.show_all_tools(False)
    user.click("editor")
    for number, (name, stroke) in enumerate(STROKES.items()):
        user.click(*["add-a-shape"] * bool(number))
        user.draw(*stroke)
        user.enter("shape-name", name)
    user.click("make-a-level")
    user.enter("width", 8)
    user.enter("height", 16)
    user.click("tab:rules", "more-tools", "page:garbage")
    user.enter("keep", 5)
    user.click("tab:goal", "goal-kind", "goal:garbage")
    user.enter("count", 10)
    user.enter("seconds", 180)
    user.click("more-tools", "medals", "by:more")
    for medal, seconds in (("bronze", 120), ("silver", 75), ("gold", 45)):
        user.enter(medal, seconds)
    user.click("ok")
