version: 1
description: One of the party is badly hurt, another is poisoned, and a stranger is none of our business.
duration: 1m
lag: [50ms, 150ms]
character:
  pack: {bandage: 30, reagents: 30, spellbook: 1}
players:
  - {name: Fighter, at: [5, 0], party: true}
  - {name: Archer, at: [-1, 1], party: true}
  - {name: Stranger, at: [0, -2]}
events:
  - {after: 2s, hurt: 60, who: Fighter}
  - {after: 2s, hurt: 30, who: Archer}
  - {after: 2s, hurt: 70, who: Stranger}
  - {after: 20s, poison: regular, who: Archer}
expect:
  - ran: save
  - ran: cure others
  - at the end: count(party) == 2 and count(party, where=it.hits_percent < 85 or it.poisoned) == 0
  - at the end: nearest(people, named="Stranger") and it.hits_percent < 60
