from tests.town.company import ASH, Company, write_town
from uoplugin.hosts.headless.errors import Unavailable
from uoplugin.town.bulletin import Bulletin


def test_only_what_has_changed_is_printed_and_everything_every_five_minutes(tmp_path):
    company, shown = Company(tmp_path, write_town(tmp_path)), []
    company.run(20)
    bulletin = Bulletin(company.director, shown.append)
    company.player.timeline.every(1, lambda: bulletin.think(company.player.now))

    def after(seconds):
        shown.clear()
        company.run(seconds)
        return shown

    assert len(after(2)) == 3 and after(60) == []
    company.move(ASH)
    assert after(12) == ["Ash: 3 awake, 0 dormant; players in view: 1."]
    company.venue.refusal = lambda member: Unavailable("the practice shard hung up")
    company.venue.kick(company.of("Elm")[0])
    assert "Down: 1 of the cast: the practice shard hung up" in after(2)
    company.venue.refusal = lambda member: None
    assert "Nothing is down any more." in after(30)
    assert len(after(300)) == 3
    company.close()
