/** @typedef {[number, number, number, number, number, number]} Matrix [a, b, c, d, e, f], as in SVG and canvas. */
/** @typedef {{x: number, y: number}} Point */

/** Times closer than this are one instant. */
export const instant = 1e-9;
/** A step that would pass more events than this is cut short. */
export const mostEvents = 1e6;
/** No number of a file, and no input or target, is larger. */
export const largestNumber = 1e15;

// A node's state is a row of numbers.
export const slots = {
    x: 0, y: 1, rotation: 2, scaleX: 3, scaleY: 4, opacity: 5, tint: 6, frame: 9, flipX: 10, flipY: 11, visible: 12, order: 13, skew: 14,
    flash: 15, flashColor: 16, scale: 19, stretch: 20,
};
export const defaultRow = [0, 0, 0, 1, 1, 1, 1, 1, 1, -1, 0, 0, 1, 0, 0, 0, 1, 1, 1, 1, 1];
export const rowSize = defaultRow.length;

/** @type {(cell: number) => boolean} Whether a cell of the rows is mixed by weight, or else taken from the heaviest play. */
export const isWeighted = cell => cell % rowSize < slots.frame || cell % rowSize >= slots.skew;

/** @type {(value: number, low: number, high: number) => number} */
export const clamp = (value, low, high) => Math.min(Math.max(value, low), high);
/** @type {(value: number) => number} */
export const finiteOrZero = value => Number.isFinite(value) ? value : 0;
/** @type {(time: number, period: number) => number} */
export const cycleOf = (time, period) => Math.floor((time + instant) / period);
/** @type {(time: number, period: number) => number} */
export const wrapped = (time, period) => clamp(time - cycleOf(time, period) * period, 0, period);
/** @type {(color: string) => number[]} */
export const channelsOf = color => [1, 3, 5].map(at => parseInt(color.slice(at, at + 2), 16) / 255);

/**
 * @template T
 * @param {Map<string, T>} parts
 * @param {string} name
 * @param {string} kind
 */
export function named(parts, name, kind) {
    const part = parts.get(name);
    if (part === undefined)
        throw new Error(`Fliptween: there is no ${kind} named ${JSON.stringify(name)}`);
    return part;
}

/**
 * @param {number} value
 * @param {string} what
 * @param {number} [least]
 */
export function checked(value, what, least = -Infinity) {
    if (!Number.isFinite(value) || value < least)
        throw new RangeError(`Fliptween: ${what} cannot be ${value}`);
    return value;
}

/**
 * @param {number} value
 * @param {string} what
 */
export function checkedSize(value, what) {
    if (Math.abs(checked(value, what)) > largestNumber)
        throw new RangeError(`Fliptween: ${what} cannot be ${value}, which is beyond 1e15`);
    return value;
}

/**
 * The cosine and sine, exact at right angles, so that pixel art stays on its grid.
 * @param {number} degrees
 */
export function unitVector(degrees) {
    const snap = degrees % 90 === 0 ? Math.round : Number;
    return [snap(Math.cos(degrees * Math.PI / 180)), snap(Math.sin(degrees * Math.PI / 180))];
}

/**
 * `a` after `b`.
 * @param {Matrix} a
 * @param {Matrix} b
 * @returns {Matrix}
 */
export function multiply(a, b) {
    return [a[0] * b[0] + a[2] * b[1], a[1] * b[0] + a[3] * b[1], a[0] * b[2] + a[2] * b[3], a[1] * b[2] + a[3] * b[3],
        a[0] * b[4] + a[2] * b[5] + a[4], a[1] * b[4] + a[3] * b[5] + a[5]];
}

/**
 * For a renderer that can only multiply and add. Art is drawn times `dimmed`, and then its silhouette is added in
 * `added`. The sum is the art under its tint and its flash, also where it is partly clear.
 * @param {{drawTint: number[], drawFlash: number, drawFlashColor: number[]}} node
 */
export function flashPasses({drawTint, drawFlash, drawFlashColor}) {
    return {dimmed: drawTint.map(channel => channel * (1 - drawFlash)), added: drawFlashColor.map(channel => channel * drawFlash)};
}

/**
 * A plain colour under a node's tint and flash, as 0xrrggbb.
 * @param {number[]} color
 * @param {Parameters<typeof flashPasses>[0]} node
 */
export function shownColor(color, node) {
    const {dimmed, added} = flashPasses(node);
    return packColor(color.map((channel, index) => channel * dimmed[index] + added[index]));
}

/**
 * As 0xrrggbb.
 * @param {number[]} channels From 0 to 1.
 * @param {number[]} [tint] Multiplies them.
 */
export function packColor(channels, tint = [1, 1, 1]) {
    return channels.reduce((packed, channel, index) => packed << 8 | Math.round(255 * channel * tint[index]), 0);
}
