// Filters the list on the search page. The list is the index, so nothing is fetched.
const form = document.querySelector("form");
const query = document.getElementById("query");
const results = document.getElementById("results");
const tally = document.getElementById("status");
const SPELLED = { ε: "epsilon", δ: "delta", η: "eta", γ: "gamma", μ: "mu", ω: "omega" };

// Words with a space before each, whatever joined them. Numbers such as 3.2 and §3.2 stay whole.
function plain(text) {
  const spelled = text.normalize("NFKD").toLowerCase().replace(/\p{M}/gu, "")
    .replace(/\p{Script=Greek}/gu, (letter) => ` ${SPELLED[letter] ?? letter} `);
  const words = spelled.match(/§?\d+(?:\.\d+)*|\p{L}+|[^\s\p{P}`]/gu) ?? [];
  return words.map((word) => ` ${word}`).join("") + " ";
}

const entries = [...results.children].map((item) => ({
  item,
  isClaim: item.dataset.kind === "claim",
  // Brackets only tell namesakes apart.
  name: plain(item.querySelector("a").textContent.split(" [")[0]),
  text: plain(item.textContent),
}));

// A word matches the start of a word, with or without its plural s. A number matches only itself.
function pattern(word) {
  return /\d$/.test(word) ? ` ${word} ` : ` ${word.replace(/(?<=\p{L}{3})s$/u, "")}`;
}

// The very name comes first. Claims come before the rest, and a match in the name before others.
function rank(entry, phrase, patterns) {
  const isInName = patterns.every((each) => entry.name.includes(each));
  const hasPhrase = entry.text.includes(phrase);
  return 8 * (entry.name === phrase) + 4 * entry.isClaim + 2 * isInName + hasPhrase;
}

function search() {
  const phrase = plain(query.value);
  const patterns = phrase.split(" ").filter(Boolean).map(pattern);
  const found = entries
    .filter((entry) => patterns.every((each) => entry.text.includes(each)))
    .map((entry) => [rank(entry, phrase, patterns), entry.item])
    .sort(([one], [other]) => other - one);
  results.replaceChildren(...found.map(([, item]) => item));
  tally.textContent = found.length
    ? `${found.length} of ${entries.length} entries.`
    : "No entry has all of these words.";
}

form.hidden = false;
query.value = new URLSearchParams(location.search).get("q") ?? "";
query.addEventListener("input", search);
// The address keeps the query, so that Back returns to its results.
const remember = () => history.replaceState(null, "", `?q=${encodeURIComponent(query.value)}`);
results.addEventListener("click", remember);
form.addEventListener("submit", (event) => {
  event.preventDefault();
  remember();
  results.querySelector("a")?.focus();
});
search();
query.focus();
