// Asks the server, with its token. The token stays in this tab's storage, which no other port of this host can read.

const KEY = "token";
const tabs = new BroadcastChannel(KEY);

export class Refusal extends Error {
  /**
   * @param {number} status
   * @param {string} reason
   */
  constructor(status, reason) {
    super(reason);
    this.status = status;
  }
}

/** @param {string} token */
export function setToken(token) {
  sessionStorage.setItem(KEY, token);
}

export function hasToken() {
  return sessionStorage.getItem(KEY) !== null;
}

/**
 * A link that is opened in a new tab has no token, so the tabs that are open hand it over.
 *
 * @param {() => void} onToken
 */
export function shareToken(onToken) {
  tabs.onmessage = ({ data }) => {
    if (data === null && hasToken()) {
      tabs.postMessage(sessionStorage.getItem(KEY));
    } else if (data !== null && !hasToken()) {
      setToken(data);
      onToken();
    }
  };
  tabs.postMessage(null);
}

/**
 * @param {string} path
 * @param {object} [body] makes it a POST
 * @returns {Promise<any>}
 */
export async function ask(path, body) {
  const response = await fetch(`api/${path}`, {
    method: body ? "POST" : "GET",
    body: body && JSON.stringify(body),
    headers: {
      "Content-Type": "application/json",
      ...(hasToken() && { Authorization: `Bearer ${sessionStorage.getItem(KEY)}` }),
    },
  });
  const answer = await response.json();
  if (!response.ok) {
    throw new Refusal(response.status, answer.error);
  }
  return answer;
}
