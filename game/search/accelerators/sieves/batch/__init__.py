"""The general accelerator: the whole game without time, played on thousands of boards at once.

It is exact. `admission` says which games it knows, and is the one module here without NumPy.
"""
