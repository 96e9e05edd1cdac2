// The button that checks the ledger, and what it says.

const byId = (id) => document.getElementById(id);

function sentence(name, facts = {}) {
  const words = byId("sentences").querySelector(`[data-name="${name}"]`).textContent;
  return words.replace(/\{(\w+)\}/g, (_, fact) => facts[fact]);
}

function announce(mood, ...sentences) {
  const paragraph = (textContent) => Object.assign(document.createElement("p"), { textContent });
  byId("verdict").className = mood;
  byId("verdict").replaceChildren(...sentences.map(paragraph));
}

async function soundEntries() {
  const entries = [];
  for (const entry of audit(byId("ledger")?.textContent ?? "")) {
    if (entries.push(entry) % 250 === 0) {
      announce("", sentence("checking", entry));
      await new Promise((painted) => setTimeout(painted));
    }
  }
  return entries;
}

const facesOf = (entry) => entry.rolls.flatMap((roll) => roll.faces);

function matched(entries, n) {
  const entry = entries[n], faces = facesOf(entry).join(" ");
  const text = entries[entry.beacon ? n - 1 : n].text || entry.kind;
  const dice = faces ? ` ${sentence("its_dice", { faces })}` : "";
  return sentence("receipt_matches", { n, text, at: entry.at.replace("T", " ").replace("Z", " UTC") }) + dice;
}

// A receipt that does not match may itself be what is wrong, so it does not fail the ledger.
async function check() {
  const pasted = byId("receipts").value.trim();
  const entries = await soundEntries();
  const findings = findingsOn(pasted, entries);
  if (pasted && !findings.length) findings.push({ finding: "not_a_receipt" });
  const doubts = findings.filter(({ finding }) => finding !== "matches");
  announce(
    doubts.length ? "doubtful" : "sound",
    ...doubts.flatMap((doubt) => sentence(doubt.finding, doubt).split("\n")),
    sentence("sound", {
      entries: entries.length.toLocaleString("en"),
      dice: entries.flatMap(facesOf).length.toLocaleString("en"),
      receipt: receiptOf(entries[entries.length - 1]),
    }),
    ...findings.filter((each) => !doubts.includes(each)).map(({ n }) => matched(entries, n)),
    sentence("not_replayed"),
    ...(pasted ? [] : [sentence("no_receipts")]),
    ...entries.filter(({ kind }) => kind === "restart").map((entry) => sentence("restarted", entry)),
    ...(entries.some(({ beacon }) => beacon) ? [sentence("beacon")] : []),
  );
}

byId("no-script").remove();
byId("checker").hidden = false;
byId("verify").onclick = () =>
  check().catch(({ n, reason, facts }) => {
    announce("unsound", sentence("unsound", { n, cause: sentence(reason, facts) }));
  });
