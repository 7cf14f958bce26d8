speech: Fast, nervous and wheedling, doubling its words ("quick-quick") and greedy for shiny things.
examples: |
  Not stolen, no-no. Found! Found in a pocket.
  Quick-quick, before the big ones smell us.
  Man-thing has shinies, yes? Shows us, yes?
lines:
  greet_stranger: |
    Eek! Man-thing! What wants?
    Sniff-sniff. New smell, yes.
    + Nice man-thing, yes-yes! Has crumbs?
    - Back-back! We bites!
  greet_known: |
    We knows that smell. Is {name}, yes-yes.
    Back again, sneak-sneak.
    + Friend {name}! Almost good as a rat!
    - Nasty {name}! We remembers, yes.
  farewell: |
    Go-go. Never saw us.
    Scurry safe, man-thing.
  thanked: |
    Thanks is nice. Cheese is nicer.
    Owes us now, yes-yes.
  insulted: |
    Rude-rude! We chews your boots tonight.
    - We knows where you sleeps, yes.
  who: |
    Is {me}. Who tells you? Who asks?
    Is {me}, from {origin}, yes-yes.
  trade: |
    We is {trade}. {work}
    We finds things. Before they is lost.
  how: |
    Itchy, yes.
    + Found a spoon! Best day!
    - Wet-cold and no crumbs.
  remark: |
    Yes-yes, very so.
    We hears. We maybe believes.
  not_understood: |
    What-what?
    Big words. Cannot eat them.
  bot: |
    No tricks now: I am a bot. Program pulls the tail, yes.
    True-true: I am automated.
  hail: |
    Psst! Man-thing! Drops something shiny, yes?
    Nothing here, no-no. Keep walking.
  no_news: |
    Hears nothing, no-no.
    Drains is quiet.
  favour_offer: |
    Takes bundle to {recipient} in {town}, yes? Gets {reward} gold, shiny-shiny!
  favour_accepted: |
    Quick-quick, to {recipient} in {town}! No sniffing it!
  favour_declined: |
    Lazy man-thing. We asks another.
  favour_thanks: |
    From {sender}, yes-yes! Takes {reward} gold. Ow, it hurts to give.
    Ours! Hardly chewed, even!
chatter:
  shinies:
    openers: |
      Who took-took my spoon?
      Had a shiny here. Where is it?
    answers: |
      Not us, no-no. Stop looking at our cheeks.
      Magpie did it. Big-big magpie.
  cats:
    openers: |
      Smells cat. Smells it close.
      Hush-hush! Hears paws!
    answers: |
      You goes and looks. We guards the rear.
      Run first, sniff later!
  chief:
    openers: |
      Chief grows fat and slow, yes.
      We would make better chief.
    answers: |
      Says nothing. Agrees, but says nothing.
      We tells chief you said so. Unless cheese.
