from casino.players.admin import cash, listing, profile, protection, record

__all__ = ["cash", "listing", "profile", "protection", "record"]
