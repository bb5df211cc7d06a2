/** The API words its remedies for programmers. These are the same remedies in the workbench's terms. */

const REWORDINGS = [
  [
    /Find the subject in GET \/v1\/.*?\/correct\./g,
    "Open the enrolment, and choose the subject's face there.",
  ],
  [/Correct the text of GET \/v1\/.*?\/confirm\./g, "Open each draft, correct its words and confirm them."],
  [/Change it at POST \/v1\/\S+\/correct\./g, "Load the page again to see its words."],
  [/Give the words as `text` or as a `transcript` file\./g, "Type the words, or add a transcript."],
  [/install the `whisper` extra/g, "install speech drafting"],
  [/need the `whisper` extra/g, "need speech drafting"],
  [/as in \{"z": \["Z EH D"\]\}/g, 'as in "z = Z EH D"'],
  [/ in `pronunciations`/g, " under Pronunciations"],
  [/ as `speaker`/g, " as the speaker"],
  [/add `\?cascade=true`/g, 'tick "Erase those too"'],
  [
    /(^|; )body(\.\S+)?: (Value error, )?/g,
    (_, joint, name) => `${joint}${name ? `${spaced(name.slice(1))}: ` : ""}`,
  ],
  [/`([a-z0-9_]+)`/g, (_, name) => spaced(name)],
];

export function plain(detail) {
  const text = REWORDINGS.reduce((words, rewording) => words.replace(...rewording), detail);
  return text.charAt(0).toUpperCase() + text.slice(1);
}

/** A field's name or a code, such as `no_face`, as words. */
export function spaced(name) {
  return name.replace(/[_.]/g, " ");
}
