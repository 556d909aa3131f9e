import {unitVector} from './basics.js';

/** @import {Point} from './basics.js' */
/** @import {Motion} from './machine.js' */

/** Cosines that differ by less are a tie. */
const sameAngle = 1e-9;
/** Ties that the present point is not part of go to the earliest of these: sideways first, and up or down last. */
const pointsByPreference = [0, 4, 1, 3, 7, 5, 2, 6];

/** @type {(point: number) => number} The index in `compassPoints` of the one across x = 0. */
export const mirroredPoint = point => (12 - point) % 8;

/**
 * The nearest point that a compass has, or if `mirrors`, that it can show by mirroring.
 * @param {Motion[]} motions
 * @param {Point} direction Not (0, 0).
 * @param {boolean} mirrors
 * @param {number} present It wins a tie.
 */
export function nearestPoint(motions, {x, y}, mirrors, present) {
    const length = Math.hypot(x, y);
    let [nearest, best] = [present, -2];
    for (const point of [present, ...pointsByPreference]) {
        const [alongX, alongY] = unitVector(45 * point);
        const cosine = (alongX * x + alongY * y) / length;
        if ((motions[point].stops.length > 0 || (mirrors && motions[mirroredPoint(point)].stops.length > 0)) && cosine > best + sameAngle)
            [nearest, best] = [point, cosine];
    }
    return nearest;
}
