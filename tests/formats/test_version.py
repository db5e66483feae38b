from tests.formats import survey


def test_the_schema_states_the_version_of_the_package(settings):
    assert settings.SPECTACULAR_SETTINGS["VERSION"] == survey.VERSION
