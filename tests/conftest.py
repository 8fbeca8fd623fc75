import pytest

from tests.harness import Harness


@pytest.fixture
def idle(tmp_path):
    """The Bot API stand-in, with the bot not yet started."""
    with Harness(tmp_path) as harness:
        yield harness


@pytest.fixture
def tg(idle):
    """The stand-in and a running bot, which must get through the test without a fault."""
    idle.bot.start(DUDO_LOG_LEVEL="debug")
    yield idle
    assert " ERROR " not in idle.bot.output, idle.bot.output
    assert idle.token not in idle.bot.output
    assert "\u20e3" not in idle.bot.output
    bad = ("parse", "too long", "too_long", "_invalid")
    assert not [call for call in idle.refused if any(word in call.error.lower() for word in bad)]


@pytest.fixture(scope="module")
def shared(tmp_path_factory):
    """One running bot for a module's quick cases, each of which brings its own people."""
    with Harness(tmp_path_factory.mktemp("shared")) as harness:
        harness.bot.start()
        yield harness
        assert " ERROR " not in harness.bot.output, harness.bot.output
