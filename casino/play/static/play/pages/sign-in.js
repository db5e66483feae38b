// The door: signing in, registering, or in the demo walking in as a guest.

import { isDemo } from "../api/demo.js";
import { get, post } from "../api/http.js";
import { session } from "../api/session.js";
import { cardFace } from "../ui/cards.js";
import { button, field, form } from "../ui/controls.js";
import { h, render } from "../ui/dom.js";
import { heading } from "../ui/heading.js";
import { playBot } from "./bot-invitation.js";

const SPREAD = ["TH", "JH", "QH", "KH", "AS"];

export async function signInPage(view) {
  const [demo, registration] = await Promise.all([isDemo(), get("auth/register")]);
  render(
    view,
    h(
      "div",
      { class: "welcome" },
      h(
        "section",
        { class: "felt" },
        h(
          "div",
          { class: "spread", "aria-hidden": true },
          SPREAD.map((card, index) => cardFace(card, { style: `--place: ${index - 2}` })),
        ),
        heading("Baccarat and Rummy"),
        h("p", {}, "Every shuffle is fixed before play, and you can check it afterwards."),
        demo && guestButtons(),
      ),
      h(
        "div",
        { class: "forms" },
        door("Sign in", "auth/login", "current-password"),
        registration.open && door("Create an account", "auth/register", "new-password"),
      ),
    ),
  );
}

function door(action, route, passwordKind) {
  async function submit(credentials) {
    const { token } = await post(route, credentials);
    session.set({ token });
  }
  return h(
    "section",
    { class: "panel", "aria-label": action },
    h("h2", {}, action),
    form(
      { action, submit },
      field("Username", {
        name: "username",
        autocomplete: "username",
        autocapitalize: "none",
        required: true,
      }),
      field("Password", {
        name: "password",
        type: "password",
        autocomplete: passwordKind,
        required: true,
      }),
    ),
  );
}

function guestButtons() {
  let entering = null;

  function enter(then) {
    entering ??= post("demo/guest")
      .then(({ token, password }) => session.set({ token, guestPassword: password }))
      .then(then)
      .finally(() => (entering = null));
  }

  return [
    h(
      "div",
      { class: "row" },
      button({ class: "button primary", onclick: () => enter(playBot) }, "Play a bot"),
      button({ onclick: () => enter() }, "Enter as a guest"),
    ),
    h("small", {}, "This is a demo. Guests get play money."),
  ];
}
