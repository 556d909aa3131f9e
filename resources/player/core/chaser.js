import {instant, named, rowSize, slots} from './basics.js';
import {parseEase} from './ease.js';
import {decay, settleTime} from './spring.js';

/** @import {Point} from './basics.js' */
/** @import {Ease} from './ease.js' */
/** @import {ChaseJson} from './file.js' */
/** @import {Scene} from './scene.js' */
/** @import {Dynamics, MotionState} from './spring.js' */
/** @import {Timeline} from './timeline.js' */

/**
 * How a node travels to a target.
 * @typedef {{duration: number, ease: Ease}} Tween
 * @typedef {{method: Dynamics | Tween, moving?: Timeline, arrived?: Timeline, faces: 'either' | 'left' | 'right'}} Chase
 */

/** Pixels. A spring never quite arrives, so it counts as there once it stays this near. */
const arrivalDistance = 0.5;

/**
 * @param {ChaseJson} json
 * @returns {Chase['method']}
 */
function readMethod({tween, smooth, spring = {duration: 0.5}}) {
    if (tween)
        return {duration: tween.duration, ease: parseEase(tween.ease ?? 'linear')};
    if (smooth !== undefined)
        return {rate: smooth};
    if ('stiffness' in spring)
        return {stiffness: spring.stiffness / (spring.mass ?? 1), damping: spring.damping / (spring.mass ?? 1)};
    const [frequency, bounce] = [2 * Math.PI / spring.duration, spring.bounce ?? 0];
    return {stiffness: frequency * frequency, damping: 2 * (bounce >= 0 ? 1 - bounce : 1 / (1 + bounce)) * frequency};
}

/**
 * @param {ChaseJson} json
 * @param {Map<string, Timeline>} animations
 * @returns {Chase}
 */
export function readChase(json, animations) {
    const [moving, arrived] = [json.moving, json.arrived].map(name => name === undefined ? undefined : named(animations, name, 'animation'));
    return {method: readMethod(json), moving, arrived, faces: json.faces ?? 'either'};
}

/** A chase along one axis: how it set out, and the seconds since. */
class Trip {
    /**
     * At rest.
     * @param {Chase['method']} method
     * @param {number} place
     */
    constructor(method, place) {
        this.method = method;
        this.from = place;
        this.fromVelocity = 0;
        this.target = place;
        this.elapsed = 'duration' in method ? method.duration : 0;
    }

    /** @returns {MotionState} */
    now() {
        const {method, target, elapsed} = this;
        if (!('duration' in method)) {
            const {value, velocity} = decay(method, {value: this.from - target, velocity: this.fromVelocity}, elapsed);
            return {value: target + value, velocity};
        }
        const value = this.#tweened(method, elapsed);
        if (this.timeLeft() === 0 || elapsed === 0)
            return {value, velocity: this.timeLeft() === 0 ? 0 : this.fromVelocity};
        // The gentler side, so that a jump in a stepped ease is not taken for speed.
        const step = Math.min(method.duration * 1e-5, elapsed);
        const [behind, ahead] = [(value - this.#tweened(method, elapsed - step)) / step, (this.#tweened(method, elapsed + step) - value) / step];
        return {value, velocity: Math.abs(behind) < Math.abs(ahead) ? behind : ahead};
    }

    /** @returns {number} Seconds until it has arrived. */
    timeLeft() {
        if ('duration' in this.method)
            return this.elapsed < this.method.duration - instant ? this.method.duration - this.elapsed : 0;
        const {value, velocity} = this.now();
        return settleTime(this.method, {value: value - this.target, velocity}, arrivalDistance);
    }

    /**
     * @param {MotionState} start
     * @param {number} target
     */
    setOut({value, velocity}, target) {
        Object.assign(this, {from: value, fromVelocity: velocity, target, elapsed: 0});
    }

    /** @param {number} target */
    retarget(target) {
        if (!('duration' in this.method) || target !== this.target)
            this.setOut(this.now(), target);
    }

    /** @param {number} seconds */
    advance(seconds) {
        this.elapsed = Math.min(this.elapsed + seconds, 'duration' in this.method ? this.method.duration : Infinity);
    }

    /**
     * @param {Tween} tween
     * @param {number} elapsed
     */
    #tweened({duration, ease}, elapsed) {
        if (elapsed >= duration - instant)
            return this.target;
        const u = elapsed / duration;
        const eased = this.from + (this.target - this.from) * ease(u);
        if (this.fromVelocity === 0 || u >= 0.5)
            return eased;
        // The weight starts flat, so the velocity is continuous whatever the ease's own.
        const coasting = this.from + this.fromVelocity * elapsed;
        return coasting + (eased - coasting) * 4 * u * u * (3 - 4 * u);
    }
}

/** One node on its way to the target that a game gave it. For `Player`. */
export class Chaser {
    /** @type {number | undefined} Seconds until it arrives, while it is under way. */
    timeLeft;
    /** @type {boolean | undefined} */
    #isFlipped;
    #row;
    #rest;
    /** Along x and y. */
    #trips;

    /**
     * @param {Scene} scene
     * @param {string} node
     */
    constructor(scene, node) {
        this.#row = named(scene.nodeIndexes, node, 'node') * rowSize;
        this.chase = scene.chases.get(node) ?? readChase({}, scene.animations);
        this.#rest = [slots.x, slots.y].map(slot => scene.rest[this.#row + slot]);
        this.#trips = this.#rest.map(place => new Trip(this.chase.method, place));
    }

    /**
     * False if that was its target already.
     * @param {Point} target
     */
    moveTo({x, y}) {
        const [across, down] = this.#trips;
        // Games often give the same target on every frame; that is no new trip.
        if (x === across.target && y === down.target)
            return false;
        const heading = x - across.now().value;
        if (this.chase.faces !== 'either' && Math.abs(heading) > instant)
            this.#isFlipped = (heading > 0) === (this.chase.faces === 'left');
        across.retarget(x);
        down.retarget(y);
        this.timeLeft = Math.max(across.timeLeft(), down.timeLeft());
        return true;
    }

    /**
     * True if it arrives with this step.
     * @param {number} seconds
     */
    advance(seconds) {
        this.#trips.forEach(trip => trip.advance(seconds));
        if (this.timeLeft === undefined)
            return false;
        this.timeLeft = this.timeLeft - seconds > instant ? this.timeLeft - seconds : undefined;
        return this.timeLeft === undefined;
    }

    /**
     * Moves the node from its rest position to the present one, and turns it.
     * @param {Float64Array} rows
     */
    apply(rows) {
        [slots.x, slots.y].forEach((slot, axis) => rows[this.#row + slot] += this.#trips[axis].now().value - this.#rest[axis]);
        if (this.#isFlipped !== undefined)
            rows[this.#row + slots.flipX] = Number(this.#isFlipped);
    }

    /**
     * Goes on from a chaser of another scene. If the chase has changed, it sets out anew from where that was, at its velocity.
     * @param {Chaser} earlier
     */
    resume(earlier) {
        let hasChanged = false;
        this.#trips.forEach((trip, axis) => {
            const {from, fromVelocity, target, elapsed} = earlier.#trips[axis];
            const was = earlier.#trips[axis].now();
            if (Object.assign(trip, {from, fromVelocity, target, elapsed}).now().value !== was.value) {
                trip.setOut(was, target);
                hasChanged = true;
            }
        });
        this.timeLeft = hasChanged && earlier.timeLeft !== undefined ? Math.max(...this.#trips.map(trip => trip.timeLeft())) : earlier.timeLeft;
        this.#isFlipped = this.chase.faces === 'either' ? undefined : earlier.#isFlipped;
    }
}
