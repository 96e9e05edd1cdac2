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

function matched(entries, { n }) {
  const entry = entries[n], faces = facesOf(entry).join(" ");
  const text = entries[entry.beacon ? n - 1 : n].text || entry.kind;
  const dice = faces ? ` ${sentence("its_dice", { faces })}` : "";
  return sentence("receipt_matches", { n, text, at: entry.at.replace("T", " ").replace("Z", " UTC") }) + dice;
}

async function check() {
  const pasted = byId("receipts").value.trim(), receipts = receiptsIn(pasted);
  const entries = await soundEntries();
  receipts.forEach((receipt) => checkReceipt(entries, receipt));
  const sound = sentence("sound", {
    entries: entries.length.toLocaleString("en"),
    dice: entries.flatMap(facesOf).length.toLocaleString("en"),
    receipt: receiptOf(entries[entries.length - 1]),
  });
  if (pasted && !receipts.length) return announce("doubtful", sentence("not_a_receipt"), sound);
  announce(
    "sound",
    sound,
    ...(pasted ? receipts.map((receipt) => matched(entries, receipt)) : [sentence("no_receipts")]),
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
