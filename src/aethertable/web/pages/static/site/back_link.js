// The rules and the lab belong to no table, so they link back to the table that this tab last showed.

import { tryOr } from "../common/storage.js";

const table = tryOr(() => sessionStorage.getItem("aethertable table"));
if (table) Object.assign(document.querySelector(".brand"), { href: table, textContent: "← Back to the table", className: "" });
