// Works the real window, off screen, through the plug-in in tests/remote.
import assert from 'node:assert/strict';
import {spawn} from 'node:child_process';
import {createInterface} from 'node:readline';
import {build, newFolder, program} from './program.js';

/**
 * @param {string} file
 * @param {string} [editor]
 */
export function openEditor(file, editor = program) {
    const home = newFolder();
    const child = spawn(editor, [file], {cwd: home, timeout: 90_000, stdio: ['pipe', 'pipe', 'ignore'], env: {
        HOME: home, QT_QPA_PLATFORM: 'offscreen', QT_QPA_GENERIC_PLUGINS: 'remote', QT_PLUGIN_PATH: `${build}/plugins`}});
    const answers = createInterface(child.stdout)[Symbol.asyncIterator]();
    const send = async (/** @type {string} */ line) => {
        child.stdin.write(`${line}\n`);
        return (await answers.next()).value ?? assert.fail(`the editor ended before "${line}"`);
    };
    return {
        /**
         * Waits until the window's title or its dialog says `awaited`, and then gives the plug-in these lines.
         * @param {string} awaited
         * @param {string[]} lines
         */
        async answer(awaited, ...lines) {
            while (!(await send('look')).includes(awaited));
            for (const line of lines)
                await send(line);
        },
        close: () => child.kill(),
    };
}
