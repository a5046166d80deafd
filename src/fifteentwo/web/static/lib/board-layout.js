/**
 * Board geometry. Holes lie on streets (rows) of alternating direction, and each street has one track per
 * side.
 */

/** The extra gap between groups of five holes, as a multiple of `holePitch`. */
const HOLE_GROUP_GAP = 0.6;
/** The gap between streets, as a multiple of `trackWidth`. */
const STREET_GAP = 1.15;

/** @typedef {[x: number, y: number]} Point */

export class BoardLayout {
  /**
   * Returns the layout with the largest `holeClearance`. One with more streets must improve on it by over
   * 12%.
   * @param {number} width
   * @param {number} height
   * @param {number} target
   * @param {number} sideCount
   */
  static fit(width, height, target, sideCount) {
    return (target > 61 ? [2, 3, 4, 6] : [1, 2, 3, 4])
      .map((streetCount) => new BoardLayout(width, height, target, sideCount, streetCount))
      .reduce((best, layout) => (layout.holeClearance > best.holeClearance * 1.12 ? layout : best));
  }

  /**
   * @param {number} width
   * @param {number} height
   * @param {number} target
   * @param {number} sideCount
   * @param {number} streetCount
   */
  constructor(width, height, target, sideCount, streetCount) {
    const [length, breadth] = [Math.max(width, height), Math.min(width, height)];
    const breadthInTracks = streetCount * sideCount + (streetCount - 1) * STREET_GAP;
    this.length = length;
    this.isVertical = height > width;
    this.target = target;
    this.sideCount = sideCount;
    this.streetCount = streetCount;
    this.holesPerStreet = (target - 1) / streetCount;
    const lengthInHoles = this.holesPerStreet - 1 + (this.holesPerStreet / 5 - 1) * HOLE_GROUP_GAP;
    /** The distance between the centres of adjacent tracks, in px. */
    this.trackWidth = Math.min(
      breadth / (breadthInTracks + 2.3),
      length / (lengthInHoles * 0.55 + 2 * sideCount + 3),
    );
    this.streetStart = this.trackWidth * (sideCount + STREET_GAP / 2 + 1.1);
    this.streetEnd = length - this.streetStart;
    /** The distance between adjacent holes in a group, in px. */
    this.holePitch = (this.streetEnd - this.streetStart) / lengthInHoles;
    this.streetPitch = this.trackWidth * (sideCount + STREET_GAP);
    // Pegs extend upward from their holes, so the top margin is larger than the bottom margin.
    this.firstStreetOffset =
      (breadth - (streetCount - 1) * this.streetPitch) / 2 + (this.isVertical ? 0 : this.trackWidth * 0.3);
    this.holeClearance = Math.min(this.holePitch * 1.25, this.trackWidth);
  }

  /**
   * Converts main-axis and cross-axis offsets to coordinates.
   * @param {number} mainOffset parallel to the streets
   * @param {number} crossOffset perpendicular to the streets
   * @returns {Point}
   */
  toPoint(mainOffset, crossOffset) {
    return this.isVertical ? [crossOffset, mainOffset] : [mainOffset, crossOffset];
  }

  /** @param {number} hole */
  getStreetIndex(hole) {
    return Math.max(0, Math.min(this.streetCount - 1, Math.floor((hole - 1) / this.holesPerStreet)));
  }

  /**
   * Returns the cross-axis offset of `side`'s track, in px. Tracks are concentric at a bend, so their order
   * reverses on odd streets.
   * @param {number} streetIndex
   * @param {number} side
   */
  getCrossOffset(streetIndex, side) {
    return (
      this.firstStreetOffset +
      streetIndex * this.streetPitch +
      (side - (this.sideCount - 1) / 2) * this.trackWidth * (streetIndex % 2 ? -1 : 1)
    );
  }

  /**
   * Returns the main-axis offset of `hole`, in px.
   * @param {number} hole 0 and -1 are the starting holes
   */
  getMainOffset(hole) {
    if (hole < 1) return this.streetStart + (hole * 0.95 - 1.3) * this.trackWidth;
    const streetIndex = this.getStreetIndex(hole);
    const index = Math.min(hole, this.target - 1) - 1 - streetIndex * this.holesPerStreet;
    const finishOffset = hole < this.target ? 0 : this.trackWidth * 1.9;
    const distance = (index + Math.floor(index / 5) * HOLE_GROUP_GAP) * this.holePitch + finishOffset;
    return streetIndex % 2 ? this.streetEnd - distance : this.streetStart + distance;
  }

  /**
   * @param {number} hole
   * @param {number} side
   */
  getHolePoint(hole, side) {
    const trackIndex = hole < this.target ? side : (this.sideCount - 1) / 2;
    return this.toPoint(this.getMainOffset(hole), this.getCrossOffset(this.getStreetIndex(hole), trackIndex));
  }

  /**
   * Returns SVG path data along `side`'s track, from the start to `hole`.
   * @param {number} hole
   * @param {number} side
   */
  buildTrackPath(hole, side) {
    const lastHole = Math.min(hole, this.target - 1);
    let pathData = `M${this.getHolePoint(-1, side)}`;
    for (let streetIndex = 0; streetIndex < this.getStreetIndex(lastHole); streetIndex++) {
      const bendOffset = streetIndex % 2 ? this.streetStart : this.streetEnd;
      const sweepFlag = Number((streetIndex % 2 === 0) !== this.isVertical);
      pathData += `L${this.toPoint(bendOffset, this.getCrossOffset(streetIndex, side))}`;
      pathData += `A1 1 0 0 ${sweepFlag} ${this.toPoint(bendOffset, this.getCrossOffset(streetIndex + 1, side))}`;
    }
    return `${pathData}L${this.getHolePoint(lastHole, side)}`;
  }
}
