// The connection that keeps the page up to date, through sleep, bad Wi-Fi and restarts.

import { root } from "./http.js";
import { $, api } from "./seat.js";

const PING_SECONDS = 15;
const ANSWER_SECONDS = 5;
const OFFLINE = "Offline. Reconnecting…";

export function listen(onUpdate) {
  let seq = document.body.dataset.seq;
  let socket, deadline, retry, ended;
  let failures = 0;

  function connect() {
    clearTimeout(retry);
    socket = new WebSocket(`${root.replace(/^http/, "ws")}${api("/live")}&html=1&after=${seq}`);
    socket.onclose = () => lost(OFFLINE);
    socket.onmessage = ({ data }) => heard(JSON.parse(data));
    expectAnswer();
  }

  function heard(message) {
    clearTimeout(deadline);
    if (message.code) {
      ended = message.code === "unauthorised" || message.code === "no-table";
      return lost(message.message);
    }
    failures = 0;
    $("offline").textContent = "";
    document.body.dataset.live = "";
    if (!message.seq) return;
    onUpdate(message, Number(seq));
    document.body.dataset.seq = seq = message.seq;
  }

  function lost(why) {
    clearTimeout(deadline);
    socket.onclose = socket.onmessage = null;
    socket.close();
    socket = null;
    $("offline").textContent = why;
    delete document.body.dataset.live;
    const seconds = Math.min(0.25 * 2 ** failures++, 4) * (0.75 + Math.random() / 2);
    if (!ended) retry = setTimeout(connect, seconds * 1000);
  }

  function expectAnswer() {
    clearTimeout(deadline);
    deadline = setTimeout(() => lost(OFFLINE), ANSWER_SECONDS * 1000);
  }

  function check() {
    if (ended || document.hidden) return;
    if (!socket) connect();
    else if (socket.readyState === WebSocket.OPEN) {
      socket.send("ping");
      expectAnswer();
    }
  }

  connect();
  setInterval(check, PING_SECONDS * 1000);
  document.addEventListener("visibilitychange", check);
  addEventListener("online", check);
  addEventListener("offline", check);
}
