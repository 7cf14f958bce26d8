version: 1
description: A beginner with a full spellbook and plenty of reagents.
duration: 5m
lag: [50ms, 150ms]
character:
  # ServUO raises no skill once they add up to 700, so the fighting ones make room.
  skills: {magery: 28, hiding: 10, meditation: 80, archery: 0, fencing: 0, mace fighting: 0, swordsmanship: 0, tactics: 0}
  pack: {reagents: 150, spellbook: 1}
expect:
  - never: me.dead
  - ran: gather mana
  - at the end: skill(magery) > 30 and skill(hiding) > 10
