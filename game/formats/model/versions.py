"""Which fields of a model are optional extras."""

from game.formats.model.fields import Model


def later_fields(model: type[Model]) -> dict[str, None]:
    usual = {*model.ALWAYS_WRITTEN, "max_level"}
    return dict.fromkeys(name for name in model.model_fields if name not in usual)


def unused_fields(model: Model) -> set[str]:
    return later_fields(type(model)).keys() - model.given_fields()
