version: 1
description: Even with no party, it fights what it sees and binds its wounds.
duration: 1m
character:
  worn: [katana]
  pack: {bandage: 20}
mobiles:
  - {kind: zombie, at: [6, 0], still: true}
events:
  - after: 30s
    hurt: 45
expect:
  - kills: 1
  - ran: tend
  - never: me.dead
