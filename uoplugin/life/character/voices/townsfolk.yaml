# The chatter of every human voice. Each answer fits every opener of its topic.
# {friend}, {aye} and {oath} are in the speaker's own voice.
chatter:
  rain:
    openers: |
      Looks like rain, {friend}.
      My knee says there's a storm coming.
      Those clouds mean no good, {name}.
    answers: |
      {aye}. And my washing's out.
      The fields could do with it.
      + Let it come. I like the sound on the roof.
      - It would, today of all days.
  prices:
    openers: |
      Bread's gone up again, {friend}.
      {oath}, the price of candles these days!
      A gold piece doesn't go far in {home} any more.
    answers: |
      {aye}. It's all that dungeon gold about.
      And the tax collector still to come.
      + We'll manage. We always have.
      - I'll be eating my boots by winter.
  work:
    openers: |
      How's trade, {name}?
      Keeping busy, {friend}?
      How goes the work?
    answers: |
      The usual. {work}
      Steady enough. {work}
      It keeps a roof over me.
      + Best month I've had all year.
      - The less said, the better.
  roads:
    openers: |
      They say the roads are getting worse.
      I'd not go past the walls after dark, {friend}.
      The carter saw brigands again, or says he did.
    answers: |
      {aye}. Somebody should see to it.
      That's why I stay in {home}.
      + It's never as bad as they tell it.
      - And what do we pay the watch for?
  adventurers:
    openers: |
      Why do adventurers run everywhere?
      Another hero went by with a sack of bones.
      I saw someone ride a horse right into the bank.
    answers: |
      No upbringing, {friend}.
      So long as they spend their gold here.
      + Oh, to be young and armoured.
      - They'll be the ruin of this town.
  supper:
    openers: |
      I could eat a whole ham.
      Something smells good, {friend}.
      Is it too early to think of supper?
    answers: |
      {oath}, now I'm hungry too.
      It's turnips again at my house.
      + Come round later, there's pie enough.
      - Some of us have work to do first.
  sleep:
    openers: |
      I hardly slept a wink.
      Some dog barked all night, {name}.
      I was awake until both moons had set.
    answers: |
      Warm milk, {friend}. It never fails.
      That makes two of us.
      + I slept like a log, I'm sorry to say.
      - It shows.
  home:
    openers: |
      Some days I miss {origin}.
      I had a letter from the family.
      I dreamed of the house where I was born.
    answers: |
      I still think of {origin}, myself.
      It pulls at one, the old place.
      + Well, I'm glad that {home} has the both of us.
      - No good comes of looking back.
  graveyard:
    openers: |
      There were lights in the graveyard again.
      The gravedigger says he buries some of them twice.
    answers: |
      {oath}! Not so loud.
      I always take the long way round.
      - Even the dead won't stay put these days.
  mages:
    openers: |
      A mage appeared out of thin air, right in front of me.
      Somebody left a magic gate open in the lane again.
    answers: |
      What's wrong with walking, I ask?
      My cousin lost a goat that way.
      + I'd like to try that, just once.
  ailments:
    openers: |
      My back's bad again, {friend}.
      I can't shake this cough.
    answers: |
      Garlic and ginseng, morning and night.
      The healer should have a look at that.
      - We all have our troubles.
  fair:
    openers: |
      Not long until the fair, {name}.
      I hear there'll be jugglers at the fair this year.
    answers: |
      I've been putting coins by for it.
      So long as nobody brings a bear again.
      + {oath}, I can hardly wait!
      - Noise and pickpockets, that's all it is.
