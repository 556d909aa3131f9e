// The page's mode in which a character with machines is played with the keys.
import {clamp, largestNumber, multiply} from '../fliptween.js';
import {Body} from './body.js';
import {Controls} from './controls.js';
import {element, textElement} from './elements.js';

/** @import {Player, Point} from '../fliptween.js' */
/** @import {PlaygroundJson} from './body.js' */

export class Playground {
    #player;
    #settings;
    #controls;
    /** @type {Map<string, HTMLElement>} By machine. */
    #stateLabels;

    /**
     * @param {Player} player
     * @param {PlaygroundJson} settings
     */
    constructor(player, settings) {
        const {stage, machines} = player.scene;
        this.#player = player;
        this.#settings = settings;
        this.#controls = new Controls(player, settings);
        this.body = new Body(settings, {x: stage.width / 4, y: stage.height / 5});
        this.#stateLabels = new Map([...machines.keys()].map(machine => {
            const label = textElement('b', '');
            element('states', HTMLElement).appendChild(document.createElement('div')).append(textElement('small', machine), label);
            return [machine, label];
        }));
        element('hint', HTMLElement).textContent = this.body.isPlatformer
            ? '← → run · Shift walks · ↑ or Z jumps · Space pauses' : 'Arrows move · Shift slows down · Space pauses';
    }

    /** Takes the player back from the viewer. */
    enter() {
        if (this.#player.current)
            this.#player.stop(this.#player.current);
        this.#player.startMachines();
    }

    /**
     * False if the key is not one of its own.
     * @param {KeyboardEvent} event
     */
    press(event) {
        return !(event.target instanceof HTMLInputElement && event.target.type === 'range') && this.#controls.press(event);
    }

    /**
     * Moves the body, and sets the inputs that it feeds. The player's step comes next.
     * @param {number} seconds
     */
    step(seconds) {
        const {body} = this;
        const hasJumped = body.step(this.#controls.takeKeys(), this.#isRooted(), seconds);
        const {x, y} = body.velocity;
        const values = {speed: body.isPlatformer ? x : Math.hypot(x, y), vx: x, vy: y, grounded: Number(body.isGrounded)};
        for (const [input, value] of Object.entries(this.#settings.fed)) {
            if (value !== 'jump')
                this.#player.setInput(input, clamp(values[value], -largestNumber, largestNumber));
            else if (hasJumped)
                this.#player.fire(input);
        }
    }

    /** Where the character's (0, 0) is, from the stage's origin. */
    get place() {
        const {position, camera} = this.body;
        return {x: position.x - camera.x, y: position.y - camera.y};
    }

    /**
     * Sends the nodes that have a chase.
     * @param {Point} target From the stage's origin.
     */
    sendChasers(target) {
        const player = this.#player;
        const {scene} = player;
        for (const {name, parent} of scene.nodes.filter(node => scene.chases.has(node.name))) {
            const space = parent < 0 ? undefined : player.pose().nodes[parent].world;
            const [a, b, c, d, e, f] = multiply([1, 0, 0, 1, this.place.x, this.place.y], space ?? [player.isMirrored() ? -1 : 1, 0, 0, 1, 0, 0]);
            const [x, y] = [d * (target.x - e) - c * (target.y - f), a * (target.y - f) - b * (target.x - e)].map(part => part / (a * d - b * c));
            if (Math.hypot(x, y) < largestNumber)
                player.moveTo(name, {x, y});
        }
    }

    /**
     * Chequered, so that motion shows while the camera follows.
     * @param {CanvasRenderingContext2D} context At the stage's origin.
     */
    drawGround(context) {
        const {width, height, origin} = this.#player.scene.stage;
        const {isPlatformer, camera} = this.body;
        const [left, top] = [-origin[0], isPlatformer ? Math.max(this.#settings.ground, -origin[1]) : -origin[1]];
        const side = Math.ceil(Math.max(width, height) / 10);
        const ground = new Path2D();
        ground.rect(left, top, width, height);
        context.save();
        context.clip(ground);
        context.fillStyle = isPlatformer ? '#00000050' : 'transparent';
        context.fill(ground);
        context.fillStyle = isPlatformer ? '#00000022' : '#00000012';
        // Two tiles make the pattern, so it starts up to two before the corner.
        const [startX, startY] = [left - camera.x % (2 * side) - 2 * side, top - camera.y % (2 * side) - 2 * side];
        for (let row = 0; startY + row * side < top + height; ++row) {
            for (let column = row % 2; startX + column * side < left + width; column += 2)
                context.fillRect(startX + column * side, startY + row * side, side, side);
        }
        context.restore();
    }

    /** Shows the present states and inputs. */
    update() {
        this.#controls.update();
        for (const [machine, label] of this.#stateLabels) {
            if (label.textContent !== this.#player.state(machine))
                label.textContent = this.#player.state(machine);
        }
    }

    /** As in most games, an attack or a hurt stops a character on the ground, and so does death. */
    #isRooted() {
        const player = this.#player;
        const [machine] = player.scene.machines.values();
        const trigger = machine.states.find(({name}) => name === player.state(machine.name))?.on?.name;
        return trigger === 'attack' || trigger === 'hit' || (player.scene.inputs.get('dead')?.kind === 'switch' && player.input('dead') !== 0);
    }
}
