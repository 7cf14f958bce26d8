"""What the settings say, and their defaults."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from enum import StrEnum, auto
from pathlib import Path
from urllib.parse import urlsplit

from uoplugin.home.hotkeys import PANEL_AT, STOP_KEYS, Hotkey
from uoplugin.reflexes.model_limits import GOLD_AN_HOUR
from uoplugin.rules.terms import Permission

LOCAL_CONTEXT = 4096
"""The tokens that Ollama gives a model by default."""
HOSTED_CONTEXT = 32768
TOKENS_AN_HOUR = 600_000
HOSTED = ("api.openai.com", "api.anthropic.com", "openrouter.ai")
EFFORTS = ("none", "minimal", "low", "medium", "high")
AGENT_KEYS = ("allow", "gold_an_hour", "rehearse")
"""Those under `mind:` that need no model, since they bind an agent too."""


class Asking(StrEnum):
    """How a model gives its commands: as tool calls, as JSON held to a schema, or as text."""

    AUTO = auto()
    TOOLS = auto()
    JSON = auto()
    TEXT = auto()


class Sense(StrEnum):
    SOCIAL = auto()
    SPATIAL = auto()
    COMBAT = auto()


@dataclass(frozen=True)
class Prices:
    """In dollars, for a million tokens."""

    input: float
    output: float
    cached: float | None = None


@dataclass(frozen=True, kw_only=True)
class ModelSettings:
    model: str
    base_url: str = "https://api.openai.com/v1"
    api_key_file: Path | None = None
    api_key_env: str | None = None
    timeout: float = 60.0
    asking: Asking = Asking.AUTO
    reasoning: str | None = None
    context: int = 0
    """In tokens. 0 stands for what is usual at that address."""
    prices: Prices | None = None
    section: str = "mind"
    """Where the file has these settings, for messages."""

    def __post_init__(self) -> None:
        if not self.context:
            object.__setattr__(self, "context", HOSTED_CONTEXT if self.is_hosted else LOCAL_CONTEXT)

    @property
    def hostname(self) -> str:
        return urlsplit(self.base_url).hostname or ""

    @property
    def is_hosted(self) -> bool:
        return self.hostname in HOSTED


@dataclass(frozen=True, kw_only=True)
class MindSettings(ModelSettings):
    heartbeat: float = 30.0
    allow: frozenset[Permission] = frozenset()
    gold_an_hour: int = GOLD_AN_HOUR
    calls_an_hour: int = 300
    tokens_an_hour: int = TOKENS_AN_HOUR
    rehearse: bool = True
    own_goals: bool = False
    triage: ModelSettings | None = None
    observers: Mapping[Sense, ModelSettings] = field(default_factory=dict)


@dataclass(frozen=True, kw_only=True)
class EmbeddingSettings(ModelSettings):
    tokens_an_hour: int = TOKENS_AN_HOUR
    """Apart from the mind's, which the first reading of the lore would use up."""
    section: str = "embeddings"


@dataclass(frozen=True, kw_only=True)
class ApiSettings:
    port: int = 9000
    """0 lets the system choose."""
    trust_scripts: bool = False
    """Whether the fork's routes act without the token."""


@dataclass(frozen=True, kw_only=True)
class Settings:
    stack: str = "survive"
    autostart: bool = False
    panel: tuple[int, int] | None = PANEL_AT
    hotkeys: tuple[Hotkey, ...] = STOP_KEYS
    game_files: Path | None = None
    recordings_mb: int = 200
    mind: MindSettings | None = None
    agent: MindSettings = field(default_factory=lambda: MindSettings(model=""))
    """What is under `mind:`, if that names no model."""
    api: ApiSettings | None = None
    persona: str = ""
    day: float | None = None
    """In seconds. None stands for ServUO's."""
    embeddings: EmbeddingSettings | None = None

    @property
    def any_mind(self) -> MindSettings:
        return self.mind or self.agent
