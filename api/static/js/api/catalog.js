// Editions and decks, which never change and so are fetched once.
import { get } from "./http.js";

/** @type {Map<string, any>} */
const fetched = new Map();

/** @param {string} path @param {AbortSignal} signal */
async function once(path, signal) {
  if (!fetched.has(path)) fetched.set(path, await get(path, { signal }));
  return fetched.get(path);
}

/** @param {AbortSignal} signal @returns {Promise<Api["Edition"][]>} */
export const loadEditions = async (signal) => (await once("/editions", signal)).items;

/** @param {AbortSignal} signal @returns {Promise<Api["Bot"][]>} */
export const loadBots = async (signal) => (await once("/bots", signal)).items;

/** @param {string} id @param {AbortSignal} signal @returns {Promise<Api["Deck"]>} */
export const loadDeck = (id, signal) => once(`/decks/${encodeURIComponent(id)}`, signal);

/** @param {Deck} deck @param {string} id @returns {DeckCard} */
export function cardOf(deck, id) {
  const found = [...deck.game_cards, ...deck.path_cards].find((card) => card.id === id);
  return found ?? { id, name: id, count: 0 };
}

/** Such as "2 Rations". @param {Deck} deck @param {number} amount */
export function supplyInWords(deck, amount) {
  return `${amount} ${(amount === 1 ? deck.supply_name : deck.supply_plural) ?? "supply"}`;
}
