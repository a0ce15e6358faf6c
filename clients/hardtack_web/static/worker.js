/**
 * The service worker. It shows notices, and says so when there is no network.
 * It keeps none of the page's files, so an upgrade can never leave two versions mixed.
 */

const worker = /** @type {ServiceWorkerGlobalScope} */ (/** @type {unknown} */ (self));
const home = worker.registration.scope;
const RETRY_MS = 10_000;

const DUE = new Intl.DateTimeFormat(undefined, { weekday: "short", hour: "numeric", minute: "2-digit" });
const FAR_DUE = new Intl.DateTimeFormat(undefined, { dateStyle: "medium", timeStyle: "short" });
const SIX_DAYS = 6 * 24 * 3600 * 1000;

/** Other things may be served below the page's address, and are none of its business. @param {string} url */
const isThePage = (url) => url.split(/[?#]/)[0] === home;

/** The last one used comes first. */
async function openPages() {
  const windows = await worker.clients.matchAll({ type: "window", includeUncontrolled: true });
  return windows.filter((each) => isThePage(each.url));
}

/** @param {string} due */
function until(due) {
  const date = new Date(due);
  return `Until ${(date.getTime() - Date.now() < SIX_DAYS ? DUE : FAR_DUE).format(date)}.`;
}

/** Browsers end the subscription of a worker that takes a push and shows nothing. @param {PushMessageData | null} data */
async function show(data) {
  const { title = "Hardtack", body = "There is news for you.", tag = "hardtack", link = "", due, is_test } = read(data);
  const isWatching = !is_test && (await openPages()).some((each) => each.focused && each.url.includes(`#/${tag}/`));
  const shownAt = Date.now();
  const options = {
    body: due ? `${body}\n${until(due)}` : body,
    tag,
    renotify: !isWatching,
    silent: isWatching || null,
    data: { link, shownAt },
    icon: "app/icons/192.png",
    badge: "app/icons/badge.png",
  };
  await worker.registration.showNotification(title, options);
  // Not every browser lets a notice replace the last of its tag.
  for (const each of await worker.registration.getNotifications({ tag })) if (each.data.shownAt < shownAt) each.close();
}

/** @param {PushMessageData | null} data */
function read(data) {
  try {
    return data?.json() ?? {};
  } catch {
    return {};
  }
}

/** An open page is asked to go there itself, which keeps what is typed in it. @param {string} link */
async function visit(link) {
  const [page] = await openPages();
  page?.postMessage({ link });
  const shown = await page?.focus().catch(() => null);
  if (!shown) await worker.clients.openWindow(new URL(link, home));
}

function offlinePage() {
  const nonce = crypto.randomUUID();
  const html = `<!doctype html>
<html lang="en">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta name="color-scheme" content="light dark">
<title>Offline · Hardtack</title>
<style nonce="${nonce}">
  body { max-width: 30rem; margin: 20vh auto 0; padding: 1rem; font: 1rem / 1.5 system-ui, sans-serif; }
  body { background: light-dark(#f7f2e7, #1a1714); color: light-dark(#26201a, #ebe2d1); }
  h1 { font-family: Georgia, serif; line-height: 1.2; }
  button { min-height: 44px; padding: 0 1rem; font: inherit; }
</style>
<main>
  <h1>You are offline</h1>
  <p>This device has no network, or the server is not answering.</p>
  <p>Your seats and drafts are safe. The page opens by itself once it can.</p>
  <button>Try again</button>
</main>
<script nonce="${nonce}">
  const retry = () => fetch("./", { method: "HEAD", cache: "no-store" }).then(() => location.reload(), () => {});
  document.querySelector("button").onclick = () => location.reload();
  addEventListener("online", retry);
  setInterval(retry, ${RETRY_MS});
</script>`;
  const policy = `default-src 'none'; connect-src 'self'; style-src 'nonce-${nonce}'; script-src 'nonce-${nonce}'`;
  const headers = { "Content-Type": "text/html; charset=utf-8", "Content-Security-Policy": policy };
  return new Response(html, { headers });
}

/** @param {FetchEvent} event */
async function pageOrOffline({ preloadResponse, request }) {
  try {
    return (await preloadResponse) ?? (await fetch(request));
  } catch {
    return offlinePage();
  }
}

/** Where a browser can be told so, no other request waits for this worker to wake. @param {ExtendableEvent} install */
async function stepAside(install) {
  if (!("addRoutes" in install && install.addRoutes instanceof Function)) return;
  await install.addRoutes([
    { condition: { urlPattern: home, requestMode: "navigate" }, source: "fetch-event" },
    { condition: { urlPattern: {} }, source: "network" },
  ]);
}

worker.addEventListener("install", (event) =>
  event.waitUntil(Promise.allSettled([stepAside(event), worker.skipWaiting()])),
);
worker.addEventListener("activate", (event) => event.waitUntil(worker.registration.navigationPreload?.enable()));
worker.addEventListener("fetch", (event) => {
  if (event.request.mode === "navigate" && isThePage(event.request.url)) event.respondWith(pageOrOffline(event));
});
worker.addEventListener("push", (event) => event.waitUntil(show(event.data)));
worker.addEventListener("notificationclick", (event) => {
  event.notification.close();
  event.waitUntil(visit(event.notification.data.link));
});
// Only the page has the tokens. If none is open, the next visit subscribes again.
worker.addEventListener("pushsubscriptionchange", (event) =>
  event.waitUntil(openPages().then(([page]) => page?.postMessage({ isLapsed: true }))),
);
