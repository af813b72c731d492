// A screen of cards, with the player's progress.

import { frameOf } from "../engine/engine.js";
import { Camera } from "../picture/camera.js";
import { paint } from "../picture/paint.js";
import { button, byId, element, onClicks, ownText, say, setHeading, starsRow } from "./dom.js";
/** @import { Card, Menu, Route } from "../engine/types.js" */

const LARGEST_CELL = 28;

/** A pack may have a thousand levels, so a card is drawn only as it comes into view. */
const nearing = new IntersectionObserver(
  (entries) => {
    for (const { target, isIntersecting } of entries) {
      if (!isIntersecting || !target.isConnected || !(target instanceof HTMLCanvasElement))
        continue;
      const frame = frameOf({ thumbnail: Number(target.dataset.card) });
      paint(target, frame, new Camera(LARGEST_CELL).place(frame.extent, target));
      nearing.unobserve(target);
    }
  },
  { root: byId("menu"), rootMargin: "300px" },
);

/** @param {Route} route What tells its card from the others of a menu. */
const cardKey = ({ pick, index, made }) => JSON.stringify([pick, index, made]);

/** @param {Card} card @param {number} place @param {(route: Route) => void} choose */
function cardOf({ route, number, title, detail, stars, cleared, begun }, place, choose) {
  const picture = element("canvas", "");
  picture.dataset.card = `${place}`;
  nearing.observe(picture);
  const name = element("b", "", element("span", "dim", number ? `${number} ` : ""), ownText(title));
  const record = element("span", "record", starsRow(stars), element("span", "", detail));
  const marks = [cleared && "cleared", begun && "in play"].flatMap((mark) =>
    mark ? element("span", mark === "cleared" ? "good" : "begun", mark) : [],
  );
  record.append(...marks);
  const card = button(
    () => choose(route),
    route.made ? "card short" : "card",
    picture,
    name,
    record,
  );
  card.dataset.key = cardKey(route);
  return card;
}

/** @param {Menu} menu @param {(route: Route) => void} choose */
export function showMenu(menu, choose) {
  Object.assign(document.body.dataset, { screen: "menu", role: "", game: "" });
  setHeading(menu);
  say("pack-note", menu.note);
  say("progress", menu.progress);
  say("resume", menu.resume?.label ?? "");
  onClicks({ resume: () => menu.resume && choose(menu.resume.route) });

  nearing.disconnect();
  let place = 0;
  const parts = menu.sections.flatMap(({ heading, cards, more }) => [
    ...(heading ? [element("h2", "", heading)] : []),
    ...cards.map((card) => cardOf(card, place++, choose)),
    ...(more ? [button(() => choose(more.route), "onward", more.label)] : []),
  ]);
  byId("cards").replaceChildren(...parts);
}

/** @param {Route} route Gives the focus to its card, if the menu has one, and else goes to the top. */
export function focusCard(route) {
  const cards = [...byId("cards").querySelectorAll("button")];
  const card = cards.find(({ dataset }) => dataset.key === cardKey(route));
  byId("menu").scrollTop = 0;
  card?.scrollIntoView({ block: "center" });
  (card ?? byId("menu")).focus({ preventScroll: true });
}
