// The sounds of the `html` export.

/** Plays a scene's sounds by the names of their events. A browser stays silent until the reader has clicked or typed. */
export class Speaker {
    muted = false;
    #context = new AudioContext();
    /** @type {Map<string, AudioBuffer>} */
    #buffers = new Map();
    /** @type {Set<AudioBufferSourceNode>} */
    #playing = new Set();

    /**
     * Returns the names of those that this browser cannot decode.
     * @param {Map<string, string>} addresses
     */
    async load(addresses) {
        for (const type of ['pointerup', 'keydown'])
            addEventListener(type, () => this.#context.resume(), {capture: true});
        await Promise.allSettled([...addresses].map(async ([name, address]) => {
            this.#buffers.set(name, await this.#context.decodeAudioData(await (await fetch(address)).arrayBuffer()));
        }));
        return [...addresses.keys()].filter(name => !this.#buffers.has(name));
    }

    /**
     * @param {string} event
     * @param {number} speed
     */
    play(event, speed) {
        const buffer = this.#buffers.get(event);
        // Sounds that were started while it is suspended would all be heard at the first click.
        if (!buffer || this.muted || this.#context.state !== 'running')
            return;
        const source = new AudioBufferSourceNode(this.#context, {buffer, playbackRate: speed});
        source.connect(this.#context.destination);
        source.onended = () => this.#playing.delete(source);
        this.#playing.add(source);
        source.start();
    }

    silence() {
        this.#playing.forEach(source => source.stop());
    }
}
