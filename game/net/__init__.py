"""Rooms over a network: the invitation, the messages, the host and the guests."""
