"""A tiny site that shows what the runtime does, whatever the casino's own apps are doing."""

ENVIRONMENT = {"DJANGO_SETTINGS_MODULE": f"{__name__}.settings"}
