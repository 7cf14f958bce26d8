"""How much has changed in the world, so that a condition need not be evaluated for nothing.

Most packets in a crowd say only that somebody has taken a step. So a stir is a distance: the tiles
from the character to the nearest such step. Any other change is nearer than all of them. What is
worked out from the world has a reach on the same scale, and holds until a stir comes within that.
"""

import math

ANYTHING = -1
"""As a stir, it is within every reach. As a reach, no step is within it."""
ANY_STEP = 1 << 16
"""The reach of what depends on where somebody stands, however far off."""
NOTHING = math.inf
"""As a reach, even this is within it: such a thing is worked out every time."""
