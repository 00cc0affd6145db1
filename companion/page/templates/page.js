// Everything works as plain forms and links. This saves as you go, and plays sounds in place.
// A field's default value is always the box's, so a field that differs from it is not saved.
"use strict";
document.documentElement.classList.add("scripted");
const [main, news, stale, player] = ["main", "#news", "#stale", "#player"].map((name) => document.querySelector(name));
const words = main.dataset;
let saving = Promise.resolve(); // changes go out one at a time, in order
let lastSeen = main.innerHTML;

function tell(kind, text) {
  const line = Object.assign(document.createElement("p"), { className: kind, textContent: text });
  news.replaceChildren(line);
  return line;
}

// An answer has a status, which is 0 if the box was not reached, and may have a page.
async function answerIn(request) {
  try {
    const answer = await request;
    const page = new DOMParser().parseFromString(await answer.text(), "text/html");
    return { status: answer.status, page, url: answer.url };
  } catch {
    return { status: 0 };
  }
}

function causeIn({ status, page }, tooLarge) {
  return page?.querySelector("#cause")?.textContent ?? (status === 413 ? tooLarge : words.lost);
}

function post(form, fields) {
  tell("busy", words.saving);
  return answerIn(fetch(form.action, { method: "POST", body: new URLSearchParams(fields), keepalive: true }));
}

function upload(form, fields) {
  return new Promise((done) => {
    const request = new XMLHttpRequest(); // fetch shows no progress
    const line = tell("busy", words.sending);
    const bar = line.appendChild(document.createElement("progress"));
    request.upload.onprogress = (sent) => (bar.value = sent.loaded / sent.total);
    request.upload.onload = () => {
      line.firstChild.data = words.checking;
      bar.removeAttribute("value");
    };
    request.onloadend = () => done({ status: request.status, page: request.response, url: request.responseURL });
    request.open("POST", form.action);
    request.responseType = "document";
    request.send(fields);
  });
}

// Makes an element like its twin from a fresh page, without disturbing what is being typed.
function update(shown, fresh) {
  if (shown.nodeType !== Node.ELEMENT_NODE) return void (shown.nodeValue = fresh.nodeValue);
  for (const name of new Set([...shown.getAttributeNames(), ...fresh.getAttributeNames()])) {
    if (name === "open") continue;
    if (!fresh.hasAttribute(name)) shown.removeAttribute(name);
    else if (shown.getAttribute(name) !== fresh.getAttribute(name)) shown.setAttribute(name, fresh.getAttribute(name));
  }
  const kind = (node) => [node.nodeName, node.getAttribute?.("id"), node.getAttribute?.("action")].join();
  const spare = [...shown.childNodes];
  const children = [...fresh.childNodes].map((child) => {
    const index = spare.findIndex((each) => kind(each) === kind(child));
    if (index < 0) return child;
    const [twin] = spare.splice(index, 1);
    update(twin, child);
    return twin;
  });
  spare.forEach((each) => shown.removeChild(each)); // a field called "remove" hides its form's method
  // An element that is moved loses the cursor, so only the others are put in their places.
  children.reduceRight((next, child) => {
    if (child.parentNode !== shown || (child.nextSibling !== next && !child.contains(document.activeElement))) {
      shown.insertBefore(child, next);
    }
    return child;
  }, null);
}

const savesItself = (form) => form?.querySelector(".plain");
const contentOf = (form) => JSON.stringify([...new FormData(form)].filter(([name]) => name !== "was"));

function isChanged(form) {
  return [...form.querySelectorAll("input, option")].some((field) =>
    field.matches("option")
      ? field.selected !== field.defaultSelected
      : field.checked !== field.defaultChecked || field.value !== field.defaultValue,
  );
}

function markUnsaved() {
  for (const form of document.forms) {
    form.querySelector(".unsaved")?.remove();
    form.querySelector("[type=text]")?.setAttribute("aria-invalid", Boolean(form.cause));
    if (form.cause || (isChanged(form) && !form.dataset.most)) {
      const mark = { className: form.cause ? "unsaved" : "unsaved yet", textContent: form.cause ?? words.unsaved };
      form.append(Object.assign(document.createElement("p"), mark));
    }
  }
  for (const level of document.querySelectorAll("output")) {
    level.value = document.getElementById(level.htmlFor).value;
  }
}

function show(page) {
  if (page.querySelector("main").innerHTML === lastSeen) return;
  lastSeen = page.querySelector("main").innerHTML;
  const edited = [...document.forms].filter((form) => form.underWay || isChanged(form));
  document.documentElement.lang = page.documentElement.lang;
  for (const name of ["title", "#stale", "header", "main", "nav"]) {
    update(document.querySelector(name), page.querySelector(name));
  }
  for (const form of document.forms) {
    if (!edited.includes(form)) form.reset();
    else if (!isChanged(form)) form.cause = null;
  }
  markUnsaved();
}

// Resolves when the page is hidden. It may never run again, so no change can wait its turn.
let leaving;
let leave;

function save(form) {
  const fields = new FormData(form);
  const file = fields.get("file");
  const content = contentOf(form) + file?.name;
  // Enter both changes a field and submits its form, and a thumb may tap twice.
  if (form.underWay === content) return;
  form.underWay = content;
  form.cause = null;
  form.querySelector("[type=text]:focus")?.blur(); // the keyboard hides the news
  const send = async () => {
    if (savesItself(form) && form.underWay !== content) return; // a later value follows
    if (fields.has("was")) fields.set("was", form.elements.was.value); // after the changes before it
    const answer = file?.size > form.dataset.most ? {} : await (file ? upload : post)(form, fields);
    const isLatest = form.underWay === content;
    if (isLatest) form.underWay = null;
    if (answer.status !== 200) {
      // With the size checked here, only a phone that is no longer let in gets a bare 413 for a file.
      form.cause = "status" in answer ? causeIn(answer, file ? stale.textContent : words.long) : form.dataset.tooLarge;
      tell("refused", form.cause);
      // A choice goes back, so that it can be made again. What was typed stays, to be mended.
      if (isLatest && !form.querySelector("[type=text]")) form.reset();
    } else if (answer.page.querySelector("[data-question]")) {
      news.replaceChildren();
      location.assign(answer.url);
    } else {
      form.cause = null;
      if (isLatest && contentOf(form) + file?.name === content) form.reset();
      news.replaceChildren(...answer.page.querySelectorAll("#news p"));
      show(answer.page);
    }
    markUnsaved();
  };
  saving = Promise.allSettled([saving, Promise.race([saving, leaving]).then(send)]);
}

document.addEventListener("submit", (event) => {
  event.preventDefault();
  save(event.target);
});

document.addEventListener("change", ({ target }) => {
  if (savesItself(target.form) && (target.type !== "file" || target.value)) save(target.form);
});

document.addEventListener("input", ({ target }) => {
  target.form.cause = null;
  news.querySelector(".saved")?.remove();
  markUnsaved();
  hush();
});

news.addEventListener("click", () => news.replaceChildren());

function hurry() {
  for (const form of document.forms) {
    if (savesItself(form) && isChanged(form) && !form.cause) save(form);
  }
  leave?.();
  leaving = new Promise((resolve) => (leave = resolve));
}
hurry();
addEventListener("pagehide", hurry);
document.addEventListener("visibilitychange", () => (document.hidden ? hurry() : catchUp()));
addEventListener("pageshow", ({ persisted }) => {
  if (!persisted) return;
  main.hidden = news.hidden = true; // Back has brought them as they were left
  location.reload();
});

// Shows what another tab or phone has changed, or this one as it was reloaded.
async function catchUp() {
  const before = saving;
  await before;
  if (document.hidden || !main.querySelector(".plain")) return;
  const { status, page } = await answerIn(fetch(`${location.pathname}?again`));
  stale.hidden = status === 200;
  const typing = document.activeElement.closest("[type=text]")?.form;
  if (status === 200 && saving === before && !(typing && isChanged(typing))) show(page);
}
(function keepUp() {
  setTimeout(() => catchUp().finally(keepUp), 2000);
})();

// Leaving at once would hide the refusal of a change that is on its way.
document.addEventListener("click", async (event) => {
  const link = event.target.closest("nav a, a.danger");
  if (!link) return;
  event.preventDefault();
  link.setAttribute("aria-busy", true);
  document.activeElement.closest("input")?.blur();
  const pending = [...document.forms].filter((form) => form.underWay);
  await saving;
  if (pending.some((form) => form.cause)) link.removeAttribute("aria-busy");
  else location.assign(link.href);
});

// The box has no clock.
document.addEventListener("click", ({ target }) => {
  const link = target.closest("a[data-dated]");
  const here = new Date(Date.now() - new Date().getTimezoneOffset() * 60_000);
  if (link) link.search = `?date=${here.toISOString().slice(0, 10)}`;
});

function hush() {
  player.pause();
  document.querySelector(".playing")?.classList.remove("playing");
}
player.addEventListener("ended", hush);

document.addEventListener("click", async (event) => {
  const link = event.target.closest("a.hear");
  if (!link) return;
  event.preventDefault();
  const wasPlaying = link.matches(".playing");
  hush();
  if (wasPlaying) return;
  player.load(); // Safari lets a player start later only if a tap has touched it
  link.setAttribute("aria-busy", true);
  document.activeElement.closest("input")?.blur();
  try {
    await saving;
    const answer = await fetch(link.href);
    if (!answer.ok) return tell("refused", causeIn(await answerIn(answer)));
    const sound = URL.createObjectURL(await answer.blob());
    hush();
    URL.revokeObjectURL(player.src);
    player.src = sound;
    link.classList.add("playing");
    player.play().catch(() => link.classList.remove("playing"));
  } catch {
    tell("refused", words.lost);
  } finally {
    link.removeAttribute("aria-busy");
  }
});

const test = document.getElementById("test-buttons");
const isTesting = () => test.getAttribute("aria-pressed") === "true";

async function followButtons() {
  let pressed = [];
  try {
    if (isTesting() && !document.hidden) ({ pressed } = await (await fetch("/health/buttons")).json());
  } catch {
    tell("refused", words.lost);
    test.setAttribute("aria-pressed", false);
  }
  for (const button of document.querySelectorAll("[data-button]")) {
    if (button.classList.toggle("lit", pressed.includes(button.dataset.button))) button.classList.add("tried");
  }
  setTimeout(followButtons, 250);
}
if (test) followButtons();
test?.addEventListener("click", () => test.setAttribute("aria-pressed", !isTesting()));
