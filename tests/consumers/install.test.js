// Installs the build outside the checkout, and uses it as an animator and as a game would.
import assert from 'node:assert/strict';
import fs from 'node:fs';
import path from 'node:path';
import {before, describe, test} from 'node:test';
import {build, differingShare, effects, exportProject, Gauge, newFolder, openEditor, readPng, root, run} from './harness/index.js';

/**
 * Opens art in the window, and saves it.
 * @param {string} editor
 * @param {string} art
 * @param {string} project
 */
async function saveInWindow(editor, art, project) {
    const window = openEditor(art, editor);
    await window.answer('(runner)', 'keys Ctrl+S');
    await window.answer('Save Project', `type ${project}`, 'keys Return');
    await window.answer('.json —');
    window.close();
}

/** @param {string} prefix */
async function checkEditor(prefix) {
    const share = path.join(prefix, 'share');
    const editor = path.join(prefix, 'bin/fliptween');
    const work = newFolder();
    await saveInWindow(editor, `${share}/fliptween/examples/runner/runner.png`, `${work}/fox.flip.json`);
    run(editor, 'export', `${work}/fox.flip.json`, '--format=json', '-o', `${work}/game/fox.json`);
    assert.equal(JSON.parse(fs.readFileSync(`${work}/game/fox.json`, 'utf8')).sheets[0].frames.length, 7);
    for (const name of fs.readdirSync(path.join(root, 'resources/examples')))
        run(editor, 'check', `${share}/fliptween/examples/${name}/${name}.flip.json`);
}

/**
 * A key's value in the desktop entry, which is valid.
 * @param {string} prefix
 * @param {string} key
 */
function entryValue(prefix, key) {
    const entry = `${prefix}/share/applications/fliptween.desktop`;
    assert.equal(run('desktop-file-validate', entry), '');
    return fs.readFileSync(entry, 'utf8').match(`\n${key}=([^\n]+)`)?.[1] ?? assert.fail(key);
}

/**
 * Builds the SDL program where Qt cannot be found, and plays a second of the Runner.
 * @param {string} source
 * @param {string[]} options For CMake.
 */
function checkGame(source, ...options) {
    const folder = newFolder();
    run('cmake', '-S', source, '-B', folder, '-GNinja', '-DCMAKE_DISABLE_FIND_PACKAGE_Qt6=ON',
        `-DCMAKE_RUNTIME_OUTPUT_DIRECTORY=${folder}/bin`, ...options);
    run('cmake', '--build', folder);
    assert.doesNotMatch(run('ldd', `${folder}/bin/runner`), /Qt/);
    // A foot lands every 0.3 s, from 0.
    assert.equal(run(`${folder}/bin/runner`, path.join(root, 'resources/examples/runner/runner.flip.json'), '1'),
        [1, 2, 3, 4].map(step => `runner: step ${step}\n`).join(''));
    return `${folder}/bin/runner`;
}

/**
 * Compares what the SDL program draws with the `png` export.
 * @param {string} runner
 */
function checkGamePictures(runner) {
    const pixels = new Gauge('sdl: pixels that differ, %', 0.5);
    const {file} = exportProject(effects.file, 'json', 'effects.json');
    const shots = exportProject(effects.file, 'png', 'png', {fps: 5, scale: 6}).file;
    fs.readdirSync(shots).sort().slice(1).forEach((name, index) => {
        const picture = path.join(newFolder(), 'last.png');
        run(runner, file, String((index + 1) / 5), picture);
        pixels.check(100 * differingShare(readPng(picture), readPng(path.join(shots, name)), {levels: 8, reach: 1}), name);
    });
}

describe('cmake --install, to a folder that is then moved', () => {
    const prefix = path.join(newFolder(), 'moved here');
    before(() => {
        const first = newFolder();
        run('cmake', '--install', build, '--prefix', first);
        fs.renameSync(first, prefix);
    });
    test('gives the editor', () => checkEditor(prefix));
    test('gives a game find_package', () =>
        checkGamePictures(checkGame(`${prefix}/share/fliptween/sdl-runner`, `-DCMAKE_PREFIX_PATH=${prefix}`)));
});

for (const name of ['plain', 'my "100%" $HOME']) {
    test(`cmake --install to the folder ${name} associates projects with the editor`, () => {
        const prefix = path.join(newFolder(), name);
        const share = path.join(prefix, 'share');
        run('cmake', '--install', build, '--prefix', prefix);
        const type = entryValue(prefix, 'MimeType').replace(';', '');
        assert.ok(fs.readFileSync(`${share}/mime/globs2`, 'utf8').includes(`:${type}:*.flip.json`));
        assert.ok(fs.readFileSync(`${share}/applications/mimeinfo.cache`, 'utf8').includes(`${type}=fliptween.desktop;`));
        assert.ok(fs.existsSync(`${share}/icons/hicolor/scalable/apps/${entryValue(prefix, 'Icon')}.svg`));
        // Once its own escapes are undone, a desktop entry quotes as the shell does.
        const command = entryValue(prefix, 'Exec').replaceAll('\\\\', '\\').replace(/%(.)/g, (_, code) => code === 'F' ? '--version' : code);
        assert.match(run('sh', '-c', `PATH=/nowhere; ${command}`), /^fliptween \d/);
    });
}

test('the Debian package gives the editor, and names what it needs', async () => {
    const folder = newFolder();
    run('cpack', '--config', `${build}/CPackConfig.cmake`, '-B', folder);
    const file = path.join(folder, fs.readdirSync(folder).find(name => name.endsWith('.deb')) ?? 'none');
    const needs = run('dpkg-deb', '--field', file, 'Depends');
    for (const name of ['libqt6widgets6', 'libqt6svg6', 'qt6-qpa-plugins', 'libgif7', 'libwebp7', 'libsndfile1', 'libsdl2'])
        assert.ok(needs.includes(name), needs);
    run('dpkg-deb', '--extract', file, `${folder}/files`);
    await checkEditor(`${folder}/files/usr`);
    assert.equal(entryValue(`${folder}/files/usr`, 'Exec'), '/usr/bin/fliptween %F');
    // The system's own lists of file types are dpkg's to update, and no package's to replace.
    assert.doesNotMatch(run('dpkg-deb', '--contents', file), /mimeinfo\.cache|globs2/);
});

test('a game without Qt or Highway can fetch the runtime', () => {
    // A repository of its own, so that what is not yet committed is tested too.
    const repository = newFolder();
    for (const part of ['CMakeLists.txt', 'core', 'resources/sdl-runner'])
        fs.cpSync(path.join(root, part), path.join(repository, part), {recursive: true});
    for (const command of ['init -b main', 'add .', '-c user.name=test -c user.email= commit --no-gpg-sign -m test'])
        run('git', '-C', repository, ...command.split(' '));
    const folder = newFolder();
    fs.writeFileSync(`${folder}/CMakeLists.txt`, `
        cmake_minimum_required(VERSION 3.25)
        project(Game CXX)
        include(FetchContent)
        FetchContent_Declare(Fliptween GIT_REPOSITORY "file://${repository}" GIT_TAG main)
        FetchContent_MakeAvailable(Fliptween)
        add_subdirectory("\${fliptween_SOURCE_DIR}/resources/sdl-runner" runner)`);
    checkGame(folder, '-DCMAKE_DISABLE_FIND_PACKAGE_hwy=ON');
});
