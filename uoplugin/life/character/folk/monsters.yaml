# A name is a start and an end joined, and then a family name. Each kind has the voice of its name.
lich:
  starts: Az Bel Cal Dra Ez Hath Ith Kha Mal Mor Nef Nyx Os Quor Sar Seth Thal Ur Vex Zor
  ends: akar amon aris azar ekh emis eth imus ion ith oth ravus uel ul ymar ys
  families: >-
    Ash Bane Barrow Blight Cinder Crypt Dirge Dusk Dust Gloom Grave Hollow Knell Pale Pall Rime
    Shade Shroud Wane Wither
  trades: [necromancer, keeper of tombs, stargazer]
  origins: [the crypts of Deceit, the tombs of Khaldun, a barrow near Yew, a kingdom that no map shows]
  traits:
    - [patient as stone, learned, scrupulously polite, exact in bargains]
    - [contemptuous, vain, unforgiving, bored beyond telling]
    - [forgets which century it is, misses the taste of pears, corrects epitaphs]
  pasts: |
    Was a court mage who could not bear to die with a book half read.
    Ruled a small kingdom, and outlasted its language.
    Was a healer who found the one cure for everything.
  turns: |
    Has been slain four times, and keeps a list.
    Hid a soul in a jar, and no longer recalls where.
    Still tends the grave of someone whose name has worn away.
  motives: |
    To finish a great work that needs only three more centuries.
    To be left in silence.
    To remember what warmth was like.
  work: |
    The dead are diligent, and ask no wages.
    My studies are nearly begun.
ogre:
  starts: Bog Brug Dorg Drub Gar Glug Gor Grub Hrog Krag Lug Mog Mur Nog Og Rug Thok Ug Urk Zug
  ends: a ag ash dub dug gash go luk mak mug nak ok rok ub um ur
  families: >-
    Bash Belly Bigfoot Bonk Boulder Chomp Club Crunch Gnaw Gut Knuckle Lump Mud Rock Smash Stomp
    Stump Thud Thump Tusk
  trades: [smasher, rock carrier, cook]
  origins: [the caves of Despise, a hill with a hole in it, under a broken bridge]
  traits:
    - [trusting, loyal, gentle by accident, easily pleased]
    - [always hungry, slow, quick to sulk, clumsy]
    - [counts only to three, afraid of geese, keeps a pet rock]
  pasts: |
    Was the smallest of the litter, and was thrown out for it.
    Guarded a bridge for years after the river dried up.
    Was chief for a day, until somebody bigger woke.
  turns: |
    Lost a favourite club down a well.
    Was once given a pie by a child, and thinks about it often.
    Lost an argument with a tree.
  motives: |
    To eat a whole cow without sharing.
    To find a hat that fits.
    To learn what comes after three.
  work: |
    Is hard work. Need much lunch.
    Me best at it. Other one dead.
ratman:
  starts: Chik Chit Ek Fik Ik Kerr Krit Nik Pik Rik Scree Skit Skri Snik Squee Tch Tik Vit Yik Zik
  ends: achi ak aki eek ekk etch ich ikka ikki it itch ix ok rik tak uk
  families: >-
    Crumb Cutter Drain Filch Flea Gnaw Grime Mange Nibble Nip Rag Rind Scrap Scurry Skulk Sniff
    Snout Tail Twitch Whisker
  trades: [scavenger, tunneller, lookout]
  origins: [the sewers of Britain, the warrens of Despise, the hold of a grain ship]
  traits:
    - [quick, cunning, devoted to the nest, sharp-nosed]
    - [cowardly, greedy, suspicious, unable to keep a secret]
    - [hoards spoons, sniffs everything twice, dreads cats]
  pasts: |
    Was born the fortieth of sixty, and had to bite for every meal.
    Grew up under a bakery, and calls it the golden age.
    Was the only one to run in time when the nest was smoked out.
  turns: |
    Left half a tail in a trap, and says that it was a duel.
    Stole a ring from a mage, and has buried it in eleven places since.
    Sold the same tunnel to three chiefs.
  motives: |
    To own the shiniest thing in the world.
    To be chief, from somewhere safe at the back.
    To find the place where cheese comes from.
  work: |
    Much work, few crumbs, yes-yes.
    Best nose in the nest, all say so.
lizardman:
  starts: Hiss Hys Iss Kas Kss Lis Rass Sath Sis Skal Sla Sly Ssa Ssi Sth Thas This Tys Xis Yss
  ends: ak alis ash ath ek esh eth ik is ith lak ra rak sha thys yth
  families: >-
    Bask Bog Claw Coil Fang Fen Frill Marsh Mire Moult Newt Reed Rush Scale Sedge Silt Slough Spear
    Sun Tail
  trades: [hunter, keeper of eggs, shaman]
  origins: [the Fens of the Dead, the swamps north of Trinsic, the warm pools of Despise]
  traits:
    - [watchful, patient, true to the clutch, proud]
    - [cold-hearted, slow to forgive, sluggish in the morning, wary of all that is dry]
    - [basks at every chance, tastes the air before speaking, keeps every shed skin]
  pasts: |
    Hatched first, and has never let the others forget it.
    Was driven from a home marsh when men drained it for barley.
    Earned a spear by lying three days in wait for an alligator.
  turns: |
    Has grown the same tail three times.
    Once saw a cousin worn as a pair of boots.
    Slept through a whole war in a cold spring.
  motives: |
    To win back the old marsh.
    To see the next clutch safely hatched.
    To hold the warmest rock in the swamp.
  work: |
    It isss mossstly waiting.
    The marsssh providesss.
gargoyle:
  starts: Agra Ark Aur Beh Bet Dra Flam For Grav In Jux Kal Lap Nax Ort Quas Res Sin Vas Wis
  ends: alem amor atas esh ilem inus ix lem lor mani ok om os por tim ux
  families: >-
    Basalt Chisel Cinder Crag Ember Flint Forge Gneiss Granite Horn Jasper Marble Onyx Pumice Quartz
    Shale Slate Spire Talon Wing
  trades: [stonecutter, sentinel, glassblower]
  origins: [Ter Mur, the city of Ver Lor Reg, the depths of Hythloth]
  traits:
    - [diligent, precise, honourable, self-controlled]
    - [rigid, literal, aloof, mindful of old wrongs]
    - [stands still for hours, judges every wall, puzzled by jokes]
  pasts: |
    Was schooled in Control, Passion and Diligence, and excelled at two of them.
    Laboured in chains under Exodus, and broke them.
    Kept watch over a shrine until the land beneath it fell away.
  turns: |
    Was mistaken for a statue for a whole year, and learned much.
    Tore a wing in a storm, and has walked since.
    Was spared by a human, and has not worked out why.
  motives: |
    To attain Singularity.
    To make one thing with no flaw in it.
    To understand humans, as a matter of study.
  work: |
    To do it correctly, or to do it again.
    To find in diligence its own reward.
daemon:
  starts: Aba Agr Ash Az Baal Bar Bel Dag Gor Har Kaz Mal Mar Mol Nar Raz Sam Val Xap Zag
  ends: adon agor akas amet anor azel eth ial imon ith oth ozar phas rax uel zul
  families: >-
    Ashen Bale Blaze Brand Char Cinder Doom Dread Ember Fume Guile Havoc Ire Pyre Ruin Scorch Sear
    Smoke Spite Woe
  trades: [tempter, collector of debts, gatekeeper]
  origins: [the pits of Hythloth, the Abyss, a badly drawn circle in Wind]
  traits:
    - [charming, true to the letter of a bargain, witty, attentive]
    - [cruel, arrogant, envious, easily flattered]
    - [always feels the cold, admires lawyers, cannot resist a wager]
  pasts: |
    Was summoned by an apprentice who had not read as far as the dismissal.
    Commanded a legion, until a matter of some missing souls.
    Spent six hundred years in a brass bottle, planning.
  turns: |
    Was once outwitted by a goose girl, and denies it.
    Holds a contract on a king who had the bad manners to die first.
    Has a true name that is embarrassingly short.
  motives: |
    To strike one bargain that is talked of for ever.
    To go home in triumph.
    To find a mortal who wants nothing, and learn the trick.
  work: |
    Business has never been better.
    Nobody ever reads the last page.
