"""Reactions place by place, as the file format states them. It shares no code with the engine.

It takes and gives what `blockfall settle` does, under the gravities `block` and `none`.
"""

from itertools import product

from tests.support import plain_clears

TESTS = {".": {"is": "empty"}, "#": {}, "=": {"is": "wall"}, "a": {"same": "color"}}
TESTS["!"] = {"clearing": True}
CHANGES = {"k": {}, "+": {"special": "next"}}


def _listed(value):
    return [value] if isinstance(value, str) else value


def _ways(reaction):
    pictures = [[list(row) for row in reaction[side]] for side in ("find", "make")]
    turns = reaction.get("turns", "none")
    for first in [pictures, [[row[::-1] for row in one] for one in pictures]][
        : 1 + (turns != "none")
    ]:
        for _ in range(4 if turns == "all" else 1):
            yield first
            first = [[[row[x] for row in one[::-1]] for x in range(len(one[0]))] for one in first]


class Well:
    def __init__(self, given):
        self.given, rows = given, given["rows"]
        self.width, self.height = len(rows[0]), len(rows)
        self.top = self.height - given.get("hidden_rows", 0)
        self.specials = {one["name"]: one for one in given["specials"]} | {"none": {}}
        drawn = {
            (x, y): c for y, row in enumerate(rows[::-1]) for x, c in enumerate(row) if c != "."
        }
        legend = given["legend"]
        self.walls = {at: char for at, char in drawn.items() if legend[char].get("wall")}
        self.cells = {
            at: {"special": "none", "char": char, **legend[char]}
            for at, char in drawn.items()
            if at not in self.walls
        }
        self.clears, self.points = [], 0
        self.rests = self.width * self.height

    def has(self, cell, flag):
        return bool(cell.get(flag) or self.specials[cell["special"]].get(flag))

    def fall(self):
        for _, y, x in product(*[range(self.height)] * 2, range(self.width)):
            cell, under = self.cells.get((x, y)), (x, y - 1)
            is_free = y and under not in self.cells and under not in self.walls
            if (
                self.given["gravity"] == "block"
                and cell
                and is_free
                and not self.has(cell, "anchored")
            ):
                self.cells[under] = self.cells.pop((x, y))

    def found_by_rule(self):
        """The clears, and all that they mark."""
        seen = {at: cell for at, cell in self.cells.items() if at[1] < self.top}
        rule, match = self.given["clear"], self.given["match"]
        if rule in ("none", "rows", "lines"):
            solid = {*self.cells, *self.walls}
            lines = plain_clears.full_rows(solid, self.width) * (rule != "none")
            lines += plain_clears.full_columns(solid, self.width, self.height) * (rule == "lines")
            clears = [line & seen.keys() for line in lines if line & seen.keys()]
            return clears, set().union(*clears)
        inert, clears = {at for at, cell in seen.items() if self.has(cell, "inert")}, []
        for color in {cell["color"] for cell in seen.values()}:
            own = {at for at, cell in seen.items() if cell["color"] == color} - inert
            if rule == "runs":
                clears += plain_clears.runs(own, match, self.given["diagonals"])
            elif rule == "groups":
                clears += plain_clears.groups(own, match)
            else:
                sides = {0, self.width - 1}
                clears += [
                    one for one in plain_clears.groups(own, 1) if sides <= {x for x, _ in one}
                ]
        return clears, plain_clears.with_touching(set().union(*clears), inert)

    def meets(self, at, test, same):
        (x, y), cell = at, self.cells.get(at)
        is_wall = at in self.walls or not 0 <= x < self.width or y < 0
        if y >= self.top:
            return False
        if "is" in test:
            return {"empty": not (cell or is_wall), "wall": is_wall, "solid": cell or is_wall}[
                test["is"]
            ]
        if not cell or cell["special"] not in _listed(test.get("special", cell["special"])):
            return False
        facts = {
            "color": cell["color"],
            "inert": self.has(cell, "inert"),
            "clearing": at in self.marks,
        }
        if any(test.get(name, value) != value for name, value in facts.items()):
            return False
        shared = _listed(test.get("same", []))
        if "color" in shared and facts["inert"]:
            return False
        return all(same.setdefault(name, cell[name]) == cell[name] for name in shared)

    def change(self, at, char, reaction, same):
        """Gives whether it newly marks or alters."""
        (x, y), cell = at, self.cells.get(at)
        is_inside = 0 <= x < self.width and 0 <= y < self.top and at not in self.walls
        how = (CHANGES | reaction.get("changes", {})).get(char, {})
        if char == "?" or not is_inside or at in self.done or bool(cell) == bool(how.get("new")):
            return False
        if char == "x":
            is_new, self.marks[at] = at not in self.marks, "reaction"
            return is_new
        if char == "-":
            if self.marks.get(at) == "rule":
                del self.marks[at]
            return False
        new = dict(cell or {"char": "*", "special": "none"})
        for name in how.keys() & {"color", "special"}:
            following = self.specials[new["special"]].get("next", "none")
            new[name] = {"same": same.get(name), "next": following}.get(how[name], how[name])
        self.cells[at] = new
        if char == ".":
            del self.cells[at]
        is_altered = self.cells.get(at) != cell
        if self.marks.pop(at, None) or is_altered:
            self.done.add(at)
        self.is_altered |= is_altered
        return is_altered

    def react(self, reaction):
        tests, matches = TESTS | reaction.get("tests", {}), []
        for number, (find, make) in enumerate(_ways(reaction)):
            width, height = len(find[0]), len(find)
            for bottom, left in product(range(1 - height, self.top), range(1 - width, self.width)):
                places = {
                    (left + x, bottom + height - 1 - y): (find[y][x], make[y][x])
                    for y, x in product(range(height), range(width))
                }
                same = {}
                if all(c == "?" or self.meets(at, tests[c], same) for at, (c, _) in places.items()):
                    matches.append((bottom, left, number, places, same))
        has_marked = False
        for *_, places, same in sorted(matches, key=lambda match: match[:3]):
            if any(at in self.done for at, (char, _) in places.items() if char != "?"):
                continue
            effects = [self.change(at, char, reaction, same) for at, (_, char) in places.items()]
            if also := reaction.get("also"):
                axis = {"column": 0, "row": 1}.get(also["in"])
                for at in product(range(self.width), range(self.top)):
                    is_near = axis is None or at[axis] in {place[axis] for place in places}
                    if is_near and (
                        also["find"] == "?" or self.meets(at, tests[also["find"]], same)
                    ):
                        effects.append(self.change(at, also["make"], reaction, same))
            self.points += reaction.get("points", 0) * any(effects)
            has_marked |= any(effects)
        return has_marked

    def run_pass(self, when):
        clears, marked = self.found_by_rule() if when == "rest" else ([], set())
        self.marks, self.done, self.is_altered = dict.fromkeys(marked, "rule"), set(), False
        due = [
            one
            for one in self.given["reactions"]
            if one["when"] in (when, "clear") and not self.given["pieces"] % one.get("every", 1)
        ]
        while True:
            done = len(self.done)
            if not sum(self.react(one) for one in due) and done == len(self.done):
                break
        if gone := set(self.marks):
            self.clears.append(
                sum(bool(one & gone) for one in clears) or len(plain_clears.groups(gone, 1))
            )
            self.cells = {at: cell for at, cell in self.cells.items() if at not in gone}
        return bool(gone) or self.is_altered

    def come_to_rest(self, falls):
        if falls:
            self.fall()
        while self.rests:
            self.rests -= 1
            if not self.run_pass("rest"):
                break
            self.fall()


def settled(given):
    well = Well(given)
    well.come_to_rest(well.run_pass("lock") or given["fall"] == "after-lock")
    if well.run_pass("turn"):
        well.come_to_rest(True)
    score, rows, changed = 0, [], []
    for phase, clears in enumerate(well.clears, 1):
        score = (score + 10 * clears * clears) * phase
    for row, y in enumerate(reversed(range(well.height))):
        cells = [well.cells.get((x, y)) for x in range(well.width)]
        rows.append(
            "".join(c["char"] if c else well.walls.get((x, y), ".") for x, c in enumerate(cells))
        )
        for x, cell in enumerate(cells):
            entry = cell and {"special": "none"} | given["legend"].get(cell["char"], {"color": ""})
            if cell and any(cell[name] != entry[name] for name in ("color", "special")):
                changed.append({"at": [x, row], "color": cell["color"], "special": cell["special"]})
    return {"rows": rows, "changed": changed, "clears": well.clears, "score": score + well.points}
