/** @import { Rejection, Rejections, Resent } from "../answers.js" */
/** @import { Child } from "../dom.js" */
/** @import { Visit } from "../visit.js" */
import { get, post } from "../api.js";
import { h } from "../dom.js";
import { ask } from "../parts/dialogs.js";
import { badge, card, fold, listing } from "../parts/layout.js";
import { attempt, empty, notice, problems, toast } from "../parts/notices.js";
import { may, openInPlayground } from "../visit.js";
import { watch } from "../watching.js";
import { count, number, sentence, time } from "../words.js";

const PAGE = 50;

/** @param {Visit} visit @returns {Child} */
export function rejected(visit) {
  let skipped = 0;
  const resends = may(visit, "administer");

  /** @param {{id?: string}} which */
  async function resend(which) {
    /** @type {Resent} */
    const { resent, refused } = await post("/rejected/resend", which);
    toast(resent > 0
      ? notice("good", `Resent ${count(resent, "message")}.`, refused.length > 0 && ` Still refused: ${number(refused.length)}.`)
      : notice("warn", refused.length > 0 ? ["It is still refused.", problems(refused[0].problems.slice(0, 1))] : "There was nothing to resend."));
    await page.refresh();
  }

  const resendAll = () => attempt(async () => {
    /** @type {Resent} */
    const { resent, refused } = await post("/rejected/resend", { dryRun: true });
    if (resent === 0) {
      toast(notice("warn", "All are still refused. Change the schemas first, or mend an event in the playground."));
      return;
    }
    ask({
      title: `Resend ${count(resent, "message")}?`,
      verb: "Resend",
      content: h("p", {}, "The schemas allow them now, so subscribers will get them.", refused.length > 0 && ` The other ${number(refused.length)} stay here.`),
      deed: () => resend({}),
    });
  });

  /** @param {string} label @param {number} to */
  const turn = (label, to) => h("button", {
    onclick() {
      skipped = to;
      page.refresh();
    },
  }, label);

  /** @param {Rejection} each */
  const row = (each) => fold(each.id,
    [
      h("time", {}, each.time ? time(each.time) : "no time"),
      badge("bad", each.code),
      h("span", { class: "gist" }, sentence(each.reason.split("\n")[0].replace(` [${each.code}]`, ""))),
      h("span", { class: "faint" }, each.publisher),
    ],
    h("div", { class: "notice bad lines" }, each.reason),
    each.text === "" ? h("p", { class: "faint" }, "Its body is empty, too large, or no text.") : listing(each.text, "The message"),
    h("div", { class: "row" },
      resends && h("button", { class: "primary", onclick: () => attempt(() => resend({ id: each.id })) }, "Resend"),
      each.whole && h("button", { onclick: () => openInPlayground(each.text, { topic: each.topic }) }, "Mend in the playground"),
      h("span", { class: "faint" }, "Sent to ", h("code", {}, each.topic), !each.whole && each.text !== "" && ". This is only its beginning.")));

  /** @type {() => Promise<Rejections>} */
  const load = () => get("/rejected", { limit: PAGE, skip: skipped });
  const page = watch(visit.signal, load, ({ count: all, rejected: listed }) => card(
    listed.length > 0 && all > listed.length ? `${skipped + 1} to ${skipped + listed.length} of ${number(all)}, newest first` : count(all, "message"),
    [
      skipped > 0 && turn("Newer", Math.max(0, skipped - PAGE)),
      skipped + PAGE < all && turn("Older", skipped + PAGE),
      resends && all > 0 && h("button", { "data-key": "all", onclick: resendAll }, "Resend all…"),
    ],
    all === 0
      ? empty("Nothing is rejected", "A message that is malformed, breaks its schema or has an unknown type is kept here, with the reason.")
      : h("div", { class: "folds" }, listed.map(row))));
  return page.element;
}
