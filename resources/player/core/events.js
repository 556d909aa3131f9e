import {instant, mostEvents} from './basics.js';

/** @import {Play} from './play.js' */
/** @import {Cue} from './timeline.js' */

/**
 * A text that does not apply is empty.
 * @typedef {object} PlayerEvent
 * @property {'named' | 'finished' | 'interrupted' | 'arrived'} kind `named` is an event of an animation. Each play ends in `finished` or `interrupted`.
 * @property {string} name
 * @property {string} node The one that arrived, or whose frame or bounce fired the event.
 * @property {string} animation
 * @property {Play | undefined} play Undefined for an arrival, and for the animation of a state.
 */
/**
 * `eventsBefore` is the number of the step's other events that came before it.
 * @typedef {{kind: 'entered' | 'left', machine: string, state: string, eventsBefore: number}} StateEvent
 */

/** A player's events, from when they happen until a step has returned them. */
export class EventQueue {
    /** @type {PlayerEvent[]} */
    pending = [];
    /** @type {StateEvent[]} */
    pendingStates = [];
    /** Whether the present step, or else the last one, had to leave events out. */
    hasOverflowed = false;
    /** @type {{after: number, event: PlayerEvent}[]} */
    #met = [];

    /**
     * @param {StateEvent['kind']} kind
     * @param {string} machine
     * @param {string} state
     */
    pushState(kind, machine, state) {
        this.pendingStates.push({kind, machine, state, eventsBefore: this.pending.length});
    }

    /**
     * Notes an event that a playhead has met. False once there are too many.
     * @param {number} after Seconds into the present move.
     * @param {Cue} cue
     * @param {string} animation
     * @param {Play} [play]
     */
    meet(after, {name, node}, animation, play) {
        this.hasOverflowed ||= this.pending.length + this.#met.length >= mostEvents;
        if (!this.hasOverflowed)
            this.#met.push({after, event: {kind: 'named', name, node, animation, play}});
        return !this.hasOverflowed;
    }

    /** Queues what all playheads have met, in order of time. */
    endMove() {
        this.#met.sort((a, b) => Math.abs(a.after - b.after) > instant ? a.after - b.after : 0);
        for (const {event} of this.#met.splice(0))
            this.pending.push(event);
    }
}
