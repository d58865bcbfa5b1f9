/** A position as a picture for a chat: each seat's river and melds in a row, and the hand large below them. */

import { h } from "../lib/dom.js";
import { points, t } from "../lib/i18n.js";
import { hasCorners, isDora } from "../lib/tiles.js";
import { whereText } from "./verdict.js";

/** @typedef {import("../table/types.js").Snapshot} Snapshot */
/** @typedef {{tile: string, sideways?: boolean, tsumogiri?: boolean}} Laid */

const WIDTH = 1080;
const MARGIN = 36;
const SMALL = 42;
const LARGE = 68;
const SEAT_HEIGHT = 128;
const GOLD = "#f0c568";

/**
 * @param {Snapshot} snapshot
 * @param {import("../table/types.js").Choice} [answer]
 */
export async function pictureOf(snapshot, answer) {
  const { seats, dora, counters, sticks, tiles_left, offer } = snapshot;
  const own = seats[snapshot.seat ?? 0];
  const canvas = h("canvas", { width: WIDTH, height: 356 + seats.length * SEAT_HEIGHT });
  const pen = new Pen(/** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d")), dora);
  pen.box(0, 0, WIDTH, canvas.height, "#15594a", 0);

  pen.text(whereText(snapshot), MARGIN, 56, 34, GOLD);
  const facts = [
    t("counters", { count: counters }),
    t("sticks", { count: sticks }),
    t("table.left", { count: tiles_left }),
  ];
  pen.text(facts.join(" · "), MARGIN, 96, 24);
  const doraAt = WIDTH - MARGIN - dora.length * SMALL;
  pen.text(t("term.dora"), doraAt - 12, 74, 26, GOLD, "right");
  await pen.tiles(plain(dora), doraAt, 92, SMALL);

  for (const [nth, seat] of seats.toSorted((a, b) => a.wind.localeCompare(b.wind)).entries()) {
    const top = 118 + nth * SEAT_HEIGHT;
    pen.box(MARGIN / 2, top, WIDTH - MARGIN, SEAT_HEIGHT - 8, "#0d3f36", 12);
    const about = [
      t(`wind.${seat.wind}`),
      points(seat.score),
      seat === own && t("you"),
      seat.riichi && t("action.riichi"),
    ];
    pen.text(about.filter(Boolean).join(" · "), MARGIN, top + 34, 26, seat.riichi ? GOLD : undefined);
    const river = seat.river.filter(({ claimed }) => !claimed);
    await pen.tiles(river, MARGIN, top + 112, Math.min(SMALL, (WIDTH - 2 * MARGIN) / (river.length + 0.4)));
    let right = WIDTH - MARGIN;
    for (const meld of [...seat.melds.map(laidMeld), plain(Array(seat.norths).fill("4z"))]) {
      right -= 32 * (meld.length + 0.6);
      await pen.tiles(meld, right, top + 50, 32);
    }
  }

  const bottom = canvas.height - 118;
  const end = await pen.tiles(plain(own.hand), MARGIN, bottom, LARGE);
  const extra = own.drawn ?? offer?.tile;
  if (extra) await pen.tiles([{ tile: extra, sideways: !own.drawn }], end + 22, bottom, LARGE);
  const asking = offer
    ? `${t("review.offered")}: ${t(`wind.${seats[offer.seat].wind}`)} · ${t("review.question")}`
    : t("position.title");
  const words = answer ? `${t("coach.best")}: ${t(`action.${answer.type}`)}` : asking;
  const after = pen.text(words, MARGIN, bottom + 74, 36, GOLD);
  const shown = answer?.tiles.length ? answer.tiles : answer?.tile ? [answer.tile] : [];
  await pen.tiles(plain(shown), after + 16, bottom + 94, 50);
  pen.text("Jantaku", WIDTH - MARGIN, bottom + 94, 22, "#b0c3bd", "right");
  return canvas;
}

/** @param {string[]} tiles */
function plain(tiles) {
  return tiles.map((tile) => ({ tile }));
}

/** @param {import("../table/types.js").Meld} meld */
function laidMeld({ tiles, sideways, added }) {
  return [...tiles, ...(added ? [added] : [])].map((tile, place) => ({ tile, sideways: place === sideways }));
}

class Pen {
  #context;
  #dora;

  /**
   * @param {CanvasRenderingContext2D} context
   * @param {string[]} dora
   */
  constructor(context, dora) {
    this.#context = context;
    this.#dora = dora;
  }

  /** @type {(x: number, y: number, width: number, height: number, colour: string, radius: number) => void} */
  box(x, y, width, height, colour, radius) {
    this.#context.fillStyle = colour;
    this.#context.beginPath();
    this.#context.roundRect(x, y, width, height, radius);
    this.#context.fill();
  }

  /**
   * Returns where it ends.
   * @type {(text: string, x: number, y: number, size: number, colour?: string, align?: CanvasTextAlign) => number}
   */
  text(text, x, y, size, colour = "#f3f0e6", align = "left") {
    const font = `600 ${size}px ${getComputedStyle(document.body).fontFamily}`;
    Object.assign(this.#context, { font, fillStyle: colour, textAlign: align }).fillText(text, x, y);
    return x + this.#context.measureText(text).width;
  }

  /**
   * A row that stands on `bottom`. Returns where it ends.
   * @type {(tiles: Laid[], x: number, bottom: number, width: number) => Promise<number>}
   */
  async tiles(tiles, x, bottom, width) {
    const height = (width * 4) / 3;
    for (const { tile, sideways, tsumogiri } of tiles) {
      const face = h("img", { src: new URL(`../tiles/${tile}.svg`, import.meta.url) });
      await face.decode();
      this.#context.save();
      this.#context.translate(x, sideways ? bottom : bottom - height);
      if (sideways) this.#context.rotate(-Math.PI / 2);
      this.box(1, 1, width - 2, height - 2, isDora(tile, this.#dora) ? "#ffefb5" : "#fbf8ee", width / 8);
      this.#context.drawImage(face, width * 0.05, height * 0.05, width * 0.9, height * 0.9);
      if (hasCorners() && tile[1] === "m")
        this.text(tile[0].replace("0", "5"), width * 0.94, width * 0.28, width * 0.27, "#a31621", "right");
      if (tsumogiri) this.box(1, 1, width - 2, height - 2, "#00000033", width / 8);
      this.#context.restore();
      x += sideways ? height : width;
    }
    return x;
  }
}
