// Search, filters and the copy buttons. Text from the list is only ever set as text.
"use strict";
document.documentElement.classList.add("scripted");

const STATUSES = ["published", "accepted", "preprint", "withdrawn"];
const PLAIN_LETTERS = { ł: "l", ø: "o", đ: "d", ı: "i", ß: "ss", æ: "ae" };
const find = (selector) => document.querySelector(selector);

// Lower-case words without accents, each after one space. A Chinese character is a word.
function words(text) {
  const plain = text.normalize("NFKD").toLowerCase().replace(/\p{M}/gu, "")
    .replace(/[łøđıßæ]/g, (letter) => PLAIN_LETTERS[letter]).replace(/\p{sc=Han}/gu, " $& ");
  return ` ${plain}`.replace(/[^\p{L}\p{N}]+/gu, " ").trimEnd();
}

function readPaper(article) {
  const { people, year, status } = article.dataset;
  return { article, person: JSON.parse(people), year: [year], status: [status] };
}

function wordsOf(paper) {
  if (paper.words === undefined) {
    const parts = paper.article.querySelectorAll("h3, .authors, .venue, .subject, .id, .abstract");
    paper.words = words([...parts].map((part) => part.textContent).join(" "));
  }
  return paper.words;
}

// A menu offers what the list has, and also what the address asks for, which may match nothing.
function fillMenu(menu, papers, wanted) {
  const order = {
    person: (a, b) => a.localeCompare(b),
    year: (a, b) => b.localeCompare(a),
    status: (a, b) => STATUSES.indexOf(a) - STATUSES.indexOf(b),
  };
  const values = [...new Set(papers.flatMap((paper) => paper[menu.name]))].sort(order[menu.name]);
  const chosen = values.includes(wanted) ? wanted : values.find((value) => words(value) === words(wanted));
  if (wanted && !chosen) values.push(wanted);
  for (const value of values) {
    const label = menu.name === "status" ? value[0].toUpperCase() + value.slice(1) : value;
    menu.add(new Option(label, value));
  }
  menu.value = chosen ?? wanted;
  menu.hidden = values.length < 2 && !wanted;
}

function filter(form, papers, total) {
  const menus = [...form.querySelectorAll("select")].filter((menu) => menu.value);
  const query = form.q.value.trim();
  const terms = (query.match(/["“][^"”]*["”]?|\S+/g) ?? []).map(words).filter(Boolean);
  const years = new Set();
  let count = 0;
  for (const paper of papers) {
    const matches = menus.every((menu) => paper[menu.name].includes(menu.value))
      && terms.every((term) => wordsOf(paper).includes(term));
    paper.article.toggleAttribute("hidden", !matches);
    if (matches) {
      years.add(paper.year[0]);
      count += 1;
    }
  }
  for (const heading of document.querySelectorAll("h2")) heading.hidden = !years.has(heading.textContent);
  const chosen = menus.map((menu) => menu.selectedOptions[0].text).concat(query ? `“${query}”` : []);
  find(".chosen").textContent = chosen.join(" · ");
  find(".count").textContent = chosen.length ? `${count.toLocaleString("en")} of ${total}` : total;
  find(".nothing").hidden = count > 0;
}

function saveInAddress(form) {
  const address = new URL(location.href);
  for (const [name, value] of new FormData(form)) {
    if (value) address.searchParams.set(name, value);
    else address.searchParams.delete(name);
  }
  address.hash = "";
  history.replaceState(null, "", address);
}

async function copy(button) {
  const entry = button.nextElementSibling;
  let copied = true;
  try {
    await navigator.clipboard.writeText(entry.textContent);
  } catch {
    // A page that is served over plain http has no navigator.clipboard.
    getSelection().selectAllChildren(entry);
    copied = document.execCommand("copy");
  }
  button.textContent = copied ? "Copied" : "Press Ctrl+C";
  setTimeout(() => { button.textContent = "Copy BibTeX"; }, 2000);
}

document.addEventListener("click", ({ target }) => {
  if (target.matches(".copy")) copy(target);
});

document.addEventListener("DOMContentLoaded", () => {
  const form = find("form");
  if (!form) return;
  const papers = [...document.querySelectorAll("article")].map(readPaper);
  const total = find(".count").textContent.trim() || `${papers.length} in this file`;
  const asked = new URLSearchParams(location.search);
  form.q.value = asked.get("q") ?? "";
  for (const menu of form.querySelectorAll("select")) fillMenu(menu, papers, asked.get(menu.name) ?? "");
  filter(form, papers, total);

  function update() {
    filter(form, papers, total);
    const list = find("main");
    if (list.getBoundingClientRect().top < 0) list.scrollIntoView();
    saveInAddress(form);
  }
  form.addEventListener("input", update);
  form.addEventListener("reset", () => setTimeout(() => { update(); form.q.focus(); }));
  form.addEventListener("submit", (event) => event.preventDefault());
  // The texts are read while the visitor reaches for the first key.
  form.q.addEventListener("focus", () => setTimeout(() => papers.forEach(wordsOf)), { once: true });
});
