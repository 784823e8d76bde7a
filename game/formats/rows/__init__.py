"""The one reader of typed rows: of shapes, boards, outlines, pictures and pasted drawings."""
