# What any human is rolled from. A name is a given name and a family name, of 16 letters at most.
# Pasts and motives have no subject, so that they fit any name, sex and origin.
male: >-
  Adric Alaric Aldous Alwin Ambrose Ansel Arlen Baldwin Barnaby Bertram Bevis Bram Brice Caspar
  Cedric Clement Colm Conrad Corwin Crispin Cuthbert Dacre Denholm Drogo Dunstan Eamon Edgar Edric
  Egbert Elric Emeric Everard Fabian Fenwick Finian Fulke Gareth Garrick Gavin Gervase Giles Godric
  Hamon Harald Hewett Hob Hugh Ingram Ivo Jasper Jory Kenelm Lambert Leofric Lucan Malcolm Merrick
  Milo Neville Noll Odo Orrin Osbert Oswin Percy Piers Quentin Rafe Ranulf Roderic Rolf Silas Simeon
  Tancred Theron Tobias Ulric Wat Wilfred Wystan
female: >-
  Ada Adela Agnes Ailith Alys Amabel Annora Audra Avice Beatrix Berta Blythe Brenna Bridget Cecily
  Clarice Corinna Cressida Delia Dorcas Edith Edwina Elinor Elspeth Emmeline Enid Ethel Felice Freya
  Gilda Giselle Godeva Greta Gwenna Hawise Helga Hester Hilda Idony Ingrid Isolde Jessamy Joan
  Jocosa Katrin Leofrun Lettice Linnet Lorna Mabel Maeve Margery Marta Maud Merial Millicent Mirabel
  Nell Nesta Odile Orla Oriel Petra Philippa Rhoda Rohese Rosamund Sabina Sibyl Tamsin Tilda Thora
  Una Ursula Verena Wilmot Winifred Wenna Ysolt Yvette
families: >-
  Alder Ashby Ashdown Barley Barrow Beck Birch Blake Bracken Bramble Brook Burr Cobb Colley Combe
  Crane Croft Crowe Dale Dray Dunn Eames Elder Fallow Farrow Fell Fenn Finch Flint Ford Frost Furze
  Gale Garland Glover Gorse Hale Harrow Hart Hatch Hawke Hayward Heath Holt Hollis Hurst Ives Keel
  Kemp Kettle Lark Latch Leaf Locke Lowe Marl Marsh Mead Moor Moss Nettle Noakes Oakes Orchard Penn
  Pike Pollard Quill Rainer Reed Rook Rudd Rush Sallow Sedge Shaw Slate Sparrow Stroud Swale Tarn
  Teal Thatch Thorn Tuck Vale Vetch Wade Weir Whitlock Wick Wold Wren Yarrow Yeo
origins: |
  Britain
  Cove
  Jhelom
  Magincia
  Minoc
  Moonglow
  Nujel'm
  Ocllo
  Serpent's Hold
  Skara Brae
  Trinsic
  Vesper
  Yew
  a farm on the Britain road
  a mining camp above Minoc
  a hut in the deep woods of Yew
# One is taken from each, so that no two contradict each other.
traits:
  - |
    generous
    honest to a fault
    loyal
    patient
    quick-witted
    brave when it counts
    hard-working
    tender with animals
    fair in a bargain
    a good listener
    slow to take offence
    curious about strangers
  - |
    stubborn
    vain
    superstitious
    nosy
    forgetful
    jealous of rivals
    too fond of ale
    prone to exaggerate
    always late
    a worrier
    unlucky at dice
    proud
  - |
    hums while working
    distrusts moongates
    counts things aloud
    afraid of deep water
    collects odd buttons
    always hungry
    quotes a late grandmother
    names every stray cat
    sure that rain is coming
    carries a lucky horseshoe nail
    cannot abide mongbats
    never sits with a back to the door
# The second sentence of a backstory. The first comes from the trade.
turns: |
  Lost a brother at sea, and still asks sailors about the ship.
  Was robbed by brigands on the road, and has kept a cudgel by the bed since.
  Married young, was widowed early, and does not speak of it.
  Once saw a dragon pass overhead, and has never been believed.
  Is raising a sister's three children, and complains of it fondly.
  Walked barefoot to the shrine of Compassion after a bad winter.
  Owes money to a cousin, and crosses the street to avoid the subject.
  Spent a night in gaol for somebody else's brawl.
  Was left at the altar, and has come to think it luck.
  Went ten steps into Despise for a wager, and ran all the way home.
  Lost a house to fire, and rebuilt it with the neighbours' help.
  Was pulled from a river as a child by a stranger who left no name.
  Inherited a locked chest, and has not found the key.
  Has not spoken to a twin since a quarrel over a goat.
  Hid in a cellar through an orc raid, and still sleeps lightly.
  Won a ribbon at the harvest fair once, and mentions it often.
# For a trade that has no table.
pasts: |
  Tried three trades before settling on this one.
  Took up the work when an uncle died and left the tools.
  Came to town with one coin, and has made a living out of it.
motives: |
  To save enough for a cottage with a pear tree.
  To see every town in Britannia once.
  To be thought well of by the neighbours.
  To find a friend who went adventuring and stopped writing.
  To pay off a father's debts.
  To work up the courage to propose.
