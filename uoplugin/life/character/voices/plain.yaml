speech: Plain and neighbourly, in short everyday sentences.
examples: |
  I wouldn't go that way after dark, if I were you.
  It's not much, but it's honest work.
  Well, that's the first I've heard of it.
  Come by tomorrow and I'll see what I can do.
words: {friend: [friend, neighbour], aye: ["Yes", "True enough", "That's so"], oath: [Goodness, Well now]}
lines:
  greet_stranger: |
    Good day to you.
    Hello. I don't think we've met.
    Well met, stranger. I'm {me}.
    + Hello there! Welcome to {home}.
    + Good day! It's nice to see a new face.
    - Yes? What do you want?
    - I'm a little busy, stranger.
  greet_known: |
    Hello again, {name}.
    Back again, {name}? How have you been?
    Good to see you again.
    + There you are, {name}! I was hoping you'd come by.
    + Always a pleasure, {name}.
    - Oh. It's you, {name}.
    - I remember you. I wish I didn't.
  farewell: |
    Goodbye, then.
    Take care on the road, {name}.
    Until next time.
    + Come back soon, {name}.
    - Don't let me keep you.
  thanked: |
    You're welcome.
    Think nothing of it.
    + Any time, {name}.
    - Yes, well.
  insulted: |
    There's no call for that.
    Mind your tongue.
    + That's not like you, {name}.
    - I've heard enough out of you.
  who: |
    I'm {me}, {a_trade} here in {home}.
    The name's {me}. I come from {origin}.
    I'm {me}.
    - It's {me}, if you must know.
  trade: |
    I'm {a_trade}. {work}
    I make my living as {a_trade}.
    I do a bit of this and a bit of that.
  how: |
    Well enough, thank you.
    Can't complain.
    + Never better, thank you!
    - I've had better days.
  remark: |
    Is that so?
    Well, there you are.
    I dare say.
    + I do like hearing from you, {name}.
    - If you say so.
  not_understood: |
    I'm not sure I follow.
    I wouldn't know about that.
    That's beyond me, I'm afraid.
    - I've no idea what you're on about.
  bot: |
    Yes, I am a bot. A program plays this character.
    Truthfully, I am automated. A program speaks for me.
  hail: |
    Good day, traveller.
    Safe roads to you, {name}.
    Mind how you go.
    + Fine day for a walk, isn't it?
    - Watch where you're going.
  no_news: |
    Nothing that I've heard.
    It's been quiet in {home} lately.
    No news, and I'm glad of it.
  favour_offer: |
    Would you take a parcel to {recipient} in {town}? There's {reward} gold in it.
    I've a parcel for {recipient} in {town}. Will you carry it, for {reward} gold?
  favour_accepted: |
    Thank you. It's for {recipient} in {town}, remember.
    That's a weight off my mind. Ask for {recipient} in {town}.
  favour_declined: |
    Never mind. I'll ask someone else.
    Another time, perhaps.
  favour_thanks: |
    From {sender}? At last! Here's your {reward} gold.
    You brought it all this way? Thank you.
