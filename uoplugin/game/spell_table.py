"""Every spell, as ServUO has it in its latest era. Older eras cast faster.

The columns are the id and name that ClassicUO uses, the words, the mana, the seconds of casting,
the least skill, the reagents or tithing points, and the traits. The first of these is the cursor:

    harm, help   a mobile, and the cursor says which it is for
    foe          an enemy, though the cursor is neutral
    aimed        an item or a mobile
    ground       a tile, or whatever is on it
    clearing     a tile on which nobody stands

The others are the flags of `Spell`. The passive masteries are left out: they cannot be cast.
"""

REAGENTS = {
    "BM": "blood moss", "BO": "bone", "BP": "black pearl", "BW": "bat wing", "DB": "daemon blood",
    "DN": "daemon bone", "DR": "dragon's blood", "FD": "fertile dirt", "GA": "garlic",
    "GD": "grave dust", "GS": "ginseng", "MR": "mandrake root", "NC": "nox crystal",
    "NS": "nightshade", "PI": "pig iron", "SA": "sulfurous ash", "SS": "spider's silk",
}  # fmt: skip

OTHER_NAMES = {
    "attune weapon": "attunement",
    "flame strike": "flamestrike",
    "heightened senses": "heighten senses",
    "magic reflect": "magic reflection",
    "magic unlock": "unlock",
    "nightsight": "night sight",
    "paralyse": "paralyze",
    "paralyse field": "paralyze field",
    "purge": "purge magic",
    "reactive armour": "reactive armor",
    "remove trap": "magic untrap",
}

SCHOOLS: dict[str, str] = {}

SCHOOLS["magery"] = """
 1 | clumsy           | Uus Jux             |  4 | 1    | -20 | BM NS       | harm
 2 | create food      | In Mani Ylem        |  4 | 1    | -20 | GA GS MR    |
 3 | feeblemind       | Rel Wis             |  4 | 1    | -20 | GS NS       | harm
 4 | heal             | In Mani             |  4 | 1    | -20 | GA GS SS    | help
 5 | magic arrow      | In Por Ylem         |  4 | 1    | -20 | SA          | harm
 6 | night sight      | In Lor              |  4 | 1    | -20 | SA SS       | help
 7 | reactive armor   | Flam Sanct          |  4 | 1    | -20 | GA SS SA    |
 8 | weaken           | Des Mani            |  4 | 1    | -20 | GA NS       | harm
 9 | agility          | Ex Uus              |  6 | 1.25 |  -6 | BM MR       | help
10 | cunning          | Uus Wis             |  6 | 1.25 |  -6 | MR NS       | help
11 | cure             | An Nox              |  6 | 1.25 |  -6 | GA GS       | help
12 | harm             | An Mani             |  6 | 1.25 |  -6 | NS SS       | harm
13 | magic trap       | In Jux              |  6 | 1.25 |  -6 | GA SS SA    | aimed
14 | magic untrap     | An Jux              |  6 | 1.25 |  -6 | BM SA       | aimed
15 | protection       | Uus Sanct           |  6 | 1.25 |  -6 | GA GS SA    |
16 | strength         | Uus Mani            |  6 | 1.25 |  -6 | MR NS       | help
17 | bless            | Rel Sanct           |  9 | 1.5  |   9 | GA MR       | help
18 | fireball         | Vas Flam            |  9 | 1.5  |   9 | BP          | harm
19 | magic lock       | An Por              |  9 | 1.5  |   9 | GA BM SA    | aimed
20 | poison           | In Nox              |  9 | 1.5  |   9 | NS          | harm
21 | telekinesis      | Ort Por Ylem        |  9 | 1.5  |   9 | BM MR       | aimed
22 | teleport         | Rel Por             |  9 | 1.5  |   9 | BM MR       | clearing
23 | unlock           | Ex Por              |  9 | 1.5  |   9 | BM SA       | aimed
24 | wall of stone    | In Sanct Ylem       |  9 | 1.5  |   9 | BM GA       | ground
25 | arch cure        | Vas An Nox          | 11 | 1.5  |  23 | GA GS MR    | ground
26 | arch protection  | Vas Uus Sanct       | 11 | 1.75 |  23 | GA GS MR SA | ground
27 | curse            | Des Sanct           | 11 | 1.75 |  23 | NS GA SA    | harm
28 | fire field       | In Flam Grav        | 11 | 1.75 |  23 | BP SS SA    | ground area
29 | greater heal     | In Vas Mani         | 11 | 1.75 |  23 | GA GS MR SS | help
30 | lightning        | Por Ort Grav        | 11 | 1.75 |  23 | MR SA       | harm
31 | mana drain       | Ort Rel             | 11 | 1.75 |  23 | BP MR SS    | harm
32 | recall           | Kal Ort Por         | 11 | 1.75 |  23 | BP BM MR    | aimed
33 | blade spirits    | In Jux Hur Ylem     | 14 | 6    |  37 | BP MR NS    | clearing area
34 | dispel field     | An Grav             | 14 | 2    |  37 | BP SS SA GA | aimed
35 | incognito        | Kal In Ex           | 14 | 2    |  37 | BM GA NS    |
36 | magic reflection | In Jux Sanct        | 14 | 2    |  37 | GA MR SS    |
37 | mind blast       | Por Corp Wis        | 14 | 2    |  37 | BP MR NS SA | harm
38 | paralyze         | An Ex Por           | 14 | 2    |  37 | GA MR SS    | harm
39 | poison field     | In Nox Grav         | 14 | 2    |  37 | BP NS SS    | ground area
40 | summon creature  | Kal Xen             | 14 | 10   |  37 | BM MR SS    |
41 | dispel           | An Ort              | 20 | 2.25 |  51 | GA MR SA    | harm
42 | energy bolt      | Corp Por            | 20 | 2.25 |  51 | BP NS       | harm
43 | explosion        | Vas Ort Flam        | 20 | 2.25 |  51 | BM MR       | harm
44 | invisibility     | An Lor Xen          | 20 | 2.25 |  51 | BM NS       | help
45 | mark             | Kal Por Ylem        | 20 | 2.25 |  51 | BP BM MR    | aimed
46 | mass curse       | Vas Des Sanct       | 20 | 2.25 |  51 | GA NS MR SA | ground area
47 | paralyze field   | In Ex Grav          | 20 | 2.25 |  51 | BP GS SS    | ground area
48 | reveal           | Wis Quas            | 20 | 2.25 |  51 | BM SA       | ground
49 | chain lightning  | Vas Ort Grav        | 40 | 2.5  |  66 | BP BM MR SA | ground area
50 | energy field     | In Sanct Grav       | 40 | 2.5  |  66 | BP MR SS SA | ground area
51 | flamestrike      | Kal Vas Flam        | 40 | 2.5  |  66 | SS SA       | harm
52 | gate travel      | Vas Rel Por         | 40 | 2.5  |  66 | BP MR SA    | aimed
53 | mana vampire     | Ort Sanct           | 40 | 2.5  |  66 | BP BM MR SS | harm
54 | mass dispel      | Vas An Ort          | 40 | 2.5  |  66 | GA MR BP SA | ground area
55 | meteor swarm     | Flam Kal Des Ylem   | 40 | 2.5  |  66 | BM MR SA SS | ground area
56 | polymorph        | Vas Ylem Rel        | 40 | 2.5  |  66 | BM SS MR    | menu
57 | earthquake       | In Vas Por          | 50 | 2.75 |  80 | BM GS MR SA | area
58 | energy vortex    | Vas Corp Por        | 50 | 2.75 |  80 | BM BP MR NS | clearing area
59 | resurrection     | An Corp             | 50 | 2.75 |  80 | BM GA GS    | help
60 | air elemental    | Kal Vas Xen Hur     | 50 | 2.75 |  80 | BM MR SS    |
61 | summon daemon    | Kal Vas Xen Corp    | 50 | 2.75 |  80 | BM MR SS SA |
62 | earth elemental  | Kal Vas Xen Ylem    | 50 | 2.75 |  80 | BM MR SS    |
63 | fire elemental   | Kal Vas Xen Flam    | 50 | 2.75 |  80 | BM MR SS SA |
64 | water elemental  | Kal Vas Xen An Flam | 50 | 2.75 |  80 | BM MR SS    |
"""

SCHOOLS["necromancy"] = """
101 | animate dead     | Uus Corp          | 23 | 1.75 | 40 | GD DB    | aimed area
102 | blood oath       | In Jux Mani Xen   | 13 | 1.75 | 20 | DB       | harm
103 | corpse skin      | In Agle Corp Ylem | 11 | 1.75 | 20 | BW GD    | harm
104 | curse weapon     | An Sanct Gra Char |  7 | 1    |  0 | PI       |
105 | evil omen        | Pas Tym An Sanct  | 11 | 1    | 20 | BW NC    | harm
106 | horrific beast   | Rel Xen Vas Bal   | 11 | 2.25 | 40 | BW DB    |
107 | lich form        | Rel Xen Corp Ort  | 23 | 2.25 | 70 | GD DB NC |
108 | mind rot         | Wis An Ben        | 17 | 1.75 | 30 | BW PI DB | harm
109 | pain spike       | In Sar            |  5 | 1.25 | 20 | GD PI    | harm
110 | poison strike    | In Vas Nox        | 17 | 2    | 50 | NC       | harm area
111 | strangle         | In Bal Nox        | 29 | 2.25 | 65 | DB NC    | harm
112 | summon familiar  | Kal Xen Bal       | 17 | 2.25 | 30 | BW GD DB | menu
113 | vampiric embrace | Rel Xen An Sanct  | 23 | 2.25 | 99 | BW NC PI |
114 | vengeful spirit  | Kal Xen Bal Beh   | 41 | 2.25 | 80 | BW GD PI | harm
115 | wither           | Kal Vas An Flam   | 23 | 1.5  | 60 | NC GD PI | area
116 | wraith form      | Rel Xen Um        | 17 | 2.25 | 20 | NC PI    |
117 | exorcism         | Ort Corp Grav     | 40 | 2    | 80 | NC GD    | area
"""

SCHOOLS["chivalry"] = """
201 | cleanse by fire   | Expor Flamus   | 10 | 1    |  5 | 10 | help
202 | close wounds      | Obsu Vulni     | 10 | 1.5  |  0 | 10 | help
203 | consecrate weapon | Consecrus Arma | 10 | 0.5  | 15 | 10 |
204 | dispel evil       | Dispiro Malas  | 10 | 0.25 | 35 | 10 | area
205 | divine fury       | Divinum Furis  | 15 | 1    | 25 | 10 |
206 | enemy of one      | Forul Solum    | 20 | 0.5  | 45 | 10 |
207 | holy light        | Augus Luminos  | 10 | 1.75 | 55 | 10 | area
208 | noble sacrifice   | Dium Prostra   | 20 | 1.5  | 65 | 30 |
209 | remove curse      | Extermo Vomica | 20 | 1.5  |  5 | 10 | help
210 | sacred journey    | Sanctum Viatas | 10 | 1.5  | 15 | 15 | aimed
"""

SCHOOLS["bushido"] = """
401 | honorable execution |  |  0 | 0    | 25 |  | move
402 | confidence          |  | 10 | 0.25 | 25 |  |
403 | evasion             |  | 10 | 0.25 | 60 |  |
404 | counter attack      |  |  5 | 0.25 | 40 |  |
405 | lightning strike    |  | 10 | 0    | 50 |  | move
406 | momentum strike     |  | 10 | 0    | 70 |  | move area
"""

SCHOOLS["ninjitsu"] = """
501 | focus attack    |  | 10 | 0   | 30 |  | move
502 | death strike    |  | 30 | 0   | 85 |  | move
503 | animal form     |  | 10 | 1   |  0 |  | menu
504 | ki attack       |  | 25 | 0   | 80 |  | move
505 | surprise attack |  | 20 | 0   | 60 |  | move
506 | backstab        |  | 30 | 0   | 40 |  | move
507 | shadowjump      |  | 15 | 1   | 50 |  | clearing
508 | mirror image    |  | 10 | 1.5 | 20 |  |
"""

SCHOOLS["spellweaving"] = """
601 | arcane circle      | Myrshalee  | 24 | 0.5 |  0 |  |
602 | gift of renewal    | Olorisstra | 24 | 3   |  0 |  | help
603 | immolating weapon  | Thalshara  | 32 | 1   | 10 |  |
604 | attunement         | Haeldril   | 24 | 1   |  0 |  |
605 | thunderstorm       | Erelonia   | 32 | 1.5 | 10 |  | area
606 | nature's fury      | Rauvvrae   | 24 | 1.5 |  0 |  | clearing area
607 | summon fey         | Alalithra  | 10 | 1.5 | 38 |  |
608 | summon fiend       | Nylisstra  | 10 | 2   | 38 |  |
609 | reaper form        | Tarisstree | 34 | 2.5 | 24 |  |
610 | wildfire           | Haelyn     | 50 | 2.5 | 66 |  | ground area
611 | essence of wind    | Anathrae   | 40 | 3   | 52 |  | area
612 | dryad allure       | Rathril    | 40 | 3   | 52 |  | foe
613 | ethereal voyage    | Orlavdra   | 32 | 3.5 | 24 |  |
614 | word of death      | Nyraxle    | 50 | 3.5 | 83 |  | harm
615 | gift of life       | Illorae    | 70 | 4   | 38 |  | help
616 | arcane empowerment | Aslavdra   | 50 | 3   | 24 |  |
"""

SCHOOLS["mysticism"] = """
678 | nether bolt     | In Corp Ylem          |  4 | 1    | -20 | BP SA       | harm
679 | healing stone   | Kal In Mani           |  4 | 5    | -20 | BO GA GS SS |
680 | purge magic     | An Ort Sanct          |  6 | 1.25 |  -6 | GA MR SA FD | harm
681 | enchant         | In Ort Ylem           |  6 | 1.25 |  -6 | SS MR SA    | menu
682 | sleep           | In Zu                 |  9 | 1.5  |   9 | NS SS BP    | harm
683 | eagle strike    | Kal Por Xen           |  9 | 1.5  |   9 | BM BO MR SS | harm
684 | animated weapon | In Jux Por Ylem       | 11 | 1.75 |  23 | BP MR NS BO | clearing area
685 | stone form      | In Rel Ylem           | 11 | 2    |  23 | BM FD GA    |
686 | spell trigger   | In Vas Ort Ex         | 14 | 2    |  37 | GA MR SS DR | menu
687 | mass sleep      | Vas Zu                | 14 | 2    |  37 | GS NS SS    | ground area
688 | cleansing winds | In Vas Mani Hur       | 20 | 2.25 |  51 | GA GS MR DR | help
689 | bombard         | Corp Por Ylem         | 20 | 2.25 |  51 | BM GA SA DR | harm
690 | spell plague    | Vas Rel Jux Ort       | 40 | 2.5  |  66 | DN DR NS SA | harm
691 | hail storm      | Kal Des Ylem          | 50 | 2.5  |  66 | BP BM MR DR | ground area
692 | nether cyclone  | Grav Hur              | 50 | 2.75 |  80 | MR NS SA BM | aimed area
693 | rising colossus | Kal Vas Xen Corp Ylem | 50 | 2.75 |  80 | DN DR FD NS | clearing area
"""

SCHOOLS["mastery"] = """
701 | inspire          | Unus Por             | 16 | 2.25 | 90 |          | song
702 | invigorate       | An Zu                | 22 | 2.25 | 90 |          | song
703 | resilience       | Kal Mani Tym         | 16 | 2.25 | 90 |          | song
704 | perseverance     | Unus Jux Sanct       | 18 | 2.25 | 90 |          | song
705 | tribulation      | In Jux Hur Rel       | 24 | 2.25 | 90 |          | harm song
706 | despair          | Kal Des Mani Tym     | 26 | 2.25 | 90 |          | harm song
707 | death ray        | In Grav Corp         | 50 | 2.25 | 90 | BP BM SS | foe
708 | ethereal burst   | Uus Ort Grav         |  0 | 2.25 | 90 | BM GS MR |
709 | nether blast     | In Vas Por Grav      | 40 | 2    | 90 | DR DN    | ground area
710 | mystic weapon    | Vas Ylem Wis         | 40 | 2.25 | 90 | FD BO    |
711 | command undead   | In Corp Xen Por      | 40 | 3    | 90 | DB PI BW | foe
712 | conduit          | Uus Corp Grav        | 40 | 2.25 | 90 | NC BW GD | ground area
713 | mana shield      | Faerkulggen          | 40 | 2.25 | 90 |          |
714 | summon reaper    | Lartarisstree        | 50 | 2.25 | 90 |          | clearing area
717 | warcry           |                      | 40 | 2.25 | 90 |          |
719 | rejuvenate       | In Vas Ort Grav Mani | 10 | 2.25 | 90 |          | aimed
720 | holy fist        | Kal Vas Grav         | 50 | 2.5  | 90 |          | foe
721 | shadow           |                      | 10 | 2.25 | 90 |          |
722 | white tiger form |                      | 10 | 2.25 | 90 |          |
723 | flaming shot     |                      | 30 | 2.25 | 90 |          | ground area
724 | playing the odds |                      | 25 | 2.25 | 90 |          | area
725 | thrust           |                      | 30 | 2.25 | 90 |          |
726 | pierce           |                      | 20 | 0    | 90 |          | move
727 | stagger          |                      | 20 | 0    | 90 |          | move
728 | toughness        |                      | 20 | 2.25 | 90 |          |
729 | onslaught        |                      | 20 | 0    | 90 |          | move
730 | focused eye      |                      | 20 | 2.25 | 90 |          |
731 | elemental fury   |                      | 20 | 2.25 | 90 |          |
732 | called shot      |                      | 40 | 2.25 | 90 |          |
734 | shield bash      |                      | 40 | 1    | 90 |          |
735 | bodyguard        |                      | 40 | 1    | 90 |          | aimed
736 | heighten senses  |                      | 10 | 1    | 90 |          |
737 | tolerance        |                      | 20 | 2.25 | 90 |          |
738 | injected strike  |                      | 30 | 1    | 90 |          | aimed
740 | rampage          |                      | 20 | 2.25 | 90 |          |
741 | fists of fury    |                      | 20 | 0    | 90 |          | move
743 | whispering       |                      | 40 | 2.25 | 90 |          |
744 | combat training  |                      | 40 | 2.25 | 90 |          | aimed menu
"""
