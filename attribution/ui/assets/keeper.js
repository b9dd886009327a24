// Keeps this tab's copy of its case, and offers it to any session that lacks it. keeper.py is the other end.
//
// The copy lies in IndexedDB, encrypted. Its key lies in sessionStorage, which goes with the tab. Each load of
// the page takes a new key and a new shelf, so that a duplicate of a tab goes its own way.

const NOTE = "attribution case";
const CLOSED = "attribution closed";
const SHELF_LIFE = 30 * 24 * 3600 * 1000; // Milliseconds after which a closed tab's leavings are cleared.
const FIRST_PATIENCE = 60_000; // Milliseconds.

export default function ({ data, setTriggerValue }) {
  const keeper = (globalThis.attributionKeeper ??= start(data.grace));
  keeper.send = (message) => setTriggerValue("message", message);
  enqueue(keeper, () => hear(keeper, data));
}

// `parts` is the copy, and `token` names the session that it came from. `message` awaits its answer. No drop
// may be sent unless `settled`, or the returning case would take its place.
function start(grace) {
  const keeper = { queue: Promise.resolve(), pending: 0, parts: {}, shelf: randomName(), settled: false };
  enqueue(keeper, () => forgetIfReopened(grace));
  enqueue(keeper, () => load(keeper));
  // Streamlit runs no page when it reconnects, and the session may be a new one.
  const app = document.querySelector("[data-test-connection-state]");
  new MutationObserver(() => {
    keeper.settled = false;
    if (app.dataset.testConnectionState === "CONNECTED") enqueue(keeper, () => tell(keeper, {}, null));
  }).observe(app, { attributeFilter: ["data-test-connection-state"] });
  return keeper;
}

function enqueue(keeper, work) {
  keeper.pending += 1;
  keeper.queue = keeper.queue.then(work).catch(console.error);
  keeper.queue.then(() => (keeper.pending -= 1));
}

async function hear(keeper, data) {
  const asked = keeper.message;
  if (asked && asked.id !== data.heard) {
    // A session hears nothing until it has run once, so one that has just begun is told again.
    if (keeper.addressee === data.token) return;
    if (asked.token || data.token === keeper.token) return tell(keeper, asked, data.token);
  }
  clearTimeout(keeper.timer);
  keeper.message = null;
  if (keeper.token !== data.token && Object.keys(keeper.parts).length) {
    if (data.took !== keeper.token) {
      const parts = Object.fromEntries(Object.entries(keeper.parts).map(([name, part]) => [name, part.data]));
      return tell(keeper, data.wanted ? { token: keeper.token, parts } : { token: keeper.token }, data.token);
    }
    if (data.failed) return void (keeper.settled = true); // The copy stays, for a later try.
  }
  await follow(keeper, data);
}

// Make the copy what the session says it should be.
async function follow(keeper, { token, versions, parts: sent, unstored }) {
  const parts = {};
  for (const [name, version] of Object.entries(versions)) {
    parts[name] = keeper.parts[name]?.version === version ? keeper.parts[name] : { version, data: sent[name] };
  }
  const lacks = Object.keys(parts).filter((name) => parts[name].data === undefined);
  if (lacks.length) return tell(keeper, { lacks }, token);
  const names = Object.keys({ ...keeper.parts, ...parts });
  const changed = names.filter((name) => parts[name] !== keeper.parts[name]);
  Object.assign(keeper, { token, parts, settled: true });
  if (!changed.length) return;
  keeper.unstored = await store(keeper, keeper.key && !keeper.unstored ? changed : names).then(
    () => false,
    () => true,
  );
  if (keeper.unstored !== unstored) tell(keeper, {}, token);
}

// Send a message until it is answered.
function tell(keeper, message, addressee, patience = FIRST_PATIENCE) {
  clearTimeout(keeper.timer);
  keeper.message = { id: randomName(), ...message, unstored: keeper.unstored };
  keeper.addressee = addressee;
  keeper.send(keeper.message);
  keeper.timer = setTimeout(tell, patience, keeper, keeper.message, addressee, 2 * patience);
}

// "Reopen closed tab" brings sessionStorage back, perhaps for the next person at a shared computer. A tab that
// only leaves the page differs from one that closes by a later event: pageswap, or in Firefox pagehide.
function forgetIfReopened(grace) {
  const stays = () => sessionStorage.removeItem(CLOSED);
  const closed = Number(sessionStorage.getItem(CLOSED) ?? Infinity);
  if (arrival() === "back_forward" && Date.now() - closed > 1000 * grace) sessionStorage.removeItem(NOTE);
  stays();
  addEventListener("beforeunload", () => {
    sessionStorage.setItem(CLOSED, Date.now());
    setTimeout(stays, 5000); // A download, too, begins like this.
  });
  addEventListener("onpageswap" in window ? "pageswap" : "pagehide", stays);
}

function arrival() {
  return performance.getEntriesByType("navigation")[0]?.type;
}

async function load(keeper) {
  const note = JSON.parse(sessionStorage.getItem(NOTE));
  if (note) {
    // If the texts cannot be read, the copy still names the session, which may yet be there.
    keeper.token = note.token;
    if (note.names.includes("texts")) keeper.parts.texts = { data: "" };
    const key = await keyOf(note.key);
    const records = await shelves((all) => all.getAll(whole(note.shelf)));
    for (const { name, iv, sealed } of records) {
      const data = new TextDecoder().decode(await crypto.subtle.decrypt({ name: "AES-GCM", iv }, key, sealed));
      keeper.parts[name] = { data };
    }
    if (arrival() === "reload") keeper.oldShelf = note.shelf;
  }
  const stale = await shelves((all) => all.index("time").getAllKeys(IDBKeyRange.upperBound(Date.now() - SHELF_LIFE)));
  await shelves((all) => stale.forEach((key) => all.delete(key)));
}

async function store(keeper, names) {
  const { token, shelf, parts } = keeper;
  const note = (rest) => sessionStorage.setItem(NOTE, JSON.stringify({ token, names: Object.keys(parts), ...rest }));
  try {
    keeper.key ??= [...crypto.getRandomValues(new Uint8Array(32))];
    const key = await keyOf(keeper.key);
    const records = [];
    for (const name of names.filter((name) => name in parts)) {
      const iv = crypto.getRandomValues(new Uint8Array(12));
      const sealed = await crypto.subtle.encrypt({ name: "AES-GCM", iv }, key, new TextEncoder().encode(parts[name].data));
      records.push({ shelf, name, iv, sealed, time: Date.now() });
    }
    await shelves((all) => {
      names.forEach((name) => all.delete([shelf, name]));
      records.forEach((record) => all.put(record));
    });
    note({ shelf, key: keeper.key });
  } catch (error) {
    note({}); // An older copy must not come back in place of this one.
    throw error;
  } finally {
    if (!Object.keys(parts).length) {
      sessionStorage.removeItem(NOTE);
      keeper.key = null;
    }
  }
  if (keeper.oldShelf) await shelves((all) => all.delete(whole(keeper.oldShelf)));
}

function keyOf(bytes) {
  return crypto.subtle.importKey("raw", new Uint8Array(bytes), "AES-GCM", false, ["encrypt", "decrypt"]);
}

function whole(shelf) {
  return IDBKeyRange.bound([shelf], [shelf, []]);
}

// Run `use` on the store in one transaction, and give the result of the request that it returns.
function shelves(use) {
  return new Promise((resolve, reject) => {
    const opening = indexedDB.open("attribution", 1);
    opening.onupgradeneeded = () =>
      opening.result.createObjectStore("copies", { keyPath: ["shelf", "name"] }).createIndex("time", "time");
    opening.onerror = () => reject(opening.error);
    opening.onsuccess = () => {
      const transaction = opening.result.transaction("copies", "readwrite");
      const request = use(transaction.objectStore("copies"));
      transaction.oncomplete = () => resolve(request?.result);
      transaction.onabort = () => reject(transaction.error);
      opening.result.close();
    };
  });
}

function randomName() {
  return crypto.getRandomValues(new Uint32Array(4)).join("-");
}
