import {checked, instant} from './basics.js';
import {Playhead} from './playhead.js';

/** @import {Timeline} from './timeline.js' */

/**
 * @typedef {object} PlayOptions
 * @property {number} [fade] Seconds. By default the animation's own, or else the project's.
 * @property {number} [weight]
 * @property {number} [speed] Below 0 plays backwards.
 * @property {number} [start] By default 0, or the end for a `once` animation that plays backwards.
 */

/** A weight that moves to its goal at a steady rate. */
export class Fade {
    /** Seconds. */
    elapsed = 0;

    /**
     * @param {number} from
     * @param {number} goal
     * @param {number} length Seconds.
     */
    constructor(from, goal, length) {
        this.from = from;
        this.goal = goal;
        this.length = length;
    }

    get isOver() {
        return this.elapsed >= this.length - instant;
    }

    get weight() {
        return this.isOver ? this.goal : this.from + (this.goal - this.from) * this.elapsed / this.length;
    }
}

/** One run of one animation. A player makes them, and alone changes `state`, `playhead` and `fade`. */
export class Play {
    /** @type {'active' | 'finished' | 'leaving'} Only an active play can still report its end. */
    state = 'active';

    /**
     * @param {Timeline} timeline
     * @param {boolean} isLayer
     * @param {Required<PlayOptions>} options
     */
    constructor(timeline, isLayer, {fade, weight, speed, start}) {
        this.isLayer = isLayer;
        this.speed = speed;
        /** Seconds that a layer takes to leave when it finishes. */
        this.fadeOut = fade;
        this.playhead = new Playhead(timeline, checked(start, 'a time'));
        this.fade = new Fade(0, checked(weight, 'a weight', 0), checked(fade, 'a fade', 0));
    }

    get timeline() {
        return this.playhead.timeline;
    }

    get animation() {
        return this.timeline.name;
    }

    /** In the animation's period, so on a ping-pong's way back it is past the duration. */
    get position() {
        return this.playhead.position;
    }

    /** The playhead, from 0 to the animation's duration. */
    get time() {
        return this.timeline.localTime(this.position);
    }

    /** Whether a `once` animation stands at the end that it last ran into. */
    get finished() {
        return this.playhead.finished;
    }

    get isFading() {
        return !this.fade.isOver;
    }

    get weight() {
        return this.fade.weight;
    }

    /**
     * Does nothing once the play is leaving.
     * @param {number} weight
     * @param {number} [fade] Seconds to get there.
     */
    setWeight(weight, fade = 0) {
        if (this.state !== 'leaving')
            this.fade = new Fade(this.weight, checked(weight, 'a weight', 0), checked(fade, 'a fade', 0));
    }

    /**
     * Fires no events.
     * @param {number} time
     */
    seek(time) {
        this.playhead.seek(checked(time, 'a time'));
    }
}
