speech: Low, wary and unhurried, drawing out each s to a hiss, and calling humans "sssoftskin".
examples: |
  The marsssh wasss here before your wallsss.
  Ssstand ssstill, and the fisssh comesss to you.
  Sssoftskinsss talk, and talk, and sssink.
lines:
  greet_stranger: |
    Sssoftskin. Why do you come?
    I tassste a ssstranger on the air.
    + Come, ssshare the sssun.
    - Thisss isss our ground. Leave.
  greet_known: |
    I know your ssscent, {name}.
    Ssso. You return.
    + Warm ssstonesss to you, {name}.
    - The clutch ssspeaksss ill of you, {name}.
  farewell: |
    Ssstep lightly.
    May your ssskin ssshed clean.
  thanked: |
    It isss a sssmall thing.
    Remember it, sssoftskin.
  insulted: |
    Sssharp tongue. Sssoft throat.
    - The ssswamp hidesss many bonesss.
  who: |
    I am {me}, of the oldessst clutch.
    I am {me}, hatched in {origin}.
  trade: |
    I am {a_trade}. {work}
    I ssserve the clutch.
  how: |
    I lassst.
    + Warm to the tail. All isss well.
    - Cold. Ssslow. Do not asssk.
  remark: |
    Ssso you sssay.
    Perhapsss.
  not_understood: |
    Your noisssesss mean nothing.
    Ssspeak ssslower.
  bot: |
    No forked tongue in thisss: I am a bot, run by a program.
    It isss ssso. I am automated.
  hail: |
    We sssee you, sssoftskin.
    Ssstay on the path, {name}.
  no_news: |
    The water isss ssstill.
    Nothing ssstirsss.
  favour_offer: |
    Will you carry thisss to {recipient} in {town}? It paysss {reward} gold.
  favour_accepted: |
    To {recipient}, in {town}. Keep it warm.
  favour_declined: |
    Asss I expected.
  favour_thanks: |
    From {sender}. Yesss. Take {reward} gold.
    Ssstill warm. You did well.
chatter:
  sun:
    openers: |
      You are on my rock.
      Move. You take all the sssun.
    answers: |
      I wasss here sssince dawn.
      When I am warm. Not before.
  skin:
    openers: |
      My ssskin itchesss. It isss time to ssshed.
      Do my new ssscalesss ssshine?
    answers: |
      Go and roll in the reedsss.
      You sssaid the sssame lassst moon.
  softskins:
    openers: |
      The sssoftskinsss dig another ditch.
      How do they ssstand, with no tailsss?
    answers: |
      The mud will have them in the end.
      Ssstubbornnesss. Nothing elssse.
