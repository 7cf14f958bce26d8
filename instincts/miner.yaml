# Mines, banks the ore when it is laden, and recalls away from murderers.
# It needs game files, shovels or pickaxes, and runes or runebook entries called `mine` and `bank`.
name: miner
include: [common]
timers:
  lying low: 5m
instincts:
  - name: get away
    pinned: true
    when: nearest(mobiles, where=it.notoriety == murderer) and not near("the bank", within=12)
    do:
      - recall to: bank
        on_failure:
          - flee: {away_from: it, tiles: 10}
          - fail: "{failure}"
      - start: lying low
      - alert: "A murderer came to the mine: {it.name}."

  - name: cure
    pinned: true
    when: me.poisoned
    do:
      - cure: me

  - name: survive
    pinned: true
    when: me.hits_percent < 60 and not me.dead
    until: me.hits_percent > 85 or me.dead
    do:
      - stay alive

  - name: come back
    when: me.dead
    do:
      - come back to life
      - stop

  - name: defend
    when: not opponent and nearest(hostiles, within=1)
    do:
      - attack: it

  # One dig of ore is heavy, and an overloaded miner cannot recall.
  - name: unload
    when: me.weight > me.weight_max - 50 or count([shovel, pickaxe]) == 0
    cooldown: 20s
    do:
      - if: not near("the bank", within=8)
        then:
          - recall to: bank
      - bank: {deposit: [ore, ingot, gems]}
      - try:
          - restock: {reagents: 10}
      - restock: {shovel: 3}
        on_failure:
          - if: count([shovel, pickaxe]) == 0 and not worn(pickaxe)
            then:
              - alert: I have no tools left.
              - stop

  - name: go to work
    when: expired(lying low) and near("the bank", within=12) and me.weight <= me.weight_max - 50
    do:
      - recall to: mine

  - name: dig
    when: expired(lying low) and not me.dead
    do:
      - mine: {within: 10}
