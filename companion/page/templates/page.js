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

function show(form, { status, response: page, responseURL }) {
  const saved = status === 200;
  if (saved && (page.documentElement.lang !== document.documentElement.lang || "whole" in form.dataset)) {
    return location.assign(responseURL);
  }
  tellFrom(page);
  for (const field of form.querySelectorAll("[type=text], [type=number], select")) {
    field.setAttribute("aria-invalid", !saved);
  }
  if (!saved) return form.querySelector("[type=radio], [type=range], [type=file]") && form.reset();
  for (const field of form.elements) {
    if (field.type === "radio") field.defaultChecked = field.checked;
    if (field.type === "range") field.defaultValue = field.value;
  }
  for (const part of document.querySelectorAll("[data-live]")) {
    const fresh = page.getElementById(part.id);
    if (fresh && fresh.innerHTML !== part.innerHTML) part.replaceChildren(...fresh.childNodes);
  }
  if (form.querySelector("[type=file]")) form.reset();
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
document.querySelector("nav").addEventListener("click", async (event) => {
  const link = event.target.closest("a");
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
