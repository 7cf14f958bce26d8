import pytest

from uoplugin.errors import UserError
from uoplugin.protocol.version import ClientVersion


@pytest.mark.parametrize(
    ("text", "version"),
    [("7.0.102.3", (7, 0, 102, 3)), ("5.0.8j", (5, 0, 8, 10)), (" 7.0.15 ", (7, 0, 15, 0))],
)
def test_parse(text, version):
    assert ClientVersion.parse(text) == version


@pytest.mark.parametrize("text", ["", "7", "7.0.x.1", "7.0.1.2.3"])
def test_what_is_no_version_is_refused_with_an_example(text):
    with pytest.raises(UserError, match=r"such as 7\.0\.102\.3"):
        ClientVersion.parse(text)
