// Sends dropped files to the server with their paths, a part at a time. uploads.py is the other end.

const PART_FILES = 500;
const FIRST_PATIENCE = 10_000; // Milliseconds.

// Kept outside the component, so that a drop carries on when the visitor comes back from another page.
const senders = (globalThis.attributionSenders ??= {});

export default function ({ data, parentElement, setTriggerValue }) {
  const zone = parentElement.querySelector(".zone");
  const sender = (senders[data.role] ??= { queue: Promise.resolve(), finished: 0, status: "" });
  const returned = sender.zone !== zone;
  Object.assign(sender, { zone, data, send: (part) => setTriggerValue("part", part) });

  zone.dataset.role = data.role;
  zone.ariaLabel = zone.querySelector(".prompt").textContent = data.prompt;
  zone.querySelector(".hint").textContent = data.hint;
  draw(sender);
  sender.listen?.(returned);

  const take = (find) => (sender.queue = sender.queue.then(() => upload(sender, find)));
  for (const button of zone.querySelectorAll("button")) {
    const input = zone.querySelector(`input[name=${button.dataset.picks}]`);
    button.onclick = () => input.click();
    input.onchange = () => {
      const files = [...input.files].map((file) => ({ path: file.webkitRelativePath || file.name, file }));
      input.value = "";
      if (files.length) take(() => files.filter(({ path }) => !isInHiddenFolder(path)));
    };
  }
  zone.ondragover = () => zone.classList.add("over");
  zone.ondragleave = () => zone.classList.remove("over");
  zone.ondrop = (event) => {
    zone.classList.remove("over");
    const entries = [...event.dataTransfer.items].map((item) => item.webkitGetAsEntry()).filter(Boolean);
    if (entries.length) take(() => walk(sender, entries));
  };
  // This also keeps a drop that misses the zone from opening the file in place of the app.
  window.ondragover = window.ondrop = (event) => {
    if (event.dataTransfer.types.includes("Files")) event.preventDefault();
  };
}

function draw(sender, status = sender.status, share = sender.share) {
  Object.assign(sender, { status, share });
  const { zone } = sender;
  zone.dataset.finished = sender.finished;
  zone.querySelector(".status").textContent = status;
  zone.querySelector(".work").hidden = share == null;
  zone.querySelector("progress").value = share ?? 0;
}

// Such as .git, which can hold more files than the texts beside it.
function isInHiddenFolder(path) {
  return /\/\.[^/]*\//.test(path);
}

// The files below some entries; it stops once there are more than the server would take.
async function walk(sender, entries) {
  const files = [];
  const folders = [];
  const meet = (entry) => {
    const path = entry.fullPath.slice(1);
    if (entry.isFile) {
      const add = (file) => files.push({ path, file });
      return new Promise((resolve) => entry.file(resolve, () => resolve(null))).then(add);
    }
    if (!isInHiddenFolder(`${path}/`)) folders.push(entry.createReader());
  };
  await Promise.all(entries.map(meet));
  while (folders.length && files.length <= sender.data.mostFiles) {
    // A reader gives a hundred entries at a time, and then none.
    const batch = await new Promise((resolve, reject) => folders[0].readEntries(resolve, reject));
    if (!batch.length) folders.shift();
    await Promise.all(batch.map(meet));
    draw(sender, `Found ${files.length.toLocaleString("en")} files…`, 0);
  }
  return files;
}

// Lists of slices of files, each list small enough for one message.
function divide(files, partBytes) {
  const parts = [[]];
  let room = partBytes;
  files.forEach(({ path, file }, number) => {
    let start = 0;
    do {
      if (!room || parts.at(-1).length === PART_FILES) {
        parts.push([]);
        room = partBytes;
      }
      const size = Math.min(room, (file?.size ?? 0) - start);
      parts.at(-1).push({ number, path, file, start, size });
      start += size;
      room -= size;
    } while (start < file?.size);
  });
  return parts;
}

// Making a blob holds up the page for a moment, so a file that fits is read as it is.
function read({ file, start, size }) {
  const blob = file?.size > size ? file.slice(start, start + size) : file;
  return blob?.arrayBuffer().catch(() => null);
}

// A slice that the browser cannot read goes with a size of null, so that the server can name the file.
async function pack(slices) {
  const contents = [];
  for (let start = 0; start < slices.length; start += 100) {
    contents.push(...(await Promise.all(slices.slice(start, start + 100).map(read))));
  }
  const zipped = new Blob(contents.filter(Boolean)).stream().pipeThrough(new CompressionStream("gzip"));
  const reader = new FileReader();
  reader.readAsDataURL(await new Response(zipped).blob());
  await new Promise((resolve) => (reader.onloadend = resolve));
  return {
    slices: slices.map(({ number, path }, at) => [number, path, contents[at]?.byteLength ?? null]),
    data: reader.result.slice(reader.result.lastIndexOf(",") + 1),
  };
}

// Send a part until the server has it or has finished with the whole drop. A click elsewhere can cost a
// message, so one that is slow by the measure of the last goes again.
function deliver(sender, part) {
  if (sender.data.drop === part.drop && sender.data.finished) return true; // Refused since the last part.
  return new Promise((resolve) => {
    let timer, sent;
    const send = (patience) => {
      clearTimeout(timer);
      sent = performance.now();
      const ready = sender.zone.isConnected && globalThis.attributionKeeper?.settled; // See keeper.js.
      timer = ready ? setTimeout(send, patience, 2 * patience) : setTimeout(send, 200, patience);
      if (ready) sender.send(part);
    };
    sender.listen = (returned) => {
      const { drop, received, finished } = sender.data;
      if (drop === part.drop && (finished || received > part.index)) {
        timer = clearTimeout(timer);
        if (part.last && !finished) return draw(sender, "", null); // The server now shows its own progress.
        sender.listen = null;
        sender.trip = part.last ? null : performance.now() - sent;
        resolve(finished);
      } else if (returned || !timer) {
        clearTimeout(timer);
        timer = setTimeout(send, 500, patienceOf(sender));
      }
    };
    send(patienceOf(sender));
  });
}

function patienceOf({ trip }) {
  return trip ? 2000 + 4 * trip : FIRST_PATIENCE;
}

async function upload(sender, find) {
  let outcome = "";
  try {
    draw(sender, "Looking for files…", 0);
    const files = await find();
    const size = files.reduce((sum, { file }) => sum + (file?.size ?? 0), 0);
    const whole = { drop: `${Date.now()} ${Math.random()}`, files: files.length, size };
    const parts = divide(files, sender.data.partBytes);
    const status = `Loading ${files.length.toLocaleString("en")} ${files.length === 1 ? "file" : "files"}…`;
    let next = pack(parts[0]);
    for (let index = 0; index < parts.length; index++) {
      draw(sender, status, index / parts.length);
      const part = { ...whole, ...(await next), index, last: index === parts.length - 1 };
      if (!part.last) next = pack(parts[index + 1]);
      if (await deliver(sender, part)) break;
    }
  } catch {
    outcome = "The browser could not open that folder. Copy it to another place, or zip it, and try again.";
  }
  sender.finished += 1;
  draw(sender, outcome, null);
}
