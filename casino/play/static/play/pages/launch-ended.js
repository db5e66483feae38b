// For a player who comes from an operator's site and may have no password.

import { launch } from "../api/launch.js";
import { h, render } from "../ui/dom.js";
import { heading } from "../ui/heading.js";
import { wayBack } from "../ui/way-back.js";
import { signInDoor } from "./sign-in.js";

/** @param {HTMLElement} view */
export function launchEndedPage(view) {
  render(
    view,
    heading(launch?.problem ? "You could not be signed in" : "You are signed out"),
    launch?.problem && h("p", { role: "alert" }, launch.problem),
    h("p", {}, "To play, start again from the site that sent you here."),
    h("div", { class: "row" }, wayBack("Back to the site", "button primary")),
    (launch?.problem || !launch?.returnUrl) && [
      h("p", { class: "quiet" }, "If you have a password here, you can use that."),
      h("div", { class: "columns" }, signInDoor()),
    ],
  );
}
