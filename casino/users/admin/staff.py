"""Who works here, and who is locked out."""

from typing import Any

from casino.adminkit.pages import Page, Parent, admin_page
from casino.adminkit.records import RecordPage
from casino.staff.models import StaffLog
from casino.users import lockouts, staffing
from casino.users.models import User

HISTORY_LENGTH = 20


@admin_page("access/staff/", name="users_user_changelist")
class StaffList(Page):
    permission_required = "users.view_user"
    title = "Staff"
    template_name = "users/staff_list.html"

    def get_context_data(self, **kwargs: Any) -> dict[str, Any]:
        locked = lockouts.locked_until()
        rows = [
            (member, staffing.roles_of(member), locked.get(member.username))
            for member in staffing.members().order_by("-is_active", "username")
        ]
        return super().get_context_data(rows=rows, **kwargs)


@admin_page("access/staff/<uuid:id>/", name="users_user_change")
class Member(RecordPage):
    records = staffing.members()
    parent = Parent(StaffList.title, "users_user_changelist")
    template_name = "users/member.html"

    def get_context_data(self, **kwargs: Any) -> dict[str, Any]:
        history = StaffLog.objects.filter(subject_id=str(self.record.pk)).select_related("actor")
        return super().get_context_data(
            member=self.record,
            roles=staffing.roles_of(self.record),
            locked_until=lockouts.locked_until().get(self.record.username),
            history=[
                (entry, entry.action.replace("_", " "))
                for entry in history.order_by("-at")[:HISTORY_LENGTH]
            ],
            **kwargs,
        )


@admin_page("access/lock-outs/", name="lockouts")
class Lockouts(Page):
    permission_required = "users.unlock_user"
    title = "Lock-outs"
    template_name = "users/lockouts.html"

    def get_context_data(self, **kwargs: Any) -> dict[str, Any]:
        until = lockouts.locked_until()
        locked = User.objects.filter(username__in=until).order_by("-is_staff", "username")
        rows = [(user, until[user.username]) for user in locked]
        return super().get_context_data(rows=rows, **kwargs)
