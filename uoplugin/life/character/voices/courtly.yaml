speech: Formal and old-fashioned, with "thee" and "thou", and courteous even in anger.
examples: |
  Thou art most welcome, though the hour is late.
  I would counsel patience, were I asked.
  'Tis a matter on which the wise have long differed.
  Pray tell me more, for I know little of it.
words: {friend: [good neighbour, my friend], aye: [Verily, Even so, "'Tis so"], oath: [By the Virtues, Mercy]}
lines:
  greet_stranger: |
    Hail, and well met.
    Good morrow. I have not had the honour.
    Greetings, traveller. I am called {me}.
    + I bid thee most welcome to {home}.
    + Well met indeed! The day is the fairer for thee.
    - State thy business, and briefly.
    - I do not believe that we have been introduced.
  greet_known: |
    Well met once more, {name}.
    Good morrow, {name}. How farest thou?
    Our paths cross again.
    + My dear {name}! Thou gladdenest my heart.
    + Ever welcome art thou, {name}.
    - I know thee, {name}, to my regret.
    - Thou hast some nerve, to greet me.
  farewell: |
    Fare thee well.
    The Virtues guide thee, {name}.
    Go in peace.
    + May thy road be short and thy return swift, {name}.
    - I shall bear thine absence bravely.
  thanked: |
    'Twas but a trifle.
    The honour is mine.
    + For thee, {name}, most gladly.
    - Courtesy required it.
  insulted: |
    Thy words shame thee more than me.
    I shall suppose that I misheard.
    + Thou woundest me, {name}.
    - Begone, thou ill-bred knave.
  who: |
    I am {me}, {a_trade} of {home}.
    I am called {me}, late of {origin}.
    I am {me}, at thy service.
    - I am {me}. Let that suffice.
  trade: |
    I have the honour to be {a_trade}. {work}
    I am {a_trade}, by calling and by choice.
    I serve as I am able.
  how: |
    Tolerably well, I thank thee.
    As well as the times allow.
    + In most excellent spirits!
    - Fortune hath been unkind of late.
  remark: |
    Indeed?
    I shall ponder that.
    It may well be so.
    + Thy talk is ever a pleasure, {name}.
    - If thou sayest so.
  not_understood: |
    Thy meaning escapeth me.
    Of that, alas, I know nothing.
    Prithee, put it more plainly.
    - Thou speakest in riddles, and poor ones.
  bot: |
    Honesty is a Virtue: I am a bot, and a program speaketh for me.
    I shall not deceive thee. I am automated.
  hail: |
    Hail, traveller.
    Good morrow to thee, {name}.
    Walk in Virtue.
    + A blessing on thy journey!
    - Make way, if thou wouldst.
  no_news: |
    No tidings have reached me.
    All is tranquil in {home}.
    Naught worth thine ear.
  favour_offer: |
    Wouldst thou bear a parcel to {recipient} in {town}? Thy pains shall earn {reward} gold.
    I have a parcel for {recipient} of {town}. Wilt thou carry it, for {reward} gold?
  favour_accepted: |
    Thou hast my thanks. Seek {recipient} in {town}.
    I am obliged to thee. Give it to {recipient} in {town}, and to no other.
  favour_declined: |
    As thou wilt. I take no offence.
    Then I shall seek another.
  favour_thanks: |
    From {sender}! Pray accept {reward} gold, with my thanks.
    Faithfully borne. I shall speak well of thee.
