def clipboard_of(window):
    """Waits for its owner. Raises `ClipboardError`."""
    from game.ui.platform.paste import clipboard_content

    return clipboard_content(window.desktop).result()
