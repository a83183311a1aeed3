// A seat's page that is only read. It has no live connection, and so asks whether it is still seated.

import { hasLostAccess, isRenewing, leaveTable } from "../seat/access.js";
import { renewCookie } from "../seat/seat.js";

const CHECK_SECONDS = 30;
const check = () => document.hidden || renewCookie().catch((refusal) => hasLostAccess(refusal) && !isRenewing() && leaveTable(refusal));

setInterval(check, CHECK_SECONDS * 1000);
document.addEventListener("visibilitychange", check);
document.querySelector("[data-print]").addEventListener("click", () => print());
