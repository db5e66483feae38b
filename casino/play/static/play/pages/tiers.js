// The Rummy lobby's tiers, and the player's wait for a match in them.

import { msUntil } from "../api/clock.js";
import { get } from "../api/http.js";
import { money } from "../api/money.js";
import { keepReading } from "../api/polling.js";
import { refreshProfile } from "../api/profile.js";
import { isOffered } from "../api/table-currency.js";
import {
  cancelTicket,
  codeOf,
  findInvitation,
  forgetInvitation,
  invite,
  takeTicket,
  unattendedInvitations,
  waitingTickets,
} from "../api/tickets.js";
import { terms } from "../rummy/about.js";
import { button, field, form } from "../ui/controls.js";
import { ask } from "../ui/dialog.js";
import { h, render } from "../ui/dom.js";
import { rich, t, when } from "../words.js";
import { WAITING_FOR } from "./reminders.js";

/** @typedef {(take: () => Promise<void>) => Promise<void>} Once */

const REFRESH_MS = 60_000;

/** @param {AbortSignal} signal */
export async function tiersSection(signal) {
  const section = h("section", { class: "tiers", "aria-label": t("tiers.label") });
  const code = { name: "code", required: true, maxlength: 40, autocomplete: "off" };
  const codeForm = form(
    { action: t("tiers.join_friends"), look: "button", submit: join },
    field(t("tiers.code"), { ...code, autocapitalize: "characters" }),
  );
  /** @type {Api.RummyTier[]} */
  let tiers = [];
  let busy = false;

  /**
   * A code does not say what it costs, so the player is asked.
   * @param {Fields} fields
   * @param {HTMLFormElement} element
   */
  async function join({ code }, element) {
    const invitation = await findInvitation(code);
    const tier = await get(`rummy/tiers/${invitation.tier_id}`, { signal });
    const { entry_fee } = tier.rules;
    const confirm = entry_fee
      ? t("tiers.join_for", { fee: money(entry_fee, tier.currency) })
      : t("tiers.join");
    const question = {
      title: t("tiers.join_question", { tier: tier.name }),
      confirm,
      look: "primary",
    };
    if (!(await ask(question, h("p", {}, terms({ currency: tier.currency, state: tier }))))) return;
    await takeTicket({ code: invitation.code });
    element.reset();
    await refreshProfile();
  }

  /**
   * A second tap must not buy a second match.
   * @param {() => Promise<void>} take
   */
  async function once(take) {
    if (busy) return;
    busy = true;
    try {
      await take();
      section.firstElementChild?.scrollIntoView({ block: "nearest" });
      await refreshProfile();
    } finally {
      busy = false;
    }
  }

  function draw() {
    const waits = waitingTickets.value.map((ticket) => wait(ticket, tiers));
    const offered = tiers.filter(({ currency }) => isOffered(currency));
    const tiles = offered.map((tier) => tile(tier, once));
    render(
      section,
      waits,
      unattendedInvitations().map((one) => stillOpen(one, tiers, once, draw)),
      tiles.length > 0 && [h("h2", {}, t("tiers.title")), h("ul", { class: "tiles" }, tiles)],
      offered.some((tier) => tier.invitations) && codeForm,
    );
  }

  async function read() {
    const { results } = await get("rummy/tiers?is_open=true&limit=200", { signal });
    tiers = results.toSorted(
      (a, b) => a.currency.localeCompare(b.currency) || a.rules.entry_fee - b.rules.entry_fee,
    );
    draw();
  }

  await read();
  keepReading(read, REFRESH_MS, signal);
  waitingTickets.watch(draw, signal);
  const ticking = setInterval(() => waitingTickets.value.length && draw(), 500);
  signal.addEventListener("abort", () => clearInterval(ticking));
  return section;
}

/**
 * @param {Api.RummyTier} tier
 * @param {Once} once
 */
function tile(tier, once) {
  const queued = waitingTickets.value.some(
    ({ tier_id, kind }) => tier_id === tier.id && kind === "public",
  );
  const play = () => once(() => takeTicket({ tier_id: tier.id }));
  return h(
    "li",
    { class: "tile tier rummy", "data-key": tier.id },
    h("div", { class: "cloth" }, h("h3", {}, tier.name)),
    h(
      "p",
      {},
      terms({ currency: tier.currency, state: tier }),
      tier.short_handed_seconds &&
        h(
          "small",
          { class: "quiet" },
          t("tiers.short_handed", { seats: tier.min_seats, seconds: tier.short_handed_seconds }),
        ),
    ),
    h(
      "p",
      { class: "row" },
      button(
        {
          class: "button primary",
          "aria-label": t("tiers.play_named", { tier: tier.name }),
          "data-spends": "ticket",
          enabled: !queued,
          onclick: play,
        },
        t("tiers.play"),
      ),
      tier.invitations &&
        button(
          {
            "aria-label": t("tiers.invite_named", { tier: tier.name }),
            "data-spends": "invitation",
            onclick: () => once(() => invite(tier.id)),
          },
          t("tiers.invite"),
        ),
    ),
  );
}

/**
 * @param {Api.RummyInvitation} invitation
 * @param {Api.RummyTier[]} tiers
 * @param {Once} once
 * @param {() => void} draw
 */
function stillOpen({ code, expires_at, tier_id }, tiers, once, draw) {
  const tier = tiers.find(({ id }) => id === tier_id);
  const dismiss = () => {
    forgetInvitation(code);
    draw();
  };
  return (
    tier &&
    h(
      "div",
      { class: "panel", "data-key": code },
      h("h2", {}, t("tiers.still_open")),
      h("p", {}, rich("tiers.its_code", { code: h("code", { class: "invitation-code" }, code) })),
      h("p", { class: "quiet" }, t("tiers.open_until", { tier: tier.name, at: when(expires_at) })),
      h(
        "p",
        { class: "row" },
        button(
          {
            class: "button primary",
            "data-spends": "ticket",
            onclick: () => once(() => takeTicket({ code })),
          },
          t("tiers.wait_again"),
        ),
        button({ onclick: dismiss }, t("tiers.dismiss")),
      ),
    )
  );
}

/**
 * @param {Api.RummyTicket} ticket
 * @param {Api.RummyTier[]} tiers
 */
function wait(ticket, tiers) {
  const seconds = Math.max(Math.floor(-msUntil(ticket.created_at) / 1000), 0);
  const sofar = `${Math.floor(seconds / 60)}:${String(seconds % 60).padStart(2, "0")}`;
  const [tier, code] = [tiers.find(({ id }) => id === ticket.tier_id), codeOf(ticket)];
  const held = ticket.fee > 0 && t("tiers.held", { fee: money(ticket.fee, ticket.currency) });
  return h(
    "div",
    { class: "panel invitation", "data-key": ticket.id },
    h(
      "div",
      {},
      h("h2", { role: "status" }, WAITING_FOR[ticket.kind]),
      code &&
        h(
          "p",
          {},
          rich("tiers.give_code", { code: h("code", { class: "invitation-code" }, code) }),
        ),
      h(
        "p",
        { class: "quiet" },
        h("b", { role: "timer", "aria-label": t("tiers.waited") }, sofar),
        [tier?.name, held].filter(Boolean).map((text) => ` · ${text}`),
      ),
    ),
    button({ onclick: () => cancelTicket(ticket) }, t("common.cancel")),
  );
}
