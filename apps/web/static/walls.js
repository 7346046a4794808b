// Drawing a walled scene: its walls in outline, and tokens that glide from beat to beat.

import { Board } from "./board.js";
import { make } from "./dom.js";

/** @import { Game, Scene } from "./types.js" */

const sheet = make("link", { rel: "stylesheet", href: "live.css" });
await new Promise((done) =>
  document.head.append(Object.assign(sheet, { onload: done, onerror: done })),
);

export class WalledBoard extends Board {
  /** @param {Game} game */
  constructor(game) {
    super(game, null);
    this.canvas = this.grid.appendChild(make("canvas"));
    this.grid.classList.add("walled");
    this.grid.setAttribute("role", "img");
    /** What the canvas shows, so that it is painted only when that changes. */
    this.painted = "";
  }

  /**
   * @override
   * @param {Scene} scene
   */
  draw(scene) {
    const before = this.scene;
    this.scene = scene;
    this.fit();
    const places = new Map(before?.tokens.map((token) => [token.id, placeOf(before, token)]));
    for (const token of scene.tokens) {
      const [from, to] = [places.get(token.id), placeOf(scene, token)];
      // What goes through a tunnel must not glide across the whole board.
      const leaps = from && to && Math.abs(from.x - to.x) + Math.abs(from.y - to.y) > 2;
      this.tokens.get(token.id)?.classList.toggle("leaping", Boolean(leaps));
    }
    this.drawTokens(scene, () => "");
    this.drawTrays(scene);
  }

  /** @override */
  fit() {
    super.fit();
    const { scene, canvas } = this;
    const pen = canvas.getContext("2d");
    if (!scene || !pen) return;
    const unit = this.side * devicePixelRatio;
    const looks = scene.places.map((place) => [
      place.x,
      place.y,
      place.dark,
      place.mark === "Capture",
    ]);
    if (this.painted === (this.painted = `${unit} ${looks}`)) return;
    [canvas.width, canvas.height] = [unit * scene.columns.length, unit * scene.rows.length];
    pen.setTransform(unit, 0, 0, unit, unit / 2, unit / 2);
    paint(pen, scene);
  }
}

/**
 * @param {Scene} scene
 * @param {Scene["tokens"][number]} token
 */
function placeOf(scene, { spot }) {
  return "Place" in spot ? scene.places[spot.Place] : undefined;
}

/**
 * The floor is a wide stroke along each run of places. A wider one beneath it is the walls' edge.
 * @param {CanvasRenderingContext2D} pen
 * @param {Scene} scene
 */
function paint(pen, { places }) {
  /** @type {(some: Scene["places"], width: number, colour: string) => void} */
  const stroke = (some, width, colour) => {
    const cells = new Set(some.map(({ x, y }) => `${x} ${y}`));
    Object.assign(pen, { lineWidth: width, strokeStyle: colour, lineCap: "round" });
    pen.beginPath();
    /** @type {(x: number, y: number, right: number, down: number) => void} */
    const run = (x, y, right, down) => {
      if (cells.has(`${x - right} ${y - down}`)) return;
      let length = 0;
      while (cells.has(`${x + (length + 1) * right} ${y + (length + 1) * down}`)) length++;
      pen.moveTo(x, y);
      pen.lineTo(x + length * right + 0.001, y + length * down);
    };
    for (const { x, y } of some) {
      run(x, y, 1, 0);
      run(x, y, 0, 1);
    }
    pen.stroke();
  };
  stroke(places, 1.95, "#7d74f0");
  stroke(places, 1.65, "#0d0b18");
  const lit = places.filter((place) => !place.dark);
  if (lit.length < places.length) stroke(lit, 1.65, "#453f2e");
  stroke(
    places.filter((place) => place.mark === "Capture"),
    1.65,
    "#a3223a",
  );
}
