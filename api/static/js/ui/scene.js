// An edition's poster.
import { art, seatArt } from "./art.js";
import { h } from "./dom.js";

/** @typedef {[picture: string | number, x: number, y: number, size: number]} Prop A number is a seat. */

/** @type {Record<string, Prop[]>} */
const PROPS = {
  shipwrecked: [
    ["raft", 66, 42, 40],
    [1, 20, 56, 13],
    [2, 88, 76, 14],
    [0, 43, 72, 18],
    ["shark", 13, 83, 15],
    ["shark", 67, 84, 11],
  ],
  dungeon: [
    ["door", 30, 26, 15],
    ["victory", 50, 26, 15],
    ["door", 70, 26, 15],
    ["light", 13, 20, 9],
    ["light", 87, 20, 9],
    [3, 30, 66, 15],
    [0, 52, 72, 20],
    ["hangry_dragon", 88, 77, 27],
    ["skull", 11, 82, 11],
  ],
};

/** @param {string} edition */
export function scene(edition) {
  const props = (PROPS[edition] ?? [["cards", 50, 55, 25]]).map(([picture, x, y, size], order) =>
    h(
      "span",
      { class: "prop", "--x": x, "--y": y, "--size": size, "--order": order },
      typeof picture === "number" ? seatArt(edition, { seat: picture }) : art(picture),
    ),
  );
  const backdrop = h("div", { class: "backdrop" });
  return h("div", { class: "scene world", "data-edition": edition }, backdrop, props);
}
