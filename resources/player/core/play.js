import {checked, clamp, cycleOf, instant, mostEvents, wrapped} from './basics.js';
import {countUpTo} from './curve.js';

/** @import {PlayOptions} from './player.js' */
/** @import {Timeline} from './timeline.js' */

/** One run of one animation. A player makes them. */
export class Play {
    /** @type {'active' | 'finished' | 'leaving'} Only an active play can still report its end. */
    state = 'active';
    /** Whether a `once` animation stands at the end that it last ran into. */
    finished = false;
    /** In the animation's period, so on a ping-pong's way back it is past the duration. */
    position = 0;
    #hasMoved = false;
    #fade = {from: 0, to: 0, length: 0, elapsed: 0};

    /**
     * @param {Timeline} timeline
     * @param {boolean} isLayer
     * @param {Required<PlayOptions>} options
     */
    constructor(timeline, isLayer, {fade, weight, speed, start}) {
        this.timeline = timeline;
        this.isLayer = isLayer;
        this.speed = speed;
        /** Seconds that a layer takes to leave when it finishes. */
        this.fadeOut = fade;
        this.seek(start);
        this.setWeight(weight, fade);
    }

    get animation() {
        return this.timeline.name;
    }

    /** The playhead, from 0 to the animation's duration. */
    get time() {
        return this.timeline.localTime(this.position);
    }

    get isFading() {
        return this.#fade.elapsed < this.#fade.length - instant;
    }

    get weight() {
        const {from, to, length, elapsed} = this.#fade;
        return this.isFading ? from + (to - from) * elapsed / length : to;
    }

    /**
     * Does nothing once the play is leaving.
     * @param {number} weight
     * @param {number} [fade] Seconds to get there.
     */
    setWeight(weight, fade = 0) {
        if (this.state !== 'leaving')
            this.#fade = {from: this.weight, to: checked(weight, 'a weight', 0), length: checked(fade, 'a fade', 0), elapsed: 0};
    }

    /**
     * Fires no events.
     * @param {number} time
     */
    seek(time) {
        const {repeats, period} = this.timeline;
        const to = repeats ? wrapped(checked(time, 'a time'), period) : this.timeline.localTime(checked(time, 'a time'));
        // A new place is a new start, so a rewound play fires its events at 0 again.
        this.#hasMoved &&= Math.abs(to - this.position) <= instant;
        this.position = to;
        this.finished = false;
    }

    /**
     * For `Player`, as are the two after it.
     * @param {number} from The weight to leave from.
     * @param {number} fade
     */
    leave(from, fade) {
        this.state = 'leaving';
        this.#fade = {from, to: 0, length: fade, elapsed: 0};
    }

    /** @param {number} direction */
    distanceToEnd(direction) {
        if (this.timeline.loop !== 'once')
            return Infinity;
        return direction > 0 ? this.timeline.duration - this.position : this.position;
    }

    /**
     * Adds the events that it passes to `passed`, each with the seconds until it happens.
     * @param {number} direction 1 or -1.
     * @param {number} seconds
     * @param {{after: number, name: string, play: Play}[]} passed
     */
    move(direction, seconds, passed) {
        this.#fade.elapsed += seconds;
        if (this.speed === 0)
            return;
        // Never 0, even where the product underflows: a play that starts at its end must move to fire and finish.
        const by = direction * Math.sign(this.speed) * Math.max(Math.abs(this.speed) * seconds, Number.MIN_VALUE);
        const {cues, cueTimes, repeats, period} = this.timeline;
        const to = repeats ? this.position + by : this.timeline.localTime(this.position + by);

        // A move covers the instant at which it ends, and the first one also that at which it starts.
        const sign = Math.sign(by);
        const from = this.position + sign * (this.#hasMoved ? instant : -instant);
        let index = countUpTo(cueTimes, from) - (sign < 0 ? 1 : 0);
        for (; cues.length > 0 && this.state !== 'leaving' && passed.length < mostEvents; index += sign) {
            const laps = Math.floor(index / cues.length);
            const {time, name} = cues[index - laps * cues.length];
            const place = laps * period + time;
            if ((laps !== 0 && !repeats) || sign * (place - to) > instant)
                break;
            if (sign > 0 || place < from)
                passed.push({after: sign * (place - this.position) / Math.abs(this.speed), name, play: this});
        }
        this.#hasMoved = true;
        // Not snapped to the period's start, so that many small steps sum as one large one does.
        this.position = clamp(to - (repeats ? cycleOf(to, period) * period : 0), -instant, period);
        this.finished = this.distanceToEnd(by) <= instant;
    }
}
