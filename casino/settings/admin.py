"""The look and the menu of the admin."""

UNFOLD = {"SITE_TITLE": "Back office", "SITE_HEADER": "Back office"}
