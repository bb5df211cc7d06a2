/** What stands in for content that is not there. Each says what to do next. */

import { h } from "../core/dom.js";

export function empty(title, advice, ...actions) {
  return h("div.state", lines(title, advice, actions));
}

export function waiting(title, advice, ...actions) {
  return h("div.state", { role: "status" }, h("div.spinner"), lines(title, advice, actions));
}

export function failed(title, advice, ...actions) {
  return h("div.state.failed", { role: "alert" }, lines(title, advice, actions));
}

function lines(title, advice, actions) {
  return [h("p.state-title", title), advice && h("p.muted", advice), h("div.row", actions)];
}
