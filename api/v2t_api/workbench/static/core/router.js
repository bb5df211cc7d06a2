/** Draws the page that the address's `#/...` names. */

import { ROUTES } from "../routes.js";
import { button, linkButton } from "../ui/buttons.js";
import { empty, failed, waiting } from "../ui/states.js";
import { client } from "./api.js";
import { fill, h } from "./dom.js";
import { Problem } from "./http.js";
import { mayLeave } from "./leaving.js";

const ID = /[0-9a-f]{8}(-[0-9a-f]{4}){3}-[0-9a-f]{12}/;
const HOME = [["Cases", "#/cases"]];
const main = document.getElementById("page");

let shown = { hash: null, controller: new AbortController() };

export function startRouter() {
  addEventListener("hashchange", () => {
    if (mayLeave()) draw();
    else history.pushState(null, "", shown.hash);
  });
  draw();
}

export function go(hash) {
  if (hash === location.hash) refresh();
  else location.hash = hash;
}

/** Draw this page again from the service's records. */
export function refresh() {
  if (mayLeave()) draw();
}

async function draw() {
  const again = shown.hash === location.hash;
  shown.controller.abort();
  shown = { hash: location.hash, controller: new AbortController() };
  const { signal } = shown.controller;
  for (const dialog of document.querySelectorAll("#app dialog")) dialog.close();
  main.inert = true;
  const slow = setTimeout(() => signal.aborted || fill(main, waiting("Loading")), 400);
  const page = await open(signal).catch(failure);
  clearTimeout(slow);
  if (signal.aborted) return;
  main.inert = false;
  show(page);
  if (!again) scrollTo(0, 0);
}

async function open(signal) {
  const [path, query] = (location.hash.replace(/^#\/?$/, "").slice(1) || "/cases").split("?");
  const address = path.replace(ID, ":id");
  if (!Object.hasOwn(ROUTES, address)) throw new Problem(404);
  const module = await ROUTES[address]().catch(() => {
    throw new Problem(0, {
      detail: "The service has been upgraded, or cannot be reached. Load the page again.",
    });
  });
  const id = path.match(ID)?.[0];
  return module.default({ id, query: new URLSearchParams(query), signal, api: client(signal) });
}

function failure(error) {
  if (error.status === 404) {
    const advice = "Check the address. If it is in a colleague's case, ask them to add you as a member.";
    const content = empty(
      "There is nothing here that you can see",
      advice,
      linkButton("Go to your cases", "#/cases"),
    );
    return { title: "Not found", crumbs: HOME, content };
  }
  if (!(error instanceof Problem) && error.name !== "AbortError") console.error(error);
  const content = failed(
    "This page could not be shown",
    error.message,
    button("Load again", () => location.reload()),
  );
  return { title: "Not available", crumbs: HOME, content };
}

function show({ title, subtitle, crumbs = [], actions, content, wide = false }) {
  const heading = h("h1", { tabindex: -1 }, title);
  document.title = `${title} · v2t`;
  fill(
    document.getElementById("crumbs"),
    crumbs.map(([label, href]) => h("li", h("a", { href }, label))),
    h("li", { "aria-current": "page" }, title),
  );
  main.classList.toggle("wide", wide);
  fill(
    main,
    h("div.page-head", h("div", heading, subtitle && h("p.muted", subtitle)), h("div.row", actions)),
    content,
  );
  heading.focus({ preventScroll: true });
}
