// The door: signing in, registering, or in the demo walking in as a guest.

import { enterAsLastGuest, enterAsNewGuest, isDemo, lastGuest, ownSeat } from "../api/demo.js";
import { get, post } from "../api/http.js";
import { forgetLaunch } from "../api/launch.js";
import { session } from "../api/session.js";
import { cardFace } from "../ui/cards.js";
import { button, field, form } from "../ui/controls.js";
import { h, render } from "../ui/dom.js";
import { heading } from "../ui/heading.js";
import { toast } from "../ui/notices.js";
import { playBot } from "./bot-invitation.js";

const SPREAD = ["TH", "JH", "QH", "KH", "AS"];

/** @param {HTMLElement} view */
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
        signInDoor(),
        registration.open &&
          door("Create an account", "auth/register", "new-password", ...ownDetails()),
      ),
    ),
  );
}

export function signInDoor() {
  return door("Sign in", "auth/login", "current-password");
}

function ownDetails() {
  return [
    field("Date of birth", {
      name: "date_of_birth",
      type: "date",
      autocomplete: "bday",
      required: true,
    }),
    field("Name that rivals see", { name: "display_name", autocomplete: "nickname" }),
  ];
}

/**
 * @param {string} action
 * @param {"auth/login" | "auth/register"} route
 * @param {string} passwordKind
 * @param {...Child} more
 */
function door(action, route, passwordKind, ...more) {
  /** @param {Fields} credentials */
  async function submit(credentials) {
    const { token } = await post(route, credentials);
    forgetLaunch();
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
      ...more,
    ),
  );
}

function guestButtons() {
  const guest = lastGuest();
  /** @type {Promise<unknown> | null} */
  let entering = null;

  /** @param {() => Promise<unknown>} enter */
  function once(enter) {
    entering ??= enter().finally(() => (entering = null));
  }

  async function enterAndPlay() {
    if (!guest || !(await enterAsLastGuest())) await enterAsNewGuest();
    await playBot();
  }

  async function carryOn() {
    if (await enterAsLastGuest()) location.hash = (await ownSeat()) ?? location.hash;
    else {
      await enterAsNewGuest();
      toast(`This demo no longer knows ${guest?.username}, so you are a new guest.`);
    }
  }

  /**
   * @param {string} text
   * @param {() => Promise<unknown>} enter
   * @param {boolean} [primary]
   * @param {string} [spends]
   */
  const entrance = (text, enter, primary, spends) =>
    button(
      {
        class: ["button", primary && "primary"],
        "data-spends": spends,
        onclick: () => once(enter),
      },
      text,
    );
  return [
    h(
      "div",
      { class: "row" },
      guest && entrance(`Carry on as ${guest.username}`, carryOn, true),
      entrance("Play a bot", enterAndPlay, !guest, "ticket"),
      entrance(`Enter as a ${guest ? "new " : ""}guest`, enterAsNewGuest),
    ),
    h("small", {}, "This is a demo. Guests get play money."),
  ];
}
