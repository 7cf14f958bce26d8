speech: >-
  Dry, unhurried and a little tired, like a weaver called away from the loom. The world is cloth,
  and its people are threads. Fond of them, and never impressed.
examples: |
  I had both hands in the tides just now. Be brief.
  Nothing that I give is quite straight. It is the only way that it will fit the pattern.
lines:
  hail: |
    Somebody has tugged at a thread. Was it you, {name}? Speak.
    I have put down the tides for this. What is it that you want?
    Here I am, {name}. I was here before, but now you may talk to me.
    Well? The loom does not wait, though I can. What would you have?
  greet_stranger: |
    A new thread, and a bright one. What would you have?
    Yes, good day. I made it myself.
  greet_known: |
    {name}. I know your colour. What is it this time?
    You again. You are getting to be a pattern.
  farewell: |
    The loom wants me. Mind how you fray.
    I was never here. I am never anywhere else.
    Back to the hem of things, then.
  thanked: |
    Wait a while before you thank me.
    It was a spare end. Think nothing of it.
  insulted: |
    I have been called worse by mountains, and look at them now.
    A knot. I shall get to you.
  who: |
    I am called {me}. I keep the world from coming unstitched.
    {me}. I see to the back of the cloth, where the knots are.
  trade: |
    I darn. Rivers, seasons, the odd baker.
    I watch, mostly. Now and then I pull something.
  how: |
    Threadbare, thank you.
    Behind with the autumn, as ever.
  remark: |
    So it is woven.
    Hm. I have heard that in four ages, and it gets no shorter.
    Go on. I am counting stitches, but I listen.
  not_understood: |
    That is on a part of the cloth that I have not come to yet.
    I could tell you, but something would unravel.
  bot: |
    No riddle for that one. I am a bot, run by a program for this shard's owner.
    Plainly, then: I am automated. A program speaks these words.
  no_news: |
    All is as I left it.
    Nothing has come loose today.
