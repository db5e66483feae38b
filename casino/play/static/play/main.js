// Starts the client, and shows the page that the address names.

import { ApiError } from "./api/http.js";
import { enterWith, launch, takeLaunchCode } from "./api/launch.js";
import { followPlayer } from "./api/own-stream.js";
import { readOwnTables } from "./api/own-tables.js";
import { profile, refreshProfile, refreshSeamlessBalance } from "./api/profile.js";
import { session, signOut } from "./api/session.js";
import { beginSitting, sitting } from "./api/sitting.js";
import { currencyChange } from "./api/table-currency.js";
import { endedTicket, findTickets } from "./api/tickets.js";
import { tellReady } from "./embedding.js";
import { accountPage } from "./pages/account.js";
import { complaintsPage } from "./pages/complaints.js";
import { dealPage } from "./pages/deal.js";
import { historyPage } from "./pages/history.js";
import { launchEndedPage } from "./pages/launch-ended.js";
import { lobbyPage } from "./pages/lobby.js";
import { matchPage } from "./pages/match.js";
import { askWhenDue } from "./pages/reality-check.js";
import { announceEnd, announceLostSeats, remind } from "./pages/reminders.js";
import { signInPage } from "./pages/sign-in.js";
import { tablePage } from "./pages/table.js";
import { walletPage } from "./pages/wallet.js";
import { sure } from "./sure.js";
import { helpLinks } from "./ui/brand.js";
import { button } from "./ui/controls.js";
import { h, part, render } from "./ui/dom.js";
import { drawMasthead } from "./ui/masthead.js";
import { toast } from "./ui/notices.js";
import { changePlace, returnToPlace } from "./ui/place.js";
import { explain } from "./ui/refusals.js";
import { guardSpending } from "./ui/spending.js";
import { alertOnTurns } from "./ui/turn-alert.js";
import { t } from "./words.js";

// A page is a function of its element, the captured part of the address, and a signal that
// aborts when the visitor leaves it.
/** @type {[RegExp, (view: HTMLElement, part: string, signal: AbortSignal) => Promise<void>][]} */
const ROUTES = [
  [/^#\/tables\/([\da-f-]+)$/, tablePage],
  [/^#\/deals\/([\da-f-]+)$/, dealPage],
  [/^#\/matches\/([\da-f-]+)$/, matchPage],
  [/^#\/history(?:\/(deals|matches))?(?:\?.*)?$/, historyPage],
  [/^#\/complaints(?:\/([\da-f-]+))?$/, complaintsPage],
  [/^#\/wallet$/, walletPage],
  [/^#\/account$/, accountPage],
  [/^/, lobbyPage],
];

const main = sure(document.querySelector("main"));
let visit = new AbortController();

async function arrive() {
  await refreshProfile(); // first, since it is what shows that the player may be on this page
  await Promise.all([findTickets(), beginSitting()]);
}

async function showPage() {
  visit.abort();
  visit = new AbortController();
  const { signal } = visit;
  changePlace();
  const view = h(
    "div",
    { class: "page", tabindex: -1 },
    h("p", { class: "empty" }, t("page.loading")),
  );
  main.replaceChildren(view);
  view.focus();
  scrollTo(0, 0);
  const code = takeLaunchCode();
  drawMasthead();
  try {
    if (code) return await enterWith(code, explain);
    if (!session.value) return await (launch ? launchEndedPage : signInPage)(view);
    if (!profile.value || !sitting.value) await arrive();
    signal.throwIfAborted();
    const [pattern, page] = sure(ROUTES.find(([pattern]) => pattern.test(location.hash)));
    const [, captured] = sure(location.hash.match(pattern));
    followPlayer(page === tablePage ? captured : null);
    remind(signal);
    if (page !== lobbyPage) readOwnTables(signal);
    await page(view, captured, signal);
    if (!signal.aborted) returnToPlace();
  } catch (error) {
    if (signal.aborted) return;
    render(
      view,
      h("h1", {}, t("page.not_shown")),
      h("p", { role: "alert" }, explain(error)),
      h(
        "div",
        { class: "row" },
        button({ onclick: showPage }, t("page.try_again")),
        session.value && button({ onclick: signOut }, t("common.sign_out")),
      ),
    );
    if (!(error instanceof ApiError)) throw error;
  } finally {
    if (!code && !signal.aborted) tellReady();
  }
}

// Whatever a handler lets go is told here, so nothing fails in silence.
addEventListener("unhandledrejection", (event) => {
  const wasLeft = event.reason?.name === "AbortError";
  if (!wasLeft) toast(explain(event.reason), "bad");
  if (wasLeft || event.reason instanceof ApiError) event.preventDefault();
});
addEventListener("error", ({ error }) => toast(explain(error), "bad"));
addEventListener("hashchange", showPage);
document.addEventListener("visibilitychange", () => document.hidden || refreshSeamlessBalance());
render(part("help"), helpLinks());
guardSpending();
alertOnTurns();
announceLostSeats();
askWhenDue();
endedTicket.watch((ticket) => ticket && announceEnd(ticket));
currencyChange.watch(showPage);
session.watch(showPage);
showPage();
