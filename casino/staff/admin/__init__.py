from casino.staff.admin import inbox, log

__all__ = ["inbox", "log"]
