# Mines, banks the ore when it is laden, and recalls away from murderers.
# It needs game files, shovels or pickaxes, and runes or runebook entries called `mine` and `bank`.
# Start it at either.
name: miner
include: [common]
variables:
  spare: 50 # stones. One dig of ore is heavy, and an overloaded miner cannot recall
timers:
  lying low: 5m
routines:
  # What is wrong may pass: somebody stands on the rune's spot, or you bring new tools.
  try again soon:
    takes: {why: text}
    do:
      - complain: "I cannot go on mining: {why}"
      - start: {lying low: 30s}
      - wait: 20s
instincts:
  - name: get away
    pinned: true
    when: >
      not me.dead and not near("the bank", within=12)
      and nearest(mobiles, where=it.notoriety == murderer)
    do:
      - start: lying low
      - first:
          - recall to: bank
          - flee: {away_from: it, tiles: 18}

  - name: watch
    when: newcomer(mobiles, where=it.notoriety == murderer)
    do:
      - alert: "A murderer has come: {it.name}."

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
    holds: [legs, hands, voice]
    do:
      - come back to life
      - stop

  - name: defend
    when: not opponent and nearest(hostiles, within=1)
    do:
      - attack: it

  - name: unload
    when: not me.dead
    do:
      - if: me.weight + spare < me.weight_max and (worn(pickaxe) or count([shovel, pickaxe]) > 0)
        else: # also when an unopened pouch leaves the count unknown
          - if: not near("the bank", within=8)
            then:
              - wait: {time: 1m, until: me.mana >= 11}
              - recall to: bank
          - bank: {deposit: [ore, ingot, gems]}
          - try: {restock: {black pearl: 10, blood moss: 10, mandrake root: 10}}
          - try: {restock: {shovel: 3}}
          - if: worn(pickaxe) or count([shovel, pickaxe]) > 0
            else: {fail: no tools are left}
          - if: me.weight + spare >= me.weight_max
            then: {fail: I carry too much besides the ore}
    on_failure:
      - try again soon: "{failure}"

  - name: go to work
    when: expired(lying low) and near("the bank", within=12) and not me.dead
    do:
      - wait: {time: 1m, until: me.mana >= 11}
      - recall to: mine
    on_failure:
      - try again soon: "{failure}"

  - name: dig
    when: expired(lying low) and not near("the bank", within=12) and not me.dead
    do:
      - mine: {within: 10}
    on_failure:
      - complain: "I cannot dig for now: {failure}"
