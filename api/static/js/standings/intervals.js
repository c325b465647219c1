// Estimates drawn with their uncertainty, on one scale.
import { h } from "../ui/dom.js";

/**
 * Every position is a share of the scale, from 0 to 1.
 * @param {{low: number, value: number, high: number, mark?: number}} positions @param {string} words
 */
export function interval({ low, value, high, mark }, words) {
  return h(
    "span",
    {
      class: "interval",
      role: "img",
      "aria-label": words,
      title: words,
      "--low": low,
      "--value": value,
      "--high": high,
    },
    mark != null && h("span", { class: "interval-mark", "--mark": mark }),
    h("span", { class: "interval-range" }),
    h("span", { class: "interval-value" }),
  );
}
