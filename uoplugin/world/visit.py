"""One character's stay in the world, from login to logout.

Each packet goes to the part that it concerns. Those that concern several are handled here.
"""

from collections.abc import Callable, Iterable
from typing import Any

from uoplugin.game.bodies import PEOPLE
from uoplugin.game.geometry import DIRECTIONS, Place, distance
from uoplugin.game.gestures import ANIMATIONS, EMOTES
from uoplugin.game.messages import Message
from uoplugin.protocol import to_shard
from uoplugin.protocol.from_shard import dialogs, items, login, mobiles, player, talk, waypoints
from uoplugin.protocol.from_shard.houses import HouseDesign, HouseRevision, MapPatches
from uoplugin.protocol.packet import Packet
from uoplugin.world.afterlife import Afterlife
from uoplugin.world.commerce import Commerce
from uoplugin.world.dialogs import Dialogs
from uoplugin.world.events import Attacked, Bandaged, Killed, PaperdollOpened, WorldEvent
from uoplugin.world.footing import Footing
from uoplugin.world.hostility import Sides
from uoplugin.world.inventory import Inventory
from uoplugin.world.journal import Journal
from uoplugin.world.population import NOTORIETIES, Population, give_name
from uoplugin.world.stance import Stance
from uoplugin.world.steps import Steps
from uoplugin.world.stir import ANYTHING, NOTHING
from uoplugin.world.survey import Survey
from uoplugin.world.things import Item, LineKind, Mobile

VIEW_RANGE = 18
BANDAGE_RANGE = 2
MULTI_RANGE = 40
"""A house is sent from farther off than other things, the farther the larger it is."""


class Visit:
    def __init__(self, journal: Journal, announce: Callable[[WorldEvent], None]) -> None:
        self.population = Population(announce, lambda: self.now)
        self.me = self.population.me
        self.inventory = Inventory(self.me)
        self.commerce = Commerce(self.inventory)
        self.footing = Footing(self.me, self.inventory)
        self.steps = Steps(self.me, self.footing)
        self.sides = Sides(self.me, self._on_attack)
        self.dialogs = Dialogs(announce)
        self.survey = Survey(self.population)
        self.afterlife = Afterlife(self.me)
        self.stance = Stance()
        self.now = 0.0
        """Of the latest packet or think."""
        self.stir: float = ANYTHING
        self._journal = journal
        self._announce = announce
        self._view_range = VIEW_RANGE
        self._seen_from = Place(0, 0)
        self._handlers = self._route()

    def apply(self, packet: Packet, now: float) -> None:
        self.now = now
        if handler := self._handlers.get(type(packet)):
            tiles = handler(packet)
            if tiles is None:
                self.stir, self.footing.stale = ANYTHING, True
            elif tiles < self.stir:
                self.stir = tiles

    def log_in(self, packet: login.LoginConfirmed, early: Iterable[tuple[Packet, float]]) -> None:
        self.me.serial = packet.serial
        for earlier, time in early:
            self.apply(earlier, time)
        self.population.set_body(self.me, packet.body)
        self.steps.restart()
        self._stand(packet)

    def get(self, serial: int) -> Mobile | Item | None:
        return self.inventory.items.get(serial) or (self.population.get(serial) if serial else None)

    def doubt(self) -> None:
        self._forget_view()
        self.stir, self.dialogs.cursor = ANYTHING, None
        for item in list(self.inventory.items.values()):
            if item.opened:
                item.opened = False
                self.inventory.forget_all(self.inventory.children(item.serial))

    def recognise(self, fellow: Mobile) -> None:
        self.stir = ANYTHING
        give_name(fellow, self.population.fellows[fellow.serial])
        self.survey.part(fellow.serial)
        self.inventory.forget_all(self.inventory.children(fellow.serial))

    def _forget_view(self) -> None:
        self.footing.stale = True
        for serial in list(self.population.others):
            self._forget_mobile(serial)
        self.inventory.forget_all(self.inventory.children(None))

    def _route(self) -> dict[type[Packet], Callable[[Any], float | None]]:
        """A handler gives None, unless it knows that its stir is no more than a step."""
        population, inventory, sides = self.population, self.inventory, self.sides
        return {
            mobiles.MobileShown: self._on_mobile_shown,
            mobiles.MobileMoved: self._on_mobile_moved,
            mobiles.PlayerPlaced: self._on_player_placed,
            mobiles.MobileDied: self._on_mobile_died,
            mobiles.MobileName: self._on_mobile_name,
            login.Paperdoll: self._on_paperdoll,
            mobiles.MobileStatus: population.on_status,
            mobiles.Hits: population.on_hits,
            mobiles.Mana: population.on_mana,
            mobiles.Stamina: population.on_stamina,
            mobiles.Vitals: population.on_vitals,
            mobiles.HealthBars: population.on_health_bars,
            mobiles.BondedStatus: population.on_bonded_status,
            player.WarMode: population.on_war_mode,
            player.Skills: population.on_skills,
            player.Buff: self._on_buff,
            # Moving about
            to_shard.Step: self._on_step_asked,
            player.StepAccepted: self._on_step_accepted,
            player.StepRefused: self._on_step_refused,
            player.FacetChanged: self._on_facet_changed,
            login.ViewRange: self._on_view_range,
            items.ShipMoved: self._on_ship_moved,
            items.PacketList: self._on_packet_list,
            # The ground
            HouseRevision: self.footing.houses.on_revision,
            to_shard.HouseDesignRequest: self.footing.houses.on_request,
            HouseDesign: self.footing.houses.on_design,
            MapPatches: self.footing.on_patches,
            # Items
            items.Removed: self._on_removed,
            items.GroundItem: self._on_ground_item,
            items.ContainedItem: inventory.on_contained,
            items.Equipped: inventory.on_equipped,
            **self.commerce.handlers(),
            to_shard.Lift: inventory.on_lift,
            items.LiftRefused: inventory.on_lift_refused,
            to_shard.Drop: lambda _: inventory.let_go(),
            to_shard.Equip: lambda _: inventory.let_go(),
            # Friends and foes
            player.PartyMembers: sides.on_party,
            player.PartyLeft: sides.on_party,
            to_shard.Attack: sides.on_choice,
            player.Opponent: lambda packet: sides.on_opponent(packet, self.now),
            mobiles.Swing: lambda packet: sides.on_swing(packet, self.now),
            mobiles.Damage: lambda packet: sides.on_damage(
                packet, self.population.others.values(), self.now
            ),
            mobiles.Fighting: lambda packet: sides.on_fighting(packet, self.now),
            to_shard.SetAbility: self.stance.on_ability,
            player.AbilityCleared: self.stance.on_ability,
            player.MoveToggled: self.stance.on_move,
            # Death
            items.CorpseClothing: self.afterlife.on_clothing,
            waypoints.Waypoint: self.afterlife.on_waypoint,
            waypoints.WaypointRemoved: self.afterlife.on_waypoint_removed,
            # Words
            talk.Said: self._on_speech,
            talk.Localized: self._on_speech,
            talk.PartySaid: self._on_party_said,
            talk.Animated: self._on_animated,
            talk.Tooltip: self._on_tooltip,
            talk.EquipmentLabel: self._on_equipment_label,
            # Questions and answers
            dialogs.TargetRequest: self.dialogs.on_target_request,
            to_shard.TargetAnswer: self._on_target_answer,
            **self.dialogs.handlers(),
        }

    def _on_mobile_shown(self, packet: mobiles.MobileShown) -> None:
        mobile = self.population.get(packet.serial) or self.population.introduce(packet.serial)
        if mobile:
            mobile.notoriety = NOTORIETIES[packet.notoriety]
            self._update(mobile, packet)
            if mobile is self.me or mobile.serial not in self.population.fellows:
                self.inventory.dress(mobile.serial, packet.equipment)
                self.survey.meet(mobile)

    def _on_mobile_moved(self, packet: mobiles.MobileMoved) -> int | None:
        me, population, notoriety = self.me, self.population, NOTORIETIES[packet.notoriety]
        mobile, tiles = population.get(packet.serial), distance(me, packet)
        if mobile and mobile is not me and mobile.notoriety is notoriety:
            before = distance(me, mobile)
            return None if population.update(mobile, packet) else min(before, tiles)
        if not mobile and tiles <= self._view_range:
            mobile = population.introduce(packet.serial)
        if mobile:
            mobile.notoriety = notoriety
            self._update(mobile, packet)
        return None

    def _on_player_placed(self, packet: mobiles.PlayerPlaced) -> None:
        if packet.serial == self.me.serial:
            self.steps.restart()
            self.inventory.close_bank()
            self._update(self.me, packet)

    def _update(
        self,
        mobile: Mobile,
        packet: mobiles.MobileMoved | mobiles.MobileShown | mobiles.PlayerPlaced,
    ) -> None:
        self.population.update(mobile, packet)
        if mobile is self.me:
            if mobile.dead:
                self.inventory.let_go()
                self.afterlife.on_death()
            self._forget_out_of_range()

    def _on_mobile_died(self, packet: mobiles.MobileDied) -> None:
        self.sides.on_death(packet.serial)
        if mobile := self.population.others.get(packet.serial):
            mobile.dead, mobile.hits = True, 0
            self.inventory.on_death(mobile, packet.corpse)
            in_view = (self.me, *self.population.others.values())
            self._announce(Killed(mobile, self.sides.killer_of(mobile, in_view, self.now)))

    def _on_attack(self, serial: int) -> None:
        if mobile := self.population.others.get(serial):
            self._announce(Attacked(mobile))

    def _on_bandage(self, name: str) -> None:
        """The shard gives only the healer's name, which may not have been asked for yet."""
        others = self.population.others.values()
        near = [mobile for mobile in others if distance(self.me, mobile) <= BANDAGE_RANGE]
        named = [mobile for mobile in near if mobile.name == name]
        if len(healers := named or [mobile for mobile in near if not mobile.named]) == 1:
            give_name(healers[0], name)
            self._announce(Bandaged(healers[0]))

    def _on_mobile_name(self, packet: mobiles.MobileName) -> None:
        if mobile := self.population.get(packet.serial):
            give_name(mobile, packet.name)

    def _on_paperdoll(self, packet: login.Paperdoll) -> None:
        if mobile := self.population.others.get(packet.serial):
            mobile.paperdoll = packet.title.strip() or mobile.name
            self._announce(PaperdollOpened(mobile, tuple(self.inventory.children(mobile.serial))))

    def _on_buff(self, packet: player.Buff) -> None:
        self.population.on_buff(packet)
        if packet.serial == self.me.serial:
            self.stance.on_buff(packet)

    def _on_step_asked(self, packet: to_shard.Step) -> float:
        self.steps.request(packet)
        return NOTHING

    def _on_step_accepted(self, packet: player.StepAccepted) -> None:
        self.steps.accept(packet.sequence)
        self.inventory.close_bank()
        self.me.notoriety = NOTORIETIES[packet.notoriety & 0x0F]
        self._forget_out_of_range()

    def _on_step_refused(self, packet: player.StepRefused) -> None:
        self.steps.refuse(packet.sequence)
        self.inventory.close_bank()
        self._stand(packet)

    def _stand(self, packet: login.LoginConfirmed | player.StepRefused) -> None:
        me = self.me
        me.x, me.y, me.z = packet.x, packet.y, _height(packet.z)
        me.direction = DIRECTIONS[packet.direction]
        self._forget_out_of_range()

    def _on_facet_changed(self, packet: player.FacetChanged) -> None:
        if packet.facet != self.me.facet:
            self.me.facet = packet.facet
            self._forget_view()

    def _on_view_range(self, packet: login.ViewRange) -> None:
        self._view_range = max(packet.tiles, VIEW_RANGE)

    def _on_ship_moved(self, packet: items.ShipMoved) -> None:
        for moved in (items.Aboard(packet.serial, packet.x, packet.y, packet.z), *packet.aboard):
            if thing := self.get(moved.serial):
                thing.x, thing.y, thing.z = moved.x, moved.y, _height(moved.z)
        self._forget_out_of_range()

    def _on_packet_list(self, packet: items.PacketList) -> None:
        for item in packet.items:
            self._on_ground_item(item)
        self._forget_out_of_range()

    def _on_ground_item(self, packet: items.GroundItem) -> None:
        if mobile := self.population.get(packet.serial):  # One aboard a ship.
            mobile.x, mobile.y, mobile.z = packet.x, packet.y, packet.z
        else:
            self.inventory.on_ground(packet)
            self.survey.see(packet)
            self.afterlife.on_ground(packet)

    def _on_removed(self, packet: items.Removed) -> None:
        if packet.serial in self.population.others:
            self._forget_mobile(packet.serial)
        else:
            self.inventory.remove(packet.serial)

    def _forget_mobile(self, serial: int) -> None:
        self.population.forget(serial)
        self.survey.part(serial)
        self.inventory.forget_all(self.inventory.children(serial))

    def _forget_out_of_range(self) -> None:
        """The shard says nothing of what the player leaves behind, and sends it again on return."""
        here = Place(self.me.x, self.me.y)
        if here == self._seen_from:
            return
        self._seen_from = here
        inventory, reach = self.inventory, self._view_range
        for mobile in [m for m in self.population.others.values() if distance(here, m) > reach]:
            self._forget_mobile(mobile.serial)
        inventory.forget_all(
            item
            for item in inventory.children(None)
            if distance(here, item) > (MULTI_RANGE if item.multi else reach)
        )
        lifted = inventory.lifted and inventory.lifted.serial
        for parent in inventory.parents():
            if parent != lifted and not self.get(parent):
                inventory.forget_all(inventory.children(parent))

    def _on_speech(self, packet: talk.Said | talk.Localized) -> None:
        self._journal.hear(packet, self.get(packet.serial), self.now)
        self.survey.read_label(packet)
        if isinstance(packet, talk.Localized) and packet.cliloc == Message.BANDAGED_BY:
            self._on_bandage(packet.affix or "")

    def _on_party_said(self, packet: talk.PartySaid) -> None:
        name = self.population.name_of(packet.serial)
        self._journal.add(self.now, LineKind.PARTY, packet.serial, name, packet.text)

    def _on_animated(self, packet: talk.Animated) -> None:
        self.sides.on_animated(packet, self.now)
        gesture = ANIMATIONS.get((packet.group, packet.action))
        if gesture and (mobile := self.population.get(packet.serial)) and mobile.body in PEOPLE:
            self._journal.add(self.now, LineKind.EMOTE, mobile.serial, mobile.name, EMOTES[gesture])

    def _on_tooltip(self, packet: talk.Tooltip) -> None:
        if thing := self.get(packet.serial):
            self._journal.read_tooltip(thing, packet)
            self.survey.read_tooltip(packet)

    def _on_equipment_label(self, packet: talk.EquipmentLabel) -> None:
        if item := self.inventory.items.get(packet.serial):
            self._journal.name(item, talk.Property(packet.cliloc))

    def _on_target_answer(self, packet: to_shard.TargetAnswer) -> None:
        self.dialogs.on_target_answer(packet)
        self.sides.on_choice(packet)


def _height(z: int) -> int:
    """A few packets have two bytes for it, of which the client takes the lower."""
    return (z + 128) % 256 - 128
