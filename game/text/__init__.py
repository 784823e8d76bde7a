"""The sentences that several screens or commands share. A screen's own labels are in its file."""
