import assert from 'node:assert/strict';
import fs from 'node:fs';
import path from 'node:path';
import {describe, test} from 'node:test';
import {
    cellOf, codeBlocks, contactSheet, differingShare, DrawingChecker, drawnProjects, examples, exportProject, newFolder,
    pictureAt, probeTimesOf, screenshot, timesOf, useBrowser,
} from './harness/index.js';

/** @import {Drawing} from './harness/drawings.js' */

/**
 * In the page: copies of an SVG file, each stopped at its own time. Shadow roots keep their ids apart.
 * @param {{text: string, cells: {x: number, y: number, time: number}[]}} request
 */
async function showCopies({text, cells}) {
    const parsed = new DOMParser().parseFromString(text, 'image/svg+xml');
    if (parsed.querySelector('parsererror, script'))
        throw new Error(parsed.documentElement.textContent ?? '');
    document.body.replaceChildren();
    const copies = cells.map(({x, y}) => {
        const holder = document.body.appendChild(document.createElement('div'));
        holder.style.cssText = `position: absolute; display: flex; left: ${x}px; top: ${y}px`;
        const copy = holder.attachShadow({mode: 'open'}).appendChild(document.importNode(parsed.documentElement, true));
        return /** @type {SVGSVGElement} */ (/** @type {Element} */ (copy));
    });
    await Promise.all(copies.flatMap(svg => [...svg.querySelectorAll('image')])
        .map(image => new Promise(resolve => image.addEventListener('load', resolve))));
    copies.forEach((svg, index) => {
        svg.pauseAnimations();
        svg.setCurrentTime(cells[index].time);
    });
    return parsed.querySelector('title')?.textContent;
}

/**
 * In the page: what the first copy draws at each time, and the addresses of its pictures.
 * @param {number[]} times
 */
function readFirstCopy(times) {
    const svg = /** @type {SVGSVGElement} */ (document.querySelector('div')?.shadowRoot?.firstElementChild);
    const images = [...svg.querySelectorAll('image')];
    const nodes = [.../** @type {NodeListOf<SVGGElement>} */ (svg.querySelectorAll('[data-node]'))].map(element => ({
        element,
        art: [...element.querySelectorAll('use, rect, ellipse')].filter(art => art.closest('[data-node]') === element),
        tint: /** @type {SVGFEColorMatrixElement | null} */ (element.querySelector(':scope > filter > feColorMatrix')),
    })).filter(({art}) => art.length > 0);

    const seen = times.map(time => {
        svg.setCurrentTime(time);
        return nodes.map(/** @returns {Drawing} */ ({element, art, tint}) => {
            const showing = art.filter(part => getComputedStyle(part).display !== 'none');
            if (showing.length !== 1)
                throw new Error(`${showing.length} frames of ${element.dataset.node} show at ${time}`);
            let opacity = 1;
            let shown = true;
            for (let above = /** @type {Element} */ (element); above !== svg; above = above.parentElement ?? svg) {
                opacity *= Number(getComputedStyle(above).opacity);
                shown &&= getComputedStyle(above).display !== 'none';
            }
            const {a, b, c, d, e, f} = element.getScreenCTM() ?? new DOMMatrix();
            const picture = images.findIndex(({id}) => `#${id}` === showing[0].getAttribute('xlink:href'));
            const image = images[picture];
            return {
                name: element.dataset.node ?? '',
                shown,
                matrix: [a, b, c, d, e, f],
                opacity,
                color: image ? [0, 6, 12].map(at => 255 * (tint?.values.animVal.getItem(at).value ?? 1))
                    : getComputedStyle(showing[0]).fill.match(/\d+/g)?.map(Number) ?? [],
                box: image ? [image.x, image.y, image.width, image.height].map(length => length.baseVal.value) : [],
                sprite: image && {picture, x: 0, y: 0},
            };
        });
    });
    svg.setCurrentTime(times[0]);
    return JSON.stringify({seen, pictures: images.map(image => image.href.baseVal)});
}

describe('svg', () => {
    const open = useBrowser();
    const checker = new DrawingChecker('svg');
    const blank = path.join(newFolder(), 'blank.html');
    fs.writeFileSync(blank, '<!doctype html>');

    for (const project of drawnProjects) {
        test(`plays ${project.name}`, async () => {
            const page = await open(blank, contactSheet(project));
            for (const animation of project.json.animations) {
                const {folder, file} = exportProject(project.file, 'svg', 'out.svg', {animation: animation.name});
                assert.deepEqual(fs.readdirSync(folder), ['out.svg']);
                const cells = timesOf(animation).map((time, cell) => ({...cellOf(project, cell), time}));
                const title = await page.evaluate(showCopies, {text: fs.readFileSync(file, 'utf8'), cells});
                assert.equal(title, animation.name);
                const {seen, pictures} = JSON.parse(await page.evaluate(readFirstCopy, probeTimesOf(animation)));
                checker.checkPoses(project, animation, seen, pictures.map(pictureAt));
                await checker.checkPixels(project, animation, page);
            }
        });
    }

    test('plays by itself in the manual\'s page, as an image', async () => {
        const planet = examples.find(({name}) => name === 'planet');
        assert.ok(planet);
        const {folder} = exportProject(planet.file, 'svg', 'planet.svg', {scale: 2});
        fs.writeFileSync(path.join(folder, 'mine.html'), `<!doctype html>${codeBlocks('docs/export/web.md', 'html')[1]}`);
        const page = await open(path.join(folder, 'mine.html'));
        const box = await page.locator('img').boundingBox();
        assert.deepEqual([box?.width, box?.height], [480, 384]);
        const first = await screenshot(page, box ?? undefined);
        let change = 0;
        for (let tries = 0; tries < 50 && change < 0.01; ++tries)
            change = differingShare(await screenshot(page, box ?? undefined), first);
        assert.ok(change >= 0.01, 'it stands still');
    });
});
