"""The look and the menu of the admin."""

UNFOLD = {
    "SITE_TITLE": "Back office",
    "SITE_HEADER": "Back office",
    "SITE_SYMBOL": "playing_cards",
    "SITE_URL": None,
    "SHOW_HISTORY": False,
    "DASHBOARD_CALLBACK": "casino.home.page.fill",
    "ENVIRONMENT": "casino.home.menu.floor_warning",
    "SIDEBAR": {"navigation": "casino.home.menu.navigation"},
    "TABS": "casino.home.menu.tabs",
    "STYLES": ["/static/kit/kit.css", "/static/floor/floor.css"],
    "SCRIPTS": ["/static/kit/kit.js"],
    "COLORS": {
        "primary": {
            "50": "#edfcf6",
            "100": "#d2f7e7",
            "200": "#a8edd3",
            "300": "#70dcba",
            "400": "#3cc49e",
            "500": "#16a583",
            "600": "#0a8068",
            "700": "#086b58",
            "800": "#095547",
            "900": "#09463c",
            "950": "#032722",
        }
    },
}
