import pytest
from django.contrib.contenttypes.models import ContentType


@pytest.mark.browser
def test_a_test_can_use_a_browser_and_the_database_together(page, transactional_db):
    page.set_content(f"<h1>{ContentType.objects.get(model='group').model}</h1>")
    assert page.inner_text("h1") == "group"
