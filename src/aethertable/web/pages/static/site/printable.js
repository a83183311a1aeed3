// The journal, the statistics and the printed sheets. With no live connection, they poll to learn of a lost seat.

import { hasLostAccess, isRenewing, leaveTable } from "../seat/access.js";
import { renewCookie } from "../seat/seat.js";

const CHECK_SECONDS = 30;
const check = () => document.hidden || renewCookie().catch((refusal) => hasLostAccess(refusal) && !isRenewing() && leaveTable(refusal));

setInterval(check, CHECK_SECONDS * 1000);
document.addEventListener("visibilitychange", check);
document.querySelector("[data-print]").addEventListener("click", () => print());
