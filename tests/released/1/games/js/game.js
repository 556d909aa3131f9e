// Plays the `javascript` and `atlas` exports of ../project.json in a browser. The player, hero.json and
// atlas.json lie beside it. Each expected value is worked out from that project.
import Phaser from 'phaser';
import {Application, Assets, Ticker} from 'pixi.js';
import {multiply, Player, Pose, Scene} from './fliptween.js';
import * as canvasAdapter from './fliptween-canvas.js';
import * as phaserAdapter from './fliptween-phaser.js';
import * as pixiAdapter from './fliptween-pixi.js';

const beside = name => new URL(name, import.meta.url).href;
const green = [0, 200, 0, 255];
const blue = [0, 0, 200, 255];

/** Throws unless both are equal, to six decimal places. */
function check(actual, expected) {
    const [found, wanted] = [actual, expected].map(all => JSON.stringify(all, (_, value) =>
        typeof value === 'number' ? Math.round(value * 1e6) / 1e6 : value));
    if (found !== wanted)
        throw new Error(`${found} should be ${wanted}`);
}

function throws(action) {
    try {
        action();
    } catch (error) {
        return error instanceof Error;
    }
    return false;
}

const xy = ({x, y}) => [x, y];
const describe = events => events.map(({kind, name, animation}) => `${kind} ${name} ${animation}`);

function pixelOf(canvas, x, y) {
    const context = new OffscreenCanvas(canvas.width, canvas.height).getContext('2d');
    context.drawImage(canvas, 0, 0);
    return [...context.getImageData(x, y, 1, 1).data];
}

async function poses() {
    const scene = new Scene(await (await fetch(beside('hero.json'))).json());
    const pose = new Pose(scene);
    pose.sample('run', 1.125);
    check([pose.node('hero').x, pose.node('hero').frame.name, pose.point('hero', 'hand') === undefined], [8, 'stride', true]);

    // A quarter turn about (4, 0) takes (x, y) to (4 - y, x).
    const {x, y, rotation, scaleX, scaleY, world, art} = pose.sample('lean', 1).node('hero');
    check([x, y, rotation, scaleX, scaleY, world], [4, 0, 90, 1, 1, [0, 1, -1, 0, 4, 0]]);
    check(multiply(world, art.toNode), [0, 1, -1, 0, 20, -8]);
    const {opacity, alpha, tint, frame} = pose.node('shadow');
    check([opacity, alpha, tint, frame === undefined], [0.5, 0.5, [1, 1, 0], true]);
    check(pose.nodes.map(node => [node.art.width, node.art.height]), [[16, 16], [10, 4], [2, 6], [2, 6]]);
    check(xy(pose.point('hero', 'hand')), [14, 4]);
    check(pose.box('hero', 'hit').map(xy), [[16, -6], [16, 4], [4, 4], [4, -6]]);
    check([0.5, 9].map(new Player(scene).scene.curve('ramp')), [2.5, 10]);
    check([throws(() => pose.node('ghost')), throws(() => new Scene({format: 'other'}))], [true, true]);
}

async function playing() {
    const player = new Player((await canvasAdapter.loadFliptween(beside('hero.json'))).scene);
    const hero = () => player.pose().node('hero');
    const heard = [];
    const stopListening = player.on('peak', event => heard.push(event.name));
    const stopWaiting = player.onFinished(event => heard.push(event.animation));

    const hop = player.play('hop');
    const [peak] = player.advance(0.75);
    check([describe([peak]), peak.play === hop, hero().y, hop.time, hop.finished], [['named peak hop'], true, -15, 0.75, false]);
    // "idle" follows, and is half way through its fade.
    check([describe(player.advance(0.5)), player.current.animation, hero().y, hop.finished], [['finished  hop'], 'idle', -10, true]);
    stopListening();
    stopWaiting();
    player.play('hop');
    player.advance(1.5);
    check(heard, ['peak', 'hop']);

    const run = player.play('run', {fade: 0, speed: 2, start: 0.25, weight: 1});
    check([describe(player.advance(0.25)), hero().x], [['interrupted  idle', 'named step run'], 48]);
    player.paused = true;
    check([player.advance(9), hero().x], [[], 48]);
    player.paused = false;
    run.speed = 1;
    player.speed = -0.5;
    player.advance(0.25);
    check(hero().x, 40);

    player.speed = 1;
    run.speed = 0;
    run.seek(0.375);
    const idle = player.blend('idle', {fade: 0, weight: 3});
    check(hero().x, (24 + 3 * 4) / 4);
    idle.setWeight(1, 2);
    const lean = player.layer('lean');
    player.advance(1);
    check([hero().x, hero().rotation], [(24 + 2 * 4) / 3, 90]);
    player.stop(lean);
    player.stop(idle, 1);
    check([describe(player.advance(1)), hero().x], [['interrupted  lean', 'interrupted  idle'], 24]);
    check([throws(() => player.play('fly')), throws(() => player.advance(NaN))], [true, true]);
}

async function onCanvas() {
    const {scene, images} = await canvasAdapter.loadFliptween(beside('hero.json'));
    const canvas = Object.assign(document.createElement('canvas'), {width: 64, height: 48});
    const context = canvas.getContext('2d');
    context.translate(32, 40);
    canvasAdapter.drawPose(context, new Pose(scene).sample('run', 0.125), images);
    // The hero, beside it, and the second post.
    check([[40, 30], [30, 30], [12, 40]].map(([x, y]) => pixelOf(canvas, x, y)), [blue, [0, 0, 0, 0], [255, 255, 255, 255]]);
}

async function inPixi() {
    const app = new Application();
    await app.init({width: 64, height: 48, autoStart: false, preference: 'webgl'});
    const asset = await pixiAdapter.loadFliptween(beside('hero.json'));
    const hero = app.stage.addChild(new pixiAdapter.FliptweenSprite(asset, {ticker: null}));
    hero.position.set(32, 40);
    hero.play('hop');
    hero.player.advance(0.5);
    check([xy(hero.point('hero', 'hand')), xy(hero.box('hero', 'hit')[0])], [[40, 20], [30, 18]]);
    app.render();
    check(pixelOf(app.canvas, 36, 20), green);

    const ticker = Object.assign(new Ticker(), {lastTime: 0});
    const ticked = new pixiAdapter.FliptweenSprite(asset, {ticker}).play('run');
    ticker.update(50);
    check(ticked.time, 0.05);
    const byDefault = new pixiAdapter.FliptweenSprite(asset);
    byDefault.play('run');
    await new Promise(resolve => byDefault.player.on('step', resolve));
    byDefault.destroy();

    const {data, textures} = await Assets.load(beside('atlas.json'));
    check(data.animations.run.map(name => [data.frames[name].name, data.frames[name].duration]), [['stride', 250], ['stand', 250]]);
    check([xy(textures.stand.defaultAnchor), data.meta.repeat.run, xy(data.frames.stand.points.hand)], [[0.5, 1], 0, [12, 6]]);
}

async function inPhaser() {
    const host = await new Promise(resolve => new Phaser.Game({
        width: 64, height: 48, pixelArt: true, banner: false, audio: {noAudio: true},
        scene: {
            preload() {
                phaserAdapter.loadFliptween(this, 'hero', beside('hero.json'));
                this.load.aseprite('atlas', beside('atlas.png'), beside('atlas.json'));
            },
            create() {
                resolve(this);
            },
        },
    }));
    host.game.loop.sleep();
    const hero = phaserAdapter.addFliptween(host, 32, 40, 'hero').setScale(-1, 1);
    const hop = hero.play('hop');
    host.anims.globalTimeScale = 2;
    host.sys.step(0, 250);
    check([xy(hero.point('hero', 'hand')), xy(hero.box('hero', 'hit')[0])], [[24, 20], [34, 18]]);
    hero.active = false;
    host.game.step(0, 100);
    check([hero.player.current.time, pixelOf(host.game.canvas, 28, 20)], [0.5, green]);
    hero.active = true;
    hero.destroy();
    host.sys.step(0, 100);
    check(hop.time, 0.5);

    const [run] = host.anims.createFromAseprite('atlas');
    check([run.key, run.duration, run.frames.map(({frame}) => frame.customData.name)], ['run', 500, ['stride', 'stand']]);
}

/** Throws at the first value that differs. */
export async function playAll() {
    for (const part of [poses, playing, onCanvas, inPixi, inPhaser])
        await part();
    return 'passed';
}
