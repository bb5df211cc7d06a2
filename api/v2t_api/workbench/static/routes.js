/**
 * Each address, and the module whose default export draws it.
 *
 * That function gets `{id, query, signal, api}`: the address's id, its URLSearchParams, a signal that aborts
 * when the page is left, and a client bound to that signal. It returns `{title, crumbs, content}`, and
 * optionally `{subtitle, actions, wide}`. `crumbs` are the `[label, href]` of the pages above it.
 */
export const ROUTES = {
  "/cases": () => import("./cases/list.js"),
  "/cases/:id": () => import("./cases/subjects.js"),
  "/cases/:id/clips": () => import("./cases/clips.js"),
  "/cases/:id/results": () => import("./cases/results.js"),
  "/cases/:id/members": () => import("./cases/members.js"),
  "/cases/:id/retention": () => import("./cases/retention.js"),
  "/cases/:id/audit": () => import("./cases/audit.js"),
  "/cases/:id/search": () => import("./cases/search.js"),
  "/subjects/:id": () => import("./subjects/enrolments.js"),
  "/subjects/:id/training": () => import("./subjects/training.js"),
  "/enrolments/:id": () => import("./enrolments/enrolment.js"),
  "/enrolments/:id/landmarks": () => import("./landmarks/key_frames.js"),
  "/models/:id": () => import("./models/model.js"),
  "/clips/:id": () => import("./clips/clip.js"),
  "/clips/:id/reading": () => import("./review/reading.js"),
  "/transcriptions/:id": () => import("./review/transcription.js"),
  "/searches/:id": () => import("./review/search.js"),
  "/comparisons/:id": () => import("./clips/comparison.js"),
};
