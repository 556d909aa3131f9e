// The `html` export: its stage and its clock, and the controls that the viewer and the playground share.
import {drawPose, loadImages} from '../fliptween-canvas.js';
import {Player, Scene, Speaker} from '../fliptween.js';
import {element, namedButton, textElement} from './elements.js';
import {Playground} from './playground.js';
import {Viewer} from './viewer.js';

/** @import {SceneJson} from '../fliptween.js' */
/** @import {PlaygroundJson} from './body.js' */

/** Of the events that fired. */
const mostLabels = 4;

const view = element('view', HTMLElement);
const stageCanvas = element('stage', HTMLCanvasElement);
const playButton = element('play', HTMLButtonElement);
const keysButton = element('keys', HTMLButtonElement);
const scrubber = element('scrubber', HTMLInputElement);
const speedMenu = element('speed', HTMLSelectElement);
const fitBox = element('fit', HTMLInputElement);

/** @type {{animation: string | null, scene: SceneJson, playground: PlaygroundJson | null}} */
const data = JSON.parse(element('data', HTMLScriptElement).text);
const pageScene = new Scene(data.scene);
const pageImages = await loadImages(pageScene.images);
const pagePlayer = new Player(pageScene);
const pageStage = pageScene.stage;

const speaker = new Speaker();
const soundBox = element('sound', HTMLInputElement);
soundBox.parentElement?.toggleAttribute('hidden', pageScene.sounds.size === 0);
speaker.muted = !soundBox.checked;
soundBox.addEventListener('change', () => {
    speaker.muted = !soundBox.checked;
    speaker.silence();
});
for (const name of await speaker.load(pageScene.sounds))
    element('facts', HTMLElement).before(textElement('span', `This browser cannot play the sound “${name}”.`));

const viewer = new Viewer(pagePlayer, pick);
const pagePlayground = data.playground ? new Playground(pagePlayer, data.playground) : undefined;
/** @type {Playground | undefined} While the keys play the character. */
let playground;
/** @type {number | undefined} In milliseconds, while a frame is awaited. */
let lastTick;

for (const name of pageScene.skins.keys()) {
    const button = element('skins', HTMLElement).appendChild(namedButton(name));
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
    const {width, height, origin, background, pixelArt} = pageStage;
    const context = /** @type {CanvasRenderingContext2D} */ (stageCanvas.getContext('2d'));
    const zoom = stageCanvas.width / width;
    context.setTransform(zoom, 0, 0, stageCanvas.height / height, 0, 0);
    context.clearRect(0, 0, width, height);
    context.fillStyle = background ?? 'transparent';
    context.fillRect(0, 0, width, height);
    context.translate(origin[0], origin[1]);
    if (playground) {
        playground.drawGround(context);
        // Between the device's pixels, the edges of pixel art would shimmer.
        const [x, y] = [playground.place.x, playground.place.y].map(part => pixelArt ? Math.round(part * zoom) / zoom : part);
        context.translate(x, y);
    }
    drawPose(context, pagePlayer.pose(), pageImages);
    playButton.setAttribute('aria-label', pagePlayer.paused ? 'Play' : 'Pause');
    (playground ?? viewer).update();
}

function resize() {
    const {width, height} = view.getBoundingClientRect();
    const room = Math.min(width / pageStage.width, height / pageStage.height) * devicePixelRatio;
    const wanted = fitBox.checked ? room : devicePixelRatio;
    // Device pixels to one of the stage. Pixel art takes a whole number of them.
    const zoom = pageStage.pixelArt && wanted >= 1 ? Math.floor(wanted) : wanted;
    stageCanvas.width = Math.max(Math.floor(pageStage.width * zoom), 1);
    stageCanvas.height = Math.max(Math.floor(pageStage.height * zoom), 1);
    stageCanvas.style.width = `${stageCanvas.width / devicePixelRatio}px`;
    element('facts', HTMLElement).textContent = `${pageStage.width} × ${pageStage.height} px · ${Math.round(100 * zoom / devicePixelRatio)}%`;
    draw();
}

/** @param {string} name */
function showFired(name) {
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
    if (!pagePlayer.paused && seconds > 0)
        playground?.step(seconds * pagePlayer.speed);
    const events = pagePlayer.advance(seconds).filter(event => event.kind === 'named');
    events.slice(-mostLabels).forEach(event => showFired(event.name));
    new Set(events.map(event => event.name)).forEach(name => speaker.play(name, pagePlayer.speed));
    if (!playground)
        viewer.rest(seconds);
    draw();
    lastTick = pagePlayer.paused ? undefined : now;
    if (!pagePlayer.paused)
        requestAnimationFrame(tick);
}

/** @param {boolean} paused */
function setPaused(paused) {
    pagePlayer.paused = paused || !(playground ?? pagePlayer.current);
    if (paused)
        speaker.silence();
    else if (!playground)
        viewer.restartIfEnded();
    if (!pagePlayer.paused && lastTick === undefined) {
        lastTick = performance.now();
        requestAnimationFrame(tick);
    }
    draw();
}

/** @param {boolean} hasKeys */
function setMode(hasKeys) {
    playground = hasKeys ? pagePlayground : undefined;
    document.body.classList.toggle('playground', hasKeys);
    keysButton.setAttribute('aria-current', String(hasKeys));
    if (playground) {
        viewer.leave();
        playground.enter();
    }
}

/** @param {string} animation */
function pick(animation) {
    const hasEnded = !playground && pagePlayer.current?.finished;
    // While paused a fade would never get anywhere.
    viewer.pick(animation, !pagePlayer.paused && !playground);
    setMode(false);
    setPaused(pagePlayer.paused && !hasEnded);
}

/** @param {number} time */
function scrub(time) {
    viewer.scrub(time);
    setPaused(true);
}

const frameSteps = new Map([['ArrowLeft', -1], [',', -1], ['ArrowRight', 1], ['.', 1]]);
addEventListener('keydown', event => {
    const {key, target} = event;
    const frames = playground ? undefined : frameSteps.get(key);
    if (event.altKey || event.ctrlKey || event.metaKey || target === speedMenu)
        return;
    if (playground?.press(event))
        setPaused(pagePlayer.paused && key === 'Shift');
    else if (frames)
        scrub((Math.round((pagePlayer.current?.time ?? 0) * pageStage.fps) + frames) / pageStage.fps);
    else if (key === ' ' && !(target instanceof HTMLInputElement && target.type === 'checkbox'))
        setPaused(!pagePlayer.paused);
    else
        return;
    event.preventDefault();
});
stageCanvas.addEventListener('pointerdown', ({offsetX, offsetY}) => {
    const {width, origin} = pageStage;
    const zoom = stageCanvas.clientWidth / width;
    playground?.sendChasers({x: offsetX / zoom - origin[0], y: offsetY / zoom - origin[1]});
});
keysButton.addEventListener('click', () => {
    setMode(true);
    setPaused(false);
});
playButton.addEventListener('click', () => setPaused(!pagePlayer.paused));
scrubber.addEventListener('input', () => scrub(scrubber.valueAsNumber));
speedMenu.addEventListener('change', () => {
    pagePlayer.speed = Number(speedMenu.value);
    if (playground)
        speedMenu.blur(); // Or it would keep the arrow keys.
});
fitBox.addEventListener('change', resize);
new ResizeObserver(resize).observe(view);
addEventListener('resize', resize); // The view's size stays when only the device's pixels change.

keysButton.hidden = !pagePlayground;
if (data.animation !== null)
    viewer.pick(data.animation, true);
else if (pagePlayground)
    setMode(true);
else
    playButton.disabled = scrubber.disabled = speedMenu.disabled = true;
setPaused(matchMedia('(prefers-reduced-motion: reduce)').matches);
resize();
// For the browser's console, and for a page that embeds this one.
Object.assign(globalThis, {fliptween: pagePlayer});
