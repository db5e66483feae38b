from casino.players.admin import cash, listing, profile, protection

__all__ = ["cash", "listing", "profile", "protection"]
