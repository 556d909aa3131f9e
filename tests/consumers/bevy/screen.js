// A game in a window on an X server of its own, with a keyboard.
import assert from 'node:assert/strict';
import {spawn} from 'node:child_process';
import {once} from 'node:events';
import fs from 'node:fs';
import path from 'node:path';
import {setTimeout} from 'node:timers/promises';
import {findProgram, newFolder, run} from '../harness/index.js';

/** @import {TestContext} from 'node:test' */
/** @import {Picture} from '../harness/pixels.js' */

/**
 * Reads the screen that Xvfb keeps in a file: a header, a table of colours, and then blue, green, red and a spare byte for each pixel.
 * @param {string} file
 * @returns {Picture}
 */
function readScreen(file) {
    const bytes = fs.readFileSync(file);
    const [header, width, height, colors] = [0, 16, 20, 76].map(at => bytes.readUInt32BE(at));
    const pixels = bytes.subarray(header + 12 * colors);
    return {width, height, data: Uint8Array.from({length: 4 * width * height}, (_, at) => at % 4 === 3 ? 255 : pixels[at + 2 - 2 * (at % 4)])};
}

/**
 * Starts a game, whose window lies at the top left. It ends with the test.
 * @param {TestContext} context
 * @param {string} program
 * @param {string} size Of the screen, such as 640x480.
 * @param {Record<string, string>} [variables]
 */
export async function openGame(context, program, size, variables = {}) {
    const folder = newFolder();
    const server = spawn(findProgram('Xvfb'), ['-displayfd', '1', '-screen', '0', `${size}x24`, '-fbdir', folder], {stdio: ['ignore', 'pipe', 'ignore']});
    const DISPLAY = `:${String((await once(server.stdout, 'data'))[0]).trim()}`;
    const game = spawn(program, {env: {...process.env, DISPLAY, NO_COLOR: '1', ...variables}});
    let [printed, logged] = ['', ''];
    game.stdout.on('data', text => printed += text);
    game.stderr.on('data', text => logged += text);
    context.after(() => {
        game.kill();
        server.kill();
    });
    return {
        lines: () => printed.split('\n').slice(0, -1),
        picture: () => readScreen(path.join(folder, 'Xvfb_screen0')),
        xdotool: (/** @type {string[]} */ ...args) => run('env', `DISPLAY=${DISPLAY}`, findProgram('xdotool'), ...args),
        /**
         * Fails if the game ends or logs an error first.
         * @param {string} what
         * @param {() => unknown} isDone
         */
        async waitFor(what, isDone) {
            for (const start = Date.now(); !isDone(); await setTimeout(30))
                assert.ok(Date.now() - start < 90_000 && game.exitCode === null, `waited in vain for ${what}\n${printed}${logged}`);
            assert.doesNotMatch(logged, /ERROR (bevy_(?!winit)|wgpu_core)/);
        },
    };
}
