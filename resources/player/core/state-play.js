import {instant, isWeighted} from './basics.js';
import {Fade} from './play.js';
import {Playhead} from './playhead.js';

/** @import {Motion} from './machine.js' */
/** @import {Timeline} from './timeline.js' */

/** The motion of a state, while it is the present one or fades out: one animation, or two neighbours of a blend. */
export class StatePlay {
    /** @type {Timeline | undefined} The heavier animation, which gives the frames and events. Undefined if the state plays nothing. */
    lead;
    /** @type {Timeline | undefined} */
    partner;
    /** From 0 to a half. */
    partnerShare = 0;
    /** Passes of its animations, which both share. From 4 on it goes back by 2, which no loop or ping-pong shows. */
    phase = 0;
    /** 0 or more. */
    speed = 1;
    hasMoved = false;
    fade = new Fade(1, 1, 0);

    /**
     * Takes the animations that `motion` has for these inputs, and keeps the phase.
     * @param {Motion} motion
     * @param {number[]} inputs
     */
    weigh({by, stops}, inputs) {
        const value = by?.(inputs) ?? 0;
        const index = stops.findIndex(stop => stop.value > value);
        if (index <= 0) {
            Object.assign(this, {lead: stops.at(index)?.timeline, partner: undefined, partnerShare: 0});
            return;
        }
        const [under, above] = [stops[index - 1], stops[index]];
        const share = (value - under.value) / (above.value - under.value);
        const [heavier, lighter] = share >= 0.5 ? [above, under] : [under, above];
        this.lead = heavier.timeline;
        this.partnerShare = Math.min(share, 1 - share);
        this.partner = this.partnerShare > 0 ? lighter.timeline : undefined;
    }

    /** Seconds of one pass at a speed of 1. */
    get passLength() {
        return (1 - this.partnerShare) * (this.lead?.duration ?? 0) + this.partnerShare * (this.partner?.duration ?? 0);
    }

    /** 0 if a pass takes no time. */
    get passesPerSecond() {
        return this.passLength > instant ? this.speed / this.passLength : 0;
    }

    /** Seconds of the lead in each second. Never 0 unless `speed` is, so that even one of no length fires its events. */
    get leadPace() {
        const duration = this.lead?.duration ?? 0;
        return duration > instant && this.passLength > instant ? this.passesPerSecond * duration : Math.min(this.speed, instant);
    }

    /** @param {Timeline} timeline The lead or its partner. */
    playheadIn(timeline) {
        return new Playhead(timeline, this.phase * timeline.duration, this.hasMoved);
    }

    /**
     * Starts at the share of its cycle that `other` has reached.
     * @param {StatePlay} other
     */
    takePhaseOf(other) {
        if (!this.lead || !other.lead)
            return;
        const playhead = other.playheadIn(other.lead);
        // One that has run to its end hands over the start of the next cycle.
        if (other.lead.duration <= instant || playhead.distanceToEnd(1) <= instant)
            return;
        this.phase = playhead.position / other.lead.period * (this.lead.loop === 'pingpong' ? 2 : 1);
        this.hasMoved = other.hasMoved;
    }

    /** @param {number} seconds */
    advance(seconds) {
        this.phase += seconds * this.passesPerSecond;
        if (this.phase >= 4)
            this.phase = 2 + this.phase % 2;
        this.hasMoved ||= this.speed > 0;
        this.fade.elapsed += seconds;
    }

    /**
     * Adds to `mixed`, by its weight, how its animations differ from `base` in what they drive.
     * @param {Float64Array} base
     * @param {Float64Array} mixed
     * @param {boolean} isPresent Only the present state gives frames and switches.
     */
    mix(base, mixed, isPresent) {
        /** @type {(timeline: Timeline | undefined, weight: number, givesFrames: boolean) => void} */
        const mixIn = (timeline, weight, givesFrames) => {
            if (!timeline)
                return;
            const time = timeline.localTime(this.phase * timeline.duration);
            for (const {cell, curve} of timeline.tracks) {
                if (isWeighted(cell))
                    mixed[cell] += weight * (curve.at(time) - base[cell]);
                else if (givesFrames)
                    mixed[cell] = curve.at(time);
            }
        };
        mixIn(this.lead, this.fade.weight * (1 - this.partnerShare), isPresent);
        mixIn(this.partner, this.fade.weight * this.partnerShare, false);
    }

    /**
     * Moves to the animations of the same names, and keeps its seconds into the pass. True if one is gone or has another length.
     * @param {Map<string, Timeline>} animations
     */
    carryTo(animations) {
        const [lead, partner] = [this.lead, this.partner].map(timeline => timeline && animations.get(timeline.name));
        const was = this.lead?.duration ?? 0;
        const hasLost = Boolean((this.lead && !lead) || (this.partner && !partner));
        Object.assign(this, {lead, partner, partnerShare: partner ? this.partnerShare : 0});
        if (!lead || lead.duration === was)
            return hasLost;
        const passes = lead.repeats ? this.phase % (lead.period / lead.duration) : Math.min(this.phase, 1);
        this.phase = Math.min(passes * was / Math.max(lead.duration, instant), 3);
        return true;
    }
}
