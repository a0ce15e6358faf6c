/** The name and the portrait of a voice that a referee speaks in. */

import { h } from "../dom.js";
import { emblem, PICTURES, upload } from "../images.js";

export const NEW_VOICE = "name:";

/** @param {Json} campaign  The view. @returns {import("./choice.js").Option[]} Values and labels, for the list of speakers. */
export function personas({ me, voices }) {
  return me.role === "referee"
    ? [...voices.map(({ name }) => [NEW_VOICE + name, `As ${name}`]), [NEW_VOICE, "As someone new…"]]
    : [];
}

const nameIn = (speaker, draft) => speaker.slice(NEW_VOICE.length) || (draft.fields.name ?? "").trim();

/** The fields of the command. @param {string} speaker  As chosen from the list. @param {import("./draft.js").Draft} draft */
export function personaFields(speaker, draft) {
  return { voice: "in_character", speaker: nameIn(speaker, draft), portrait: draft.fields.portrait };
}

/** @param {string} speaker @param {import("./draft.js").Draft} draft @param {Json[]} voices @param {() => void} changed */
export function drawPersona(speaker, draft, voices, changed) {
  const { api, fields } = draft;
  const known = voices.find(({ name }) => NEW_VOICE + name === speaker);
  const onchange = async ({ target }) => {
    const [picture] = target.files;
    const label = `The portrait of ${known?.name}`;
    if (known) await api.send({ type: "portrait.set", who: known.name }, { label, picture });
    else draft.change({ portrait: await upload(api, picture) });
    changed();
  };
  const forget = async () => {
    await api.send({ type: "voice.forget", speaker: known?.name });
    draft.change({ speaker: undefined });
    changed();
  };
  const button = (label, onclick) => h("button.quiet", { type: "button", "data-key": label, onclick }, label);
  const oninput = ({ target }) => draft.change({ name: target.value });
  const name = {
    "aria-label": "Speaker's name",
    placeholder: "Their name",
    "data-key": "name",
    maxlength: 100,
  };
  // Enter in a form's input would send a post that is not yet written.
  const onkeydown = (event) => event.key === "Enter" && event.preventDefault();
  const portrait = known ? known.portrait : fields.portrait;
  return [
    portrait && emblem(api, portrait, nameIn(speaker, draft) || "?"),
    speaker === NEW_VOICE && h("input", { ...name, value: fields.name ?? "", oninput, onkeydown }),
    button("Portrait", () => h("input", { type: "file", accept: PICTURES, onchange }).click()),
    known && button("Forget this voice", forget),
  ];
}
