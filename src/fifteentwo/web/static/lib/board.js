/** Renders the board and its pegs from given scores. The page must link board.css. */

import { BoardLayout } from "./board-layout.js";
import { createElement, createSvgElement } from "./dom.js";

/** By side, the SVG path data of the peg's head (circle, diamond, square), shading and highlight. */
const PEG_HEAD_PATHS = [
  [
    "M2 9a8 8 0 1 1 16 0A8 8 0 0 1 2 9",
    "M16 3.7A8 8 0 1 1 3.5 13.6 9 9 0 0 0 16 3.7",
    "M5.5 7.5q.5-3 3.5-3.3",
  ],
  ["M10 0l9 9-9 9.5L1 9z", "M10 0l9 9-9 9.5L1 9l9 2z", "M5.5 7.5l3-3.2"],
  ["M3 2h14v14H3z", "M17 2v14H3l3-3h8V5z", "M6 9V5h4"],
];

/**
 * Creates `side`'s peg icon, sized relative to the font.
 * @param {number} side
 */
export function createPegIcon(side) {
  const [head, shade, highlight] = PEG_HEAD_PATHS[side];
  return createSvgElement(
    "svg",
    { class: `peg side-${side}`, viewBox: "0 0 20 32", "aria-hidden": "true" },
    createSvgElement("path", { class: "peg-body", d: "M6.5 14h7l-1.3 16q-2.2 1.6-4.4 0z" }),
    createSvgElement("path", { class: "peg-shade", d: "M6.5 14h7l-1.3 16-1.7.8V20H7z" }),
    createSvgElement("path", { class: "peg-body", d: head }),
    createSvgElement("path", { class: "peg-shade", d: shade }),
    createSvgElement("path", { class: "peg-highlight", d: highlight }),
  );
}

/** @typedef {{element: HTMLElement, hole: number}} Peg */

export class Board {
  #element = createElement("div", { class: "board", role: "img" });
  #background = createElement("div", { class: "board-background" });
  #overlay = createSvgElement("svg", { class: "board-overlay", "aria-hidden": "true" });
  #options;
  #trails;
  /** @type {Peg[][]} by side, the front peg first */
  #pegs;
  /** @type {BoardLayout | null} null until the board has a size */
  #layout = null;

  /**
   * @param {Element} container the board fills this element
   * @param {{target: number, sides: number, skunkLines: number[]}} options
   */
  constructor(container, options) {
    this.#options = options;
    const zeroScores = Array(options.sides).fill(0);
    this.#trails = zeroScores.map((_, side) =>
      createSvgElement("path", { class: `board-trail side-${side}` }),
    );
    this.#pegs = zeroScores.map((_, side) =>
      [0, -1].map((hole) => ({
        hole,
        element: createElement("div", { class: "board-peg" }, createPegIcon(side)),
      })),
    );
    this.#element.append(this.#background, this.#overlay, ...this.#pegs.flat().map((peg) => peg.element));
    container.append(this.#element);
    this.setScores(zeroScores, zeroScores);
    new ResizeObserver(() => this.#render()).observe(this.#element);
  }

  /**
   * Moves the pegs to `scores`. The back peg passes the front one, as on a physical board.
   * @param {number[]} scores by side
   * @param {number[]} previousScores each side's score before it last pegged
   * @param {{animate?: boolean}} [options]
   */
  setScores(scores, previousScores, { animate = false } = {}) {
    const { target } = this.#options;
    const shouldAnimate = animate && !matchMedia("(prefers-reduced-motion: reduce)").matches;
    this.#pegs.forEach((pegs, side) => {
      const frontHole = Math.min(scores[side], target);
      const holes = [frontHole, Math.min(previousScores[side], frontHole - 1)];
      if (pegs[0].hole !== frontHole && pegs[1].hole !== holes[1]) pegs.reverse();
      pegs.forEach((peg, index) => {
        const fromHole = peg.hole;
        peg.hole = holes[index];
        peg.element.classList.toggle("back-peg", index === 1);
        if (shouldAnimate && fromHole !== peg.hole) this.#animatePeg(peg, side, fromHole);
      });
    });
    this.#element.setAttribute("aria-label", `The board, to ${target}. Pegs at ${scores.join(" and ")}.`);
    this.#updatePegPositions();
  }

  #updatePegPositions() {
    const layout = this.#layout;
    if (!layout) return;
    this.#pegs.forEach((pegs, side) => {
      this.#trails[side].setAttribute("d", layout.buildTrackPath(pegs[0].hole, side));
      for (const { element, hole } of pegs) {
        const [x, y] = layout.getHolePoint(hole, side);
        element.style.transform = `translate(${x}px, ${y}px)`;
        element.style.zIndex = `${Math.round(y)}`;
      }
    });
  }

  /**
   * Animates `peg` along a parabola from `fromHole` to its current hole.
   * @param {Peg} peg
   * @param {number} side
   * @param {number} fromHole
   */
  #animatePeg({ element, hole }, side, fromHole) {
    if (!this.#layout) return;
    const [[x0, y0], [x1, y1]] = [
      this.#layout.getHolePoint(fromHole, side),
      this.#layout.getHolePoint(hole, side),
    ];
    const height = this.#layout.trackWidth * 1.6;
    const keyframes = Array.from({ length: 11 }, (_, frameIndex) => {
      const progress = frameIndex / 10;
      const arcFraction = 4 * progress * (1 - progress);
      const [x, y] = [x0 + (x1 - x0) * progress, y0 + (y1 - y0) * progress - arcFraction * height];
      return { transform: `translate(${x}px, ${y}px) scale(${1 + arcFraction * 0.3})` };
    });
    element.animate(keyframes, { duration: 420, easing: "ease-in-out" });
  }

  #render() {
    const { clientWidth: width, clientHeight: height, style } = this.#element;
    if (!width || !height) return;
    const { target, sides, skunkLines } = this.#options;
    const layout = BoardLayout.fit(width, height, target, sides);
    this.#layout = layout;
    this.#element.classList.toggle("vertical", layout.isVertical);
    style.setProperty("--track-width", `${layout.trackWidth}px`);
    style.setProperty("--hole-diameter", `${layout.holeClearance * 0.42}px`);
    style.setProperty("--length", `${Math.max(width, height)}px`);
    style.setProperty("--breadth", `${Math.min(width, height)}px`);

    const trackPaths = this.#trails.map((_, side) => layout.buildTrackPath(target, side));
    const holes = trackPaths
      .flatMap((_, side) =>
        Array.from({ length: target + 2 }, (_, index) => `M${layout.getHolePoint(index - 1, side)}h.01`),
      )
      .join("");
    const [cx, cy] = layout.getHolePoint(target, 0);
    this.#overlay.replaceChildren(
      createSvgElement("path", { class: "board-groove", d: trackPaths.join("") }),
      ...trackPaths.map((d, side) => createSvgElement("path", { class: `board-track side-${side}`, d })),
      ...this.#trails,
      createSvgElement("circle", { class: "board-finish", cx, cy, r: layout.trackWidth * 0.85 }),
      createSvgElement("circle", { class: "board-finish ring", cx, cy, r: layout.trackWidth * 0.58 }),
      createSvgElement("path", { class: "board-rims", d: holes }),
      createSvgElement("path", { class: "board-holes", d: holes }),
      ...createMarkings(layout, skunkLines),
    );
    this.#updatePegPositions();
  }
}

/**
 * Creates the SVG direction arrows, hole numbers and skunk lines.
 * @param {BoardLayout} layout
 * @param {number[]} skunkLines
 */
function createMarkings(layout, skunkLines) {
  const { trackWidth, sideCount, holePitch } = layout;
  const halfStreetWidth = (sideCount * trackWidth) / 2;
  const getStreetCentre = (/** @type {number} */ streetIndex) =>
    layout.getCrossOffset(streetIndex, (sideCount - 1) / 2);
  /** @type {SVGElement[]} */
  const markings = [];
  /** @type {{streetIndex: number, mainOffset: number, halfWidth: number}[]} */
  const labels = [];

  /** Adds `text` in the gap before street `streetIndex`, unless it would overlap another label. */
  const addLabel = (
    /** @type {string} */ text,
    /** @type {number} */ streetIndex,
    /** @type {number} */ preferredOffset,
  ) => {
    const halfWidth = text.length * Math.max(trackWidth * 0.22, 2.6);
    const mainOffset = Math.min(
      Math.max(preferredOffset, halfWidth + trackWidth / 2),
      layout.length - halfWidth - trackWidth / 2,
    );
    if (
      labels.some(
        (label) =>
          label.streetIndex === streetIndex &&
          Math.abs(label.mainOffset - mainOffset) < label.halfWidth + halfWidth,
      )
    )
      return;
    labels.push({ streetIndex, mainOffset, halfWidth });
    const transform = `translate(${layout.toPoint(mainOffset, getStreetCentre(streetIndex) - halfStreetWidth - trackWidth * 0.56)})`;
    markings.push(
      createSvgElement(
        "text",
        { transform: transform + (layout.isVertical ? "rotate(-90)" : ""), dy: ".34em" },
        text,
      ),
    );
  };

  skunkLines.forEach((skunkLine, index) => {
    const streetIndex = layout.getStreetIndex(skunkLine - 1);
    const mainOffset = layout.getMainOffset(skunkLine - 1) + (streetIndex % 2 ? -0.8 : 0.8) * holePitch;
    const d = `M${layout.toPoint(mainOffset, getStreetCentre(streetIndex) - halfStreetWidth)}L${layout.toPoint(mainOffset, getStreetCentre(streetIndex) + halfStreetWidth)}`;
    markings.push(createSvgElement("path", { class: "board-skunk", d }));
    addLabel(index ? "double skunk" : "skunk", streetIndex, mainOffset);
  });
  addLabel("start", 0, layout.getMainOffset(-1) + trackWidth * 0.6);
  addLabel(`${layout.target}`, layout.streetCount - 1, layout.getMainOffset(layout.target));
  if (trackWidth > 11) {
    for (let hole = 10; hole < layout.target - 1; hole += 10)
      addLabel(`${hole}`, layout.getStreetIndex(hole), layout.getMainOffset(hole));
  }

  for (let streetIndex = 0; streetIndex < layout.streetCount; streetIndex++) {
    const direction = streetIndex % 2 ? -1 : 1;
    const size = trackWidth * 0.22;
    for (
      let hole = streetIndex * layout.holesPerStreet + 5;
      hole < (streetIndex + 1) * layout.holesPerStreet;
      hole += 10
    ) {
      const mainOffset = layout.getMainOffset(hole) + direction * holePitch * 0.8;
      const crossOffset = getStreetCentre(streetIndex) - halfStreetWidth - trackWidth * 0.56;
      if (
        labels.some(
          (label) =>
            label.streetIndex === streetIndex &&
            Math.abs(label.mainOffset - mainOffset) < label.halfWidth + trackWidth,
        )
      )
        continue;
      const getArrowTail = (/** @type {number} */ offset) =>
        layout.toPoint(mainOffset - direction * size, crossOffset + offset);
      const d = `M${getArrowTail(-size)}L${layout.toPoint(mainOffset, crossOffset)}L${getArrowTail(size)}`;
      markings.push(createSvgElement("path", { class: "board-arrow", d }));
    }
  }
  return markings;
}
