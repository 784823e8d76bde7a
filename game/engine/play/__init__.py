"""A game without time: dealing, holding, locking and stages."""
