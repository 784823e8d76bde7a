import shutil
from functools import partial

import pytest

from tests.support.desktop import Program, virtual_display


@pytest.fixture
def launch(tmp_path):
    """Starts the installed command away from the checkout, on a display of its own."""
    if not (shutil.which("Xvfb") and shutil.which("xdotool")):
        pytest.skip("needs Xvfb and xdotool")
    with virtual_display() as display:
        yield partial(Program, display, tmp_path)
