"""Running the site: health, metrics, backup and restore."""
