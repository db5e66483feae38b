from games.baccarat.admin import console, corrections
from games.baccarat.game import BACCARAT
from games.tables.admin import links

links.register(BACCARAT.name, links.GameLinks(console.table_links, corrections.deal_links))
