import assert from 'node:assert/strict';
import fs from 'node:fs';
import path from 'node:path';
import {describe, test} from 'node:test';
import {
    cellOf, codeBlocks, contactSheet, DrawingChecker, drawnProjects, examples, exportProject, hostileNames, pictureAt,
    positionLimit, probeTimesOf, sample, timesOf, useBrowser,
} from './harness/index.js';

/** @import {Drawing} from './harness/drawings.js' */

/**
 * In the page: what one stage draws at each time, and the addresses of its pictures.
 * @param {{index: number, times: number[]}} request
 */
function readStage({index, times}) {
    document.documentElement.style.setProperty('--zoom', '1');
    const stage = document.querySelectorAll('.stage')[index];
    const numbers = (/** @type {string} */ text) => (text.match(/-?[\d.]+(e[-+]?\d+)?/g) ?? []).map(Number);
    // Points at the node's origin and along its axes show where the browser has put it.
    const reach = 16;
    const nodes = [...stage.querySelectorAll('[class*="-art"]')].map(element => ({
        element,
        points: [[0, 0], [reach, 0], [0, reach]].map(([x, y]) => {
            const point = element.appendChild(document.createElement('i'));
            point.style.cssText = `position: absolute; left: ${x}px; top: ${y}px`;
            return point;
        }),
    }));
    /** @type {string[]} */
    const pictures = [];
    const pictureOf = nodes.map(({element}) => {
        const {backgroundImage, maskImage} = getComputedStyle(element, '::before');
        const addresses = [backgroundImage, maskImage].filter(url => url !== 'none').map(url => url.slice(5, -2)).join(' ');
        if (addresses && !pictures.includes(addresses))
            pictures.push(addresses);
        return pictures.indexOf(addresses);
    });
    const animations = stage.getAnimations({subtree: true});
    document.getAnimations().forEach(animation => animation.pause());

    const seen = times.map(time => {
        animations.forEach(animation => animation.currentTime = 1000 * time);
        const corner = stage.getBoundingClientRect();
        return nodes.map(/** @returns {Drawing} */ ({element, points}, node) => {
            const [at, right, down] = points.map(point => point.getBoundingClientRect());
            const art = getComputedStyle(element, '::before');
            let opacity = 1;
            for (let above = element; above !== stage; above = above.parentElement ?? stage)
                opacity *= Number(getComputedStyle(above).opacity);
            const [left, top = 0] = numbers(art.translate);
            const [x, y] = numbers(art.backgroundPosition);
            const [red, green, blue, alpha] = numbers(art.backgroundColor);
            return {
                name: element.getAttribute('data-node') ?? '',
                shown: art.visibility === 'visible',
                matrix: [(right.x - at.x) / reach, (right.y - at.y) / reach, (down.x - at.x) / reach,
                    (down.y - at.y) / reach, at.x - corner.x, at.y - corner.y],
                opacity,
                color: alpha === 0 ? [255, 255, 255] : [red, green, blue],
                box: [left, top, parseFloat(art.width), parseFloat(art.height)],
                sprite: pictureOf[node] < 0 ? undefined : {picture: pictureOf[node], x: -x, y: -y},
            };
        });
    });
    return JSON.stringify({seen, pictures}); // Text crosses to the test several times faster.
}

/**
 * In the page: covers it with copies of one stage, each stopped at its own time.
 * @param {{index: number, cells: {x: number, y: number, time: number}[]}} request
 */
function showStages({index, cells}) {
    document.querySelector('aside')?.remove();
    document.documentElement.style.colorScheme = 'normal';
    document.body.style.visibility = 'hidden';
    const stage = document.querySelectorAll('.stage')[index];
    const sheet = document.documentElement.appendChild(document.createElement('aside'));
    const copies = cells.map(({x, y}) => {
        const copy = sheet.appendChild(/** @type {HTMLElement} */ (stage.cloneNode(true)));
        copy.style.cssText = `position: absolute; left: ${x}px; top: ${y}px`;
        return copy;
    });
    const animations = sheet.getAnimations({subtree: true});
    const effectOf = (/** @type {Animation} */ {effect}) => /** @type {KeyframeEffect} */ (effect);
    for (const animation of animations) {
        animation.pause();
        animation.currentTime = 1000 * cells[copies.findIndex(copy => copy.contains(effectOf(animation).target))].time;
    }
    // Chromium smooths whatever is being moved, by up to a pixel. So each pose becomes a plain style.
    const moved = new Set(animations.map(effectOf).filter(effect => !effect.pseudoElement)
        .map(({target}) => /** @type {HTMLElement} */ (target)));
    const poses = [...moved].map(element => {
        const {translate, rotate, scale, opacity, visibility} = getComputedStyle(element);
        return {element, style: {translate, rotate, scale, opacity, visibility, animation: 'none'}};
    });
    poses.forEach(({element, style}) => Object.assign(element.style, style));
}

/**
 * A picture's colours, with its mask's alpha if it has one.
 * @param {string} addresses
 */
function maskedPicture(addresses) {
    const [picture, mask = picture] = addresses.split(' ').map(pictureAt);
    return {...picture, data: picture.data.map((level, at) => at % 4 === 3 ? mask.data[at] : level)};
}

describe('css', () => {
    const open = useBrowser();
    const checker = new DrawingChecker('css');

    for (const project of drawnProjects) {
        test(`the page plays ${project.name}`, async () => {
            const name = project === hostileNames ? '1 "ж" <b>#?%20&' : project.name;
            const {folder} = exportProject(project.file, 'css', `${name}.css`);
            assert.deepEqual(fs.readdirSync(folder).sort(), [`${name}.css`, `${name}.preview.html`]);
            const page = await open(path.join(folder, `${name}.preview.html`), contactSheet(project));
            assert.deepEqual(await page.locator('figcaption').allTextContents(), project.json.animations.map(a => a.name));
            for (const [index, animation] of project.json.animations.entries()) {
                await page.evaluate(() => document.body.style.removeProperty('visibility'));
                const times = probeTimesOf(animation);
                const {seen, pictures} = JSON.parse(await page.evaluate(readStage, {index, times}));
                checker.checkPoses(project, animation, seen, pictures.map(maskedPicture));
                const cells = timesOf(animation).map((time, cell) => ({...cellOf(project, cell), time}));
                await page.evaluate(showStages, {index, cells});
                await checker.checkPixels(project, animation, page);
            }
        });
    }

    test('the manual\'s page moves its own elements, unless motion is unwelcome', async () => {
        const runner = examples.find(({name}) => name === 'runner');
        assert.ok(runner);
        const {folder} = exportProject(runner.file, 'css', 'runner.css');
        fs.writeFileSync(path.join(folder, 'mine.html'), `<!doctype html>${codeBlocks('docs/export/web.md', 'html')[0]}`);
        const page = await open(path.join(folder, 'mine.html'), {reducedMotion: 'reduce'});
        const boxes = () => page.evaluate(() => [...document.querySelectorAll('button, .runner-art')]
            .map(element => /** @type {DOMRect} */ (element.getBoundingClientRect().toJSON())));
        assert.equal(await page.evaluate(() => document.getAnimations().length), 0);
        const [button, lateButton, sprite] = await boxes();
        assert.deepEqual([sprite.width, sprite.height], [96, 96]);

        await page.emulateMedia({reducedMotion: 'no-preference'});
        const time = 0.44;
        await page.evaluate(at => document.getAnimations().forEach(animation => {
            animation.pause();
            animation.currentTime = 1000 * at;
        }), time);
        const moved = await boxes();
        const [now, earlier] = sample(runner.file, 'run', [time, time - 0.15]).map(({nodes}) => nodes.runner);
        [{rest: button, pose: now, zoom: 1}, {rest: lateButton, pose: earlier, zoom: 1}, {rest: sprite, pose: now, zoom: 4}]
            .forEach(({rest, pose, zoom}, index) => {
                // The runner's pivot is at its feet.
                const errors = [moved[index].bottom - rest.bottom - zoom * pose.y,
                    moved[index].height - rest.height * pose.scaleY, moved[index].width - rest.width * pose.scaleX];
                assert.ok(Math.hypot(...errors) < zoom * positionLimit, `element ${index} is off by ${errors}`);
            });
    });
});
