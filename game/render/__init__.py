"""Drawing and looks: the theme, fonts, cells, backdrops, cards and clips. It needs no window."""
