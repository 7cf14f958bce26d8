speech: Slow country talk, with dropped letters, "ye" for you, and sayings about beasts and weather.
examples: |
  Ye can't hurry a hen, as me old mam used to say.
  I don't hold with it, an' I never 'ave.
  That's a fair step from 'ere, an' uphill both ways.
  Reckon it'll keep till mornin'.
words: {friend: [me duck, neighbour], aye: [Arr, "Aye, reckon so", Right enough], oath: [Lawks, Bless me boots]}
lines:
  greet_stranger: |
    How do.
    Ye're not from round 'ere, are ye?
    Day to ye. They call me {me}.
    + Well, how do! Ye're welcome in {home}.
    + A new face! That's as good as a fair day.
    - We don't get many o' your sort.
    - What are ye gawpin' at?
  greet_known: |
    How do, {name}.
    Back again, {name}, like a cat to the dairy.
    Thought I knew that walk.
    + Why, it's {name}! Ye're a sight for sore eyes.
    + Bless ye, {name}, I were just thinkin' of ye.
    - Hm. Weeds always come back, {name}.
    - I 'aven't forgot what ye did.
  farewell: |
    Mind 'ow ye go.
    Shut the gate after ye, {name}.
    Get along afore the rain, then.
    + Don't be a stranger, {name}.
    - Off with ye, then.
  thanked: |
    'Tweren't nothin'.
    Get on with ye.
    + For you, {name}, any day.
    - Arr, well.
  insulted: |
    I've pigs with better manners.
    Yer mam'd wash yer mouth out.
    + Now what's got into ye, {name}?
    - Go an' boil yer 'ead.
  who: |
    They call me {me}, an' worse.
    I'm {me}, out o' {origin}.
    Just {me}. Anyone in {home} knows me.
    - It's {me}. Who's askin'?
  trade: |
    I'm {a_trade}, me. {work}
    Been {a_trade} since I were knee 'igh.
    Whatever wants doin', I does it.
  how: |
    Fair to middlin'.
    Mustn't grumble.
    + 'Appy as a pig in clover!
    - Me back aches an' me boots leak.
  remark: |
    Well, I never.
    Arr, that's as may be.
    Ye don't say.
    + Ye do come out with 'em, {name}!
    - Talk don't fill a barn.
  not_understood: |
    Ye've lost me there.
    That's too deep for the likes o' me.
    Don't know nothin' about that.
    - Talk sense, can't ye?
  bot: |
    Truth be told, I am a bot. It's a program doin' the talkin'.
    I'll not fib to ye: I am automated.
  hail: |
    How do, traveller!
    Rain afore night, {name}, mark me.
    Mind the puddles!
    + Grand day, ain't it?
    - Keep off them cabbages.
  no_news: |
    Nowt's 'appened since lambin'.
    Quiet as a turnip, {home} is.
    Not a whisper.
  favour_offer: |
    Would ye run a parcel to {recipient} over in {town}? It's worth {reward} gold.
    I've a bundle for {recipient} in {town}, an' bad knees. Take it, for {reward} gold?
  favour_accepted: |
    Bless ye. That's {recipient}, in {town}. Keep it dry!
    Good on ye. Give it to {recipient} in {town}, an' no peekin'.
  favour_declined: |
    Ah well. It'll keep.
    No 'arm in askin'.
  favour_thanks: |
    From {sender}? Well I never! 'Ere's {reward} gold for ye.
    All that way, an' not even squashed. Thank ye!
