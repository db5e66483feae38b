"""Sends an admin form as a browser would: with whatever its page put in it."""


def filled_in(page, **typed):
    form = page.context["form"]
    values = {field.name: field.value() for field in form} | typed
    sent = {
        name: value for name, value in values.items() if value is not None and value is not False
    }
    shown = {one.html_initial_name: one.initial for one in form if one.field.show_hidden_initial}
    sent |= {name: "" if value is None else value for name, value in shown.items()}
    return sent | {"nonce": page.context["nonce"], "state": page.context["seen_state"]}


def send(client, url, /, **typed):
    return client.post(url, filled_in(client.get(url), **typed), follow=True)


def said(response):
    return " ".join(str(message) for message in response.context["messages"])
