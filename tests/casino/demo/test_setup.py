from casino.demo import setup
from casino.staff.models import StaffLog
from casino.users import staffing
from casino.users.models import User


def test_the_demos_staff_are_added_and_logged_as_any_others_are(db):
    logins = setup.staff_logins({})
    roles = {user.username: staffing.roles_of(user) for user in User.objects.all()}
    assert roles == {"admin": ["administrator"]} | {
        name: [role] for name, role in setup.STAFF_ROLES.items()
    }
    assert StaffLog.objects.filter(action="staff_added", actor__username="admin").count() == 5

    printed = {name: login.password for name, login in logins.items()} | {"dealer": "outdated"}
    again = setup.staff_logins(printed)
    assert [name for name in again if again[name].password != printed[name]] == ["dealer"]
    assert User.objects.get(username="dealer").check_password(again["dealer"].password)
    assert StaffLog.objects.filter(action="password_reset").count() == 1
