/**
 * Each address, and the module whose default export draws it.
 *
 * That function gets `{id, query, signal, api}`: the address's id, its URLSearchParams, a signal that aborts
 * when the page is left, and a client bound to that signal. It returns `{title, crumbs, content}`, and
 * optionally `{subtitle, actions, wide}`. `crumbs` are the `[label, href]` of the pages above it.
 */
export const ROUTES = {
  "/cases": () => import("./pages/cases.js"),
};
