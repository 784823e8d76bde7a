"""Any valid document, for property tests."""

from hypothesis import reject
from hypothesis import strategies as st

from game.engine.rules.gravity import GRAVITIES
from game.formats.documents import MendableError, bundled_pack, read_data
from game.formats.model import bundled
from tests.support.boards import drawings

texts = st.text(max_size=20)
colors = st.from_regex(r"#[0-9a-fA-F]{6}", fullmatch=True)
extras = st.dictionaries(
    st.sampled_from(["note", "x-tool", "zz"]),
    st.recursive(
        st.none() | st.integers() | st.floats(-1e9, 1e9) | texts,
        lambda inner: st.lists(inner, max_size=2) | st.dictionaries(texts, inner, max_size=2),
        max_leaves=4,
    ),
    max_size=1,
)


def objects(required, **optional):
    return st.builds(dict.__or__, st.fixed_dictionaries(required, optional=optional), extras)


offsets = st.lists(st.lists(st.integers(-3, 3), min_size=2, max_size=2), max_size=3)
shapes = objects(
    {"rows": drawings(4, "#r?").map(str.split)},
    color=colors,
    weight=st.integers(1, 100),
    pivot=st.sampled_from([[0, 0], [1.5, -0.5]]),
    kicks=st.sampled_from(["srs", "none"])
    | st.dictionaries(st.sampled_from(["L>0", "0>R"]), offsets),
    turn=st.sampled_from(["cycle", "none"]),
)
sets = objects(
    {"shapes": st.lists(shapes, min_size=1, max_size=3)},
    name=texts,
    author=texts,
    description=texts,
    legend=st.fixed_dictionaries({"r": st.fixed_dictionaries({"color": colors})}),
)
levels = objects(
    {"shapes": sets},
    name=texts,
    description=texts,
    rules=objects(
        {},
        gravity=st.sampled_from(list(GRAVITIES)),
        colors=st.integers(1, 8) | st.lists(colors, min_size=1, max_size=3),
    ),
    board=objects(
        {"rows": drawings(8, "AaXéT").map(str.split)},
        legend=st.fixed_dictionaries({"A": objects({}, anchored=st.booleans(), color=colors)}),
    ),
    queue=st.lists(st.just("Shape 1"), min_size=1, max_size=30),
    seed=st.integers(0, 2**64 - 1),
    solution=st.just({"inputs": "+left 5 -left drop"}),
)
packs = objects({"levels": st.lists(levels, min_size=1, max_size=2)}, name=texts)


def _valid(data):
    """Random colours can look alike, and a typed level with such twins is rightly refused."""
    try:
        return read_data(data).document
    except MendableError:
        reject()


documents = (sets | levels | packs).map(_valid)


def bundled_packs():
    return [*map(bundled_pack, bundled.puzzle_packs())]
