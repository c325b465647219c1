// Controls that wait for their request, and say in words what went wrong.
import { h, set } from "./dom.js";
import { inWords, showError } from "./notices.js";

/**
 * Runs `act` unless the control is still busy. `disabled` would throw the focus away.
 * @param {HTMLElement} control @param {() => unknown} act @param {(error: unknown) => void} fail
 */
async function busyWith(control, act, fail) {
  if (control.hasAttribute("aria-disabled")) return;
  set(control, { "aria-disabled": "true" });
  try {
    await act();
  } catch (error) {
    fail(error);
  }
  set(control, { "aria-disabled": null });
}

/** @param {string} label @param {() => unknown} act @param {string} [look] More class names. */
export function button(label, act, look = "") {
  const control = h(
    "button",
    { type: "button", class: `button ${look}`, "data-key": label },
    label,
  );
  control.addEventListener("click", () => busyWith(control, act, showError));
  return control;
}

/** @param {string} label @param {string} href @param {string} [look] */
export const linkButton = (label, href, look = "") =>
  h("a", { class: `button ${look}`, href, "data-key": label }, label);

/** @param {string} verb @param {Child} fields @param {() => unknown} submit */
export function form(verb, fields, submit) {
  const control = h("button", { class: "button primary" }, verb);
  const complaint = h("p", { class: "complaint", role: "alert" });
  /** @param {Event} event */
  const onsubmit = (event) => {
    event.preventDefault();
    complaint.textContent = "";
    busyWith(control, submit, (error) => (complaint.textContent = inWords(error)));
  };
  return h("form", { onsubmit }, fields, control, complaint);
}

let fieldCount = 0;

/** @param {string} label @param {HTMLElement} control @param {string} [help] */
export function field(label, control, help) {
  const id = `field-${++fieldCount}`;
  set(control, { id, "aria-describedby": help && `${id}-help` });
  return h(
    "div",
    { class: "field" },
    h("label", { for: id }, label),
    control,
    help && h("small", { id: `${id}-help` }, help),
  );
}

/** @param {[string | number, string][]} options Values and labels. @param {unknown} [chosen] */
export function select(options, chosen) {
  return h(
    "select",
    {},
    options.map(([value, label]) => h("option", { value, selected: value === chosen }, label)),
  );
}
