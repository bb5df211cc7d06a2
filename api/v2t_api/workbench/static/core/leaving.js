/** Warnings before work is lost by leaving the page. */

const risks = new Set();

/** Until `signal` aborts, leaving asks first whenever `risk()` returns a sentence on what would be lost. */
export function warnOnLeaving(signal, risk) {
  risks.add(risk);
  signal.addEventListener("abort", () => risks.delete(risk));
}

export function mayLeave(ask = confirm) {
  const loss = firstLoss();
  if (loss && !ask(`${loss} Leave anyway?`)) return false;
  risks.clear();
  return true;
}

function firstLoss() {
  return [...risks].map((risk) => risk()).find(Boolean);
}

addEventListener("beforeunload", (event) => firstLoss() && event.preventDefault());
