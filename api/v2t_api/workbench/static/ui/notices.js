/** Short statements. A `tone` is "neutral", "info", "success", "warning" or "danger". */

import { h } from "../core/dom.js";

const TOAST_SECONDS = 8;

export function badge(label, tone = "neutral") {
  return h("span.badge", { class: tone }, label);
}

export function notice(tone, ...content) {
  return h("div.notice", { class: tone, role: tone === "danger" && "alert" }, content);
}

/** It is read out, and goes away by itself. */
export function toast(message, tone = "success") {
  const element = h("div.notice", { class: tone }, message);
  document.getElementById("toasts").append(element);
  setTimeout(() => element.remove(), TOAST_SECONDS * 1000);
}
