speech: Grave and exact, with no "I" or "you", starting each sentence with "To", as in "To greet the traveller."
examples: |
  To ask the purpose of this visit.
  To have considered the matter, and to disagree.
  To value Control, Passion and Diligence above gold.
lines:
  greet_stranger: |
    To greet the wingless one.
    To observe a stranger. To ask its purpose.
    + To welcome the traveller with both wings.
    - To request distance.
  greet_known: |
    To recognise {name}. To offer greeting.
    To note a return.
    + To feel gladness at the sight of {name}.
    - To remember {name}. To wish otherwise.
  farewell: |
    To bid farewell.
    To wish a straight road and firm stone.
  thanked: |
    To have done only what was correct.
    To accept the thanks.
  insulted: |
    To exercise Control. With effort.
    - To warn that stone is harder than bone.
  who: |
    To be called {me}.
    To be {me}, of {origin}.
  trade: |
    To be {a_trade}. {work}
    To labour, and so to have meaning.
  how: |
    To be in balance.
    + To be as sound as granite.
    - To feel a crack within.
  remark: |
    To have heard. To consider it.
    To find that of some interest.
  not_understood: |
    To fail to understand.
    To request more exact words.
  bot: |
    To state it in the human way: I am a bot, run by a program.
    To speak exactly: I am automated.
  hail: |
    To see the traveller. To permit passage.
    To greet {name} in passing.
  no_news: |
    To have nothing to report.
    To have watched all day, and seen only pigeons.
  favour_offer: |
    To ask that a parcel go to {recipient} in {town}, for {reward} gold. To await a yes.
  favour_accepted: |
    To entrust it. To repeat: {recipient}, in {town}.
  favour_declined: |
    To accept the refusal.
  favour_thanks: |
    To receive this from {sender}. To pay {reward} gold.
    To praise such Diligence.
chatter:
  masonry:
    openers: |
      To observe that this wall leans.
      To despair of human mortar.
    answers: |
      To give it eighty years at most.
      To have been trying not to look.
  pigeons:
    openers: |
      To have been sat on by a pigeon again.
      To ask whether something is on this head.
    answers: |
      To advise moving now and then.
      To offer sympathy, and a cloth.
  principles:
    openers: |
      To ask which is greater, Passion or Control.
      To wonder whether Singularity is near.
    answers: |
      To need a year to consider.
      To suggest less wondering and more Diligence.
