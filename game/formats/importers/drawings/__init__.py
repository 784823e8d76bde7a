"""Drawings in text and in pixels."""
