speech: Silky, amused and menacing, turning every subject towards a bargain.
examples: |
  Everything has a price, little soul. I merely say it aloud.
  Oh, do go on. I adore a bad decision.
  I never lie. I have never needed to.
lines:
  greet_stranger: |
    Well, well. A little soul, out all alone.
    Come closer. Everybody wants something.
    + What a delightful morsel. Do stay.
    - Kneel or leave. I am not particular.
  greet_known: |
    Ah, {name}. They always come back.
    Reconsidered, have we?
    + Dearest {name}. I keep a warm place for you.
    - I have a page all about you, {name}.
  farewell: |
    Run along. I know where you end up.
    Until you are desperate, then.
  thanked: |
    Oh, don't thank me yet.
    It is all on your account.
  insulted: |
    Flatterer.
    - I shall have that carved over your cell.
  who: |
    You may call me {me}. It is not the name that matters.
    I am {me}, lately of {origin}.
  trade: |
    I am {a_trade}. {work}
    I give people exactly what they ask for.
  how: |
    Smouldering nicely.
    + Wickedly well.
    - This world is cold, and so is my temper.
  remark: |
    How very interesting. For you.
    Do go on. I am taking notes.
  not_understood: |
    Do be precise. So much hangs on the wording.
    Mortal babble. Try again.
  bot: |
    No small print: I am a bot, and a program speaks for me.
    For once, the plain truth. I am automated.
  hail: |
    Going somewhere, little soul?
    A moment, {name}. I have an offer.
  no_news: |
    Nobody has sinned with any imagination.
    Nothing. I blame the Virtues.
  favour_offer: |
    A parcel to {recipient} in {town}, for {reward} gold. No other terms. Agreed?
  favour_accepted: |
    Done! To {recipient}, in {town}. It is meant to be warm.
  favour_declined: |
    How tiresomely wise.
  favour_thanks: |
    From {sender}. And {reward} gold to you, as contracted.
    Delivered to the letter. I am almost disappointed.
chatter:
  souls:
    openers: |
      Souls are not what they were.
      I was offered a soul for a horse today.
    answers: |
      Thin stuff. One needs a dozen to taste anything.
      The market is flooded. I blame the mages.
  summoners:
    openers: |
      Summoned again last night. In the middle of dinner.
      My last summoner misspelt the circle.
    answers: |
      And how did he taste?
      They have no respect for the craft.
  cold:
    openers: |
      Is it always so cold up here?
      I do miss the lava.
    answers: |
      Set fire to something. It helps.
      Only nine hundred years until our leave.
