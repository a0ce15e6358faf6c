/** This browser's one push subscription, and which of its seats the server sends to it for. */

import { Api, Problem } from "../api.js";
import { toast } from "../dom.js";
import { isReadOnly, recall, remember, seatKey, seats } from "../kept.js";

/** @typedef {{start: string, end: string}} QuietHours */

const PATIENCE_MS = 25_000;
const NO_SERVICE =
  "This browser could not reach its push service. A private window cannot, and some browsers have a setting for it.";

/** It fires `change` when a seat is switched on or off. */
export const switches = new EventTarget();

/** By seat, the id that the server has for this browser. @returns {Record<string, string>} */
const devices = () => recall("devices", {});

/** @param {Seat} seat @param {string} [id]  None for off. */
function noteDevice(seat, id) {
  if (devices()[seatKey(seat)] === id) return;
  remember("devices", { ...devices(), [seatKey(seat)]: id });
  switches.dispatchEvent(new Event("change"));
}

/** @returns {QuietHours | null} */
export const quietHours = () => recall("quiet");

/** Why this browser cannot have notices, if it cannot. */
export function obstacle() {
  if (!isSecureContext)
    return "Notices need HTTPS, and this server is on plain HTTP. Ask whoever hosts it to set that up.";
  // Only iPhones and iPads have `standalone` and a touch screen.
  if ("standalone" in navigator && navigator.maxTouchPoints > 0 && !navigator.standalone)
    return "On an iPhone or iPad, notices need the Home Screen. Tap Share, then Add to Home Screen. Open Hardtack from there, and paste your link if it asks.";
  if (!("serviceWorker" in navigator && "PushManager" in window && "Notification" in window))
    return "This browser cannot show notices. Try a newer one, outside a private window.";
  if (Notification.permission === "denied")
    return "This browser is set to block notices from this site. Allow notifications in its settings for the site, then try again.";
  return undefined;
}

/** @param {Seat} seat */
export const isOn = (seat) =>
  seatKey(seat) in devices() && !isReadOnly(seat) && !obstacle() && Notification.permission === "granted";

export async function registration() {
  await navigator.serviceWorker.register("worker.js");
  return navigator.serviceWorker.ready;
}

/** Tabs share the subscription, so only one changes it at a time. @template T @param {() => Promise<T>} work */
const alone = (work) => navigator.locks.request("hardtack:notices", work);

/** @param {Seat} seat @param {string} method @param {string} path @param {Json} [body] */
function ask(seat, method, path, body) {
  return new Api(seat).fetch(method, path, { body, signal: AbortSignal.timeout(PATIENCE_MS) }).catch((problem) => {
    throw problem instanceof Problem ? problem : new Problem("unreachable", "The server is not answering.");
  });
}

const present = async () => (await registration()).pushManager.getSubscription();
const unsubscribe = async () => (await present())?.unsubscribe();

/** @param {Seat} seat */
async function subscribe(seat) {
  const { server_key } = await (await ask(seat, "GET", "devices")).json();
  const applicationServerKey = Uint8Array.from(atob(server_key.replaceAll("-", "+").replaceAll("_", "/")), (each) =>
    each.charCodeAt(0),
  );
  const { pushManager } = await registration();
  return pushManager.subscribe({ userVisibleOnly: true, applicationServerKey }).catch(() => {
    throw new Problem("no_service", NO_SERVICE);
  });
}

/** @param {ArrayBuffer} bytes */
const base64url = (bytes) =>
  btoa(String.fromCharCode(...new Uint8Array(bytes)))
    .replaceAll("+", "-")
    .replaceAll("/", "_")
    .replaceAll("=", "");

/** @param {Seat} seat @param {PushSubscription} subscription */
async function register(seat, subscription) {
  const [{ endpoint, keys }, key, hours] = [
    subscription.toJSON(),
    subscription.options.applicationServerKey,
    quietHours(),
  ];
  const quiet = hours && { ...hours, zone: Intl.DateTimeFormat().resolvedOptions().timeZone };
  const answer = await ask(seat, "POST", "devices", { endpoint, keys, server_key: key && base64url(key), quiet });
  const [{ id }, last] = [await answer.json(), devices()[seatKey(seat)]];
  noteDevice(seat, id);
  if (last && last !== id) await ask(seat, "DELETE", `devices/${last}`).catch(() => {});
}

/** Tell the server of the subscription, which is made if there is none. @param {Seat} seat */
async function enrol(seat) {
  const old = await present();
  try {
    if (old) return await register(seat, old);
  } catch (problem) {
    // The server has lost the key that it was made with.
    if (!(problem instanceof Problem && problem.fields.includes("server_key"))) throw problem;
    await unsubscribe();
  }
  await register(seat, await subscribe(seat));
}

/** Every seat that is on, since a new subscription ends the one that they shared. @returns {Promise<unknown[]>} What failed. */
async function enrolAll() {
  const problems = [];
  for (const seat of seats().filter(isOn)) {
    await enrol(seat).catch((problem) => {
      if (problem.code === "no_service") noteDevice(seat);
      if (problem.code !== "unauthorized") problems.push(problem);
    });
  }
  return problems;
}

/** A tab may have been closed before it could switch off a seat that it forgot. */
async function endForgotten() {
  const all = Object.entries(devices());
  const kept = all.filter(([key]) => seats().some((seat) => seatKey(seat) === key));
  if (kept.length === all.length) return;
  await unsubscribe();
  remember("devices", Object.fromEntries(kept));
}

/** A browser can change its subscription unasked, a link can be replaced, and its owner can travel. */
export async function renew() {
  if (!Object.keys(devices()).length) return;
  await alone(async () => {
    await endForgotten();
    const on = seats().filter(isOn);
    await enrolAll();
    if (!on.every(isOn)) toast("This browser has stopped your notices. Tap the bell to turn them on again.");
  });
}

/** Call it straight from a tap, or the browser will not ask for permission. @param {Seat} seat */
export async function turnOn(seat) {
  const isAllowed = !obstacle() && (await Notification.requestPermission()) === "granted";
  if (!isAllowed) throw new Problem("refused", obstacle() ?? "The browser asks for your permission. Choose Allow.");
  await alone(() => enrol(seat));
  renew();
}

/** It works with no server too: the subscription is ended, and the other seats make a new one. @param {Seat} seat */
export async function turnOff(seat) {
  if (!(seatKey(seat) in devices())) return;
  await alone(async () => {
    const id = devices()[seatKey(seat)];
    const isTold = await ask(seat, "DELETE", `devices/${id}`).then(
      () => true,
      ({ code }) => ["not_found", "unauthorized"].includes(code),
    );
    noteDevice(seat);
    if (!isTold || !seats().some(isOn)) await unsubscribe();
  });
  await clearNotice(seat);
  await renew();
}

/** For all of this browser's seats. @param {QuietHours | null} hours */
export async function setQuietHours(hours) {
  remember("quiet", hours);
  const [problem] = await alone(enrolAll);
  if (problem) throw problem;
}

/** @param {Seat} seat @returns {Promise<{accepted: boolean, problem: string | null}>} */
export function sendTest(seat) {
  const test = async () => {
    await enrol(seat);
    return (await ask(seat, "POST", `devices/${devices()[seatKey(seat)]}/tests`)).json();
  };
  return alone(async () => {
    const first = await test();
    if (!first.removed) return first;
    // The push service has ended the subscription, and the browser has not noticed.
    await unsubscribe();
    await enrolAll();
    return test();
  });
}

/** Take a seat's notice off the screen. @param {Seat} seat */
export async function clearNotice({ campaign, member }) {
  if (obstacle() || Notification.permission !== "granted") return;
  const shown = await (await registration()).getNotifications({ tag: `${campaign}/${member}` });
  for (const each of shown) each.close();
}
