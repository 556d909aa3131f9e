import {cycleOf, instant, wrapped} from './basics.js';
import {bezierParameter, cubicAt} from './bezier.js';
import {isBezier} from './file.js';

/** @import {CurveJson, KeyJson} from './file.js' */

/**
 * The inner control points of a segment, as [x1, y1, x2, y2]: shares of its time, and values.
 * @param {KeyJson} from
 * @param {KeyJson} to
 */
function controlsOf(from, to) {
    const width = to.time - from.time;
    if (!from.out || !to.in || width < instant)
        return undefined;
    // A handle that is longer than its segment is scaled down to fit.
    const [out, into] = [from.out, to.in].map(handle => handle.map(part => part * Math.min(1, width / Math.abs(handle[0]))));
    return [out[0] / width, Number(from.value) + out[1], 1 + into[0] / width, Number(to.value) + into[1]];
}

/** Straight lines, holds and Béziers between keys. */
export class Curve {
    /** For each key, the control points of the Bézier that starts there, if one does. */
    #controls;

    /**
     * @param {CurveJson} json
     * @param {number[]} values One for each key.
     */
    constructor({keys, before = 'hold', after = 'hold'}, values) {
        this.times = keys.map(key => key.time);
        this.holds = keys.map(key => key.ease === 'hold');
        this.#controls = keys.map((key, index) => isBezier(key) && keys[index + 1] ? controlsOf(key, keys[index + 1]) : undefined);
        this.values = values;
        this.before = before;
        this.after = after;
    }

    /** @param {number} time */
    at(time) {
        const {times, values} = this;
        const last = times.length - 1;
        const isEarly = time < times[0] - instant;
        if (!isEarly && time <= times[last] + instant)
            return this.#inside(time);

        const [rule, end, segment] = isEarly ? [this.before, 0, 0] : [this.after, last, last - 1];
        const span = times[last] - times[0];
        if (rule === 'hold' || span < instant)
            return values[end];
        if (rule === 'linear')
            return values[end] + this.#endSlope(segment, end) * (time - times[end]);
        const cycle = cycleOf(time - times[0], span);
        const along = wrapped(time - times[0], span);
        if (rule === 'pingpong' && cycle % 2 !== 0)
            return this.#inside(times[last] - along);
        return this.#inside(times[0] + along) + (rule === 'offset' ? cycle * (values[last] - values[0]) : 0);
    }

    /** @param {number} key */
    #slope(key) {
        const width = this.times[key + 1] - this.times[key];
        return this.holds[key] || !(width >= instant) ? 0 : (this.values[key + 1] - this.values[key]) / width;
    }

    /**
     * @param {number} segment
     * @param {number} end The key at one of its ends.
     */
    #endSlope(segment, end) {
        const controls = this.#controls[segment];
        if (!controls)
            return this.#slope(segment);
        const [x1, y1, x2, y2] = controls;
        const points = [[0, this.values[segment]], [x1, y1], [x2, y2], [1, this.values[segment + 1]]];
        const [[x, y], ...others] = end === segment ? points : points.reverse();
        const [towardX, towardY] = others.find(other => other[0] !== x || other[1] !== y) ?? [x, y];
        return towardX === x ? 0 : (towardY - y) / (towardX - x) / (this.times[segment + 1] - this.times[segment]);
    }

    /** @param {number} time */
    #inside(time) {
        const key = Math.max(countUpTo(this.times, time + instant) - 1, 0);
        const since = Math.max(time - this.times[key], 0);
        const controls = this.#controls[key];
        if (!controls)
            return this.values[key] + this.#slope(key) * since;
        const parameter = bezierParameter(controls[0], controls[2], since / (this.times[key + 1] - this.times[key]));
        return cubicAt(this.values[key], controls[1], controls[3], this.values[key + 1], parameter);
    }
}

/**
 * How many of the sorted `times` are at or before `time`.
 * @param {number[]} times
 * @param {number} time
 */
export function countUpTo(times, time) {
    let low = 0;
    for (let high = times.length; low < high;) {
        const middle = (low + high) >>> 1;
        if (times[middle] <= time)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}
