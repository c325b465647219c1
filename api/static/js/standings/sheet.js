// Tables of results.
import { h } from "../ui/dom.js";
import { tag } from "../ui/page.js";

/** It scrolls sideways where it must. @param {string} name @param {[Child, string?][]} columns Headings and class names. @param {Child} rows */
export function sheet(name, columns, rows) {
  const headings = columns.map(([heading, look]) =>
    h("th", { scope: "col", class: look }, heading),
  );
  const table = h("table", {}, h("thead", {}, h("tr", {}, headings)), h("tbody", {}, rows));
  const attributes = {
    class: "sheet",
    role: "group",
    "aria-label": name,
    tabindex: 0,
    "data-key": name,
  };
  return h("div", attributes, table);
}

/** @param {number} rank */
export const rankCell = (rank) => h("td", {}, h("span", { class: `rank rank-${rank}` }, rank));

/** @param {{name: string, bot: string | null, program: boolean}} who @param {...Child} more */
export function nameCell({ name, bot, program }, ...more) {
  const kind = bot ? "Bot" : program && "Program";
  return h(
    "th",
    { scope: "row", class: "name" },
    h("bdi", {}, name),
    " ",
    kind && tag(kind, "minor"),
    more,
  );
}
