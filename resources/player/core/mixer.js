import {checked, isWeighted} from './basics.js';
import {Fade, Play} from './play.js';
import {distanceAt} from './playhead.js';

/** @import {EventQueue} from './events.js' */
/** @import {PlayOptions} from './play.js' */
/** @import {Scene} from './scene.js' */
/** @import {Timeline} from './timeline.js' */

/** Rounding in a fade must not decide between two equal weights: the later play wins. */
const sameWeight = 1e-9;
/** A cross-fade drops plays that are lighter, or frequent ones would keep every play for ever. */
const faintestWeight = 1e-4;

/** Advances a player's plays and combines them. It knows nothing of which animation should play. */
export class Mixer {
    /** @type {Play[]} */
    #plays = [];
    #events;

    /** @param {EventQueue} events */
    constructor(events) {
        this.#events = events;
    }

    /**
     * @param {Timeline} timeline
     * @param {boolean} isLayer
     * @param {PlayOptions} options
     * @param {boolean} isReversed Whether the whole player runs backwards.
     */
    start(timeline, isLayer, {fade = timeline.fade, weight = 1, speed = 1, start}, isReversed) {
        const fromEnd = (isReversed ? -1 : 1) * checked(speed, 'a speed') < 0 && timeline.loop === 'once';
        const play = new Play(timeline, isLayer, {fade, weight, speed, start: start ?? (fromEnd ? timeline.duration : 0)});
        this.#plays.push(play);
        return play;
    }

    /**
     * @param {Timeline} timeline
     * @param {PlayOptions} options
     * @param {boolean} isReversed
     * @param {boolean} hasPoseBelow Whether machines give a pose to fade from.
     */
    crossFade(timeline, options, isReversed, hasPoseBelow) {
        const total = this.#baseWeight();
        const leaving = this.#plays.filter(play => !play.isLayer);
        const fade = options.fade ?? (total > 0 || hasPoseBelow ? timeline.fade : 0);
        const incoming = this.start(timeline, false, {...options, fade}, isReversed);
        // All leave together, from the share that each has now, so the sum stays 1.
        for (const play of leaving)
            this.interrupt(play, fade, play.weight / Math.max(total, 1));
        this.#plays = this.#plays.filter(play => play === incoming || play.isLayer || play.weight >= faintestWeight);
        return incoming;
    }

    /**
     * @param {Play} play
     * @param {number} fade
     * @param {number} [weight] To leave from.
     */
    interrupt(play, fade, weight = play.weight) {
        if (play.state === 'active')
            this.#report('interrupted', play);
        play.state = 'leaving';
        play.fade = new Fade(weight, 0, fade);
    }

    /**
     * Seconds until a play finishes, up to `most`.
     * @param {number} direction 1 or -1.
     * @param {number} most
     */
    timeToNextFinish(direction, most) {
        for (const play of this.#plays) {
            if (checked(play.speed, 'a speed') !== 0 && play.state === 'active')
                most = Math.min(most, play.playhead.distanceToEnd(direction * play.speed) / Math.abs(play.speed));
        }
        return most;
    }

    /**
     * By no more than `timeToNextFinish`.
     * @param {number} direction
     * @param {number} seconds
     */
    advance(direction, seconds) {
        for (const play of this.#plays) {
            play.playhead.move(distanceAt(direction * play.speed, seconds), (cue, along) =>
                play.state !== 'leaving' && this.#events.meet(along / Math.abs(play.speed), cue, play.animation, play));
            play.fade.elapsed += seconds;
        }
        this.#events.endMove();
        this.#plays = this.#plays.filter(play => play.state !== 'leaving' || play.isFading);
        for (const play of this.#plays.filter(({state, finished}) => state === 'active' && finished)) {
            play.state = 'finished';
            this.#report('finished', play);
            if (play.isLayer)
                this.interrupt(play, play.fadeOut);
        }
    }

    /**
     * Puts the plays over `mixed`, which comes at rest or in the machines' pose.
     * @param {Float64Array} rest
     * @param {Float64Array} mixed
     * @param {boolean} isOverMachines
     */
    mix(rest, mixed, isOverMachines) {
        const total = this.#baseWeight();
        // The machines' pose has the weight that the plays leave.
        const left = isOverMachines ? 1 - Math.min(total, 1) : 0;
        for (let cell = 0; isOverMachines && total > 0 && cell < rest.length; ++cell)
            mixed[cell] += isWeighted(cell) ? (1 - left) * (rest[cell] - mixed[cell]) : 0;

        // Frames and switches come from the heaviest play, or the newest of equals.
        let heaviest = left;
        /** @type {Map<number, number>} The cells that layers have taken, and their weights. */
        const taken = new Map();
        for (const play of [...this.#plays].sort((a, b) => Number(a.isLayer) - Number(b.isLayer))) {
            const weight = play.isLayer ? play.weight : play.weight / Math.max(total, 1);
            if (weight <= 0)
                continue;
            const leads = !play.isLayer && weight >= heaviest - sameWeight;
            // At full weight, the mix is exactly what sampling it alone gives.
            const replaces = leads && weight === 1;
            heaviest = leads ? weight : heaviest;
            for (let cell = 0; leads && cell < rest.length; ++cell)
                mixed[cell] = replaces || !isWeighted(cell) ? rest[cell] : mixed[cell];
            const {time} = play;
            for (const {cell, curve} of play.timeline.tracks) {
                if (isWeighted(cell) && !replaces) {
                    mixed[cell] += weight * (curve.at(time) - rest[cell]);
                } else if (leads) {
                    mixed[cell] = curve.at(time);
                } else if (play.isLayer && weight >= (taken.get(cell) ?? heaviest) - sameWeight) {
                    taken.set(cell, weight);
                    mixed[cell] = curve.at(time);
                }
            }
        }
    }

    /**
     * Moves each play to the animation of its name. One whose animation is gone is interrupted, with an empty name.
     * @param {Scene} scene
     */
    setScene({animations}) {
        for (const play of this.#plays) {
            const timeline = animations.get(play.animation);
            if (timeline)
                play.playhead = play.playhead.carriedTo(timeline);
            else
                this.interrupt(play, 0);
        }
        this.#plays = this.#plays.filter(play => animations.has(play.animation));
        for (const event of this.#events.pending.filter(({animation}) => !animations.has(animation)))
            event.animation = '';
    }

    #baseWeight() {
        return this.#plays.reduce((sum, play) => sum + (play.isLayer ? 0 : play.weight), 0);
    }

    /**
     * @param {'finished' | 'interrupted'} kind
     * @param {Play} play
     */
    #report(kind, play) {
        this.#events.pending.push({kind, name: '', node: '', animation: play.animation, play});
    }
}
