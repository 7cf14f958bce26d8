speech: Very few, very small words, with "me" for I, and mostly about food and smashing.
examples: |
  Me not lost. Hill is lost.
  You talk long. Me hungry now.
  Is good rock. You not touch.
lines:
  greet_stranger: |
    Who you? You food?
    Hullo, little thing.
    + Little thing come visit! Me not even eat you.
    - Go way. Me smash.
  greet_known: |
    Me know you. You {name}.
    You come back. Why?
    + Is {name}! Best little thing!
    - You bad, {name}. Me remember. Mostly.
  farewell: |
    Bye, little thing.
    You go. Bring cow next time.
  thanked: |
    Huh. What me do?
    Is all right.
  insulted: |
    That mean. Me think that mean.
    - You say again, you be flat.
  who: |
    Me {me}. Me big.
    Me {me}. Come from {origin}.
  trade: |
    Me {trade}. {work}
    Me hit thing. Thing stop.
  how: |
    Hungry.
    + Belly full. Sun warm. Good.
    - Foot hurt. Head hurt. Hungry.
  remark: |
    Huh. That nice.
    Me nod now.
  not_understood: |
    Huh?
    Too many word.
  bot: |
    Me tell true. I am a bot. Program make me talk.
    True words: I am automated.
  hail: |
    Oi! Little thing! Got food?
    This my dirt. You walk soft.
  no_news: |
    Me see bird. That all.
    Nothing. Me was asleep.
  favour_offer: |
    You take box to {recipient} in {town}? Get {reward} gold. Yes?
  favour_accepted: |
    Good. Give {recipient}, in {town}. Not eat it.
  favour_declined: |
    Aw.
  favour_thanks: |
    Box from {sender}! You take {reward} gold.
    Box! For me! Good little thing.
chatter:
  food:
    openers: |
      Me hungry.
      When is lunch?
    answers: |
      You just eat whole sheep.
      Me eat yours. Sorry.
  rocks:
    openers: |
      My rock bigger than your rock.
      Look. Me find new rock.
    answers: |
      That not rock. That turtle.
      Is good rock. Me jealous.
  thinking:
    openers: |
      Me had a think today.
      Me try counting again.
    answers: |
      It hurt?
      Careful. That how uncle die.
