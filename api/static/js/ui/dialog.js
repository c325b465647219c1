// Modal dialogs.
import { h } from "./dom.js";

/** @param {string} title @param {...Child} content */
export function openDialog(title, ...content) {
  const close = () => dialog.close();
  /** @type {HTMLDialogElement} */
  const dialog = h(
    "dialog",
    { "aria-label": title },
    h(
      "div",
      { class: "dialog-head" },
      h("h2", {}, title),
      h("button", { class: "button small", onclick: close }, "Close"),
    ),
    h("div", { class: "dialog-body", tabindex: 0 }, content),
  );
  dialog.addEventListener("click", (event) => event.target === dialog && close());
  dialog.addEventListener("close", () => {
    removeEventListener("hashchange", close);
    dialog.remove();
  });
  addEventListener("hashchange", close);
  document.body.append(dialog);
  dialog.showModal();
  return dialog;
}

/** @param {string} title @param {string} warning @param {string} verb @returns {Promise<boolean>} */
export function confirmed(title, warning, verb) {
  const dialog = openDialog(
    title,
    h("p", {}, warning),
    h("button", { class: "button danger", onclick: () => dialog.close("yes") }, verb),
  );
  return new Promise((resolve) => {
    dialog.addEventListener("close", () => resolve(dialog.returnValue === "yes"));
  });
}
