"""The form on which a manager owns up to faults."""

from functools import cached_property
from typing import Any

from casino.adminkit.pages import admin_page
from casino.audit.actions import ACKNOWLEDGE, person_or_table
from casino.audit.checks import acknowledgements
from casino.staff.actions.pages import ActionPage
from casino.tables.models import Table
from casino.users.models import User


@admin_page("audit/acknowledge/<uuid:id>/", name="acknowledge_faults")
class AcknowledgeFaults(ActionPage):
    action = ACKNOWLEDGE
    subject_name = "The list of faults"

    @cached_property
    def subject(self) -> User | Table:
        return person_or_table(self.kwargs["id"])

    def get_title(self) -> str:
        return f"Acknowledge faults about {self.subject}"

    def get_state(self) -> object:
        return acknowledgements.open_faults(self.subject)

    def get_form_kwargs(self) -> dict[str, Any]:
        given = super().get_form_kwargs()
        if "data" in given:
            given["data"] = self.request.POST.dict() | {"subject": str(self.subject.pk)}
        return given

    def get_context_data(self, **kwargs: Any) -> dict[str, Any]:
        return super().get_context_data(faults=acknowledgements.open_faults(self.subject), **kwargs)
