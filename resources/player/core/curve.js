import {cycleOf, instant, wrapped} from './basics.js';

/** @import {CurveJson} from './basics.js' */

/** Straight lines and holds between keys. */
export class Curve {
    /**
     * @param {CurveJson} json
     * @param {number[]} values One for each key.
     */
    constructor({keys, before = 'hold', after = 'hold'}, values) {
        this.times = keys.map(key => key.time);
        this.holds = keys.map(key => key.ease === 'hold');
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
            return values[end] + this.#slope(segment) * (time - times[end]);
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

    /** @param {number} time */
    #inside(time) {
        const key = Math.max(countUpTo(this.times, time + instant) - 1, 0);
        return this.values[key] + this.#slope(key) * Math.max(time - this.times[key], 0);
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
