"""The user's folder: designs, settings and scores."""
