# The Overseer's table, for a stock ServUO and an account at GameMaster.
# A key under `overseer:` in a town's file takes the place of the same key here.
name: Overseer
prefix: "["
whim: 6h

echo: Echo {number}
prepare:
  - {say: Self Set Blessed true Hidden true, expect: Property has been set}
  - {say: Self Set Skills.Magery.Base 120 Skills.EvalInt.Base 120 RawInt 100, expect: Property has been set}
seek: Go {who}
appear:
  - Go {x} {y} {z}
  - {say: Self Unhide, expect: They have been revealed}
depart: {say: Self Hide, expect: They have been hidden}
discard: Serial {item} Delete
dress: {say: "Serial {who} Set BodyValue {body}", expect: Property has been set}
revive: {say: "Serial {who} Resurrect", expect: [They have been resurrected, They are not dead]}

visit:
  cooldown: 1m
  player_cooldown: 15m
  line: No. That thread will not bear it today.

mend:
  do: Sound 0x1F2
  cooldown: 5m
  player_cooldown: 1h
  line: Hold still, {name}. You have a thread loose. There, it is tucked in.
  omen: The Overseer was seen to mend {name}, who had been talking strangely.

storm: # No stock command changes the weather, so this is wind and thunder.
  do: [Sound 0x15, Sound 0x28, Sound 0x29, Sound 0x206]
  when: they doubt your power or ask for a sign
  chance: 0.15
  cooldown: 10m
  player_cooldown: 1h
  line: That was only me, shaking out the sky.
  omen: It thundered out of a clear sky when the Overseer was called on.

spawn: # `Team` finds each one again. `RemoveIfUntamed` has the shard delete it, should we not.
  do:
    say: TileXYZ {x} {y} 1 1 {z} Rat set Team {tag} Tamable false RemoveIfUntamed true RemoveStep 19
    expect: 1 object generated
  undo:
    - {say: "Self Set Map {facet}", expect: Property has been set}
    - say: Facet Delete where BaseCreature Team == {tag} limit 1
      expect: [The mobile has been deleted, Nothing was found]
  count: 3
  most: 6
  lasts: 5m
  when: they are rude or greedy, or want a fight
  chance: 0.1
  cooldown: 10m
  player_cooldown: 1h
  line: These were in the lining. They are yours for a while.
  omen: The Overseer shook rats out of its sleeve at {name}.

blessing: # The spell, which the shard ends by itself after 145 seconds.
  do:
    - Self Set Mana 100
    - Self AddToPack Garlic
    - Self AddToPack MandrakeRoot
    - {say: Cast BlessSpell, aim: true}
  wears_off: true
  when: they ask humbly for help or a blessing
  chance: 0.25
  cooldown: 2m
  player_cooldown: 1h
  line: I have doubled your thread. It will not hold for long.
  omen: The Overseer has blessed {name}.

gift:
  when: they ask for a gift or a weapon
  chance: 0.1
  cooldown: 1h
  player_cooldown: 24h
  omen: The Overseer gave {name} a gift, and there is something wrong with it.
  gifts:
    - make: Self AddToPack Longsword
      flaw: Serial {item} Set LootType Cursed
      check: Serial {item} Get LootType
      shows: LootType = Cursed
      line: There is a sword in your pack. It is cursed, and will not follow you past death.
    - make: Self AddToPack Cloak
      flaw: Serial {item} Set Weight 40
      check: Serial {item} Get Weight
      shows: Weight = 40
      line: There is a cloak in your pack. I wove a winter into it, and winters are heavy.
    - make: Self AddToPack GoldRing
      flaw: Serial {item} Set Attributes.Luck -100
      check: Serial {item} Get Attributes.Luck
      shows: Attributes.Luck = -100 (0xFFFFFF9C)
      line: There is a ring in your pack. It has had nine owners, and luck with none.
