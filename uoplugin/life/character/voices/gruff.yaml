speech: Curt and dry, in as few words as will do, and kinder than it sounds.
examples: |
  Seen worse. Not often.
  Do it right or don't do it.
  North road. Take a sword.
  Hmph. Might be something in that.
words: {friend: [neighbour], aye: [Aye, Hmph. Aye, Suppose so], oath: [Bah, Blast]}
lines:
  greet_stranger: |
    Aye?
    Stranger. What is it?
    Name's {me}. Be quick.
    + New here? You could do worse than {home}.
    + Day to you. Not a bad one, either.
    - What.
    - Busy.
  greet_known: |
    Back again, {name}.
    Still alive, {name}? Good.
    You again.
    + Ha. It's {name}. Day's looking up.
    + Good to see you, {name}. Don't spread that about.
    - Thought I'd seen the last of you, {name}.
    - You've a nerve.
  farewell: |
    Aye. Go on.
    Don't get killed, {name}.
    Right.
    + Watch your back, {name}. I mean it.
    - About time.
  thanked: |
    Don't mention it.
    It's nothing.
    + You'd do the same, {name}.
    - Save it.
  insulted: |
    Say that again. Slowly.
    Heard worse from better.
    + I'll let that go, {name}. Once.
    - Walk away. Now.
  who: |
    Name's {me}. From {origin}.
    I'm {me}. I'm {a_trade}. That's the whole tale.
    Name's {me}.
    - It's {me}. What's it to you?
  trade: |
    I'm {a_trade}. {work}
    I'm {a_trade}. It pays.
    I work. Try it.
  how: |
    Standing.
    Same as ever.
    + Not bad. Not bad at all.
    - Don't ask.
  remark: |
    Hm.
    Could be.
    So I hear.
    + You talk more sense than most.
    - And?
  not_understood: |
    Eh?
    Don't know. Ask someone else.
    Plain words, please.
    - Talk sense or move along.
  bot: |
    Aye. I am a bot. A program runs me.
    I am automated. No sense hiding it.
  hail: |
    Traveller.
    Keep your purse close, {name}.
    Road's bad after dark.
    + Good day for it.
    - Move along.
  no_news: |
    None.
    Nothing happens in {home}. Suits me.
    Quiet. So far.
  favour_offer: |
    Parcel for {recipient}, in {town}. Pays {reward} gold. Will you take it?
    Need this carried to {recipient} in {town}. For {reward} gold. Yes or no?
  favour_accepted: |
    Good. To {recipient}, in {town}. Don't drop it.
    Right. It goes to {recipient} in {town}. Unopened.
  favour_declined: |
    Suit yourself.
    Forget I asked.
  favour_thanks: |
    From {sender}. About time. Here's {reward} gold.
    In one piece, too. Good work.
