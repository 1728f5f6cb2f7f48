// Sends forms without leaving the page, so that a mistake loses nothing, and follows a case's job.

const { status, fileLimit, corpusLimit } = document.body.dataset;
const element = (id) => document.getElementById(id);
const MB = 2 ** 20;
const GONE = "The app does not answer. Start stylonet app again, and open the address that it prints.";
let edited = false;
let section = null; // where the keyboard was

async function ask(address, options = {}) {
  const headers = { Accept: "application/json" };
  const answer = await fetch(address, { ...options, headers }).catch(() => null);
  if (!answer) throw new Error(GONE);
  const isJson = answer.headers.get("Content-Type")?.includes("json");
  const content = isJson ? await answer.json() : { fault: await answer.text() };
  if (!answer.ok) throw new Error(content.fault);
  return content;
}

function showJob(stage, done = null) {
  element("job").hidden = !stage;
  for (const form of document.forms) form.inert = Boolean(stage) && !form.closest(".delete");
  const percent = done === null ? "" : ` ${10 * Math.floor(10 * done)}%`;
  if (element("stage").textContent !== `${stage}…${percent}`) {
    element("stage").textContent = `${stage}…${percent}`;
  }
  if (done === null) element("progress").removeAttribute("value");
  else element("progress").value = done;
}

async function attempt(work) {
  const focused = document.activeElement;
  section = focused?.closest("section")?.id ?? section;
  element("fault").textContent = "";
  try {
    await work();
  } catch (error) {
    showJob("");
    element("fault").textContent = error.message;
    focused?.focus({ preventScroll: true });
  }
}

function go(address) {
  edited = false;
  if (address !== location.pathname) return location.assign(address);
  // The same page again, with the same parts open.
  const open = [...document.querySelectorAll("details[id][open]")].map((details) => details.id);
  history.replaceState({ open, section, top: scrollY }, "");
  location.reload();
}

async function follow() {
  let job = await ask(status);
  while (job.stage) {
    // There is something to read while it trains.
    if (job.reviewed && element("review")?.children.length === 0) return go(location.pathname);
    showJob(job.stage, job.done);
    await new Promise((resume) => setTimeout(resume, 300));
    job = await ask(status);
  }
  if (job.result) return go(job.result);
  // The page of a case has been saved and may have changed. Any other keeps what was typed.
  if (element("review")) return go(location.pathname);
  showJob("");
  element("fault").textContent = job.fault;
}

// The server checks sizes too, but only once it has been sent everything.
function checkSizes(files) {
  let total = 0;
  for (const [path, file] of files) {
    total += file.size;
    if (file.size > fileLimit && !/\.zip$/i.test(path)) {
      const holds = `${path} holds ${Math.floor(file.size / MB)} MB`;
      throw new Error(`${holds}; the limit is ${fileLimit / MB} MB a file. Split it.`);
    }
  }
  if (total > corpusLimit) {
    const hold = `These files hold ${Math.floor(total / MB)} MB`;
    throw new Error(`${hold}; the limit is ${corpusLimit / MB} MB a corpus. Use fewer texts.`);
  }
}

async function send(form, button, field = "", files = []) {
  const body = new FormData(form, button);
  checkSizes(files);
  for (const [path, file] of files) body.append(field, file, path);
  showJob(files.length ? "Copying the files" : "Starting");
  const { next } = await ask(form.action, { method: "POST", body });
  if (next !== location.pathname) return go(next);
  edited = false;
  element("cancel")?.focus({ preventScroll: true });
  await (status ? follow() : go(next));
}

// Each file under something that was dropped, with its path.
async function* walk(entry) {
  if (entry.isFile) {
    yield [entry.fullPath.slice(1), await new Promise((got, failed) => entry.file(got, failed))];
    return;
  }
  const reader = entry.createReader();
  const more = () => new Promise((got, failed) => reader.readEntries(got, failed));
  for (let entries = await more(); entries.length; entries = await more()) {
    for (const inner of entries) yield* walk(inner);
  }
}

async function dropped(transfer) {
  const items = [...transfer.items].filter((item) => item.kind === "file");
  const found = items.map((item) => [item.webkitGetAsEntry(), item.getAsFile()]);
  const files = [];
  for (const [entry, file] of found) {
    if (entry) for await (const inner of walk(entry)) files.push(inner);
    else files.push([file.name, file]);
  }
  if (!files.length) throw new Error("What you dropped holds no files. Drop a file or a folder.");
  return files;
}

for (const zone of document.querySelectorAll(".drop")) {
  const upload = (files) => send(zone.closest("form"), null, zone.dataset.field, files);
  zone.addEventListener("change", ({ target }) => {
    const files = [...target.files].map((file) => [file.webkitRelativePath || file.name, file]);
    target.value = "";
    attempt(() => upload(files));
  });
  zone.addEventListener("dragover", () => zone.classList.add("over"));
  zone.addEventListener("dragleave", () => zone.classList.remove("over"));
  zone.addEventListener("drop", ({ dataTransfer }) => {
    zone.classList.remove("over");
    attempt(async () => upload(await dropped(dataTransfer)));
  });
}
// Beside a zone, the browser would leave the page to show the file.
for (const name of ["dragover", "drop"]) {
  addEventListener(name, (event) => {
    if (event.dataTransfer.types.includes("Files")) event.preventDefault();
  });
}

addEventListener("submit", (event) => {
  event.preventDefault();
  attempt(() => send(event.target, event.submitter));
});
addEventListener("input", ({ target }) => {
  edited ||= target.type !== "file";
  if (target.name === "writer") target.form.elements.whose.value = "writer";
});
addEventListener("beforeunload", (event) => edited && event.preventDefault());
// A page that the Back button brings out of memory would still show its job.
addEventListener("pageshow", (event) => event.persisted && location.reload());
element("cancel")?.addEventListener("click", ({ target }) => {
  attempt(() => ask(target.dataset.action, { method: "POST" }));
});

// The report is as tall as it needs to be, so that only the page scrolls.
for (const frame of document.querySelectorAll("iframe")) {
  const fit = () => {
    const page = frame.contentDocument.documentElement;
    new ResizeObserver(() => (frame.style.height = `${page.offsetHeight + 2}px`)).observe(page);
  };
  frame.addEventListener("load", fit);
  if (frame.contentDocument?.title) fit();
}

for (const id of history.state?.open ?? []) element(id)?.setAttribute("open", "");
if (history.state) scrollTo(0, history.state.top);
element(history.state?.section)?.focus({ preventScroll: true });
history.replaceState(null, "");
element("review-fault")?.focus();
if ("busy" in document.body.dataset) attempt(follow);
