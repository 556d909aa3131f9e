import {clamp, instant, largestNumber} from './basics.js';
import {mirroredPoint, nearestPoint} from './compass.js';
import {Fade} from './play.js';
import {distanceAt} from './playhead.js';
import {StatePlay} from './state-play.js';

/** @import {EventQueue} from './events.js' */
/** @import {Machine, State} from './machine.js' */
/** @import {InputValues} from './machines.js' */
/** @import {Scene} from './scene.js' */
/** @import {Timeline} from './timeline.js' */

/** When one more state is entered, the faintest is dropped. */
const mostStatePlays = 8;

/** @type {(value: number) => number} Of a formula's value, so that sums and products of it stay finite. */
const moderated = value => Math.abs(value) < 1 / largestNumber ? 0 : clamp(value, -largestNumber, largestNumber);

/** One machine of one player: its present state, and the motion of that and of those that fade out. */
export class MachineRun {
    hasStarted = false;
    mustChoose = true;
    isMirrored = false;
    present = new StatePlay();
    /** @type {StatePlay[]} */
    leaving = [];
    #inputs;
    /** @type {MachineRun | undefined} The run that mirrors the pose, unless this one does. */
    #mirroring;
    /** @type {Set<string>} The states that it has entered since time last moved or an input changed. It enters none twice. */
    #entered = new Set();
    /** @type {Set<string>} Of the awaited events, those met since the state was entered. */
    #met = new Set();
    #isHeld = false;
    /** @type {number | undefined} The phase at which the hold is over. Undefined if it waits for an event in a loop, or is over. */
    #holdEnd;
    /** The last direction that was not (0, 0), and in `side` the sign of the last x that was not 0. */
    #bearing;
    /** The point of the compass that last played. */
    #point;

    /**
     * In the last state, before the first choice.
     * @param {Machine} machine
     * @param {InputValues} inputs
     */
    constructor(machine, inputs) {
        this.machine = machine;
        this.state = machine.states[machine.states.length - 1];
        this.#inputs = inputs;
        this.#bearing = {x: machine.artDirection, y: 0, side: machine.artDirection};
        this.#point = machine.artDirection > 0 ? 0 : mirroredPoint(0);
        this.#enter(this.state);
    }

    /**
     * Chooses until a state stays, and gives that the animations and speed that the inputs now ask for.
     * @param {MachineRun | undefined} mirroring
     * @param {EventQueue} events
     */
    choose(mirroring, events) {
        this.#mirroring = mirroring;
        this.mustChoose = false;
        if (this.#inputs.haveChanged)
            this.#entered.clear();
        this.#follow();
        if (!this.hasStarted)
            this.#enter(this.state);

        let next = this.#winner();
        if (!next && this.hasStarted) {
            // A held state does not turn, unless a new scene has taken its point away.
            if (!this.#isHeld || (this.state.motions.length > 1 && this.#motion().stops.length === 0))
                this.#turn();
            this.#tune();
            return;
        }
        const before = {state: this.state, present: this.present, met: this.#met, point: this.#point};
        for (; next; next = this.#winner()) {
            this.#entered.add(next.name);
            if (next.on)
                this.#inputs.triggers[next.on.index].usedBy.add(this.machine.name);
            this.#point = before.point;
            this.#enter(next);
        }
        const {state, machine} = this;
        if (!this.hasStarted) {
            this.hasStarted = true;
            events.pushState('entered', machine.name, state.name);
        } else if (state === before.state && !state.on && !this.#isHeld) {
            // It came back through states that do not show, and so was never seen to leave.
            this.present = before.present;
            this.#met = before.met;
            this.#tune();
        } else {
            events.pushState('left', machine.name, before.state.name);
            events.pushState('entered', machine.name, state.name);
            if (state !== before.state && state.sync && state.sync === before.state.sync) {
                this.present.takePhaseOf(before.present);
                this.#startHold();
            }
            this.#fadeFrom([...this.leaving, before.present], state.fade ?? this.present.lead?.fade ?? machine.fade);
        }
    }

    /**
     * Seconds until a hold ends or an awaited event is met, up to `most`.
     * @param {number} most
     */
    timeToNextChoice(most) {
        const {present, machine: {awaited}} = this;
        const held = this.#holdEnd === undefined ? Infinity : (this.#holdEnd - present.phase) * present.passLength;
        if (held <= instant)
            return 0;
        if (present.speed === 0)
            return most;
        most = Math.min(most, held / present.speed);
        if (!present.lead || this.#met.size === awaited.size)
            return most;
        // What one period does not bring, no later one does.
        present.playheadIn(present.lead).move(Math.min(distanceAt(present.leadPace, most), present.lead.period + instant), ({name}, along) => {
            const isNews = awaited.has(name) && !this.#met.has(name);
            most = isNews ? Math.min(most, Math.max(0, along) / present.leadPace) : most;
            return !isNews;
        });
        return most;
    }

    /**
     * Moves on by no more than `timeToNextChoice`, and may set `mustChoose`.
     * @param {number} seconds
     * @param {EventQueue | undefined} events Undefined while its animations fire nothing.
     */
    advance(seconds, events) {
        const {present} = this;
        const holdEnd = this.#holdEnd;
        const endsHold = holdEnd !== undefined && (holdEnd - (present.phase + seconds * present.passesPerSecond)) * present.passLength <= instant;
        if (present.lead)
            this.#fireCues(present.lead, seconds, endsHold, events);
        this.leaving.forEach(play => play.advance(seconds));
        present.advance(seconds);
        if (endsHold) {
            // The events that start a loop's next pass were kept back. They fire only if the state stays.
            if (present.lead?.repeats) {
                present.phase = holdEnd;
                present.hasMoved = present.playheadIn(present.lead).position > instant;
            }
            this.#isHeld = false;
            this.mustChoose = true;
        }
        if (!this.#isHeld)
            this.#holdEnd = undefined;
        if (seconds > instant)
            this.#entered.clear();
        if (present.fade.isOver)
            this.leaving.length = 0;
    }

    /**
     * Goes on from the run of the same name in another scene, which is not used again.
     * @param {MachineRun} earlier
     * @param {Scene} scene
     */
    resume(earlier, scene) {
        const {machine} = this;
        const mirrors = machine.index === scene.mirroringMachine;
        if (machine.facing || !mirrors)
            this.#bearing = earlier.#bearing;
        // A machine whose state is gone starts again, and still looks the same way.
        const state = machine.states.find(({name}) => name === earlier.state.name);
        if (!state)
            return;
        const {present, leaving, hasStarted} = earlier;
        const hasChanged = [...leaving, present].map(play => play.carryTo(scene.animations)).includes(true);
        Object.assign(this, {state, present, leaving, hasStarted});
        this.isMirrored = earlier.isMirrored && mirrors;
        this.mustChoose = earlier.mustChoose || hasChanged || !hasStarted;
        this.#point = earlier.#point;
        this.#entered = earlier.#entered;
        this.#met = new Set([...earlier.#met].filter(name => machine.awaited.has(name)));
        // The state may have another hold by now, or none.
        this.#isHeld = earlier.#isHeld
            && (state.holdsToEnd ? earlier.#holdEnd !== undefined : state.holdsUntil !== undefined && !this.#met.has(state.holdsUntil));
        this.#holdEnd = this.#isHeld ? earlier.#holdEnd : undefined;
    }

    /** The state to enter next. Undefined if the present one stays. */
    #winner() {
        const {states} = this.machine;
        for (const state of states) {
            if ((state !== this.state || state.on) && !this.#entered.has(state.name) && this.#canEnter(state))
                return state;
            if (state === this.state && (this.#isHeld || state.stay?.(this.#inputs.values)))
                return undefined;
        }
        // The last state was passed through already, and there is nowhere else to go.
        return states[states.length - 1];
    }

    /** @param {State} state */
    #canEnter({from, when, on, after}) {
        const trigger = on && this.#inputs.triggers[on.index];
        return (!from || from.has(this.state.name)) && when?.(this.#inputs.values) !== 0
            && (!trigger || (trigger.secondsLeft >= -instant && !trigger.usedBy.has(this.machine.name)))
            && (after === undefined || this.#met.has(after));
    }

    /** @param {State} state */
    #enter(state) {
        this.state = state;
        this.#met = new Set();
        this.present = new StatePlay();
        this.#turn();
        this.#tune();
        this.#startHold();
    }

    #startHold() {
        const {state, present} = this;
        this.#isHeld = (state.holdsToEnd || state.holdsUntil !== undefined) && present.passLength > instant;
        // An animation that has ended fires no more, so that ends a wait for an event too.
        this.#holdEnd = !this.#isHeld ? undefined : !present.lead?.repeats ? 1 : state.holdsToEnd ? present.phase + 1 : undefined;
    }

    #follow() {
        const {facing} = this.machine;
        if (!facing) {
            this.#bearing = this.#mirroring ? this.#mirroring.#bearing : this.#bearing;
            return;
        }
        const [x, y] = [facing.x, facing.y].map(formula => moderated(formula?.(this.#inputs.values) ?? 0));
        if (x !== 0 || y !== 0)
            this.#bearing = {x, y, side: Math.sign(x) || this.#bearing.side};
    }

    #turn() {
        const {motions} = this.state;
        const {x, y, side} = this.#bearing;
        if (motions.length === 1) {
            this.isMirrored = !this.#mirroring && side !== this.machine.artDirection;
            this.#point = side > 0 ? 0 : mirroredPoint(0);
            return;
        }
        // Only one machine mirrors. The others see their directions through its mirror.
        this.#point = nearestPoint(motions, {x: this.#mirroring?.isMirrored ? -x : x, y}, !this.#mirroring, this.#point);
        this.isMirrored = motions[this.#point].stops.length === 0;
    }

    #motion() {
        const {motions} = this.state;
        return motions[motions.length === 1 ? 0 : this.isMirrored ? mirroredPoint(this.#point) : this.#point];
    }

    #tune() {
        this.present.weigh(this.#motion(), this.#inputs.values);
        this.present.speed = Math.max(0, moderated(this.state.speed?.(this.#inputs.values) ?? 1));
    }

    /**
     * @param {StatePlay[]} earlier
     * @param {number} seconds
     */
    #fadeFrom(earlier, seconds) {
        this.leaving = [];
        if (seconds <= instant)
            return;
        // Of those that are equally faint but for rounding, the oldest goes.
        const faintest = Math.min(...earlier.map(play => play.fade.weight)) + 1e-9;
        const dropped = earlier.length < mostStatePlays ? undefined : earlier.find(play => play.fade.weight <= faintest);
        const total = 1 - (dropped?.fade.weight ?? 0);
        // All leave together, from the share that each has now, so the sum stays 1.
        this.leaving = earlier.filter(play => play !== dropped);
        this.leaving.forEach(play => play.fade = new Fade(play.fade.weight / total, 0, seconds));
        this.present.fade = new Fade(0, 1, seconds);
    }

    /**
     * @param {Timeline} lead
     * @param {number} seconds
     * @param {boolean} endsHold
     * @param {EventQueue | undefined} events
     */
    #fireCues(lead, seconds, endsHold, events) {
        const {leadPace} = this.present;
        const playhead = this.present.playheadIn(lead);
        const from = playhead.position;
        const distance = distanceAt(leadPace, seconds);
        playhead.move(events ? distance : Math.min(distance, lead.period + instant), (cue, along) => {
            if (endsHold && cue.time <= instant && from + along > instant && along >= distance - 2 * instant)
                return false;
            if (this.machine.awaited.has(cue.name)) {
                this.mustChoose ||= !this.#met.has(cue.name);
                this.#met.add(cue.name);
                this.#isHeld &&= cue.name !== this.state.holdsUntil;
            }
            return !events || events.meet(along / leadPace, cue, lead.name);
        });
    }
}
