import {clamp, cycleOf, instant, wrapped} from './basics.js';
import {countUpTo} from './curve.js';

/** @import {Cue, Timeline} from './timeline.js' */

/**
 * How far a playhead goes. Never 0 unless `speed` is, even where the product underflows: a play that starts at its end
 * must move to fire its events and finish.
 * @param {number} speed
 * @param {number} seconds
 */
export function distanceAt(speed, seconds) {
    return Math.sign(speed) * Math.max(Math.abs(speed) * seconds, Number.MIN_VALUE);
}

/** A position in one animation, which finds the events that it passes. */
export class Playhead {
    /** In the animation's period, so on a ping-pong's way back it is past the duration. */
    position = 0;
    /** Whether a `once` animation stands at the end that it last ran into. */
    finished = false;
    /** Until it has, its next move fires the events at its position too. */
    hasMoved = false;

    /**
     * @param {Timeline} timeline
     * @param {number} time
     * @param {boolean} [hasMoved]
     */
    constructor(timeline, time, hasMoved = false) {
        this.timeline = timeline;
        this.seek(time);
        this.hasMoved = hasMoved;
    }

    /** @param {number} time */
    seek(time) {
        const {repeats, period} = this.timeline;
        const to = repeats ? wrapped(time, period) : this.timeline.localTime(time);
        // A new place is a new start, so a rewound play fires its events at 0 again.
        this.hasMoved &&= Math.abs(to - this.position) <= instant;
        this.position = to;
        this.finished = false;
    }

    /**
     * The same seconds into another animation, as nearly as that allows.
     * @param {Timeline} timeline
     */
    carriedTo(timeline) {
        const carried = new Playhead(timeline, this.position, this.hasMoved);
        if (timeline.repeats && this.position < timeline.period - instant)
            carried.position = this.position;
        carried.finished = this.finished && Math.min(carried.distanceToEnd(1), carried.distanceToEnd(-1)) <= instant;
        return carried;
    }

    /** @param {number} direction */
    distanceToEnd(direction) {
        if (this.timeline.loop !== 'once')
            return Infinity;
        return direction > 0 ? this.timeline.duration - this.position : this.position;
    }

    /**
     * Calls `meet` for each event that the move reaches, in order and with the distance to it, until that returns false.
     * @param {number} by
     * @param {(cue: Cue, along: number) => boolean} meet
     */
    move(by, meet) {
        if (by === 0)
            return;
        const {cues, cueTimes, repeats, period} = this.timeline;
        const to = repeats ? this.position + by : this.timeline.localTime(this.position + by);

        // A move covers the instant at which it ends, and the first one also that at which it starts.
        const sign = Math.sign(by);
        const from = this.position + sign * (this.hasMoved ? instant : -instant);
        for (let index = countUpTo(cueTimes, from) - (sign < 0 ? 1 : 0); cues.length > 0; index += sign) {
            const laps = Math.floor(index / cues.length);
            const cue = cues[index - laps * cues.length];
            const place = laps * period + cue.time;
            if ((laps !== 0 && !repeats) || sign * (place - to) > instant)
                break;
            if ((sign > 0 || place < from) && !meet(cue, sign * (place - this.position)))
                break;
        }
        this.hasMoved = true;
        // Not snapped to the period's start, so that many small steps sum as one large one does.
        this.position = clamp(to - (repeats ? cycleOf(to, period) * period : 0), -instant, period);
        this.finished = this.distanceToEnd(by) <= instant;
    }
}
