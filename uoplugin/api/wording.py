"""For reading what a player has said, and making a stranger's words safe to use."""

from uoplugin.life.rumours.gossip import asks_for_news, sayable, worth_repeating
from uoplugin.life.talk.gist import breaks_fourth_wall, occasion_of, repeats
from uoplugin.life.talk.taste import is_foul
from uoplugin.text import with_article, words
from uoplugin.wording import quoted
from uoplugin.world.talk import is_named

# fmt: off
__all__ = [
    "asks_for_news", "breaks_fourth_wall", "is_foul", "is_named", "occasion_of", "quoted",
    "repeats", "sayable", "with_article", "words", "worth_repeating",
]
# fmt: on
