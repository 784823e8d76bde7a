"""Edits of a campaign, against a plain list of lists."""

from random import Random

import pytest

from editor.model.drafts import EditError
from editor.model.pack import chapters as edits
from editor.model.pack.first_draft import new_campaign
from game.formats.checks.chapters import chapter_problems
from game.formats.documents import problems_of, write_json
from game.formats.model.goal import GoalDoc
from game.formats.model.level import ChapterDoc, LevelDoc, PackDoc
from game.formats.model.look import LookDoc
from game.formats.sources import read_file

WON = LevelDoc(goal=GoalDoc(kind="rows", count=1))


def level(name):
    """One whose name ends in "!" is endless, and gives no medal."""
    return (LevelDoc() if name.endswith("!") else WON).changed(name=name)


def campaign(*groups, **fields):
    made = (edits.Group(ChapterDoc(name=f"of {g[0]}", levels=1), (*map(level, g),)) for g in groups)
    return edits.regrouped(PackDoc(levels=(), **fields), made)


def outline(pack):
    names = iter(one.name for one in pack.levels)
    return [(one.name, [next(names) for _ in range(one.levels)]) for one in pack.chapters]


def medals(pack):
    return [one.medals for one in pack.chapters]


def random_edit(random, pack, model, new):
    """Makes it in both."""
    places = [(c, n) for c, (_, names) in enumerate(model) for n in range(len(names))]
    index, target = (random.randrange(len(places)) for _ in range(2))
    (c, n), (other, m) = places[index], places[target]
    title, names = model[c]
    match random.randrange(12):
        case 0:
            names[n] = new
            return edits.with_level(pack, index, level(new))
        case 1:
            names.insert(n + 1, new)
            return edits.inserted_after(pack, index, level(new))
        case 2 if places[1:]:
            del names[n]
            return edits.without_level(pack, index)
        case 3:
            model[other][1].insert(m + (other > c), names.pop(n))
            return edits.moved(pack, index, target)
        case 4:
            model[other][1].append(names.pop(n))
            return edits.moved(pack, index, edits.end_of_chapter(pack, index, other), other)
        case 5 if n:
            model[c : c + 1] = (title, names[:n]), ("", names[n:])
            return edits.split_at(pack, index)
        case 6 if c:
            model[c - 1 : c + 1] = [(model[c - 1][0] or title, model[c - 1][1] + names)]
            return edits.joined_to_previous(pack, c)
        case 7:
            model.insert(other, model.pop(c))
            return edits.chapter_moved(pack, c, other)
        case 8 if model[1:]:
            del model[c]
            return edits.without_chapter(pack, c)
        case 9 if model[1:]:
            heir = model[c - 1 if c else 1][1]
            heir[:] = heir + names if c else names + heir
            del model[c]
            return edits.without_heading(pack, c)
        case 10:
            model.insert(c + 1, (f"of {new}", [new, "b"]))
            return edits.with_added(pack, c, [campaign([new, "b"])])
    names.append(new)
    return edits.with_added(pack, c, [PackDoc(levels=(level(new),))])


@pytest.mark.parametrize("seed", range(12))
def test_any_run_of_edits_keeps_each_level_in_its_chapter_and_the_medals_fair(seed):
    random, pack, sets_medals = Random(seed), campaign("abc", "d", "efgh"), seed % 2
    model = outline(pack)
    for step in range(50):
        pack = random_edit(random, pack, model, f"{step}{'!' * (step % 5 == 0)}")
        model = [(title, names) for title, names in model if names]
        if sets_medals:
            pack = edits.with_medals(pack, random.randrange(len(model)), random.randrange(9))
        assert (outline(pack), [*chapter_problems(pack)]) == (model, [])
        before = 0
        for asked, (_, names) in zip(medals(pack), model, strict=True):
            assert sets_medals or abs(3 * asked - 2 * before) <= 1
            before += sum(not name.endswith("!") for name in names)


def test_medals_that_were_set_stay_though_the_usual_number_passes_through_them(tmp_path):
    pack = edits.with_medals(campaign("abcdef", "g", "h"), 1, 3)
    pack = edits.without_level(pack, 0)
    assert medals(pack) == [0, 3, 4]
    pack = edits.inserted_after(pack, 0, *map(level, "wxyz"))
    assert medals(pack) == [0, 3, 7]
    (path := tmp_path / "saved.json").write_text(write_json(pack))
    pack = edits.inserted_after(read_file(path).document, 0, *map(level, "uvw"))
    assert medals(pack) == [0, 3, 9]
    assert medals(edits.without_level(edits.with_medals(pack, 1, 8), 0)) == [0, 7, 8]


def test_a_campaign_that_joins_a_plain_pack_keeps_its_chapters_and_looks():
    added = edits.with_medals(campaign("cde", "f", look=LookDoc(music="fuse")), 1, 3)
    pack = edits.with_added(PackDoc(levels=(*map(level, "xyz"),)), 0, [added])
    assert outline(pack) == [("", [*"xyz"]), ("of c", [*"cde"]), ("of f", ["f"])]
    assert medals(pack) == [0, 2, 5]
    assert [pack.look_around(n).music for n in (2, 3, 6)] == [None, "fuse", "fuse"]


def test_a_plain_pack_stays_plain():
    pack = edits.moved(edits.with_level(PackDoc(levels=(level("a"),)), 1, level("b")), 1, 0)
    assert pack == PackDoc(levels=(level("b"), level("a")))


@pytest.mark.parametrize(("kept", "counts"), [(1, [1]), (3, [2, 1]), (6, [2, 4])])
def test_damaged_work_gets_chapters_that_fit(kept, counts):
    pack = campaign("ab", "cd").changed(levels=(WON,) * kept)
    assert [one.levels for one in edits.fitted(pack).chapters] == counts


def test_a_hundred_and_first_chapter_is_refused():
    with pytest.raises(EditError, match="at most 100 chapters"):
        edits.split_at(campaign("ab", *"c" * 99), 1)


def test_a_first_draft_is_sound_and_has_something_to_unlock():
    pack = new_campaign().changed(name="Mine")
    assert (problems_of(pack), medals(pack)) == ([], [0, 1])
    assert pack.look_around(0) != pack.look_around(1)
