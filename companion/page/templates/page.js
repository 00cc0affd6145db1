// Everything works as plain forms and links. This saves as you go, and plays sounds in place.
"use strict";
document.documentElement.classList.add("scripted");
const news = document.getElementById("news");
const player = document.getElementById("player");
let saving = Promise.resolve(); // changes go out one at a time, in order

function tell(kind, words) {
  const line = Object.assign(document.createElement("p"), { className: kind, textContent: words });
  news.replaceChildren(line);
  return line;
}

function tellFrom(page) {
  const line = page?.querySelector("#news p, #cause");
  if (line) tell(line.className || "refused", line.textContent);
  else tell("refused", news.dataset.lost);
}

function post(form, fields, hasFile) {
  return new Promise((done) => {
    const request = new XMLHttpRequest();
    const line = tell("busy", hasFile ? news.dataset.sending : news.dataset.saving);
    if (hasFile) {
      const bar = line.appendChild(document.createElement("progress"));
      request.upload.onprogress = (sent) => (bar.value = sent.loaded / sent.total);
      request.upload.onload = () => {
        line.firstChild.data = news.dataset.checking;
        bar.removeAttribute("value");
      };
    }
    request.onloadend = () => done(request);
    request.open("POST", form.action);
    request.responseType = "document";
    request.send(hasFile ? fields : new URLSearchParams(fields));
  });
}

// Makes an element like its twin from a fresh page, without disturbing what is being typed.
function update(shown, fresh) {
  if (shown.nodeType !== Node.ELEMENT_NODE) return void (shown.nodeValue = fresh.nodeValue);
  for (const name of new Set([...shown.getAttributeNames(), ...fresh.getAttributeNames()])) {
    if (name === "open" || name === "aria-invalid") continue;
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

function show(form, { status, response: page, responseURL }) {
  const saved = status === 200;
  if (saved && page.documentElement.lang !== document.documentElement.lang) {
    return location.assign(responseURL);
  }
  tellFrom(page);
  for (const field of form.querySelectorAll("[type=text], [type=number], select")) {
    field.setAttribute("aria-invalid", !saved);
  }
  if (!saved) return form.querySelector("[type=radio], [type=range], [type=file]") && form.reset();
  update(document.querySelector("main"), page.querySelector("main"));
  if (!form.contains(document.activeElement) || !document.activeElement.matches("[type=text], [type=number]")) form.reset();
}

document.addEventListener("submit", (event) => {
  event.preventDefault();
  const form = event.target;
  const fields = new FormData(form, event.submitter);
  const file = fields.get("file");
  if (file?.size > form.dataset.most) {
    form.reset();
    return tell("refused", form.dataset.tooLarge);
  }
  // Enter both changes a field and submits its form, and a thumb may tap twice.
  const content = JSON.stringify([...fields]) + file?.name;
  if (form.underWay === content) return;
  form.underWay = content;
  form.querySelector(":focus:is([type=text], [type=number])")?.blur(); // the keyboard hides the news
  const send = async () => {
    if (fields.has("was")) fields.set("was", form.elements.was.value); // after the changes before it
    const answer = await post(form, fields, Boolean(file));
    if (form.underWay === content) form.underWay = null;
    show(form, answer);
  };
  saving = saving.then(send, send);
});

document.addEventListener("change", ({ target }) => {
  if (target.form?.querySelector(".plain")) target.form.requestSubmit();
});

news.addEventListener("click", () => news.replaceChildren());

// Leaving at once would cut off a change that is on its way.
document.addEventListener("click", async (event) => {
  const link = event.target.closest("nav a, a.danger");
  if (!link) return;
  event.preventDefault();
  link.setAttribute("aria-busy", true);
  document.activeElement.closest("input")?.blur();
  await saving;
  location.assign(link.href);
});
addEventListener("pageshow", () => document.querySelector("[aria-busy]")?.removeAttribute("aria-busy"));

function showLevels() {
  for (const level of document.querySelectorAll("output")) {
    level.value = document.getElementById(level.htmlFor).value;
  }
}
document.addEventListener("input", showLevels);
document.addEventListener("reset", () => setTimeout(showLevels));

function hush() {
  player.pause();
  document.querySelector(".playing")?.classList.remove("playing");
}
player.addEventListener("ended", hush);
document.addEventListener("input", hush);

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
    if (!answer.ok) return tellFrom(new DOMParser().parseFromString(await answer.text(), "text/html"));
    const sound = URL.createObjectURL(await answer.blob());
    hush();
    URL.revokeObjectURL(player.src);
    player.src = sound;
    link.classList.add("playing");
    player.play().catch(() => link.classList.remove("playing"));
  } catch {
    tell("refused", news.dataset.lost);
  } finally {
    link.removeAttribute("aria-busy");
  }
});

async function followButtons(panel) {
  try {
    const { pressed } = await (await fetch("/health/buttons")).json();
    for (const button of panel.children) {
      if (button.classList.toggle("lit", pressed.includes(button.dataset.button))) {
        button.classList.add("tried");
      }
    }
    setTimeout(followButtons, 250, panel);
  } catch {
    tell("refused", news.dataset.lost);
    setTimeout(followButtons, 3000, panel);
  }
}
document.querySelectorAll(".panel").forEach(followButtons);
