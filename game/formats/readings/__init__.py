"""Turning what the importers find into documents, in each way that it can be read."""
