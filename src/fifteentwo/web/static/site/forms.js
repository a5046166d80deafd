/**
 * Forms and buttons that call the API and display its errors.
 * Such a form has `method="dialog"`, so that submitting it before its script has loaded sends no request.
 */

import { ApiError } from "../lib/api.js";
import { createElement, getById } from "../lib/dom.js";

const DOUBLE_TAP_MS = 500;
const DOUBLE_TAP_PX = 20;

/**
 * Runs `action` unless `button` is busy. An `ApiError` is shown in the nearest `role=alert` element.
 * @param {HTMLElement} button
 * @param {() => unknown} action
 */
export async function runButtonAction(button, action) {
  if (button.hasAttribute("aria-busy")) return;
  const alertElement = findNearest(button, "[role=alert]");
  alertElement.textContent = "";
  // Not `disabled`, which would remove keyboard focus.
  button.setAttribute("aria-busy", "true");
  try {
    await action();
  } catch (error) {
    if (!(error instanceof ApiError)) throw error;
    alertElement.textContent = error.detail;
    alertElement.scrollIntoView({ block: "nearest" });
  } finally {
    button.removeAttribute("aria-busy");
  }
}

/**
 * @param {Element | null} form ignored if null, for pages that lack this form
 * @param {(fields: Record<string, string>, button: HTMLElement) => Promise<unknown>} action
 */
export function onSubmit(form, action) {
  if (!(form instanceof HTMLFormElement)) return;
  form.addEventListener("submit", (event) => {
    event.preventDefault();
    const fields = /** @type {Record<string, string>} */ (Object.fromEntries(new FormData(form)));
    const button = event.submitter ?? form;
    runButtonAction(button, () => action(fields, button));
  });
}

/**
 * Runs `action` on clicks of elements whose `data-action` is `name`, including elements added later.
 * @param {string} name
 * @param {(button: HTMLElement) => unknown} action
 */
export function onPress(name, action) {
  document.addEventListener("click", (event) => {
    const button = /** @type {Element} */ (event.target).closest(`[data-action="${name}"]`);
    if (button instanceof HTMLElement)
      cancelSecondTap(
        event,
        runButtonAction(button, () => action(button)),
      );
  });
}

/**
 * Creates a button that runs `action` as `onPress` would.
 * @param {string} label
 * @param {() => unknown} action
 */
export function createActionButton(label, action) {
  const button = createElement("button", { class: "button", type: "button" }, label);
  button.addEventListener("click", (event) => cancelSecondTap(event, runButtonAction(button, action)));
  return button;
}

/**
 * Cancels clicks near `firstClick` until shortly after `pending` settles, since the action may move
 * another control under the pointer.
 * @param {MouseEvent} firstClick
 * @param {Promise<unknown>} pending
 */
async function cancelSecondTap(firstClick, pending) {
  // A click from the keyboard has no position.
  if (!firstClick.detail) return;
  /** @param {MouseEvent} click */
  function cancelClick(click) {
    const distance = Math.hypot(click.clientX - firstClick.clientX, click.clientY - firstClick.clientY);
    if (distance > DOUBLE_TAP_PX || click.target === firstClick.target) return;
    click.preventDefault();
    click.stopPropagation();
  }
  addEventListener("click", cancelClick, true);
  try {
    await pending;
  } finally {
    setTimeout(() => removeEventListener("click", cancelClick, true), DOUBLE_TAP_MS);
  }
}

/**
 * Navigates to `path`. The promise stays pending, so that the button stays busy and ignores further clicks,
 * until the page is restored from the back/forward cache.
 * @param {string} path
 */
export function navigateTo(path) {
  location.assign(path);
  return new Promise((resolve) => addEventListener("pageshow", resolve, { once: true }));
}

/**
 * Shows `error` in #failure with a reload link, or rethrows it if it is not an `ApiError`.
 * @param {unknown} error
 */
export function showLoadError(error) {
  if (!(error instanceof ApiError)) throw error;
  getById("failure").replaceChildren(
    `${error.detail} `,
    createElement("a", { href: location.href }, "Try again"),
  );
}

/**
 * Returns a match for `selector` under `element` or its closest ancestor that has one, preferring direct
 * children.
 * @param {Element} element
 * @param {string} selector
 * @returns {Element}
 */
export function findNearest(element, selector) {
  const match = element.querySelector(`:scope > ${selector}`) ?? element.querySelector(selector);
  return match ?? findNearest(/** @type {Element} */ (element.parentElement), selector);
}
