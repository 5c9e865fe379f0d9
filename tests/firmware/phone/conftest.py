from contextlib import ExitStack, closing

import pytest

from tests.support.phone import ScriptedCabinet


@pytest.fixture
def serve(tmp_path):
    """Starts a cabinet with its page, given `section.key=value` settings. Doing so again reopens its books."""
    with ExitStack() as running:

        def start(*settings, **options):
            running.close()
            return running.enter_context(closing(ScriptedCabinet(tmp_path / "books", *settings, **options)))

        yield start
