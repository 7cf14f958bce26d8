version: 1
description: A passer-by says hello, and later a zombie turns up.
duration: 1m
players:
  - {name: Iolo, at: [-2, 0]}
events:
  - after: 15s
    say: Hello there
    who: Iolo
  - after: 40s
    spawn: {kind: zombie, at: [3, 0]}
expect:
  - said: Well met, Iolo
    after: 15s
    within: 5s
  - did not run: keep safe
    within: 39s
  - alerted: something hostile
  - never: me.dead or me.war
