// The door: signing in, registering, or in the demo walking in as a guest.

import { enterAsLastGuest, enterAsNewGuest, isDemo, lastGuest, ownSeat } from "../api/demo.js";
import { get, post } from "../api/http.js";
import { forgetLaunch } from "../api/launch.js";
import { takesNewcomers } from "../api/operator.js";
import { session } from "../api/session.js";
import { cardFace } from "../ui/cards.js";
import { button, choice, field, form } from "../ui/controls.js";
import { h, render } from "../ui/dom.js";
import { heading } from "../ui/heading.js";
import { languageChoice } from "../ui/languages.js";
import { toast } from "../ui/notices.js";
import { catalogue, t } from "../words.js";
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
        heading(t("sign_in.title")),
        h("p", {}, t("sign_in.about")),
        demo && takesNewcomers() && guestButtons(),
      ),
      h(
        "div",
        { class: "forms" },
        signInDoor(),
        registration.open &&
          takesNewcomers() &&
          door(t("sign_in.register"), "auth/register", "new-password", ...ownDetails(registration)),
        languageChoice(),
      ),
    ),
  );
}

export function signInDoor() {
  return door(t("sign_in.sign_in"), "auth/login", "current-password");
}

/** @param {Api.Registration} registration */
function ownDetails({ countries }) {
  return [
    field(t("sign_in.birth"), {
      name: "date_of_birth",
      type: "date",
      autocomplete: "bday",
      required: true,
    }),
    field(t("sign_in.display_name"), { name: "display_name", autocomplete: "nickname" }),
    countries && countryChoice(countries),
  ];
}

/** @param {string[]} codes */
function countryChoice(codes) {
  const names = new Intl.DisplayNames(catalogue.locale, { type: "region" });
  const options = codes.map((code) => [code, names.of(code) ?? code]);
  options.sort(([, one], [, other]) => one.localeCompare(other, catalogue.locale));
  const properties = { name: "country", autocomplete: "country", required: true };
  return choice(t("sign_in.country"), properties, [["", ""], ...options]);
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
      field(t("sign_in.username"), {
        name: "username",
        autocomplete: "username",
        autocapitalize: "none",
        required: true,
      }),
      field(t("common.password"), {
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
      toast(t("sign_in.guest_unknown", { name: guest?.username }));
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
      guest && entrance(t("sign_in.carry_on", { name: guest.username }), carryOn, true),
      entrance(t("sign_in.bot"), enterAndPlay, !guest, "ticket"),
      entrance(guest ? t("sign_in.new_guest") : t("sign_in.guest"), enterAsNewGuest),
    ),
    h("small", {}, t("sign_in.demo")),
  ];
}
