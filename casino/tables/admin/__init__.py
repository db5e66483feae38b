from casino.tables.admin import deals, events, exposure, tables

__all__ = ["deals", "events", "exposure", "tables"]
