/** Sending the game to Discord, or to a program. */

import { fill, h } from "../dom.js";
import { focusFirst, openDialog, refill, sendingForm } from "../forms/parts.js";
import { fields } from "../forms/schema.js";
import { copyable, lineButton, panel, when } from "./panel.js";

const url = (description) => ({ type: "string", title: "Webhook URL", description });
const member = {
  type: "string",
  title: "Read as",
  description: "A member, whose secrets it then sends. By default it sends only what is public",
};
const after = {
  type: "integer",
  minimum: 0,
  title: "Start after entry",
  description: "To take over from a webhook that stopped. By default it starts from now",
};
const KINDS = {
  discord: {
    title: "Connect Discord",
    properties: {
      url: url("In Discord: the channel's settings, Integrations, Webhooks, Copy Webhook URL"),
      mentions: {
        type: "object",
        title: "Pings",
        description: "A member's name and their Discord user id, to ping them on their turn",
        additionalProperties: { type: "string" },
      },
      member,
      personal: {
        type: "boolean",
        default: false,
        description: "Only that member's turns and whispers",
      },
      after,
    },
  },
  standard: {
    title: "Add a webhook",
    properties: {
      url: url("Each entry is posted there, signed"),
      member,
      types: { type: "array", items: { type: "string" }, description: "Such as dice, or post" },
      after,
    },
  },
};

/** @param {Context} context */
export function webhooks(context) {
  const { api, live, signal } = context;
  const list = h("ul.listing");
  const load = async () => refill(list, (await api.get("webhooks")).webhooks.map(line));

  function add(kind) {
    const schema = { ...KINDS[kind], required: ["url"] };
    const { element, read } = fields({ schema, given: { kind } }, context);
    const submit = async () => {
      const { secret } = await (await api.fetch("POST", "webhooks", { body: read() })).json();
      if (secret) focusFirst(fill(stage, copyable("Signing secret", secret, "Shown only now.")));
      else dialog.close();
      await load();
    };
    const stage = h("div", {}, sendingForm("Connect", submit, element));
    const dialog = openDialog(schema.title, signal, () => stage);
  }

  function remove({ id, host }) {
    const warning = h("p", {}, `Nothing more will be sent to ${host}.`);
    openDialog("Remove this webhook?", signal, (close) =>
      sendingForm("Remove", () => api.fetch("DELETE", `webhooks/${id}`).then(load).then(close), warning),
    );
  }

  function line(hook) {
    const name = hook.kind === "discord" ? "Discord" : hook.host;
    const reader =
      live.views.campaign?.members.find(({ id }) => id === hook.member)?.name ?? (hook.member && "a removed member");
    const redeliver = (body) => () => api.fetch("POST", `webhooks/${hook.id}/redeliveries`, { body }).then(load);
    const isHeld = hook.state !== "active";
    // A rate limit passes by itself, and is no reason to lose an entry.
    const canSkip = hook.behind > 0 && (hook.state === "disabled" || hook.failures > 0);
    const next = hook.cursor + 1;
    const sent = hook.delivered_at ? `Last sent ${when(hook.delivered_at)}` : "Nothing sent yet";
    return h(
      "li",
      {},
      h(
        "div",
        {},
        h("strong", {}, name),
        " ",
        h("span.tag", {}, hook.state),
        hook.member && h("span.tag.secret", {}, `reads as ${reader ?? "a member"}`),
        h("small", {}, sent, hook.behind > 0 && `; ${hook.behind} to go`),
        hook.problem && h("small.problem", {}, hook.problem),
        hook.state === "retrying" && h("small", {}, `Next try ${when(hook.retry_at)}`),
        hook.state === "disabled" && h("small", {}, `Stopped after entry ${hook.cursor}`),
      ),
      h(
        "div",
        {},
        isHeld && lineButton("Try now", name, redeliver({})),
        canSkip && lineButton(`Skip entry ${next}`, name, redeliver({ after: next })),
        !isHeld && hook.skipped.length > 0 && lineButton("Dismiss", name, redeliver({})),
        lineButton("Remove", name, () => remove(hook)),
      ),
    );
  }

  live.watch(["campaign"], load, signal);
  const button = ([kind, { title }]) => h("button", { onclick: () => add(kind) }, title);
  return panel("Discord and webhooks", list, h("div.row", {}, Object.entries(KINDS).map(button)));
}
