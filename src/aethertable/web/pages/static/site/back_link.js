// The rules and the lab belong to no table, so each tab remembers the one that it came from.

import { tryOr } from "../common/storage.js";

const table = tryOr(() => sessionStorage.getItem("aethertable table"));
if (table) Object.assign(document.querySelector(".brand"), { href: table, textContent: "← Back to the table", className: "" });
