// Who is signed in, or null. It lasts as long as the tab, so two tabs can be two players.

import { Casino } from "../kit/index.js";
import { recall, tabStorage } from "./storage.js";

/** @import { Watched } from "../kit/index.js" */

export const casino = new Casino();

/** @type {Watched<{ token: string, guestPassword?: string } | null>} */
export const session = casino.session;
session.set(recall("session"));

/** The token leaves this device even if the server cannot be told. */
export function signOut() {
  history.replaceState(null, "", "#/lobby");
  return casino.signOut();
}

session.watch((value) => {
  if (value) tabStorage.setItem("session", JSON.stringify(value));
  else tabStorage.clear();
});
