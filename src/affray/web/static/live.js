// Follows the fight: the server sends the regions of this page that have changed.
import { morph } from "./morph.js";
import { request } from "./page.js";

// A browser has six connections to a host for all its tabs. So a hidden tab holds no stream. Of the visible
// tabs, the last three to ask hold one, and the others poll every two seconds.
const MOST_STREAMS = 3;
const SILENCE = 25_000;
const WAIT = 10_000;
const LONG_WAIT = 60_000;
const tabs = new BroadcastChannel("streams");
const me = Math.random();
const newer = new Set();
const offline = document.getElementById("offline");
let source, timer;

export const state = () => document.querySelector("#state data").dataset;

// A text that the server has put on the page in the reader's language, with its placeholders filled in.
export const text = (name, values) => document.getElementById("texts").dataset[name].replace(/\{(\w+)\}/g, (_, key) => values[key]);

// A text as one word of a move.
export const word = (text) => `"${text.replaceAll('"', '""')}"`;

// Returns the response's text. A path without a leading slash is under this fight in the API. `slow` allows time for simulation.
export async function call(path, { slow = false, ...options } = {}) {
  const { fight, key } = state();
  const headers = key ? { authorization: `Bearer ${key}` } : {};
  const url = path.startsWith("/") ? path : `/api/fights/${fight}/${path}`;
  const waiting = new AbortController();
  const limit = setTimeout(() => waiting.abort(), slow ? LONG_WAIT : WAIT);
  try {
    return await (await request(url, { ...options, headers, signal: waiting.signal })).text();
  } catch (error) {
    if (!waiting.signal.aborted) throw error;
    // The stream has probably stalled too, and a new one shows whether the request arrived.
    connect();
    throw new Error(text("noAnswer"));
  } finally {
    clearTimeout(limit);
  }
}

export const askMap = (path, options) => call(`/fights/${state().fight}/map/${path}`, options).then(JSON.parse);

export function caughtUp(version) {
  if (!source) connect();
  return new Promise((done) => {
    const check = () => Number(state().version) >= version && finish();
    const finish = () => done(document.removeEventListener("updated", check));
    document.addEventListener("updated", check);
    setTimeout(finish, 3000);
    check();
  });
}

function connect() {
  rest(SILENCE);
  if (document.hidden) return;
  source = new EventSource(location.href);
  source.addEventListener("heartbeat", expectMore);
  source.onmessage = ({ data }) => {
    offline.hidden = true;
    if (newer.size >= MOST_STREAMS) rest(2000);
    else expectMore();
    show(JSON.parse(data));
  };
  source.onerror = async () => {
    const refused = source.readyState === EventSource.CLOSED;
    offline.hidden = false;
    rest(1000);
    // The fight was deleted or the code has changed: the page itself will say so.
    if (refused && [401, 404].includes((await fetch(location.href).catch(() => ({}))).status)) startAgain();
  };
}

// In the GM's own browser a shared screen is sent on to its fight's new code.
function startAgain() {
  if (document.body.matches(".shared-screen")) location.replace(`?screen=true&was=${state().fight}`);
  else location.reload();
}

function expectMore() {
  clearTimeout(timer);
  timer = setTimeout(() => source.onerror(), SILENCE);
}

function rest(milliseconds) {
  source?.close();
  source = null;
  clearTimeout(timer);
  timer = setTimeout(connect, milliseconds);
}

function show(regions) {
  const [{ fight }, focused] = [{ ...state() }, document.activeElement];
  for (const [name, html] of Object.entries(regions)) morph(document.getElementById(name), html);
  // The language differs if it was switched in another tab.
  if (state().fight !== fight || state().language !== document.documentElement.lang) return location.reload();
  document.dispatchEvent(new CustomEvent("updated", { detail: { regions, focused } }));
}

function wake() {
  tabs.postMessage({ tab: me, shown: !document.hidden });
  if (!document.hidden) newer.clear();
  connect();
}

tabs.onmessage = ({ data }) => {
  newer[data.shown ? "add" : "delete"](data.tab);
  if (source && newer.size >= MOST_STREAMS) rest(2000);
};
document.addEventListener("visibilitychange", wake);
addEventListener("online", wake);
addEventListener("pageshow", (event) => event.persisted && wake());
addEventListener("pagehide", () => tabs.postMessage({ tab: me, shown: false }));
wake();
