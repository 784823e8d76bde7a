"""Reactions: rules that a designer draws as a picture before and a picture after."""
