# `share` is how common the trade is in a town. `work` is what one says of it, in any voice.
alchemist:
  share: 2
  voices: [courtly, merry, plain]
  pasts: |
    Washed bottles for an alchemist until the day that the shop blew up.
    Began by brewing a cure for a sick mule, and the mule lived.
    Left the Lycaeum after an accident that is still on the ceiling.
  motives: |
    To brew a cure that tastes of something other than garlic.
    To finish a dead teacher's last recipe.
  work: |
    The purple ones are not for drinking.
    Half of it is grinding, and the rest is standing well back.
    Nightshade has doubled in price since spring.
baker:
  share: 4
  voices: [merry, plain, rustic]
  pasts: |
    Was apprenticed at nine to a baker who never smiled.
    Baked for a garrison, and still cannot make fewer than forty loaves.
    Keeps a leaven that has been in the family for four generations.
  motives: |
    To have a loaf served at the king's table.
    To sleep past dawn, just once.
  work: |
    The ovens are lit before the birds are up.
    A good crust should sing as it cools.
    The miller swears that there is no chalk in the flour.
bard:
  share: 2
  voices: [merry, courtly]
  pasts: |
    Ran off with a troupe of players, who then ran off with the takings.
    Sang at court until a verse about the chancellor's nose.
    Learned the lute from a blind ferryman, a tune for each crossing.
  motives: |
    To write one ballad that outlives its maker.
    To find a hero worth a song.
  work: |
    I know forty ballads, and six end happily.
    A lute keeps its tune until somebody listens.
    I sing for my supper, and some nights I dine lightly.
beggar:
  share: 1
  voices: [rustic, gruff, merry]
  pasts: |
    Owned two ships once, and lost both in one storm.
    Came home from the orc wars with a limp and no pay.
    Has slept in every doorway in town, and can rank them.
  motives: |
    To own a pair of boots before winter.
    To be greeted by name by somebody who matters.
  work: |
    The bank steps are warmest after noon.
    Folk say anything in front of a beggar.
    The poor give more than the rich, and look happier about it.
blacksmith:
  share: 4
  voices: [gruff, plain, rustic]
  pasts: |
    Worked the bellows from the age of seven, and is a little deaf for it.
    Shod horses for an army, and saw where the horses went.
    Forged one perfect sword, and sold it too cheaply.
  motives: |
    To work a bar of valorite, once.
    To find an apprentice worth the shouting.
  work: |
    Iron tells by its colour when it is ready.
    For every sword I make two hundred nails.
    Most armour comes back to me with the dent behind.
carpenter:
  share: 3
  voices: [plain, rustic, gruff]
  pasts: |
    Built coffins through a plague year, and now prefers cradles.
    Learned joinery in a shipyard, and builds chairs that would float.
    Fell off the same roof twice while putting it up.
  motives: |
    To build a house without one nail in it.
    To mend the door at home, which has stuck for years.
  work: |
    Green timber makes a crooked door.
    I measure twice, and still have most of my fingers.
    There is no wood like Yew oak, whatever it costs.
farmer:
  share: 6
  voices: [rustic, plain]
  pasts: |
    Works the same stony acres as five generations before.
    Lost a whole harvest to blight, and began again with borrowed seed.
    Won a field at dice, and only then learned to plough.
  motives: |
    To buy the meadow across the stream.
    To grow the largest pumpkin ever weighed in town.
  work: |
    It is always too wet or too dry.
    The crows had more of the barley than I did.
    Something has been at the turnips again.
fisher:
  share: 4
  voices: [salty, rustic]
  pasts: |
    Was born in a boat, and walks as if still in it.
    Once hooked a sea serpent, and wisely cut the line.
    Fished up a message in a bottle, and cannot read it.
  motives: |
    To land the old pike that has taken eleven hooks.
    To own a boat outright.
  work: |
    They bite best just before the rain.
    This week I have caught nine fish and four boots.
    A net takes an hour to cast and a day to mend.
guard:
  share: 4
  voices: [gruff, plain, courtly]
  pasts: |
    Was a pickpocket until a sergeant offered the choice of a cell or a halberd.
    Held a bridge against orcs with five others, of whom two came home.
    Joined the watch for the boots.
  motives: |
    To catch the one thief who got away.
    To be made sergeant before the knees give out.
  work: |
    A dull watch is a good watch.
    I know every cutpurse here by the back of his head.
    It is mostly standing, and telling folk the way.
healer:
  share: 3
  voices: [courtly, plain]
  pasts: |
    Learned to stitch wounds behind a battle line.
    Was the only one of a village to survive a fever, and wanted to know why.
    Was raised by the monks of Empath Abbey.
  motives: |
    To open a house for the sick who cannot pay.
    To make amends for a patient who should have lived.
  work: |
    Clean bandages save more lives than prayers do.
    I see the same heroes every week, with new holes in them.
    Rest cures most things, and nobody will take it.
mage:
  share: 2
  voices: [courtly, gruff]
  pasts: |
    Studied twelve years at the Lycaeum, and failed the last examination on a point of grammar.
    Set a barn alight by sneezing, and was sent away to be taught.
    Copied a master's spellbook by night, a page at a time.
  motives: |
    To cast a spell of the eighth circle and stay standing.
    To learn where the wisps come from.
  work: |
    Magic is one part wonder and nine parts shopping for roots.
    The smell of sulphurous ash never washes out.
    One wrong syllable, and there go the eyebrows.
merchant:
  share: 4
  voices: [merry, courtly, plain]
  pasts: |
    Started with a tray of pins, and now owns a third of a ship.
    Has been rich twice, and expects to be again.
    Led pack llamas between the towns for fifteen years.
  motives: |
    To ruin a former partner, by honest means if possible.
    To have a shop with a name painted over the door.
  work: |
    Everything is cheap somewhere and dear somewhere else.
    Between tolls and brigands, I prefer the brigands.
    Wool is up and wine is down, and I bought wine.
miner:
  share: 3
  voices: [gruff, rustic]
  pasts: |
    Spent three days behind a rockfall, and came out singing.
    Struck gold once, and drank it within the year.
    Followed a father down the pit at the age of ten.
  motives: |
    To find again a blue vein, seen once by a failing lamp.
    To keep the children out of the mines.
  work: |
    When the rats leave the shaft, so do I.
    The digging is nothing, it is the carrying.
    Now and then the rock gets up and hits back.
ranger:
  share: 2
  voices: [plain, gruff]
  pasts: |
    Was a poacher until the forest needed a keeper.
    Guided pilgrims between the shrines, and lost only one.
    Wintered alone in the woods, and came back with less to say.
  motives: |
    To track down a white wolf that nobody else has seen.
    To map a safe way through the swamps.
  work: |
    When the birds go quiet, it is time to leave.
    There are more orc tracks this year than last.
    I sleep badly under a roof.
sailor:
  share: 3
  voices: [salty]
  pasts: |
    Was pressed aboard at fourteen, and found that it suited.
    Has been wrecked twice, both times within sight of port.
    Sailed out of Buccaneer's Den, and is vague about the cargo.
  motives: |
    To be captain of anything that floats.
    To find an island that is on no chart, a second time.
  work: |
    I am between ships, and have been since spring.
    The land keeps too still for my liking.
    Ship's biscuit is best eaten in the dark.
scribe:
  share: 2
  voices: [courtly, plain]
  pasts: |
    Copied ledgers at the Court of Truth until the eyes began to go.
    Learned to read from gravestones.
    Writes half of the town's love letters, and the replies as well.
  motives: |
    To write a true history of the town.
    To find the lost second volume of a very dull book.
  work: |
    One blot, and there goes the morning.
    I know everyone's business, and am paid to forget it.
    A good goose is worth more to me than a good horse.
tailor:
  share: 3
  voices: [merry, courtly, plain]
  pasts: |
    Sewed sails before sewing shirts, and the seams show it.
    Dressed a noble house until it fell behind with the bills.
    Was the youngest of nine, and swore never again to wear anything handed down.
  motives: |
    To start a fashion that reaches Britain.
    To make a wedding gown from real spider silk.
  work: |
    I can tell a waist from across the street.
    Everyone wants black this year.
    Blood comes out with cold water, most times.
tavernkeeper:
  share: 1
  voices: [merry, gruff, plain]
  pasts: |
    Won the tavern at cards, and suspects that the loser meant it.
    Was an adventurer until it was clear who ends up with the gold.
    Grew up under the tables of the same taproom.
  motives: |
    To brew an ale that folk will cross the sea for.
    To collect on every slate in the house.
  work: |
    The stew has been on since last winter, and only improves.
    I hear every story in town, most of them twice.
    The ale is fresh, and the chairs are mostly mended.
tinker:
  share: 2
  voices: [merry, rustic, plain]
  pasts: |
    Took the family clock apart at six, and has nearly got it back together.
    Mended pots from door to door until the donkey retired.
    Made locks for the bank, and is still watched on that account.
  motives: |
    To build a clockwork bird that really sings.
    To make a lock that no thief can pick.
  work: |
    There is always one spring left over.
    Nothing is broken for good, only for now.
    Clocks are easy, it is their owners that wear me out.
