"""The ways into the editor."""

from pathlib import Path

from editor.model.drafts import new_draft
from editor.model.recovery import Backup, orphans
from editor.screens.editor import Editor
from editor.screens.guarded import Guarded
from editor.screens.pack_editor import PackEditor
from game.formats.documents import Document
from game.formats.level_doc import PackDoc
from game.formats.problems import BadInputError, quoted
from game.formats.replay_doc import ReplayDoc
from game.ui.app import App
from game.ui.screens.dialogs import Question


def open_editor(app: App, doc: Document | None, path: Path | None, saved: bool = True) -> Guarded:
    if isinstance(doc, ReplayDoc):
        doc, path = doc.level, None
    if path and path.suffix.lower() not in (".json", ".jsonc"):
        path = None  # Saving writes JSON, which must not replace a card or a note with a code.
    editor: Guarded
    if isinstance(doc, PackDoc):
        editor = PackEditor(app, doc, path, saved)
    else:
        editor = Editor(app, doc or new_draft(), path, saved)
    app.push(editor)
    return editor


class _Offer(Question):
    def __init__(self, app: App, backup: Backup, draft: Document, path: Path | None) -> None:
        def restore() -> None:
            # The old copy goes only once the new editor has one of its own.
            editor = open_editor(app, draft, path, saved=False)
            if editor.rescue() == editor.backup.file:
                backup.file.unlink(missing_ok=True)

        def discard() -> None:
            backup.file.unlink(missing_ok=True)
            offer_recovered(app)

        text = f"BlockFall closed while {quoted(draft.name or 'Untitled')} had unsaved changes."
        answers = {"Restore": restore, "Discard": discard, "Later": None}
        super().__init__(app, "Restore your work?", text, answers)
        self._backup = backup

    def removed(self) -> None:
        self._backup.release()


def offer_recovered(app: App) -> None:
    for backup in orphans(app.library.root / "recovery"):
        try:
            app.push(_Offer(app, backup, *backup.read()))
            return
        except (BadInputError, OSError):
            backup.release()
            app.warn(f"{backup.file} holds unsaved work, but cannot be read.")
