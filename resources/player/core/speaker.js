import {checked} from './basics.js';

/** @import {Player} from './player.js' */

/** @type {AudioContext | undefined} Browsers allow a page only a few. */
let sharedAudioContext;

/** A browser keeps a context silent until the user has clicked or typed. */
function unlockingContext() {
    const context = new AudioContext();
    for (const type of ['pointerup', 'keydown'])
        addEventListener(type, () => context.state === 'suspended' && context.resume(), {capture: true});
    return context;
}

/** Plays a scene's sounds through Web Audio, by the names of their events. */
export class Speaker {
    muted = false;
    /** From 0, where 1 is as recorded. It holds for the sounds that start from now on. */
    volume = 1;
    /** @type {AudioNode | undefined} */
    #output;
    /** @type {Map<string, AudioBuffer>} */
    #buffers = new Map();
    /** @type {Set<AudioBufferSourceNode>} */
    #playing = new Set();

    /** @param {AudioNode} [output] A node of the game's own mix. By default, the device. */
    constructor(output) {
        this.#output = output;
    }

    /**
     * Takes these sounds in place of those that it had. Returns the names of those that cannot be fetched or decoded.
     * @param {Map<string, string>} addresses
     */
    async load(addresses) {
        /** @type {Map<string, AudioBuffer>} */
        const buffers = new Map();
        await Promise.allSettled([...addresses].map(async ([name, address]) => {
            const {context} = this.#output ??= (sharedAudioContext ??= unlockingContext()).destination;
            buffers.set(name, await context.decodeAudioData(await (await fetch(address)).arrayBuffer()));
        }));
        this.#buffers = buffers;
        return [...addresses.keys()].filter(name => !buffers.has(name));
    }

    /**
     * Does nothing for an event that has no sound.
     * @param {string} event
     * @param {number} [speed]
     */
    play(event, speed = 1) {
        const [buffer, output] = [this.#buffers.get(event), this.#output];
        // Sounds that were started while it is suspended would all be heard at the first click.
        if (!buffer || this.muted || output?.context.state !== 'running')
            return;
        const source = new AudioBufferSourceNode(output.context, {buffer, playbackRate: speed});
        source.connect(new GainNode(output.context, {gain: checked(this.volume, 'a volume', 0)})).connect(output);
        source.onended = () => this.#playing.delete(source);
        this.#playing.add(source);
        source.start();
    }

    /**
     * Plays the sounds of a player's events from now on. Returns a function that ends this.
     * @param {Player} player
     */
    follow(player) {
        return onSound(player, name => this.play(name));
    }

    /** Stops all that it is playing. */
    silence() {
        this.#playing.forEach(source => source.stop());
    }
}

/**
 * Calls `listener` for each event that has a sound, but for each name only once in a step: one long step would
 * otherwise start the same sound many times over. Returns a function that ends this.
 * @param {Player} player
 * @param {(name: string) => void} listener
 */
export function onSound(player, listener) {
    /** @type {Map<string, unknown>} Each step has a list of state events of its own, which tells the steps apart. */
    const lastSteps = new Map();
    return player.onEvent(({kind, name}) => {
        if (kind !== 'named' || !player.scene.sounds.has(name) || lastSteps.get(name) === player.stateEvents())
            return;
        lastSteps.set(name, player.stateEvents());
        listener(name);
    });
}
