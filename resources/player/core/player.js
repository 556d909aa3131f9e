import {checked, checkedSize, instant, mostEvents, named} from './basics.js';
import {Chaser} from './chaser.js';
import {EventQueue} from './events.js';
import {Listeners} from './listeners.js';
import {Machines} from './machines.js';
import {Mixer} from './mixer.js';
import {Pose} from './pose.js';
import {Scene} from './scene.js';

/** @import {Point} from './basics.js' */
/** @import {StateEvent} from './events.js' */
/** @import {Play, PlayOptions} from './play.js' */
/** @import {Timeline} from './timeline.js' */

/** A step in which machines choose this many times is cut short. */
const mostChoices = 1e5;

/** Plays one character: its machines, and over those the animations that the game or a chase asks for. */
export class Player extends Listeners {
    /** Of the whole player. Below 0 every playhead turns round, while fades still run forwards. */
    speed = 1;
    paused = false;
    /** @type {Play | undefined} The latest `play`, or the animation that followed it. */
    current;
    #events = new EventQueue();
    #mixer = new Mixer(this.#events);
    /** @type {Map<string, Chaser>} By their nodes' names. */
    #chasers = new Map();
    /** @type {StateEvent[]} */
    #stateEvents = [];
    #machines;
    #pose;
    #mixed;

    /** @param {Scene} scene */
    constructor(scene) {
        super();
        /** Only `setScene` changes it. */
        this.scene = scene;
        this.#machines = new Machines(scene);
        this.#pose = new Pose(scene);
        this.#mixed = scene.rest.slice();
    }

    /**
     * Cross-fades to an animation, interrupting all that play but the layers. It covers the machines until it is stopped.
     * With nothing to fade from, it starts at full weight unless `options` give a fade.
     * @param {string} animation
     * @param {PlayOptions} [options]
     */
    play(animation, options = {}) {
        this.current = this.#mixer.crossFade(this.scene.animation(animation), options, this.speed < 0, this.#machines.haveStarted);
        return this.current;
    }

    /**
     * Plays an animation beside the others. Weights that sum past 1 are scaled down to 1, and
     * the machines' pose, or else the rest pose, makes up a smaller sum.
     * @param {string} animation
     * @param {PlayOptions} [options]
     */
    blend(animation, options = {}) {
        return this.#mixer.start(this.scene.animation(animation), false, options, this.speed < 0);
    }

    /**
     * Adds the difference between an animation and the rest pose on top. It fades out when it finishes.
     * @param {string} animation
     * @param {PlayOptions} [options]
     */
    layer(animation, options = {}) {
        return this.#mixer.start(this.scene.animation(animation), true, options, this.speed < 0);
    }

    /**
     * Interrupts a play, and fades it out.
     * @param {Play} play
     * @param {number} [fade]
     */
    stop(play, fade = 0) {
        this.#mixer.interrupt(play, checked(fade, 'a fade', 0));
    }

    /**
     * Sets a number or a switch. Only a change counts, so it may be set on every frame.
     * @param {string} name
     * @param {number | boolean} value
     */
    setInput(name, value) {
        this.#machines.set(name, value);
    }

    /** @param {string} trigger */
    fire(trigger) {
        this.#machines.fire(trigger);
    }

    /**
     * A switch gives 1 or 0, and a trigger 1 while it is pending and no machine has used it.
     * @param {string} name
     */
    input(name) {
        return this.#machines.get(name);
    }

    /**
     * The name of a machine's present state. Empty while the machines are stopped.
     * @param {string} machine
     */
    state(machine) {
        return this.#machines.runs[named(this.scene.machines, machine, 'machine').index]?.state.name ?? '';
    }

    /** The states that the last step left and entered. */
    stateEvents() {
        return this.#stateEvents;
    }

    /** Whether the character faces against its art. The pose is mirrored already. */
    isMirrored() {
        return this.#machines.isMirrored;
    }

    stopMachines() {
        this.#machines.runs = [];
    }

    /** Starts them afresh, as for a respawn. The inputs stay as they are. */
    startMachines() {
        this.#machines.start();
    }

    /**
     * Sends a node to a place in its parent, as its chase says. The target may change at any moment.
     * @param {string} node
     * @param {Point} target
     */
    moveTo(node, {x, y}) {
        const target = {x: checkedSize(x, 'a target'), y: checkedSize(y, 'a target')};
        const chaser = this.#chasers.get(node) ?? new Chaser(this.scene, node);
        this.#chasers.set(node, chaser);
        // A target that creeps along within the arrival distance is no reason to set out.
        if (chaser.moveTo(target) && chaser.timeLeft !== 0)
            this.#playUnlessPlaying(chaser.chase.moving, this.speed < 0);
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
     * Goes on in a changed scene. Plays, states, inputs, skins and chases are kept by name, and so are the listeners.
     * @param {Scene} scene
     */
    setScene(scene) {
        if (!(scene instanceof Scene))
            throw new TypeError('Fliptween: setScene takes a Scene, as from `new Scene(json)` or `loadScene(url)`');
        const [machines, pose] = [new Machines(scene), new Pose(scene)];
        machines.resume(this.#machines);
        this.#pose.skins.filter(skin => scene.skins.has(skin)).forEach(skin => pose.setSkin(skin));
        this.#mixer.setScene(scene);
        this.#chasers = new Map([...this.#chasers].filter(([node]) => scene.nodeIndexes.has(node)).map(([node, earlier]) => {
            const chaser = new Chaser(scene, node);
            chaser.resume(earlier);
            return [node, chaser];
        }));
        this.scene = scene;
        this.#machines = machines;
        this.#pose = pose;
        this.#mixed = scene.rest.slice();
    }

    /**
     * Moves time on, then calls the listeners with what has happened, in order, and returns the same but for `stateEvents`.
     * @param {number} seconds
     */
    advance(seconds) {
        const step = checked(seconds, 'a step') * (this.paused ? 0 : checked(this.speed, 'a speed'));
        const direction = step < 0 ? -1 : 1;
        const [machines, queue] = [this.#machines, this.#events];
        if (step < 0 && machines.runs.length > 0)
            throw new RangeError('Fliptween: machines cannot run backwards, so a step must not be negative');
        queue.hasOverflowed = false;
        if (!this.paused)
            machines.choose(queue);
        // The step is cut at each finish, arrival and choice, so what follows starts on time at any frame rate.
        for (let left = Math.abs(step), choices = 0; left > 0 && !queue.hasOverflowed;) {
            let part = left;
            for (const {timeLeft} of this.#chasers.values())
                part = Math.min(part, timeLeft ?? part);
            part = machines.timeToNextChoice(this.#mixer.timeToNextFinish(direction, part));
            // Machines fire nothing while the current play hides them, or fades in to do so.
            machines.advance(part, this.current && this.current.fade.goal >= 1 ? undefined : queue);
            this.#advancePlays(direction, part);
            this.#advanceChasers(direction, part);
            choices += machines.choose(queue);
            left = left - part > instant ? left - part : 0;
            queue.hasOverflowed ||= left > 0 && (queue.pending.length >= mostEvents || choices >= mostChoices);
        }
        const events = queue.pending.splice(0);
        this.#stateEvents = queue.pendingStates.splice(0);
        this.announce(events, this.#stateEvents);
        return events;
    }

    /** Whether the last step was cut short, at a million events or 100,000 choices. */
    missedEvents() {
        return this.#events.hasOverflowed;
    }

    /** The present mix. Each call gives the same object, brought up to date, until the scene changes. */
    pose() {
        const mixed = this.#mixed;
        mixed.set(this.scene.rest);
        this.#machines.mix(mixed);
        this.#mixer.mix(this.scene.rest, mixed, this.#machines.runs.length > 0);
        this.#chasers.forEach(chaser => chaser.apply(mixed));
        return this.#pose.place(mixed, this.isMirrored());
    }

    /**
     * @param {Timeline | undefined} timeline
     * @param {boolean} isReversed
     */
    #playUnlessPlaying(timeline, isReversed) {
        if (timeline && !(this.current?.state === 'active' && this.current.timeline === timeline))
            this.current = this.#mixer.crossFade(timeline, {}, isReversed, this.#machines.haveStarted);
    }

    /**
     * @param {number} direction
     * @param {number} seconds
     */
    #advancePlays(direction, seconds) {
        const play = this.current?.state === 'active' ? this.current : undefined;
        this.#mixer.advance(direction, seconds);
        // Nothing follows an animation that was played backwards, to its start.
        if (play?.state === 'finished' && play.position > instant && play.timeline.next !== undefined)
            this.#playUnlessPlaying(this.scene.animation(play.timeline.next), direction < 0);
    }

    /**
     * @param {number} direction
     * @param {number} seconds
     */
    #advanceChasers(direction, seconds) {
        for (const [node, chaser] of this.#chasers) {
            if (!chaser.advance(seconds))
                continue;
            this.#events.pending.push({kind: 'arrived', name: '', node, animation: '', play: undefined});
            this.#playUnlessPlaying(chaser.chase.arrived, direction < 0);
        }
    }
}
