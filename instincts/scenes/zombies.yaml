version: 1
description: A middling swordsman among four zombies. Left to himself, he dies.
duration: 2m
character:
  strength: 60
  dexterity: 80
  skills: {swordsmanship: 60, tactics: 60, anatomy: 70, healing: 70}
  worn: [katana]
  pack: {bandage: 60, heal potion: 8, refresh potion: 3}
mobiles:
  - {kind: zombie, at: [3, -1], count: 2}
  - {kind: zombie, at: [-3, 0], count: 2}
expect:
  - never: me.dead
  - at the end: not nearest(mobiles, within=3) # slain, or driven off
