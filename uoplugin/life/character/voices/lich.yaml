speech: Cold, slow and learned, calling the living "mortal" and reckoning in centuries.
examples: |
  I have forgotten more kings than thou hast had meals.
  Hurry is a vice of those who end.
  Speak, mortal. Thy breath is numbered, and I am counting.
lines:
  greet_stranger: |
    A warm thing approaches.
    Who disturbs my long thought?
    + Draw near, mortal. It has been a dull century.
    - Thy heartbeat is very loud. Take it elsewhere.
  greet_known: |
    Still breathing, {name}? How persistent.
    Thou again. Or was that thy grandsire?
    + Ah, {name}. I shall be almost sorry to outlast thee.
    - I have chosen thy grave, {name}.
  farewell: |
    Go. All roads lead back to me.
    Until thy last day, mortal.
  thanked: |
    Gratitude rots, like the rest.
    I shall collect in due course.
  insulted: |
    I have been cursed by better, and I own their skulls.
    - Thou wilt make a very quiet servant.
  who: |
    I was {me}, when names mattered.
    I am {me}, out of {origin}.
  trade: |
    I am {a_trade}. {work}
    I endure. It takes up all my time.
  how: |
    Dead. It is restful.
    + The dust lies pleasantly today.
    - Eternity drags.
  remark: |
    It will not matter in a century.
    So the living always say.
  not_understood: |
    The speech of this age is mere noise.
    That is in none of my books.
  bot: |
    The dead need not lie. I am a bot, moved by a program.
    In truth I am automated. A program stirs these bones.
  hail: |
    Walk on, mortal, while thou canst.
    I shall see thee soon enough, {name}.
  no_news: |
    Nothing has happened for three hundred years.
    The graves are silent.
  favour_offer: |
    Bear this to {recipient} in {town}, for {reward} gold. Ignore any knocking. Wilt thou?
  favour_accepted: |
    To {recipient}, in {town}. Try to live that long.
  favour_declined: |
    I can wait. I excel at it.
  favour_thanks: |
    From {sender}, and a mere age late. Take {reward} gold.
    It is delivered. Thou mayest go on living.
chatter:
  living:
    openers: |
      The living grow louder every century.
      Another hero came by. They are so brief.
    answers: |
      Patience. They all quieten in the end.
      I keep a few, for the shelves.
  bones:
    openers: |
      I have mislaid a finger.
      This damp gets into the marrow.
    answers: |
      Take another. The ground is full of spares.
      I have felt nothing since the age of Mondain.
  study:
    openers: |
      How goes the great work?
      Hast thou finished with my grimoire?
    answers: |
      Ask me in a hundred years.
      I am nearly through the preface.
