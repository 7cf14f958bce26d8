# Keeps any character alive, and leaves the rest to you.
# To change it, copy it to the instincts folder of your home and save: it takes effect at once.
name: survive
instincts: # strongest first
  - name: cure
    pinned: true # the mind may not change, remove or outrank it
    when: me.poisoned
    do:
      - first: # the first of these that works
          - drink: cure potion
          - cast: cure
          - bandage: me

  - name: survive
    pinned: true
    when: me.hits_percent < 45 and not me.dead
    until: me.hits_percent > 70 or me.dead
    do:
      - first:
          - drink: heal potion
          - cast: greater heal
          - flee: {tiles: 8}

  - name: patch up
    when: me.hits_percent < 90 and not me.dead
    do:
      - bandage: me

  - name: defend
    when: not opponent and nearest(hostiles, within=1)
    do:
      - attack: it
