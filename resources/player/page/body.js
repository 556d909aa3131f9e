// Stands in for a game's physics, as the body of the editor's playground does.
import {clamp} from '../fliptween.js';

/** @import {Point} from '../fliptween.js' */

/**
 * `speed` is in pixels a second, `jump` is a height, and `ground` the y of the floor's line.
 * @typedef {object} PlaygroundJson
 * @property {'platformer' | 'topDown'} body
 * @property {number} speed
 * @property {number} jump
 * @property {number} ground
 * @property {Record<string, 'speed' | 'vx' | 'vy' | 'grounded' | 'jump'>} fed What the body sets each input to.
 * @property {Record<string, number[]>} ranges Of each number's slider.
 */
/** @typedef {'left' | 'right' | 'up' | 'down' | 'jump' | 'walk'} BodyKey */

/** Seconds from standing to a run, and from taking off to landing. */
const runUpTime = 0.12;
const airTime = 0.7;
const walkingShare = 0.4;

/** It is in the scene's pixels, with the floor at y = 0. */
export class Body {
    position = {x: 0, y: 0};
    velocity = {x: 0, y: 0};
    isGrounded = true;
    /** The place that the stage shows at its origin. It follows once the body is far from that. */
    camera = {x: 0, y: 0};
    /** The jump key must be let go before it jumps again. */
    #holdsJump = false;
    #settings;
    #reach;

    /**
     * @param {PlaygroundJson} settings
     * @param {Point} reach How far it may be from the camera.
     */
    constructor(settings, reach) {
        this.#settings = settings;
        this.#reach = reach;
        this.isPlatformer = settings.body === 'platformer';
    }

    /**
     * Returns whether it jumped.
     * @param {Set<BodyKey>} keys
     * @param {boolean} isRooted Then it does not set out or jump from the ground.
     * @param {number} seconds
     */
    step(keys, isRooted, seconds) {
        const {isPlatformer, position, camera} = this;
        const wantsJump = isPlatformer && (keys.has('jump') || keys.has('up'));
        const jumps = wantsJump && !this.#holdsJump && this.isGrounded && !isRooted;
        this.#holdsJump = wantsJump;
        const along = this.#groundVelocity(isRooted && this.isGrounded ? new Set() : keys, seconds);
        position.x += along.x * seconds;
        if (isPlatformer) {
            const gravity = 8 * this.#settings.jump / (airTime * airTime);
            const rise = jumps ? -gravity * airTime / 2 : this.velocity.y;
            position.y = Math.min(position.y + (rise + gravity * seconds / 2) * seconds, 0);
            this.isGrounded = position.y === 0;
            along.y = this.isGrounded ? 0 : rise + gravity * seconds;
        } else {
            position.y += along.y * seconds;
            camera.y = clamp(camera.y, position.y - this.#reach.y, position.y + this.#reach.y);
        }
        camera.x = clamp(camera.x, position.x - this.#reach.x, position.x + this.#reach.x);
        this.velocity = along;
        return jumps;
    }

    /**
     * It turns at once, as in most such games. Slowing down through 0 would show a frame of standing.
     * @param {Set<BodyKey>} keys
     * @param {number} seconds
     */
    #groundVelocity(keys, seconds) {
        /** @type {(negative: BodyKey, positive: BodyKey) => number} */
        const axis = (negative, positive) => Number(keys.has(positive)) - Number(keys.has(negative));
        const way = [axis('left', 'right'), this.isPlatformer ? 0 : axis('up', 'down')];
        const ground = [this.velocity.x, this.isPlatformer ? 0 : this.velocity.y];
        const isPushed = way.some(Boolean);
        const [was, change] = [Math.hypot(...ground), this.#settings.speed * seconds / runUpTime];
        const now = clamp(isPushed ? this.#settings.speed * (keys.has('walk') ? walkingShare : 1) : 0, was - change, was + change);
        const [x, y] = (isPushed ? way : ground).map((part, _, heading) => now === 0 ? 0 : part * now / Math.hypot(...heading));
        return {x, y};
    }
}
