import { h } from "./dom.js";
import { field, form, input } from "../ui/forms.js";
import { notice } from "../ui/notices.js";

const REFUSED =
  "That key was not accepted. Check that all of it was copied, or ask your administrator for a new one.";

/** Cover the window until `start(key)` succeeds, and resolve to its result. It is modal, to lie over dialogs. */
export function askToLogIn(lapsed, start) {
  const title = document.title;
  document.title = "Log in · v2t";
  return new Promise((resolve) => {
    async function onSubmit({ key = "" }) {
      if (!/^[!-~]+$/.test(key)) throw new Error(REFUSED);
      resolve(
        await start(key).catch((error) => Promise.reject(error.status === 401 ? new Error(REFUSED) : error)),
      );
      cover.remove();
      document.title = title;
    }
    const onclose = () => cover.isConnected && cover.showModal();
    const cover = h("dialog.login", { "aria-label": "Log in", onclose }, panel(lapsed, onSubmit));
    document.body.append(cover);
    cover.showModal();
  });
}

function panel(lapsed, onSubmit) {
  // It is masked by its style, as a browser offers to store what is typed in a password field.
  const key = input("key", { class: "secret", required: true, autofocus: true });
  return h(
    "main.card.stack",
    h("img", { src: new URL("../icon.svg", import.meta.url), alt: "", width: 40, height: 40 }),
    h("div", h("h1", "Log in to v2t"), h("p.muted", "Forensic lip-reading of a known person")),
    lapsed && notice("info", "Your session has ended. Log in to carry on where you were."),
    form(
      { submit: "Log in", onSubmit },
      field("Key or token", key, "Your administrator gives you this. The workbench does not store it."),
    ),
  );
}
