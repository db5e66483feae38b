from casino.tables.admin import deals, events, tables

__all__ = ["deals", "events", "tables"]
