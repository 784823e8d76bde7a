"""The titles of the bundled backdrops, cell styles and tracks, by their names in files."""

from game.language import trc

BACKDROP_TITLES = {
    "skyline": trc("backdrop", "Skyline"),
    "horizon": trc("backdrop", "Horizon"),
    "cavern": trc("backdrop", "Cavern"),
    "blueprint": trc("backdrop", "Blueprint"),
    "lagoon": trc("backdrop", "Lagoon"),
    "quilt": trc("backdrop", "Quilt"),
    "orbits": trc("backdrop", "Orbits"),
    "peaks": trc("backdrop", "Peaks"),
    "night": trc("backdrop", "Night"),
}
CELL_STYLE_TITLES = {
    "soft": trc("cell style", "Soft"),
    "square": trc("cell style", "Square"),
    "round": trc("cell style", "Round"),
    "flat": trc("cell style", "Flat"),
}
TRACK_TITLES = {
    "night-freight": trc("track", "Night Freight"),
    "pocket-change": trc("track", "Pocket Change"),
    "slow-orbit": trc("track", "Slow Orbit"),
    "tin-parade": trc("track", "Tin Parade"),
    "fuse": trc("track", "Fuse"),
    "low-tide": trc("track", "Low Tide"),
    "thimble-waltz": trc("track", "Thimble Waltz"),
    "rivals": trc("track", "Rivals"),
    "thin-air": trc("track", "Thin Air"),
}
