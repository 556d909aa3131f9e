import {checked, instant, isWeighted, mostEvents} from './basics.js';
import {Play} from './play.js';
import {Pose} from './pose.js';

/** @import {Scene} from './scene.js' */

/**
 * `named` is an event of the animation. Each play ends in one of the other two, whose `name` is empty.
 * @typedef {{kind: 'named' | 'finished' | 'interrupted', name: string, animation: string, play: Play}} PlayerEvent
 */
/**
 * @typedef {object} PlayOptions
 * @property {number} [fade] Seconds. By default the animation's own, or else the project's.
 * @property {number} [weight]
 * @property {number} [speed] Below 0 plays backwards.
 * @property {number} [start] By default 0, or the end for a `once` animation that plays backwards.
 */

/** Plays and mixes a scene's animations for one character. */
export class Player {
    /** Of the whole player. Below 0 every playhead turns round, while fades still run forwards. */
    speed = 1;
    paused = false;
    /** @type {Play | undefined} The latest `play`, or the animation that followed it. */
    current;
    /** @type {Play[]} */
    #plays = [];
    /** @type {PlayerEvent[]} */
    #pending = [];
    /** @type {Set<(event: PlayerEvent) => void>} */
    #listeners = new Set();
    #pose;
    #mixed;
    #single;

    /** @param {Scene} scene */
    constructor(scene) {
        this.scene = scene;
        this.#pose = new Pose(scene);
        this.#mixed = scene.rest.slice();
        this.#single = scene.rest.slice();
    }

    /**
     * Cross-fades to an animation, interrupting all that play but the layers.
     * With nothing to fade from, it starts at full weight unless `options` give a fade.
     * @param {string} animation
     * @param {PlayOptions} [options]
     */
    play(animation, options = {}) {
        const total = this.#baseWeight();
        const leaving = this.#plays.filter(play => !play.isLayer);
        const fade = options.fade ?? (total > 0 ? this.scene.animation(animation).fade : 0);
        const incoming = this.#start(animation, false, {...options, fade});
        // All leave together, from the share that each has now, so the sum stays 1.
        for (const play of leaving)
            this.#interrupt(play, play.weight / Math.max(total, 1), fade);
        // Or frequent cross-fades would keep every play for ever.
        this.#plays = this.#plays.filter(play => play === incoming || play.isLayer || play.weight >= 1e-4);
        this.current = incoming;
        return incoming;
    }

    /**
     * Plays an animation beside the others. Weights that sum past 1 are scaled down to 1, and
     * the rest pose makes up a smaller sum.
     * @param {string} animation
     * @param {PlayOptions} [options]
     */
    blend(animation, options = {}) {
        return this.#start(animation, false, options);
    }

    /**
     * Adds the difference between an animation and the rest pose on top. It fades out when it finishes.
     * @param {string} animation
     * @param {PlayOptions} [options]
     */
    layer(animation, options = {}) {
        return this.#start(animation, true, options);
    }

    /**
     * Interrupts a play, and fades it out.
     * @param {Play} play
     * @param {number} [fade]
     */
    stop(play, fade = 0) {
        this.#interrupt(play, play.weight, checked(fade, 'a fade', 0));
    }

    /**
     * Puts a skin on, over those that are on already, or takes it off. What plays goes on as it was.
     * @param {string} name
     * @param {boolean} [isOn]
     */
    setSkin(name, isOn = true) {
        this.#pose.setSkin(name, isOn);
    }

    clearSkins() {
        this.#pose.clearSkins();
    }

    /**
     * Calls `listener` at each event of that name. Returns a function that ends this.
     * @param {string} name
     * @param {(event: PlayerEvent) => void} listener
     */
    on(name, listener) {
        return this.#listen(event => event.kind === 'named' && event.name === name && listener(event));
    }

    /**
     * The same for each `once` animation that runs into its end.
     * @param {(event: PlayerEvent) => void} listener
     */
    onFinished(listener) {
        return this.#listen(event => event.kind === 'finished' && listener(event));
    }

    /**
     * Moves time on, then calls the listeners with what has happened, in order, and returns the same.
     * @param {number} seconds
     */
    advance(seconds) {
        const step = checked(seconds, 'a step') * (this.paused ? 0 : checked(this.speed, 'a speed'));
        const direction = Math.sign(step);
        // The step is cut at each finish, so what follows starts on time at any frame rate.
        for (let left = Math.abs(step); left > 0 && this.#pending.length < mostEvents;) {
            let stretch = left;
            for (const play of this.#plays) {
                if (checked(play.speed, 'a speed') !== 0 && play.state === 'active')
                    stretch = Math.min(stretch, play.distanceToEnd(direction * play.speed) / Math.abs(play.speed));
            }
            this.#move(direction, stretch);
            this.#finish(direction);
            left = left - stretch > instant ? left - stretch : 0;
        }
        const events = this.#pending.splice(0);
        for (const event of events)
            [...this.#listeners].forEach(listener => listener(event));
        return events;
    }

    /** The present mix. Each call gives the same object, brought up to date. */
    pose() {
        const {rest} = this.scene;
        const [mixed, single] = [this.#mixed, this.#single];
        const total = Math.max(this.#baseWeight(), 1);
        mixed.set(rest);
        // Frames and switches come from the heaviest play, or the newest of equals.
        let heaviest = 0;
        /** @type {Map<number, number>} The cells that layers have taken, and their weights. */
        const taken = new Map();
        for (const play of [...this.#plays].sort((a, b) => Number(a.isLayer) - Number(b.isLayer))) {
            const weight = play.isLayer ? play.weight : play.weight / total;
            if (weight <= 0)
                continue;
            single.set(rest);
            play.timeline.apply(play.position, single);
            const leads = !play.isLayer && weight >= heaviest - 1e-9;
            heaviest = leads ? weight : heaviest;
            for (let cell = 0; cell < rest.length; ++cell) {
                if (isWeighted(cell) && (play.isLayer || weight < 1))
                    mixed[cell] += weight * (single[cell] - rest[cell]);
                else if (leads)
                    mixed[cell] = single[cell];
            }
            for (const {cell} of play.isLayer ? play.timeline.tracks : []) {
                if (!isWeighted(cell) && weight >= (taken.get(cell) ?? heaviest) - 1e-9) {
                    taken.set(cell, weight);
                    mixed[cell] = single[cell];
                }
            }
        }
        return this.#pose.place(mixed);
    }

    /** @param {(event: PlayerEvent) => void} listener */
    #listen(listener) {
        this.#listeners.add(listener);
        return () => void this.#listeners.delete(listener);
    }

    #baseWeight() {
        return this.#plays.reduce((sum, play) => sum + (play.isLayer ? 0 : play.weight), 0);
    }

    /**
     * @param {string} animation
     * @param {boolean} isLayer
     * @param {PlayOptions} options
     */
    #start(animation, isLayer, options) {
        const timeline = this.scene.animation(animation);
        const {fade = timeline.fade, weight = 1, speed = 1} = options;
        const fromEnd = Math.sign(checked(speed, 'a speed')) * this.speed < 0 && timeline.loop === 'once';
        const play = new Play(timeline, isLayer, {fade, weight, speed, start: options.start ?? (fromEnd ? timeline.duration : 0)});
        this.#plays.push(play);
        return play;
    }

    /**
     * @param {PlayerEvent['kind']} kind
     * @param {Play} play
     * @param {string} [name]
     */
    #report(kind, play, name = '') {
        this.#pending.push({kind, name, animation: play.animation, play});
    }

    /**
     * @param {Play} play
     * @param {number} weight
     * @param {number} fade
     */
    #interrupt(play, weight, fade) {
        if (play.state === 'active')
            this.#report('interrupted', play);
        play.leave(weight, fade);
    }

    /**
     * Through a stretch in which nothing starts or ends.
     * @param {number} direction
     * @param {number} seconds
     */
    #move(direction, seconds) {
        /** @type {{after: number, name: string, play: Play}[]} */
        const passed = [];
        for (const play of this.#plays)
            play.move(direction, seconds, passed);
        passed.sort((a, b) => Math.abs(a.after - b.after) > instant ? a.after - b.after : 0);
        for (const {name, play} of passed)
            this.#report('named', play, name);
        this.#plays = this.#plays.filter(play => play.state !== 'leaving' || play.isFading);
    }

    /** @param {number} direction That of the step, with the player's speed in it. */
    #finish(direction) {
        let next;
        for (const play of this.#plays) {
            if (play.state !== 'active' || !play.finished)
                continue;
            play.state = 'finished';
            this.#report('finished', play);
            if (play.isLayer)
                this.stop(play, play.fadeOut);
            else if (play === this.current && play.position > instant) // Not after playing backwards.
                next = play.timeline.next;
        }
        if (next === undefined)
            return;
        // It starts at the end that the step moves away from, or it would finish without taking any time.
        const {loop, duration} = this.scene.animation(next);
        this.play(next, {start: direction < 0 && loop === 'once' ? duration : 0});
    }
}
