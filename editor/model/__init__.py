"""Drafts, edits and undo, without a window."""
