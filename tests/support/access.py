"""Signing in to the admin, as a member of staff would."""


def sign_in(page, url, username, password, code=""):
    page.goto(f"{url}/admin/login/")
    page.fill("[name=username]", username)
    page.fill("[name=password]", password)
    if code:
        page.fill("[name=otp]", code)
    page.get_by_role("button", name="Sign in").or_(
        page.get_by_role("button", name="Log in")
    ).click()
