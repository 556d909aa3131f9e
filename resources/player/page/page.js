// The controls of the `html` export. The export joins this file to those that it imports.
import {drawPose, loadImages} from '../fliptween-canvas.js';
import {Player, Scene, Speaker} from '../fliptween.js';

/** @import {Timeline} from '../fliptween.js' */

/** Seconds for which an animation that has ended stays, before it repeats. */
const restBeforeRepeat = 0.7;
/** Of the events that fired, and of the marks over the scrubber. */
const mostLabels = 4;
const mostMarks = 500;

/**
 * @template {HTMLElement} T
 * @param {string} id
 * @param {new () => T} type
 */
function element(id, type) {
    const found = document.getElementById(id);
    if (!(found instanceof type))
        throw new TypeError(`The page lacks its #${id}`);
    return found;
}

/** @type {(tag: string, text: string) => HTMLElement} */
const textElement = (tag, text) => Object.assign(document.createElement(tag), {textContent: text, dir: 'auto'});

const view = element('view', HTMLElement);
const stageCanvas = element('stage', HTMLCanvasElement);
const playButton = element('play', HTMLButtonElement);
const scrubber = element('scrubber', HTMLInputElement);
const speedMenu = element('speed', HTMLSelectElement);
const fitBox = element('fit', HTMLInputElement);

const data = JSON.parse(element('data', HTMLScriptElement).text);
const pageScene = new Scene(data.scene);
const pageImages = await loadImages(pageScene.images);
const pagePlayer = new Player(pageScene);
pagePlayer.stopMachines();
const {stage} = pageScene;

const speaker = pageScene.sounds.size > 0 ? new Speaker() : undefined;
if (speaker) {
    const soundBox = element('sound', HTMLInputElement);
    soundBox.parentElement?.removeAttribute('hidden');
    speaker.muted = !soundBox.checked;
    soundBox.addEventListener('change', () => {
        speaker.muted = !soundBox.checked;
        speaker.silence();
    });
    for (const name of await speaker.load(pageScene.sounds))
        element('facts', HTMLElement).before(textElement('span', `This browser cannot play the sound “${name}”.`));
}

/** The animation that the reader picked, which others may have followed. */
let picked = data.animation;
/** @type {Timeline | undefined} */
let listed;
let rested = 0;
/** @type {number | undefined} In milliseconds, while a frame is awaited. */
let lastTick;

const buttons = new Map([...pageScene.animations.values()].map(timeline => {
    const button = Object.assign(document.createElement('button'), {title: timeline.name});
    const ending = {once: '', loop: ' · loop', pingpong: ' · ping-pong'}[timeline.loop];
    button.append(textElement('span', timeline.name), textElement('small', `${Number(timeline.duration.toFixed(2))} s${ending}`));
    button.addEventListener('click', () => pick(timeline.name));
    element('animations', HTMLElement).append(button);
    return [timeline, button];
}));

for (const name of pageScene.skins.keys()) {
    const button = element('skins', HTMLElement).appendChild(Object.assign(document.createElement('button'), {title: name}));
    button.append(textElement('span', name));
    button.setAttribute('aria-pressed', 'false');
    button.addEventListener('click', () => {
        const isOn = button.getAttribute('aria-pressed') === 'false';
        button.setAttribute('aria-pressed', String(isOn));
        pagePlayer.setSkin(name, isOn);
        draw();
    });
    element('skins', HTMLElement).hidden = false;
}

function draw() {
    const context = /** @type {CanvasRenderingContext2D} */ (stageCanvas.getContext('2d'));
    context.setTransform(stageCanvas.width / stage.width, 0, 0, stageCanvas.height / stage.height, 0, 0);
    context.clearRect(0, 0, stage.width, stage.height);
    context.fillStyle = stage.background ?? 'transparent';
    context.fillRect(0, 0, stage.width, stage.height);
    context.translate(stage.origin[0], stage.origin[1]);
    drawPose(context, pagePlayer.pose(), pageImages);

    const play = pagePlayer.current;
    playButton.setAttribute('aria-label', pagePlayer.paused ? 'Play' : 'Pause');
    if (!play)
        return;
    if (play.timeline !== listed)
        list(play.timeline);
    scrubber.valueAsNumber = play.time;
    element('time', HTMLElement).textContent = `${play.time.toFixed(2)} / ${play.timeline.duration.toFixed(2)} s`;
}

/** @param {Timeline} timeline */
function list(timeline) {
    listed = timeline;
    buttons.forEach((button, other) => button.setAttribute('aria-current', String(other === timeline)));
    scrubber.max = String(timeline.duration);
    element('marks', HTMLElement).replaceChildren(...timeline.events.slice(0, mostMarks).map(({time, name}) => {
        const mark = Object.assign(document.createElement('i'), {title: name});
        mark.style.left = `${100 * time / (timeline.duration || 1)}%`;
        return mark;
    }));
}

function resize() {
    const {width, height} = view.getBoundingClientRect();
    const room = Math.min(width / stage.width, height / stage.height) * devicePixelRatio;
    const wanted = fitBox.checked ? room : devicePixelRatio;
    // Device pixels to one of the stage. Pixel art takes a whole number of them.
    const zoom = stage.pixelArt && wanted >= 1 ? Math.floor(wanted) : wanted;
    stageCanvas.width = Math.max(Math.floor(stage.width * zoom), 1);
    stageCanvas.height = Math.max(Math.floor(stage.height * zoom), 1);
    stageCanvas.style.width = `${stageCanvas.width / devicePixelRatio}px`;
    element('facts', HTMLElement).textContent = `${stage.width} × ${stage.height} px · ${Math.round(100 * zoom / devicePixelRatio)}%`;
    draw();
}

/** @param {string} name */
function announce(name) {
    const fired = element('fired', HTMLElement);
    const label = fired.appendChild(textElement('span', name));
    label.animate({opacity: [1, 1, 0]}, 900).onfinish = () => label.remove();
    if (fired.childElementCount > mostLabels)
        fired.firstElementChild?.remove();
}

/** @param {number} now In milliseconds. */
function tick(now) {
    // A tab that was hidden goes on from where it was.
    const seconds = Math.min(Math.max(now - (lastTick ?? now), 0) / 1000, 0.25);
    const events = pagePlayer.advance(seconds).filter(event => event.kind === 'named');
    events.slice(-mostLabels).forEach(event => announce(event.name));
    new Set(events.map(event => event.name)).forEach(name => speaker?.play(name, pagePlayer.speed));
    rested = pagePlayer.current?.finished && !pagePlayer.paused ? rested + seconds : 0;
    if (rested > 0 && !element('repeat', HTMLInputElement).checked)
        pagePlayer.paused = true;
    else if (rested > restBeforeRepeat)
        pagePlayer.play(picked, {fade: 0});
    draw();
    lastTick = pagePlayer.paused ? undefined : now;
    if (!pagePlayer.paused)
        requestAnimationFrame(tick);
}

/** @param {boolean} paused */
function setPaused(paused) {
    pagePlayer.paused = paused || !pagePlayer.current;
    if (paused)
        speaker?.silence();
    if (!pagePlayer.paused && pagePlayer.current?.finished)
        pagePlayer.play(picked, {fade: 0});
    if (!pagePlayer.paused && lastTick === undefined) {
        lastTick = performance.now();
        requestAnimationFrame(tick);
    }
    draw();
}

/** @param {string} animation */
function pick(animation) {
    const hasEnded = pagePlayer.current?.finished;
    picked = animation;
    // While paused a fade would never get anywhere.
    pagePlayer.play(animation, pagePlayer.paused ? {fade: 0} : {});
    setPaused(pagePlayer.paused && !hasEnded);
}

/** @param {number} time */
function scrub(time) {
    if (!listed)
        return;
    // The end of a loop is its start, where the thumb must not jump to.
    const end = listed.loop === 'loop' ? listed.duration - 1e-6 : listed.duration;
    pagePlayer.play(listed.name, {fade: 0, start: Math.max(Math.min(time, end), 0)});
    setPaused(true);
}

/** @type {Record<string, number>} */
const frameSteps = {'ArrowLeft': -1, ',': -1, 'ArrowRight': 1, '.': 1};
addEventListener('keydown', event => {
    const {key, target} = event;
    if (event.altKey || event.ctrlKey || event.metaKey || target === speedMenu)
        return;
    if (key in frameSteps)
        scrub((Math.round((pagePlayer.current?.time ?? 0) * stage.fps) + frameSteps[key]) / stage.fps);
    else if (key === ' ' && !(target instanceof HTMLInputElement && target.type === 'checkbox'))
        setPaused(!pagePlayer.paused);
    else
        return;
    event.preventDefault();
});
playButton.addEventListener('click', () => setPaused(!pagePlayer.paused));
scrubber.addEventListener('input', () => scrub(scrubber.valueAsNumber));
speedMenu.addEventListener('change', () => pagePlayer.speed = Number(speedMenu.value));
fitBox.addEventListener('change', resize);
addEventListener('resize', resize);

if (picked === null)
    playButton.disabled = scrubber.disabled = speedMenu.disabled = true;
else
    pagePlayer.play(picked);
setPaused(matchMedia('(prefers-reduced-motion: reduce)').matches);
resize();
// For the browser's console, and for a page that embeds this one.
Object.assign(globalThis, {fliptween: pagePlayer});
