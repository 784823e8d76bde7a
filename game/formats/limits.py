"""The limits of the file format."""

SHAPE_SIZE = 12
SHAPE_DRAWING = 40
"""Rows and columns of a shape's drawing, blank margins included."""
PIVOT_REACH = 12
"""How far a pivot may lie outside its shape."""
KICK_REACH = 12
KICKS_PER_TURN = 256
SHAPES = 1000
WEIGHT = 100
WELL_LEAST = 4
WELL_WIDTH = 40
WELL_HEIGHT = 80
QUEUE = 10_000
PACK_LEVELS = 1000
CHAPTERS = 100
STORY = 600
COLORS = 16
PREVIEWS = 12
LEVEL = 99
DELAY_MS = 10_000
COUNT = 10**18
CONDITIONS = 8
"""Of one goal."""
STAGES = 100
STAGE_TEXT = 600
OUTLINES = 50
"""In one stage."""
PACK_STAGES = 2000
STAGED_ENTRIES = 200_000
"""Cells of shapes and boards, and queue entries, in force, summed over a document's stages."""
TRAY = 24
FADE_MS = 60_000
LIVES = 20
ANCHORED = 1000
TABLE_LENGTH = 20
TABLE_VALUE = 1_000_000
DOCUMENT_BYTES = 16 * 1024 * 1024
PICTURE_BYTES = 64 * 1024 * 1024
PICTURE_PIXELS = 40_000_000
"""Of a picture that is searched for cards. A screenshot of an 8K display has 33 million."""
NESTING = 32
VALUES = 1_000_000
"""Keys and values in a document. With `OBJECTS`, it bounds the cost of reading."""
OBJECTS = 50_000
COMMENTS = 200_000
KEYS = 10_000
"""In one object, such as a legend."""
GRID_SIDE = 200
"""Of any `rows`. Only `blockfall settle` takes grids larger than a well."""
INPUT_HOURS = 24
"""Of one player's inputs, and of all the solutions in a pack together."""
INPUT_WORDS = 1_000_000
CUE_WORDS = 100_000
"""Of one player."""
DENSE_INPUTS = 20_000
"""Presses and releases in the coded part of a share code."""
PATTERN_QUEUES = 500_000
PATTERN_LENGTH = 40
FOREIGN_TEXT = 1_000_000
"""Characters of a text with links or codes of other programs in it."""
FINDS = 10_000
DRAWING_TEXT = 200_000
DRAWING_LINES = 15_000
PICTURE_SIDE = 2048
PUZZLE_PIECES = 24
"""Of one that is generated."""
SPECIALS = 32
REACTIONS = 32
PICTURE = 9
"""Rows and columns of a reaction's picture."""
MEANINGS = 32
"""Entries of a reaction's `tests`, and of its `changes`."""
SHORT_NAME = 40
NOTE = 200
SYMBOL_TEXT = 4
SYMBOL_SIDE = 16
BEAT_SECONDS = 3600
ROWS_PER_SECOND = 6000
MEMORY = 20
"""Shapes that dealing remembers, and its tries to avoid them."""
