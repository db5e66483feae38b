// The player's own settings: limits, a break from play, the password and signing out.

import { forgetGuest } from "../api/demo.js";
import { post } from "../api/http.js";
import { launch } from "../api/launch.js";
import { profile, refreshProfile } from "../api/profile.js";
import { session, signOut } from "../api/session.js";
import { sure } from "../sure.js";
import { button, field, form } from "../ui/controls.js";
import { h, render } from "../ui/dom.js";
import { heading } from "../ui/heading.js";
import { languageChoice } from "../ui/languages.js";
import { toast } from "../ui/notices.js";
import { download } from "../ui/saving.js";
import { rich, t } from "../words.js";
import { exclusionPanel } from "./exclusion.js";
import { limitsPanel } from "./limits.js";
import { realityCheckPanel } from "./reality-check.js";

/**
 * @param {HTMLElement} view
 * @param {string} _
 * @param {AbortSignal} signal
 */
export async function accountPage(view, _, signal) {
  const [limits, exclusion] = await Promise.all([
    limitsPanel(signal),
    exclusionPanel(signal),
    refreshProfile(),
  ]);
  render(
    view,
    heading(t("nav.account")),
    h(
      "section",
      { class: "panel invitation" },
      h(
        "p",
        {},
        rich("account.signed_in_as", { name: h("b", {}, sure(profile.value).display_name) }),
      ),
      h(
        "div",
        { class: "row" },
        h("a", { class: "button", href: "#/complaints" }, t("nav.complaints")),
        button({ onclick: () => download("me/export", "my-data.json") }, t("account.download")),
        button({ onclick: signOut }, t("common.sign_out")),
      ),
    ),
    sure(profile.value).suspended && h("p", { class: "panel bad" }, t("account.suspended")),
    limits,
    realityCheckPanel(),
    h("div", { class: "columns" }, exclusion, !launch && passwordPanel()),
    h("section", { class: "panel" }, languageChoice()),
    h("p", { class: "quiet" }, t("account.software", { name: document.body.dataset.software })),
  );
}

function passwordPanel() {
  const { guestPassword } = sure(session.value);

  /**
   * @param {Fields} passwords
   * @param {HTMLFormElement} element
   */
  async function submit(passwords, element) {
    await post("auth/password", passwords);
    element.reset();
    if (guestPassword) {
      forgetGuest();
      session.set({ token: sure(session.value).token });
    }
    toast(t("account.password_changed"), "good");
  }

  return h(
    "section",
    { class: "panel" },
    h("h2", {}, t("common.password")),
    guestPassword &&
      h(
        "p",
        { class: "quiet" },
        rich("account.guest_password", { password: h("code", {}, guestPassword) }),
      ),
    form(
      { action: t("account.change_password"), submit, look: "button" },
      field(t("account.current_password"), {
        name: "current_password",
        type: "password",
        autocomplete: "current-password",
        required: true,
      }),
      field(t("account.new_password"), {
        name: "new_password",
        type: "password",
        autocomplete: "new-password",
        required: true,
      }),
    ),
  );
}
