name: graveyard
instincts:
  - name: heal
    when: me.hits_percent < 60 and count("heal potion") > 0
    cooldown: 10s
    do:
      - drink: heal potion
  - name: dodge
    when: nearest(hostiles, within=3)
    do:
      - flee: {tiles: 8}
  - name: strike
    when: me.mana >= 11 and nearest(hostiles, within=10)
    do:
      - cast: {spell: lightning, at: it}
