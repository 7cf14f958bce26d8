from uoplugin.protocol.from_shard.waypoints import Waypoint, WaypointRemoved

SAMPLES = [Waypoint(1, 2, 3, -4, 5), WaypointRemoved(1)]
