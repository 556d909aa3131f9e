import {checkedSize, instant, named} from './basics.js';
import {MachineRun} from './machine-run.js';

/** @import {EventQueue} from './events.js' */
/** @import {Scene} from './scene.js' */

/**
 * What one player's inputs are now. Both lists have an entry for each of the scene's inputs.
 * @typedef {object} InputValues
 * @property {number[]} values What formulas read.
 * @property {{secondsLeft: number, usedBy: Set<string>}[]} triggers Below 0 seconds once it has run out. `usedBy` names machines.
 * @property {boolean} haveChanged Since the machines last chose.
 */

/** A player's inputs and all its machines. */
export class Machines {
    /** @type {MachineRun[]} One for each of the scene's machines, or none while they are stopped. */
    runs = [];
    #scene;
    /** @type {InputValues} */
    #inputs;
    /** @type {Float64Array | undefined} The pose under a machine that replaces. */
    #below;

    /** @param {Scene} scene */
    constructor(scene) {
        const all = [...scene.inputs.values()];
        this.#scene = scene;
        this.#inputs = {values: all.map(input => input.initial), triggers: all.map(() => ({secondsLeft: -1, usedBy: new Set()})), haveChanged: true};
        this.start();
    }

    /** Puts each machine back before its first choice. The inputs stay as they are. */
    start() {
        this.runs = [...this.#scene.machines.values()].map(machine => new MachineRun(machine, this.#inputs));
    }

    get haveStarted() {
        return this.runs[0]?.hasStarted ?? false;
    }

    get isMirrored() {
        return this.runs[this.#scene.mirroringMachine]?.isMirrored ?? false;
    }

    /**
     * @param {string} name
     * @param {number | boolean} value
     */
    set(name, value) {
        const {index, kind} = named(this.#scene.inputs, name, 'input');
        if (kind === 'trigger')
            throw new Error(`Fliptween: ${JSON.stringify(name)} is a trigger, and takes no value`);
        const number = checkedSize(typeof value === 'boolean' ? Number(value) : value, 'an input');
        const kept = kind === 'switch' ? Number(number !== 0) : number;
        // Games set their inputs on every frame, which must not make the result depend on the frames.
        this.#inputs.haveChanged ||= this.#inputs.values[index] !== kept;
        this.#inputs.values[index] = kept;
    }

    /** @param {string} name */
    fire(name) {
        const {index, kind, pendingSeconds} = named(this.#scene.inputs, name, 'input');
        if (kind !== 'trigger')
            throw new Error(`Fliptween: ${JSON.stringify(name)} is not a trigger, and needs a value`);
        this.#inputs.triggers[index] = {secondsLeft: pendingSeconds, usedBy: new Set()};
        this.#inputs.haveChanged = true;
    }

    /** @param {string} name */
    get(name) {
        const {index} = named(this.#scene.inputs, name, 'input');
        const {secondsLeft, usedBy} = this.#inputs.triggers[index];
        return secondsLeft >= -instant && usedBy.size === 0 ? 1 : this.#inputs.values[index];
    }

    /**
     * Has those machines choose that have a reason to, and returns how many did.
     * @param {EventQueue} events
     */
    choose(events) {
        if (this.runs.length === 0)
            return 0;
        // It goes first, as the others look through its mirror.
        const mirroring = this.runs[this.#scene.mirroringMachine];
        const wasMirrored = mirroring.isMirrored;
        let count = 0;
        for (const run of [mirroring, ...this.runs.filter(other => other !== mirroring)]) {
            if (this.#inputs.haveChanged || run.mustChoose || wasMirrored !== mirroring.isMirrored) {
                run.choose(run === mirroring ? undefined : mirroring, events);
                ++count;
            }
        }
        this.#inputs.haveChanged = false;
        return count;
    }

    /** @param {number} most */
    timeToNextChoice(most) {
        return this.runs.reduce((least, run) => run.timeToNextChoice(least), most);
    }

    /**
     * @param {number} seconds
     * @param {EventQueue | undefined} events Undefined while their animations fire nothing.
     */
    advance(seconds, events) {
        for (const trigger of this.#inputs.triggers)
            trigger.secondsLeft = Math.max(-1, trigger.secondsLeft - seconds);
        this.runs.forEach(run => run.advance(seconds, events));
    }

    /**
     * Takes `mixed` from rest to the machines' pose.
     * @param {Float64Array} mixed
     */
    mix(mixed) {
        for (const {machine, leaving, present} of this.runs) {
            /** @type {Float64Array} */
            let base = this.#scene.rest;
            if (machine.replaces) {
                base = this.#below ??= base.slice();
                base.set(mixed);
            }
            leaving.forEach(play => play.mix(base, mixed, false));
            present.mix(base, mixed, true);
        }
    }

    /**
     * Goes on from those of another scene, which are not used again. All is matched by name.
     * @param {Machines} earlier
     */
    resume(earlier) {
        const scene = this.#scene;
        for (const {name, index, kind} of scene.inputs.values()) {
            const was = earlier.#scene.inputs.get(name);
            if (was?.kind === 'trigger' && kind === 'trigger')
                this.#inputs.triggers[index] = earlier.#inputs.triggers[was.index];
            else if (was && was.kind !== 'trigger' && kind !== 'trigger')
                this.set(name, earlier.#inputs.values[was.index]);
        }
        this.#inputs.haveChanged = earlier.#inputs.haveChanged || earlier.#scene.logic !== scene.logic;
        this.start();
        if (earlier.runs.length < earlier.#scene.machines.size)
            this.runs = [];
        for (const run of earlier.runs)
            this.runs.find(({machine}) => machine.name === run.machine.name)?.resume(run, scene);
    }
}
