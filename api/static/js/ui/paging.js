// Lists that come a page at a time.
import { button } from "./forms.js";

/**
 * A button that loads each next page, and is hidden after the last.
 * @template Item
 * @param {{next: string | null}} first
 * @param {(cursor: string) => Promise<{items: Item[], next: string | null}>} load
 * @param {(items: Item[]) => void} add
 */
export function moreButton({ next }, load, add) {
  const more = button("Show more", async () => {
    if (!next) return;
    const page = await load(next);
    next = page.next;
    more.hidden = !next;
    add(page.items);
  });
  more.hidden = !next;
  return more;
}
