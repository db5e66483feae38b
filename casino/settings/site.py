"""The apps, middleware and templates that make up the site."""

INSTALLED_APPS = ["django.contrib.contenttypes", "django.contrib.auth", "casino.runtime"]
