// Getting a player without asking, unless the operator has closed sign-up.
import { openDialog } from "../ui/dialog.js";
import { h } from "../ui/dom.js";
import { field, form } from "../ui/forms.js";
import { post, Problem } from "./http.js";
import { currentPlayer, keepPlayer } from "./session.js";

const MOODS = ["Salty", "Plucky", "Sly", "Lucky", "Hungry", "Bold", "Soggy", "Nimble", "Wily"];
const BEASTS = ["Otter", "Puffin", "Crab", "Badger", "Newt", "Gull", "Moth", "Walrus", "Eel"];

/** @param {string[]} words */
const anyOf = (words) => words[Math.floor(Math.random() * words.length)];

export const madeUpName = () => `${anyOf(MOODS)} ${anyOf(BEASTS)}`;

/** @param {Api["NewPlayer"]} body */
async function signUp(body) {
  const device = { label: "Browser" };
  keepPlayer(await post("/players", { body: { ...body, device }, once: true }));
}

/** @param {string} [name] For a new player. */
export async function ensurePlayer(name = madeUpName()) {
  if (currentPlayer()) return;
  try {
    await signUp({ name });
  } catch (error) {
    if (!(error instanceof Problem && error.code === "signup_closed")) throw error;
    await askForKey(name);
    if (!currentPlayer()) throw new Error("Playing on this server needs its sign-up key.");
  }
}

/**
 * Runs a request that needs a player, and again as a new one if the old token proves dead.
 * @template T @param {() => Promise<T>} act @param {string} [name]
 */
export async function asPlayer(act, name) {
  await ensurePlayer(name);
  try {
    return await act();
  } catch (error) {
    if (currentPlayer()) throw error;
    await ensurePlayer(name);
    return act();
  }
}

/** @param {string} name */
function askForKey(name) {
  const key = h("input", { type: "password", required: true, autocomplete: "off" });
  const dialog = openDialog(
    "Sign-up is closed",
    h("p", {}, "This server is for invited players. Its operator can give you the key."),
    form("Sign up", [field("Sign-up key", key)], async () => {
      try {
        await signUp({ name, signup_key: key.value });
      } catch (error) {
        const wrong = error instanceof Problem && error.code === "signup_closed";
        throw wrong ? new Error("That is not this server’s key.") : error;
      }
      dialog.close();
    }),
    h("p", {}, h("a", { href: "#/account" }, "I already have an account")),
  );
  key.focus();
  return new Promise((resolve) => dialog.addEventListener("close", resolve));
}
