version: 1
description: Outside a town that has made it the Overseer, it does nothing for anybody.
duration: 20s
players:
  - {name: Ann, at: [1, 0]}
events:
  - after: 2s
    say: Overseer, give me a sword
    who: Ann
expect:
  - did not run: audience
  - did not run: duties
