import { canWrite } from "../core/session.js";
import { resultsTable } from "../clips/results_table.js";
import { linkButton } from "../ui/buttons.js";
import { card } from "../ui/sections.js";
import { empty } from "../ui/states.js";
import { casePage } from "./frame.js";

const HINT =
  "Every transcription, search and comparison, whatever came of it. No words are shown until you open one.";

export default async function resultsTab({ id, api }) {
  const [record, results, clips] = await Promise.all([
    api.get(`/cases/${id}`),
    api.all(`/cases/${id}/results`, { order: "newest" }),
    api.all(`/cases/${id}/clips`),
  ]);
  const none = canWrite()
    ? empty(
        "No results yet",
        "Open a clip, and transcribe or search it.",
        linkButton("Go to the clips", `#/cases/${id}/clips`),
      )
    : empty("No results yet", "They appear here when an investigator transcribes or searches a clip.");
  return casePage(
    record,
    "Results",
    card({ title: "Results", hint: HINT }, results.length ? resultsTable(results, clips) : none),
  );
}
