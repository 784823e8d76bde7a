"""The data folder: designs, settings, records and unfinished games."""
