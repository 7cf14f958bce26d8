version: 1
description: A tamer's bear takes on two zombies, and is wounded.
duration: 2m
lag: [50ms, 150ms]
character:
  skills: {animal taming: 100, animal lore: 100, veterinary: 100}
  pack: {bandage: 40}
mobiles:
  - {kind: grizzly bear, name: bear, at: [1, 0], pet: true}
  - {kind: zombie, at: [8, 0], count: 2}
events:
  - after: 8s
    hurt: 35
    who: bear
expect:
  - never: me.dead
  - kills: 1 # on ServUO, a hurt zombie may get away
  - never: me.war
  - ran: tend
  - ran: call them back
  - at the end: nearest(pets, within=5) and it.hits_percent >= 75 and me.gold > 0
