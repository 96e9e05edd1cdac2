// Finds receipts among whatever else was pasted with them, and compares each with the ledger.

const RECEIPT = /(?<![0-9a-z])(\d{1,9})[^0-9a-z@]{1,5}([0-9a-f]{16,64})(?![0-9a-z])/g;
// What is left of one that lost its number, lost most of its code, or gained a wrong letter.
const GARBLED = /#\d+ ?[·:] ?\S*|\b(?=[a-f]*\d)(?=\d*[a-f])[0-9a-f]{8}[0-9a-z]*|\b[0-9a-z]{28,}/g;
// Two hashes do not share so many digits at their ends by chance.
const ALIKE = 12;

function isAlike(one, other) {
  const shared = (a, b) => [...a].findIndex((digit, place) => digit !== b[place]);
  const backwards = (text) => [...text].reverse().join("");
  return shared(`${one} `, other) + shared(`${backwards(one)} `, backwards(other)) >= ALIKE;
}

function findingOn(n, digits, entries) {
  if (entries[n]?.hash.startsWith(digits)) return { finding: "matches", n };
  const other = entries.findIndex(({ hash }) => hash.startsWith(digits));
  if (other >= 0) return { finding: "misnumbered", n, other };
  if (!entries[n]) return { finding: "cut_short", n, last: entries.length - 1 };
  const lengths = [-1, 0, 1].map((slip) => digits.length + slip);
  const mistyped = lengths.some((length) => isAlike(digits, entries[n].hash.slice(0, length)));
  return { finding: mistyped ? "mistyped" : "receipt_differs", n, receipt: receiptOf(entries[n]) };
}

function findingsOn(pasted, entries) {
  const text = pasted.toLowerCase();
  const garbled = text.replace(RECEIPT, " ").match(GARBLED) ?? [];
  return [
    ...Array.from(text.matchAll(RECEIPT), ([, n, digits]) => findingOn(Number(n), digits, entries)),
    ...garbled.map((found) => ({ finding: "garbled", text: found.slice(0, 80) })),
  ];
}
