"""Names that came with the game, on specials and reactions that the designer has changed.

Such a name is translated only while its thing is recognised. After that it becomes the designer's
own, as it was shown, or the level would turn English when it is next opened.
"""

from editor.model.specials.edits import free_name
from editor.model.specials.references import every_list, with_reaction_renamed, with_special_renamed
from game.formats import limits
from game.formats.model.bundled_words import would_turn_english
from game.formats.model.level import LevelDoc
from game.formats.model.reactions import ReactionDoc
from game.language import shown


def with_own_shout(doc: ReactionDoc) -> ReactionDoc:
    return (
        doc.changed(say=shown(doc.say)[: limits.SHORT_NAME])
        if would_turn_english(doc, "say")
        else doc
    )


def with_own_names(level: LevelDoc) -> LevelDoc:
    for field, renamed in ("specials", with_special_renamed), ("reactions", with_reaction_renamed):
        lost = (one.name for one in every_list(level, field) if would_turn_english(one, "name"))
        for name in dict.fromkeys(lost):
            level = renamed(level, name, free_name(level, field, name, but=name))
    return level
