from casino.audit.admin import evidence

__all__ = ["evidence"]
