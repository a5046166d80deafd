/** SVG portraits of the king, queen and jack, in card coordinates. cards.css colours them by suit. */

import { createSvgElement } from "./dom.js";

/** @typedef {[className: string, pathData: string]} Shape */

/** @type {Shape} */
const ROBE = ["robe", "M20 140c1-22 10-33 31-39h28c10 3 17 7 21 12v27z"];

/** @type {Shape[]} */
const FACE = [
  ["skin", "M58 86v15l7 9 7-9V86z"],
  ["skin", "M49 55h32v19c0 12-8 20-16 20s-16-8-16-20z"],
  ["blush", "M51 77a4 3 0 1 0 8 0 4 3 0 1 0-8 0m20 0a4 3 0 1 0 8 0 4 3 0 1 0-8 0"],
  ["eye", "M58 69v1.5m14-1.5v1.5"],
  ["line-detail", "M65 70l-2 8h3"],
];

/** @type {Record<string, Shape[]>} */
const SHAPES_BY_RANK = {
  K: [
    ["hair", "M48 54c-6 10-3 20-7 29-2 8 6 12 12 9h24c6 3 14-1 12-9-4-9-1-19-7-29z"],
    ROBE,
    ["gold-trim", "M53 108h24l-2 32H55z"],
    [
      "white-trim",
      "M50 97c-10 2-18 7-22 14 9 6 17 15 20 29h8c1-16 0-30-6-43m30 0c9 2 16 6 20 11v5c-9 5-15 14-18 27h-8c-1-16 0-30 6-43",
    ],
    ["eye", "M39 110v2m9-5v2m0 11v2m43-14v2m-9-3v2m0 11v2"],
    ...FACE,
    ["hair", "M49 74c2 6 6 8 16 8s14-2 16-8c4 18-5 30-16 39-11-9-20-21-16-39"],
    ["hair", "M65 80c-5-3-8 4-14 2 2 7 11 6 14 2 3 4 12 5 14-2-6 2-9-5-14-2"],
    ["line-detail", "M54 65q4-3 8-1m6 0q4-2 8 1M62 90q3 2 6 0m-9 5 2 7m10-7-2 7m-4-5v9"],
    ["robe", "M50 48c0-22 30-22 30 0z"],
    ["gold-trim", "M47 53l-4-23 12 12 10-19 10 19 12-12-4 23z"],
    ["gold-trim", "M46 51q19-4 38 0v8q-19-4-38 0zM62 20a3 3 0 1 0 6 0 3 3 0 1 0-6 0"],
    ["jewel", "M65 42v.1M54 54v.1M65 53v.1M76 54v.1"],
  ],
  Q: [
    ["hair", "M65 46c-20 0-23 16-22 28 1 10-9 18-5 30h54c4-12-6-20-5-30 1-12-2-28-22-28"],
    ROBE,
    ["gold-trim", "M46 102l-7 3c4 14 8 24 9 35h6zm38 0 7 4c-4 13-8 23-9 34h-6z"],
    ["white-trim", "M55 97l-14 1c1 12 11 19 24 18 13 1 23-6 24-18l-14-1z"],
    ["skin", "M58 95l-8 5c2 8 8 11 15 11s13-3 15-11l-8-5z"],
    ...FACE,
    ["pearls", "M56 99q9 11 18 0M48 80v4m34-4v4"],
    ["hair", "M65 54c-3 8-10 11-18 16-2-12 3-21 18-21s20 9 18 21c-8-5-15-8-18-16"],
    ["line-detail", "M54 68q4-2 7 0m8 0q3-2 7 0"],
    ["lips", "M60 84q3-2 5-.5 2-1.5 5 .5-5 6-10 0"],
    ["gold-trim", "M50 53l-5-17q8 8 10 6l1-10 5 8 4-14 4 14 5-8 1 10q2 2 10-6l-5 17q-15-5-30 0"],
    ["pearls", "M45 34v.1M56 30v.1M65 24v.1M74 30v.1M85 34v.1"],
    ["jewel", "M65 45v.1"],
  ],
  J: [
    ["hair", "M48 55c-4 9-2 17-5 24-1 7 6 9 11 6h22c5 3 12 1 11-6-3-7-1-15-5-24z"],
    ROBE,
    ["gold-trim", "M34 110l7-5 5 35h-8zm62 0-7-5-5 35h8z"],
    ...FACE,
    ["white-trim", "M56 96l-9 6 9 12 9-9 9 9 9-12-9-6-9 9z"],
    ["hair", "M48 56h34v11l-6-8c-8 4-16 3-22 1l-6 8z"],
    ["line-detail", "M55 66h6m8-1q4-3 7 0M60 84q6 4 11-2"],
    ["white-trim", "M72 48c-3-16 5-29 21-33 2 14-4 27-21 33"],
    ["line-detail", "M73 46q6-15 15-24"],
    ["robe", "M47 56c-11-5-5-17 13-19 16-2 33 6 29 13l-6 6z"],
    ["gold-trim", "M46 54q19-6 38-2v7q-19-4-38 2z"],
    ["jewel", "M76 54.5v.1"],
  ],
};

/** @param {string} rank J, Q or K */
export function createFaceCardArt(rank) {
  return SHAPES_BY_RANK[rank].map(([className, d]) =>
    createSvgElement("path", { class: `face-art ${className}`, d }),
  );
}
