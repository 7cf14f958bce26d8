from tests.life.remembering import Ann
from tests.session.table import saying
from uoplugin.api.life import Life, Persona


def test_the_player_sees_and_erases_what_is_kept(table):
    table.start(saying("hi", when="false"))
    table.type("@forget Bob")
    table.told("Only a `persona` remembers people")
    ann, core = Ann(threaded=True), table.session.core
    core.life = Life(Persona(name="Ann"), ann.society, core.world)
    ann.hears("My dog is Biscuit")
    for command, answer in [
        ("@memory", "Bob (0x10)"),
        ("@memory bob", "Biscuit"),
        ("@forget about it", "too common"),
        ("@forget Bob", '"Bob" is forgotten'),
        ("@memory Bob", "Nothing is kept"),
    ]:
        table.type(command)
        table.told(answer)
    assert table.said == []
