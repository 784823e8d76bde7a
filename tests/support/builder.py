"""Builds a tower with straight drops between two columns, as a careful player would."""

from game.engine.inputs import Action, taps


def _choices(piece, tops, columns):
    for state, pose in enumerate(piece.form.poses):
        for left in range(columns.start, columns.stop - pose.width + 1):
            spans = [[y for x, y in pose.cells if x == n] for n in range(pose.width)]
            row = max(tops[left + n] - min(ys) for n, ys in enumerate(spans))
            holes = sum(row + min(ys) - tops[left + n] for n, ys in enumerate(spans))
            after = tops | {left + n: row + max(ys) + 1 for n, ys in enumerate(spans)}
            bumps = sum(abs(after[x] - after[x + 1]) for x in columns[:-1])
            yield 9 * holes + bumps + row - min(tops.values()), state, left, after


def _press(tower, *actions):
    for one in taps(*actions):
        tower.apply(*one)


def build(tower, columns):
    """Gives whether it won."""
    tops = dict.fromkeys(columns, 0)
    while not tower.end:
        if tower.is_steered:

            def best(piece, tops=tops):
                return min(_choices(piece, tops, columns), key=lambda choice: choice[0])

            if (spare := tower.hand.hold_brings()) and best(spare)[0] < best(tower.piece)[0]:
                _press(tower, Action.HOLD)
            _, state, left, tops = best(tower.piece)
            _press(tower, *[Action.CLOCKWISE] * state)
            steps = round(2 * (left - tower.x))
            _press(tower, *[Action.RIGHT] * steps, *[Action.LEFT] * -steps, Action.DROP)
        tower.tick()
    return tower.end.won
