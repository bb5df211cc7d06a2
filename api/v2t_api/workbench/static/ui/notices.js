/** Short statements. A `tone` is "neutral", "info", "success", "warning" or "danger". */

import { fill, h } from "../core/dom.js";

const TOAST_SECONDS = 8;

export function badge(label, tone = "neutral") {
  return h("span.badge", { class: tone }, label);
}

export function notice(tone, ...content) {
  return h("div.notice", { class: tone, role: tone === "danger" && "alert" }, content);
}

/** It is read out, replaces the one before, and goes away by itself. */
export function toast(message, tone = "success") {
  const element = h("div.notice", { class: tone }, message);
  fill(document.getElementById("toasts"), element);
  setTimeout(() => element.remove(), TOAST_SECONDS * 1000);
}
