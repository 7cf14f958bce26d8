"""A town's page in a real Chromium."""

from contextlib import closing

import pytest
from playwright.sync_api import expect

from tests.town.gallery import Gallery
from uoplugin.life.muse import Silence

NASTY = "<img src=x onerror=alert(1)> \u202eevil"


def broken_model(prompt, purpose):
    raise Silence("<b>nothing</b> answers")


@pytest.fixture
def game(tmp_path):
    with closing(Gallery(tmp_path, broken_model)) as gallery:
        yield gallery


def test_talk_and_rumours_appear_and_stay_text(game, page):
    page.goto(game.url)
    expect(page.locator("#clock")).to_contain_text("Ash")
    game.say("I saw a white stag in the graveyard.")
    expect(page.locator("#boards")).to_contain_text('Wren said "I saw a white stag')
    with game.paused():
        game.player.player.type(NASTY)
    expect(page.locator(".balloon", has_text="onerror")).to_be_visible()
    expect(page.locator("#lines")).to_contain_text("<img src=x onerror=alert(1)>")
    game.say("Marta, who are you?")
    expect(page.locator("#troubles")).to_contain_text("<b>nothing</b> answers")
    expect(page.locator("#standing")).to_have_text("Partly down")
    assert page.locator("main img, #troubles b").count() == 0
    assert "\u202e" not in page.locator("body").text_content()


def test_a_click_shows_a_character_and_a_tab_another_town(game, page):
    page.goto(game.url)
    page.locator(".figure", has_text="Marta").locator(".shape").dispatch_event("click")
    portrait = page.locator("#portrait")
    for words in "scribe of Ash", "Mood", "<img src=x onerror=alert(1)> wants ink.", "the bank":
        expect(portrait).to_contain_text(words)
    page.get_by_role("button", name="Elm").click()
    expect(portrait).to_be_hidden()
    expect(page.locator("#position")).to_have_text("1170, 875")
    page.get_by_role("button", name="Pippa").click()
    expect(portrait).to_contain_text("baker of Elm")


def test_a_click_on_the_ground_looks_there_and_an_outage_shows(game, page):
    page.emulate_media(reduced_motion="reduce")
    page.goto(game.url)
    expect(page.locator("#position")).to_have_text("1135, 815")
    page.locator("#map").click(position={"x": 330, "y": 600})
    expect(page.locator("#position")).not_to_have_text("1135, 815")
    x, y = map(int, page.locator("#position").text_content().split(","))
    assert x > 1135 and y > 815  # Down the screen is south-east.
    game.close()
    expect(page.locator("#standing")).to_have_text("Disconnected")
