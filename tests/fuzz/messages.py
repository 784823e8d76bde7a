"""What must hold for anything that the game says about an input, in each language."""

import re
from functools import cache

from game.language import Text
from game.language.choice import codes, language_for
from game.language.text import said_in

PATTERNS = "{0}", "{name}", "{count}", "{{x}}", "{a.b}", "{!r}", "{}", "%s", "%(name)s", "%d"
"""A user's text that would be filled in, or would raise, if it were taken for a pattern."""
_PATTERN = re.compile("|".join(map(re.escape, PATTERNS)))

# Words of Python or Pydantic mean that a fault was passed on instead of explained.
_JARGON = re.compile(
    r"Value error|instance of|valid (?:string|integer|dictionary)|sys\.set_int|invalid literal"
    r"|codec|substring not|out of range|[Uu]nable to"
)
_ABOUT_THE_WHOLE = re.compile(
    r"share code|fumen|card|no page|it is empty|it is an? [\w .-]+, but|left out: |"
    r"link was cut|its width|held piece|become walls|be missing|full rows|may not fill|"
    r"it is not (JSON|a BlockFall|text)|arrived as text|^byte \d"
    r"|nested more than|too many digits|half a character|is repeated|than the limit"
)
"""Only these causes need no place."""
_LONGEST = 2500


@cache
def languages():
    return [language_for(code, ()) for code in codes()]


def check_translations(message):
    assert type(message) is Text, f"it stays English: {message}"
    assert not _JARGON.search(message), message
    patterns = sorted(_PATTERN.findall(message))
    for language in languages():
        said = said_in(language, message)
        assert said.strip(), f"nothing in {language.code}: {message}"
        assert sorted(_PATTERN.findall(said)) == patterns, f"a user's text was changed: {said}"


def check_problems(problems, needs_places=True, is_translated=True):
    for problem in problems:
        message = str(problem)
        assert problem.cause.strip(), "no cause"
        has_place = problem.place or _ABOUT_THE_WHOLE.search(problem.cause)
        assert has_place or not needs_places, f"no place: {message}"
        assert len(message) < _LONGEST, "an overlong message"
        assert not re.search("[\0-\x1f\ud800-\udfff]", message), "a control character"
        assert not _JARGON.search(message), message
        for one in (problem.cause, problem.sentence, message) if is_translated else ():
            check_translations(one)
