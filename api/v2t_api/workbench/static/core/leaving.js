/** Warnings before work is lost by leaving the page. */

const risks = new Set();

/** Until `signal` aborts, leaving asks first whenever `risk()` returns a sentence on what would be lost. */
export function warnOnLeaving(signal, risk) {
  risks.add(risk);
  signal.addEventListener("abort", () => risks.delete(risk));
}

export function mayLeave() {
  const loss = firstLoss();
  return !loss || confirm(`${loss} Leave anyway?`);
}

/** For when the page is about to be left, and there is nothing to ask. */
export function dropWarnings() {
  risks.clear();
}

function firstLoss() {
  return [...risks].map((risk) => risk()).find(Boolean);
}

addEventListener("beforeunload", (event) => firstLoss() && event.preventDefault());
