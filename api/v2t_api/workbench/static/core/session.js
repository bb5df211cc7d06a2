/** Who is logged in. The session is a cookie that scripts cannot read, and the key is kept nowhere. */

import { askToLogIn } from "./login.js";
import { request } from "./http.js";
import { dropWarnings, mayLeave } from "./leaving.js";

/** The user's `id`, `name` and `role`. */
export const user = {};

export const canWrite = () => user.role !== "viewer";
export const isAdmin = () => user.role === "admin";

let loggingIn = null;

/** Pick up the browser's session, or wait for the user to start one. */
export async function resume() {
  Object.assign(user, await request("GET", "/me").catch(logIn));
  document.getElementById("app").hidden = false;
}

/** Run `send`, and again after a log-in if the session has lapsed. The page waits, with all that was typed. */
export async function loggedIn(send) {
  for (;;) {
    await loggingIn;
    try {
      return await send();
    } catch (error) {
      if (error.status !== 401) throw error;
      loggingIn ??= logInAgain().finally(() => (loggingIn = null));
    }
  }
}

export async function logOut() {
  if (!mayLeave()) return;
  await request("DELETE", "/session").catch((error) => {
    if (error.status !== 401) throw error;
  });
  dropWarnings();
  location.replace(location.pathname);
}

function logIn() {
  return askToLogIn(Boolean(user.id), async (key) => {
    await request("POST", "/session", { headers: { Authorization: `Bearer ${key}` } });
    return request("GET", "/me");
  });
}

async function logInAgain() {
  const app = document.getElementById("app");
  app.hidden = true;
  const { id, role } = await logIn();
  if (id !== user.id || role !== user.role) {
    // Somebody else must not see this page's contents, nor finish its requests.
    dropWarnings();
    location.reload();
    await new Promise(() => {});
  }
  app.hidden = false;
}
