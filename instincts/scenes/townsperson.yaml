version: 1
description: Even with no persona, it runs from a zombie and starts no fight.
duration: 30s
mobiles:
  - {kind: zombie, at: [4, 0], still: true}
expect:
  - ran: keep safe
  - never: me.war
  - at the end: not nearest(hostiles, within=5)
