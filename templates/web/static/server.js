// Asking the server. A link is sent in a header, so that it is in no address and no log.

/** The server did not answer, so nobody knows whether it heard. */
export class Away extends Error {}

/** The server said no. `html` says why, if it gave a reason. */
export class Refused extends Error {
  constructor(status, html) {
    super(`status ${status}`);
    Object.assign(this, { status, html });
  }
}

const PROXY_FAILURES = [502, 503, 504];
const PATIENCE = 120_000;

export async function request(token, name, body = {}, signal = AbortSignal.timeout(PATIENCE)) {
  let response, content;
  try {
    response = await fetch(`api/${name}`, {
      method: "POST",
      headers: { Authorization: `Bearer ${token}`, "Content-Type": "application/json" },
      body: JSON.stringify(body),
      signal,
    });
    content = await response.blob();
  } catch (cause) {
    throw new Away("no answer", { cause });
  }
  if (PROXY_FAILURES.includes(response.status)) throw new Away(`status ${response.status}`);
  const answer = content.type.startsWith("application/json")
    ? JSON.parse(await content.text())
    : content;
  if (!response.ok) throw new Refused(response.status, answer.error);
  return answer;
}

/** The links in an address: one, or one for each person at this screen. */
export function tokensIn(address) {
  return address.hash.match(/[\w-]+/g) ?? [""];
}
