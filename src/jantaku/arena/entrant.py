"""`Entrant` lives in `jantaku.engines`."""

from jantaku.engines.entrant import Entrant

__all__ = ["Entrant"]
