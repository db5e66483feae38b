from casino.tables.admin import deals, events, exposure, table_page, tables

__all__ = ["deals", "events", "exposure", "table_page", "tables"]
