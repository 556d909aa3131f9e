// The page's mode in which one animation plays, over a scrubber.
import {element, namedButton} from './elements.js';

/** @import {Player, Timeline} from '../fliptween.js' */

/** Seconds for which an animation that has ended stays, before it repeats. */
const restBeforeRepeat = 0.7;
/** Of the events, over the scrubber. */
const mostMarks = 500;

export class Viewer {
    #player;
    #scrubber = element('scrubber', HTMLInputElement);
    #buttons;
    /** The animation that the reader picked, which others may have followed. */
    #picked = '';
    /** @type {Timeline | undefined} */
    #listed;
    #rested = 0;

    /**
     * @param {Player} player
     * @param {(animation: string) => void} onClick
     */
    constructor(player, onClick) {
        this.#player = player;
        this.#buttons = new Map([...player.scene.animations.values()].map(timeline => {
            const ending = {once: '', loop: ' · loop', pingpong: ' · ping-pong'}[timeline.loop];
            const button = namedButton(timeline.name, `${Number(timeline.duration.toFixed(2))} s${ending}`);
            button.addEventListener('click', () => onClick(timeline.name));
            return [timeline, element('animations', HTMLElement).appendChild(button)];
        }));
    }

    /**
     * @param {string} animation
     * @param {boolean} fades
     */
    pick(animation, fades) {
        this.#picked = animation;
        this.#player.stopMachines();
        this.#player.play(animation, fades ? {} : {fade: 0});
    }

    leave() {
        this.#list(undefined);
    }

    restartIfEnded() {
        if (this.#player.current?.finished)
            this.#player.play(this.#picked, {fade: 0});
    }

    /** @param {number} time */
    scrub(time) {
        if (!this.#listed)
            return;
        const {name, loop, duration} = this.#listed;
        // The end of a loop is its start, where the thumb must not jump to.
        this.#player.play(name, {fade: 0, start: Math.max(Math.min(time, loop === 'loop' ? duration - 1e-6 : duration), 0)});
    }

    /**
     * After the player's step: an animation that has ended repeats, or pauses the player.
     * @param {number} seconds
     */
    rest(seconds) {
        const player = this.#player;
        this.#rested = player.current?.finished && !player.paused ? this.#rested + seconds : 0;
        if (this.#rested > 0 && !element('repeat', HTMLInputElement).checked)
            player.paused = true;
        else if (this.#rested > restBeforeRepeat)
            this.restartIfEnded();
    }

    /** Shows the present animation and its time. */
    update() {
        const play = this.#player.current;
        if (!play)
            return;
        if (play.timeline !== this.#listed)
            this.#list(play.timeline);
        this.#scrubber.valueAsNumber = play.time;
        element('time', HTMLElement).textContent = `${play.time.toFixed(2)} / ${play.timeline.duration.toFixed(2)} s`;
    }

    /** @param {Timeline | undefined} timeline */
    #list(timeline) {
        this.#listed = timeline;
        this.#buttons.forEach((button, other) => button.setAttribute('aria-current', String(other === timeline)));
        if (!timeline)
            return;
        this.#scrubber.max = String(timeline.duration);
        element('marks', HTMLElement).replaceChildren(...timeline.events.slice(0, mostMarks).map(({time, name}) => {
            const mark = Object.assign(document.createElement('i'), {title: name});
            mark.style.left = `${100 * time / (timeline.duration || 1)}%`;
            return mark;
        }));
    }
}
