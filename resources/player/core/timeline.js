import {clamp, instant, wrapped} from './basics.js';

/** @import {Curve} from './curve.js' */
/** @import {AnimationJson} from './file.js' */

/** @typedef {{time: number, name: string, node: string}} Cue `node` is empty for an event of the animation itself. */

/** One animation of a scene. */
export class Timeline {
    /**
     * @param {AnimationJson} json
     * @param {number} fade The project's.
     * @param {{cell: number, curve: Curve}[]} tracks
     */
    constructor(json, fade, tracks) {
        this.name = json.name;
        this.duration = json.duration;
        this.loop = json.loop ?? 'once';
        this.fade = json.fade ?? fade;
        // Animations of no length that followed each other would never let time pass.
        this.next = json.duration >= 1e-6 ? json.next : undefined;
        /** @type {Cue[]} */
        this.events = (json.events ?? []).map(({time, name, meta}) => ({time, name, node: typeof meta?.node === 'string' ? meta.node : ''}))
            .sort((a, b) => a.time - b.time);
        this.tracks = tracks;
        this.repeats = this.loop !== 'once' && this.duration > instant;
        /** Seconds until it repeats. */
        this.period = this.loop === 'pingpong' ? 2 * this.duration : this.duration;
        const inner = this.events.filter(({time}) => time > instant && time < this.duration - instant);
        const back = this.loop === 'pingpong' ? inner.map(cue => ({...cue, time: this.period - cue.time})) : [];
        /** The events of one period, with a ping-pong's way back. */
        this.cues = this.events.concat(back.reverse());
        this.cueTimes = this.cues.map(cue => cue.time);
    }

    /**
     * Any time, wrapped, turned or stopped into one pass.
     * @param {number} time
     */
    localTime(time) {
        const along = this.repeats ? wrapped(time, this.period) : clamp(time, 0, this.duration);
        return along > this.duration ? this.period - along : along;
    }

    /**
     * @param {number} time
     * @param {Float64Array} rows
     */
    apply(time, rows) {
        const local = this.localTime(time);
        for (const {cell, curve} of this.tracks)
            rows[cell] = curve.at(local);
    }
}
