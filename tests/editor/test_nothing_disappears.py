"""Whatever the order of events, nothing that was saved is written over unasked.

Each edit and each outside change adds a mark of its own to the set's description. A mark that
has been in a file must stay in one, unless the user was asked and answered Replace.
"""

import json
import os
import shutil
from itertools import count

from hypothesis import settings
from hypothesis import strategies as st
from hypothesis.stateful import (
    RuleBasedStateMachine,
    invariant,
    precondition,
    rule,
    run_state_machine_as_test,
)

from tests.support.user import User

answers = st.sampled_from(["replace", "cancel", "cancel"])
files = st.integers(0, 1)


def marks_in(path):
    return set(json.loads(path.read_text())["description"].split())


class Designer(RuleBasedStateMachine):
    def __init__(self, window, home):
        super().__init__()
        shutil.rmtree(home, ignore_errors=True)
        self.folder, self.marks, self.saved = home / "shapes", map("m{}".format, count()), set()
        self.folder.mkdir(parents=True)
        first = {"name": "A", "description": next(self.marks), "shapes": [{"rows": ["#"]}]}
        (self.folder / "A.json").write_text(json.dumps(first))
        self.user = User(window, home)
        self.user.click("library")

    def teardown(self):
        self.user.app.shut_down()

    def at(self, name):
        return name in (kind.__name__ for kind in type(self.user.screen).__mro__)

    def a_file(self, number):
        files = sorted(self.folder.glob("*.json"))
        return files[number % len(files)]

    def answer_about(self, path, answer):
        if self.at("Question"):
            if answer == "replace":
                self.saved -= marks_in(path)
            self.user.click(answer)
        while not self.at("Editor"):
            self.user.keys("Esc")

    @rule(number=files, keeps_date=st.booleans())
    def change_outside(self, number, keeps_date):
        path = self.a_file(number)
        data, before = json.loads(path.read_text()), path.stat()
        data["description"] += f" {next(self.marks)}"
        path.write_text(json.dumps(data))
        if keeps_date:
            os.utime(path, ns=(before.st_atime_ns, before.st_mtime_ns))

    @precondition(lambda self: self.at("LibraryScreen"))
    @rule()
    def open_from_library(self):
        self.user.keys("E")

    @precondition(lambda self: self.at("LibraryScreen"))
    @rule(name=st.sampled_from("AB"), changed_meanwhile=st.booleans())
    def rename(self, name, changed_meanwhile):
        self.user.keys("F2")
        if changed_meanwhile:
            self.change_outside(0, keeps_date=False)
            self.nothing_saved_is_gone()
        self.user.type(name)
        self.user.keys("Enter")

    def edit(self):
        session = self.user.screen.session
        text = f"{session.draft.description} {next(self.marks)}"
        session.do("Mark", session.draft.changed(description=text))

    @precondition(lambda self: self.at("Editor"))
    @rule(answer=answers)
    def edit_and_save(self, answer):
        self.edit()
        path = self.user.screen.origin.path
        self.user.keys("Ctrl+S")
        self.answer_about(path, answer)

    @precondition(lambda self: self.at("Editor"))
    @rule(name=st.sampled_from("AB"), answer=answers)
    def save_as(self, name, answer):
        self.user.keys("Ctrl+Shift+S")
        self.user.type(name)
        self.user.keys("Enter")
        self.answer_about(self.folder / f"{name}.json", answer)

    @precondition(lambda self: self.at("Editor"))
    @rule(number=files, first=st.sampled_from(["save", "save", "discard"]), answer=answers)
    def edit_and_open(self, number, first, answer):
        self.edit()
        path = self.user.screen.origin.path
        self.user.keys("Ctrl+O")
        self.user.enter("folder", self.a_file(number).name)
        if self.at("Question"):
            self.user.click(first)
            self.answer_about(path, answer)

    @precondition(lambda self: self.at("Editor"))
    @rule()
    def leave(self):
        self.user.keys("Esc")
        if self.at("Question"):
            self.user.click("discard")

    @precondition(lambda self: self.at("Editor"))
    @rule(changed_meanwhile=st.booleans(), restores=st.sampled_from([True, True, False]))
    def edit_and_crash(self, changed_meanwhile, restores):
        self.edit()
        self.user.crash()
        if changed_meanwhile:
            self.change_outside(0, keeps_date=False)
        self.user.click("library")
        if restores and self.user.is_offered_work():
            self.user.click("restore")

    @invariant()
    def nothing_saved_is_gone(self):
        on_disk = set().union(*map(marks_in, self.folder.glob("*.json")))
        assert self.saved <= on_disk
        self.saved = on_disk


def test_nothing_saved_ever_disappears_unasked(window, home):
    # Shrinking a failure would take minutes; its steps are printed as they are.
    quick = settings(max_examples=20, stateful_step_count=25, phases=["generate"])
    run_state_machine_as_test(lambda: Designer(window, home), settings=quick)
