# Mines, banks the ore when it is laden, and recalls away from murderers.
# It needs game files, shovels or pickaxes, and runes called `mine` and `bank`.
name: miner
include: [common]
variables:
  spare: 50 # stones, as the overloaded cannot recall
timers:
  lying low: 5m
routines:
  try again soon: # somebody may only be standing on the rune's spot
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
        else: # or a shut pouch hides the count
          - if: not near("the bank", within=8)
            then: {recall to: bank}
          - bank: {deposit: [ore, ingot, gems]}
          - try: {restock: {reagents: 10}}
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
      - recall to: mine
    on_failure:
      - try again soon: "{failure}"

  - name: dig
    when: expired(lying low) and not near("the bank", within=12) and not me.dead
    do:
      - mine: {within: 10}
    on_failure:
      - if: expired(lying low)
        then: {complain: "I cannot dig: {failure}"}
