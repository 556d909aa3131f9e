/** @import {PlayerEvent, StateEvent} from './events.js' */

/** The calls by which a game listens to a `Player`. Each returns a function that ends the listening. */
export class Listeners {
    /** @type {Set<(event: PlayerEvent) => void>} */
    #ofEvents = new Set();
    /** @type {Set<(event: StateEvent) => void>} */
    #ofStates = new Set();

    /**
     * Calls `listener` with each event that `advance` returns.
     * @param {(event: PlayerEvent) => void} listener
     * @returns {() => void}
     */
    onEvent(listener) {
        /** @type {typeof listener} A function of its own, so that one listener can be added twice. */
        const entry = event => listener(event);
        this.#ofEvents.add(entry);
        return () => void this.#ofEvents.delete(entry);
    }

    /**
     * Calls `listener` at each event of that name.
     * @param {string} name
     * @param {(event: PlayerEvent) => void} listener
     */
    on(name, listener) {
        return this.onEvent(event => event.kind === 'named' && event.name === name && listener(event));
    }

    /**
     * The same for each `once` animation that runs into its end.
     * @param {(event: PlayerEvent) => void} listener
     */
    onFinished(listener) {
        return this.onEvent(event => event.kind === 'finished' && listener(event));
    }

    /**
     * The same for each node that reaches the target of `moveTo`.
     * @param {(event: PlayerEvent) => void} listener
     */
    onArrived(listener) {
        return this.onEvent(event => event.kind === 'arrived' && listener(event));
    }

    /**
     * The same for each state that is left or entered.
     * @param {(event: StateEvent) => void} listener
     * @returns {() => void}
     */
    onState(listener) {
        /** @type {typeof listener} */
        const entry = event => listener(event);
        this.#ofStates.add(entry);
        return () => void this.#ofStates.delete(entry);
    }

    /**
     * Calls the listeners with both kinds of event, in the order in which they happened.
     * @protected
     * @param {PlayerEvent[]} events
     * @param {StateEvent[]} changes
     */
    announce(events, changes) {
        for (let index = 0, next = 0; index <= events.length; ++index) {
            for (; changes[next]?.eventsBefore === index; ++next)
                [...this.#ofStates].forEach(listener => listener(changes[next]));
            if (index < events.length)
                [...this.#ofEvents].forEach(listener => listener(events[index]));
        }
    }
}
