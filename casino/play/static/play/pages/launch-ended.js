// For a player who comes from an operator's site and may have no password.

import { launch } from "../api/launch.js";
import { h, render } from "../ui/dom.js";
import { heading } from "../ui/heading.js";
import { wayBack } from "../ui/way-back.js";
import { t } from "../words.js";
import { signInDoor } from "./sign-in.js";

/** @param {HTMLElement} view */
export function launchEndedPage(view) {
  render(
    view,
    heading(launch?.problem ? t("launch.failed") : t("launch.ended")),
    launch?.problem && h("p", { role: "alert" }, launch.problem),
    h("p", {}, t("launch.start_again")),
    h("div", { class: "row" }, wayBack(t("launch.back"), "button primary")),
    (launch?.problem || !launch?.returnUrl) && [
      h("p", { class: "quiet" }, t("launch.password")),
      h("div", { class: "columns" }, signInDoor()),
    ],
  );
}
