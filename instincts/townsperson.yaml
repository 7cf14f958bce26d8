# Lives in a town: keeps a day's plan, answers players, chats, gossips and asks favours.
# It needs a persona, and starts no fight.
name: townsperson
instincts:
  - name: keep safe
    pinned: true
    when: nearest(hostiles, within=5) and not me.dead
    do:
      - flee: {tiles: 12}

  - name: find a healer
    when: me.dead
    cooldown: 1m
    do:
      - try: {visit: the healer}
      - try: resurrect

  - name: parcels
    when: parcels_due
    do:
      - mind_parcels

  - name: favours # in a town that has them, this answers in place of the next
    when: does_favours and addressed
    do:
      - talk_favours

  - name: answer # it walks on meanwhile; `holds: [legs]` would make it stand still
    when: addressed
    do:
      - converse

  - name: hail
    when: not me.dead and passer_by
    do:
      - hail

  - name: chat
    when: not me.dead and chatty
    do:
      - chat

  - name: notice
    when: new_face()
    do:
      - look_over: it

  - name: day
    when: restless
    do:
      - go_about
