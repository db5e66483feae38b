"""Bots that play through the REST API, as any frontend would. They import no Django."""
