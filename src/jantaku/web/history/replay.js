/** The replay page. `?id=` names a past game or an opened file. */

import { api } from "../lib/api.js";
import { fill, h } from "../lib/dom.js";
import { t } from "../lib/i18n.js";
import { main, setTitle, startPage } from "../lib/page.js";
import { preloadFaces } from "../lib/tiles.js";
import { Viewer } from "./viewer.js";

const id = encodeURIComponent(new URLSearchParams(location.search).get("id") || "none");
const title = h("h1", { class: "for-readers" });
/** @type {Viewer | undefined} */
let viewer;

async function draw() {
  setTitle(t("replay.title"));
  title.textContent = t("replay.title");
  if (viewer) return viewer.show();
  const outline = await api(`/api/history/${id}`);
  viewer = new Viewer(id, outline);
  await viewer.show();
  fill(main, title, viewer.element);
  if (outline.failure && !location.hash) viewer.openDeals();
}

preloadFaces();
await startPage({ areas: ["history", "play", "table", "coach"], nav: "history", draw });
