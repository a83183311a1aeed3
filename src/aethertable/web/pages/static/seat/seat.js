// This tab's table and seat, their addresses on the server, and their stores on this device.

import { pageData } from "../common/dom.js";
import { request } from "../common/http.js";
import { openStore } from "../common/storage.js";

export const { table, seat } = pageData;
export const apiPath = (path = "") => `api/tables/${table}${path}?seat=${seat}`;
export const seatPath = (path) => `t/${table}/${seat}/${path}`;
export const renewCookie = () => request("sit", { table, seat });

export const seatStore = openStore(table, seat); // It includes the next two stores.
export const outboxStore = openStore(table, seat, "outbox");
export const drafts = openStore(table, seat, "draft"); // It also holds the open tab and the reader's place.
