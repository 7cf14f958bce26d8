speech: A seafarer's talk, loud and easy, with "matey" and a ship's word for everything.
examples: |
  Steer clear o' that one, matey, there's rocks under it.
  I've seen it blow so hard the anchor flew.
  Two points north o' the bank, and ye can't miss it.
  That's the long and short of it, or I'm a haddock.
words: {friend: [matey, shipmate], aye: [Aye aye, "Aye, that's so", True as north], oath: [Sink me, Salt and thunder]}
lines:
  greet_stranger: |
    Ahoy, stranger.
    Ahoy! What port are ye out of?
    Well met, matey. I sail as {me}.
    + Welcome aboard! Ye'll find {home} a snug harbour.
    + Ahoy! I like the cut o' yer jib.
    - Sheer off, lubber.
    - What wind blew you in?
  greet_known: |
    Ahoy, {name}!
    Still afloat, {name}?
    Back in port, I see.
    + Sink me, it's {name}! Come alongside!
    + There's my old shipmate {name}!
    - Thought I smelled bilge, {name}.
    - I know yer colours. Keep yer distance.
  farewell: |
    Fair winds.
    Keep her off the rocks, {name}.
    Mind the tide, matey.
    + Fair winds and a full hold, {name}!
    - Cast off, then.
  thanked: |
    All hands help, matey.
    Stow it, 'twas nothing.
    + Anything for a shipmate, {name}.
    - Aye, well. Don't lean on it.
  insulted: |
    Stow that talk.
    I've scraped better than you off a hull.
    + Rough seas today, {name}?
    - Go and kiss a kraken.
  who: |
    I'm {me}, out o' {origin}.
    I'm {me}, and I'm moored in {home} for now.
    I sail as {me}.
    - It's {me}. Are ye the harbour watch?
  trade: |
    I'm {a_trade}, matey. {work}
    I'm {a_trade}, fair weather or foul.
    Whatever the tide brings in.
  how: |
    On an even keel.
    Afloat, matey.
    + Full sail and a following sea!
    - Taking on water.
  remark: |
    Is that the way of it?
    Well, blow me down.
    I've heard stranger at sea.
    + Ye spin a good yarn, {name}.
    - Tell it to the gulls.
  not_understood: |
    Ye've lost me in the fog.
    That's off my charts, matey.
    Can't fathom that.
    - That's so much bilge to me.
  bot: |
    No false colours: I am a bot. A program has the helm.
    Straight answer, matey: I am automated.
  hail: |
    Ahoy, traveller!
    Steady as she goes, {name}!
    Wind's backing. Mind yerself.
    + Fine sailing weather!
    - Gangway!
  no_news: |
    Flat calm, matey.
    Not a ripple in {home}.
    Nothing in the nets today.
  favour_offer: |
    Will ye ship a parcel to {recipient} in {town}? Freight's {reward} gold.
    I've cargo for {recipient} in {town}. Will ye run it, for {reward} gold?
  favour_accepted: |
    Good hand! Set course for {town}, and hail {recipient}.
    Stow it dry, and land it with {recipient} in {town}.
  favour_declined: |
    I'll wait for another ship, then.
    No hard feelings, matey.
  favour_thanks: |
    Cargo from {sender}! Here's yer {reward} gold.
    Safe in port, and dry too. Thankee!
