import { fill, h } from "./core/dom.js";
import { startRouter } from "./core/router.js";
import { logOut, resume, user } from "./core/session.js";
import { button } from "./ui/buttons.js";
import { toast } from "./ui/notices.js";

// Leaving a page aborts whatever it was waiting for, which is no fault.
addEventListener("unhandledrejection", (event) => {
  if (event.reason?.name === "AbortError") event.preventDefault();
  else toast(event.reason?.message ?? "Something went wrong. Load the page again.", "danger");
});

// A file that misses a drop zone would otherwise replace the page.
for (const type of ["dragover", "drop"]) {
  addEventListener(type, (event) => event.dataTransfer.types.includes("Files") && event.preventDefault());
}

await resume();
fill(
  document.getElementById("account"),
  h("span.account", user.name, h("span.muted", ` · ${user.role}`)),
  button("Log out", logOut, { kind: "quiet" }),
);
startRouter();
