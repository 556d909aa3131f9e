// Headless Chromium, and a loopback server for it.
import assert from 'node:assert/strict';
import {once} from 'node:events';
import {writeFileSync} from 'node:fs';
import fs from 'node:fs/promises';
import http from 'node:http';
import path from 'node:path';
import {after, afterEach, before} from 'node:test';
import {chromium} from 'playwright-core';
import {readPng} from './pixels.js';
import {findProgram, root, scratch} from './program.js';

/** @import {Browser, BrowserContextOptions, ConsoleMessage, Page} from 'playwright-core' */

/** Each address prefix, and the folder that it serves. */
const mounts = [
    ['/node_modules/', path.join(root, 'tests/consumers/node_modules')],
    ['/consumers/', path.join(root, 'tests/consumers')],
    ['/resources/', path.join(root, 'resources')],
    ['/', scratch],
];

/** @type {Record<string, string>} */
const types = {
    '.css': 'text/css', '.gif': 'image/gif', '.html': 'text/html', '.js': 'text/javascript',
    '.json': 'application/json', '.mjs': 'text/javascript', '.png': 'image/png', '.svg': 'image/svg+xml',
    '.webp': 'image/webp',
};

/** @type {WeakMap<Page, ConsoleMessage[]>} */
const messages = new WeakMap();

/** @type {http.RequestListener} */
async function serve(request, response) {
    const address = path.posix.normalize(decodeURIComponent(new URL(request.url ?? '/', 'http://localhost').pathname));
    const [prefix, folder] = mounts.find(([start]) => address.startsWith(start)) ?? ['/', scratch];
    try {
        const bytes = await fs.readFile(path.join(folder, address.slice(prefix.length)));
        response.writeHead(200, {'content-type': types[path.extname(address)] ?? 'application/octet-stream'}).end(bytes);
    } catch {
        response.writeHead(address === '/favicon.ico' ? 204 : 404).end();
    }
}

/**
 * Where the server has a file, as in "/3/hero.json".
 * @param {string} file In `scratch`, resources/ or tests/consumers/.
 */
export function addressOf(file) {
    const mount = mounts.find(([, folder]) => file.startsWith(folder + path.sep));
    assert.ok(mount, `${file} is not served`);
    return mount[0] + path.relative(mount[1], file).split(path.sep).map(encodeURIComponent).join('/');
}

/**
 * A page that runs a module beside an export, with the engines as a bundler would give them.
 * @param {string} folder
 * @param {string} script
 * @param {3 | 4} [phaser] Its major version.
 */
export function hostPage(folder, script = '', phaser = 4) {
    const imports = {
        'phaser': phaser === 4 ? '/node_modules/phaser/dist/phaser.esm.min.js' : '/consumers/pages/phaser3.js',
        'phaser3': '/node_modules/phaser3/dist/phaser.esm.min.js',
        'pixi.js': '/node_modules/pixi.js/dist/pixi.min.mjs',
    };
    const file = path.join(folder, 'index.html');
    writeFileSync(file, `<!doctype html><script type="importmap">${JSON.stringify({imports})}</script>
        <body><script type="module">${script}</script>`);
    return file;
}

/**
 * Call it inside `describe`. It starts one browser for those tests, and gives a function that opens
 * a file. After each test its pages are closed, and it fails if one of them threw, logged an error,
 * opened a dialog, asked another server for anything or went on to another document. A document goes
 * on running while the next one loads, so a test could take its events for the next one's.
 */
export function useBrowser() {
    const server = http.createServer(serve);
    /** @type {Browser} */
    let browser;
    let origin = '';
    /** @type {string[]} */
    const faults = [];

    before(async () => {
        browser = await chromium.launch({
            executablePath: findProgram('chromium', 'chromium-browser', 'google-chrome'),
            args: ['--disable-gpu', '--enable-unsafe-swiftshader', '--disable-quic', '--force-color-profile=srgb',
                '--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1'],
        });
        await once(server.listen(0, '127.0.0.1'), 'listening');
        origin = `http://127.0.0.1:${/** @type {import('node:net').AddressInfo} */ (server.address()).port}`;
    });
    afterEach(async () => {
        await Promise.all(browser.contexts().map(context => context.close()));
        assert.deepEqual(faults.splice(0), []);
    });
    after(async () => {
        await browser?.close();
        server.close();
    });

    /**
     * @param {string} file
     * @param {BrowserContextOptions} [options] Such as `viewport` and `reducedMotion`.
     */
    return async function open(file, options = {}) {
        const page = await browser.newPage(options);
        page.on('pageerror', error => faults.push(error.stack ?? error.message));
        messages.set(page, []);
        page.on('console', message => {
            messages.get(page)?.push(message);
            if (message.type() === 'error')
                faults.push(`${message.text()} (${message.location().url})`);
        });
        page.on('dialog', dialog => {
            faults.push(`A dialog: ${dialog.message()}`);
            dialog.dismiss();
        });
        page.on('request', request => {
            if (/^https?:/.test(request.url()) && !request.url().startsWith(`${origin}/`))
                faults.push(`A request for ${request.url()}`);
        });
        await page.goto(origin + addressOf(file));
        page.on('domcontentloaded', () => faults.push(`A second document in one page: ${page.url()}`));
        return page;
    };
}

/**
 * The first message of a page's console that starts so, whether it has come already or is yet to come.
 * @param {Page} page
 * @param {string} start
 */
export async function logged(page, start) {
    const matches = (/** @type {ConsoleMessage} */ message) => message.text().startsWith(start);
    return messages.get(page)?.find(matches) ?? page.waitForEvent('console', matches);
}

/**
 * What the page shows, clear where it draws nothing.
 * @param {Page} page
 * @param {{x: number, y: number, width: number, height: number}} [clip] The viewport by default.
 */
export async function screenshot(page, clip) {
    return readPng(await page.screenshot({clip, omitBackground: true, caret: 'initial'}));
}
