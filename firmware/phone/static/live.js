// Keeps the page up to date, and says so when it cannot. Every form works without this.
const EVERY_MS = 400;
const PATIENCE_MS = 4000;
const OUT_OF_REACH =
  "This phone cannot reach the cabinet. Join the bar's Wi-Fi, or see whether the cabinet has power. What is below is old.";
const shown = new Map();

const isDown = (page) => page.getElementById("banner")?.dataset.state === "down";
// Only such a page is loaded again, since any other may hold something half typed.
const loadedWhileDown = isDown(document);

const get = (path) => fetch(path, { signal: AbortSignal.timeout(PATIENCE_MS) });

async function watchCabinet() {
  const response = await get("/api/live");
  if (response.status === 401) return location.replace("/");
  if (!response.ok) throw new Error(response.statusText);
  const fresh = new DOMParser().parseFromString(await response.text(), "text/html");
  if (loadedWhileDown && !isDown(fresh)) return location.replace(location.pathname + location.search);
  for (const part of [...fresh.body.children]) {
    if (shown.get(part.id) === part.outerHTML) continue;
    shown.set(part.id, part.outerHTML);
    document.getElementById(part.id)?.replaceWith(part);
  }
}

async function watchPairing() {
  if ((await get("/api/pairing")).status === 204) location.replace("/");
}

function sayReached(reached) {
  const notice = document.getElementById("out-of-reach");
  if (notice.hidden === reached) return;
  notice.hidden = reached;
  notice.textContent = reached ? "" : OUT_OF_REACH;
  if (!reached) scrollTo(0, 0);
  document.body.classList.toggle("old", !reached);
}

async function keepWatching(watch) {
  if (!document.hidden) await watch().then(() => sayReached(true), () => sayReached(false));
  setTimeout(keepWatching, EVERY_MS, watch);
}

const watch = { cabinet: watchCabinet, pairing: watchPairing }[document.body.dataset.watch];
if (watch) keepWatching(watch);

// The server breaks off an upload that is too large, and a browser may then show nothing but a lost connection.
for (const input of document.querySelectorAll("input[data-most-bytes]")) {
  const most = Number(input.dataset.mostBytes);
  input.addEventListener("change", () => {
    input.setCustomValidity(input.files[0]?.size > most ? `A logo may have at most ${most >> 20} MiB.` : "");
    input.reportValidity();
  });
}
