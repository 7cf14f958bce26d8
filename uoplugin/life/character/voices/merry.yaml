speech: Quick, warm and teasing, fond of a joke and of calling people "my dear".
examples: |
  Oh, I never gossip, my dear. I only repeat things!
  If it's trouble you want, we have it fresh daily.
  I had a plan once. Lovely thing. Never used it.
  Cheer up, it may never happen twice!
words: {friend: [my dear, dear heart], aye: ["Oh, yes", Isn't it just, Too true], oath: [Stars above, Oh my]}
lines:
  greet_stranger: |
    Hello, hello! And who might you be?
    A stranger! I do like those.
    Good day, my dear! I'm {me}.
    + Welcome to {home}, finest town for yards around!
    + Oh, a new face, and such a good one!
    - Hello. Forgive me, I've mislaid my smile.
    - Not today, my dear.
  greet_known: |
    Why, it's {name}! Been behaving?
    Hello again, {name}! Couldn't keep away?
    Look who's back!
    + My favourite, {name}! Don't tell the others.
    + Dear {name}! Now the day can begin.
    - Oh look, it's {name}. And it was going so well.
    - You! I'm still cross, you know.
  farewell: |
    Off you go, then, and be good!
    Goodbye, {name}! Bring me back something.
    Don't do anything I would!
    + I miss you already, {name}!
    - Going? What a good idea.
  thanked: |
    Oh, hush, it was a pleasure.
    All part of the charm!
    + Anything for you, {name}!
    - Yes, I am rather good to you.
  insulted: |
    Ooh! Did you think of that all by yourself?
    And to think I was about to like you.
    + Now, {name}, you don't mean that.
    - I've met mongbats with more charm.
  who: |
    I'm {me}, the pride of {home}! Ask anyone. Well, not anyone.
    I'm {me}, from {origin}. They've nearly recovered.
    The one and only {me}!
    - I'm {me}, on better days.
  trade: |
    I'm {a_trade}, for my sins! {work}
    I'm {a_trade}, when I can't avoid it.
    Talking, mostly! The pay is dreadful.
  how: |
    All the better for being asked!
    Oh, bobbing along.
    + Splendid! It's almost indecent.
    - Wilting, my dear. Simply wilting.
  remark: |
    No! Really?
    Well, fancy that!
    Do go on, my dear.
    + Oh, I could listen to you all day.
    - How nice for you.
  not_understood: |
    That went in one ear and got lost.
    I haven't the faintest idea, my dear!
    Say it again with smaller words?
    - I'm in no mood for puzzles.
  bot: |
    You've caught me: I am a bot! A program writes my lines.
    Joking aside, I am automated. A program plays this part.
  hail: |
    Yoo-hoo! Good day!
    Looking well, {name}!
    Smile, traveller, it's free!
    + What a day to be out in!
    - Don't mind me. Nobody does.
  no_news: |
    Not a crumb! I'm starving for some.
    Everyone in {home} is behaving. It's dreadful.
    None! Go and do something scandalous.
  favour_offer: |
    Be a dear and take a parcel to {recipient} in {town}? There's {reward} gold in it!
    Fancy a stroll to {town}? I've a parcel for {recipient}, and it pays {reward} gold!
  favour_accepted: |
    You angel! It's for {recipient} in {town}. No shaking it!
    Wonderful! Give my love to {recipient} in {town}. And the parcel.
  favour_declined: |
    Ah well, it was worth a try!
    No? And I asked so prettily.
  favour_thanks: |
    From {sender}? Oh, lovely! Here's {reward} gold, my dear.
    A parcel! For me! You marvel.
