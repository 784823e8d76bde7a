import json
import sys
from pathlib import Path

import pytest

from tests.support.boards import SAMPLE
from tests.support.command import blockfall


def test_settle_answers_every_recorded_case():
    lines = (Path(__file__).parents[1] / "cases/gravity.jsonl").read_text().splitlines()
    cases = [json.loads(line) for line in lines]
    status, out, _ = blockfall("settle", given="\n".join(json.dumps(c["given"]) for c in cases))
    assert (status, [json.loads(line) for line in out.splitlines()]) == (
        0,
        [c["want"] for c in cases],
    )


def test_settle_names_a_bad_line_and_goes_on():
    status, out, err = blockfall("settle", given='{"rows": 5}\n{"rows": ["A"]}\n'.encode("utf-16"))
    assert (status, json.loads(out)) == (1, {"rows": ["."], "clears": [1], "score": 10})
    assert "line 1: error: rows:" in err


def test_check_reports_on_every_source(tmp_path):
    good, bad = tmp_path / "good.json", tmp_path / "bad.json"
    good.write_text(json.dumps(SAMPLE | {"nmae": "\x1b[2J"}))
    bad.write_text(json.dumps(SAMPLE | {"queue": ["\x1b[2J"]}))
    assert blockfall("check", good)[0] == 0
    status, out, err = blockfall("check", bad, tmp_path / "absent.json", good)
    assert (status, out) == (1, f"{good}: ok\n")
    assert f"{bad}: error: queue[0]" in err
    assert "absent.json: error: it cannot be read" in err
    assert f"{good}: warning: nmae" in err
    assert "\x1b" not in err


def test_bad_usage_is_status_2():
    assert blockfall("check")[0] == blockfall("juggle")[0] == 2


def test_commands_without_a_window_do_not_import_arcade():
    status, _, imports = blockfall("check", "levels", PYTHONPROFILEIMPORTTIME="1")
    assert status == 0
    assert "pydantic" in imports
    assert "arcade" not in imports


@pytest.mark.skipif(sys.platform != "linux", reason="only there can a display be missing")
def test_no_display_is_a_plain_message():
    status, _, err = blockfall(DISPLAY="")
    assert (status, "needs a display" in err) == (1, True)


def test_old_opengl_is_a_plain_message(window):
    status, _, err = blockfall(MESA_GL_VERSION_OVERRIDE="2.1")
    assert (status, "needs OpenGL 3.3" in err) == (1, True)
