from django.apps import AppConfig


class TablesConfig(AppConfig):
    name = "casino.tables"

    def ready(self) -> None:
        from casino.players import holdings, sections
        from casino.staff import subjects
        from casino.tables import player_page, starts
        from casino.tables.models import Deal, Table
        from casino.tables.player_export import PLAY
        from casino.tables.subjects import find_tables

        subjects.register(subjects.SubjectType("table", Table, find_tables))
        subjects.register(subjects.SubjectType("deal", Deal))
        subjects.register(subjects.SubjectType(starts.SUBJECT, unnamed="The software"))
        holdings.register(*PLAY)
        sections.register(player_page.PLAY)
        sections.register_currencies(player_page.table_currencies)
