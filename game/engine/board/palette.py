"""The colours that the file format fixes. Colours are lower-case `#rrggbb` throughout."""

MATCH_COLORS = (
    "#e05252",
    "#6cc551",
    "#52b0e0",
    "#e0c452",
    "#a970e6",
    "#ee8f3f",
    "#f08cc3",
    "#e6e9f0",
)
"""What `colors: n` means: the first n of these."""

INERT_COLOR = "#858b9b"

LETTER_COLORS = {
    "I": "#3fd0e0",
    "O": "#f2d04b",
    "T": "#b673ee",
    "S": "#6fd46f",
    "Z": "#f2606c",
    "J": "#5f88f5",
    "L": "#f59d47",
}
