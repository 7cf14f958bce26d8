# Words that people take as names, besides those that the other tables happen to use.
also_names: >
  ace amber angel april archer arrow art ash autumn axe baker bandit bard baron basil bear beast bill
  bishop blade blaze blood bolt bone boss brook buck bud butcher chance chaos charity chase cliff cloud
  cook crow crystal daisy dale dark dawn death demon destiny doom dragon drake drew duke dusk eagle earl
  ember faith falcon fang fate fern flame flint forest fox frank frost fury ghost glory grace grant grim
  guy hammer hawk hazel heather hero holly honey hope hunter ice iris iron ivy jack jade joy justice
  killer king knight lance legend lily lion lucky magic mark mason may mercy miles miller moon night
  pat patience pearl penny phoenix prince queen rage rain raven ray reaper red reed rich river rob robin
  rock rogue rose ruby sage shade shadow silver sky slayer smith snake snow spider spirit star steel
  stone storm sue summer thief thorn thunder tiger venom violet viper wade ward warrior will willow
  winter witch wizard wolf wood wrath wren
