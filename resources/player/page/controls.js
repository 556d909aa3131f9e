// The keys, buttons and sliders of the page's playground.
import {element, namedButton, textElement} from './elements.js';

/** @import {Input, Player} from '../fliptween.js' */
/** @import {BodyKey, PlaygroundJson} from './body.js' */

/** For the first triggers and switches, in their order. They lie beside Z, which jumps. */
const controlKeys = ['x', 'c', 'v', 'b', 'n'];
/** @type {Map<string, BodyKey>} */
const bodyKeys = new Map([['arrowleft', 'left'], ['arrowright', 'right'], ['arrowup', 'up'], ['arrowdown', 'down'], ['z', 'jump'], ['shift', 'walk']]);

/** @type {(event: KeyboardEvent) => string} The letter on the key, or in another script that of its place. */
const keyName = ({key, code}) => (/^Key/.test(code) && !/^[a-z]$/i.test(key) ? code.slice(3) : key).toLowerCase();

/** Gives the reader a control for each input that the body does not set, and keeps track of the keys. */
export class Controls {
    #player;
    /** @type {Map<string, Input>} By their keys. */
    #keyed = new Map();
    /** @type {Set<string>} */
    #held = new Set();
    /** @type {Set<string>} The keys pressed since the last step, so that a tap between two steps counts. */
    #tapped = new Set();
    /** @type {Set<string>} The keys that hold a switch on. */
    #switching = new Set();
    /** @type {(() => void)[]} */
    #updates = [];

    /**
     * @param {Player} player
     * @param {PlaygroundJson} settings
     */
    constructor(player, {body, fed, ranges}) {
        this.#player = player;
        for (const input of player.scene.inputs.values()) {
            if (Object.hasOwn(fed, input.name) && (fed[input.name] !== 'jump' || body === 'platformer'))
                continue;
            element('inputs', HTMLElement).append(input.kind === 'number' ? this.#slider(input.name, ranges[input.name]) : this.#button(input));
        }
        // A key that is let go under Ctrl, or in another window, must still count as let go.
        addEventListener('keyup', event => this.#held.delete(keyName(event)));
        addEventListener('blur', () => this.#held.clear());
    }

    /**
     * False if the key is not one of its own.
     * @param {KeyboardEvent} event
     */
    press(event) {
        const key = keyName(event);
        const input = this.#keyed.get(key);
        if (event.repeat || (!input && !bodyKeys.has(key)))
            return Boolean(input) || bodyKeys.has(key);
        this.#held.add(key);
        this.#tapped.add(key);
        if (input?.kind === 'trigger') {
            this.#player.fire(input.name);
        } else if (input) {
            this.#player.setInput(input.name, true);
            this.#switching.add(key);
        }
        return true;
    }

    /** The body's keys for the next step. Switches whose keys were let go are turned off. */
    takeKeys() {
        const down = new Set([...this.#held, ...this.#tapped]);
        this.#tapped.clear();
        for (const [key, {name}] of this.#keyed) {
            if (!down.has(key) && this.#switching.delete(key))
                this.#player.setInput(name, false);
        }
        return new Set([...down].flatMap(key => bodyKeys.get(key) ?? []));
    }

    /** Shows the inputs' present values. */
    update() {
        this.#updates.forEach(update => update());
    }

    /** @param {Input} input */
    #button(input) {
        const {name, kind} = input;
        const key = controlKeys.at(this.#keyed.size);
        if (key)
            this.#keyed.set(key, input);
        const button = namedButton(name, key?.toUpperCase());
        const update = () => button.setAttribute('aria-pressed', String(this.#player.input(name) !== 0));
        button.addEventListener('click', () => {
            if (kind === 'trigger')
                this.#player.fire(name);
            else
                this.#player.setInput(name, this.#player.input(name) === 0);
            update();
        });
        this.#updates.push(update);
        return button;
    }

    /**
     * @param {string} name
     * @param {number[]} range
     */
    #slider(name, [low, high]) {
        const slider = Object.assign(document.createElement('input'), {type: 'range', min: low, max: high, step: 'any', ariaLabel: name});
        const number = textElement('small', '');
        const update = () => {
            slider.valueAsNumber = this.#player.input(name);
            number.textContent = String(Number(this.#player.input(name).toPrecision(3)));
        };
        slider.addEventListener('input', () => {
            this.#player.setInput(name, slider.valueAsNumber);
            update();
        });
        // The arrow keys go back to the character. One who came by Tab keeps them for the slider.
        slider.addEventListener('pointerup', () => slider.blur());
        this.#updates.push(update);
        const label = document.createElement('label');
        label.append(textElement('span', name), slider, number);
        return label;
    }
}
