// What the Windows archive holds, and its command line and DLL against those for Linux.
import assert from 'node:assert/strict';
import fs from 'node:fs';
import path from 'node:path';
import {before, describe, test} from 'node:test';
import {CaseChecker, differingShare, exportProject, fliptween, Gauge, newFolder, projects, readPng, root, run, scriptedCases, tabbedScript}
    from '../harness/index.js';
import {fliptweenExe, onZ, runInWine, unpacked, version} from './archive.js';

const commandLine = path.join(unpacked, 'fliptween.exe');
const headersOf = (/** @type {string} */ file) => run('x86_64-w64-mingw32-objdump', '-p', path.join(unpacked, file));
const example = (/** @type {string} */ name) => path.join(unpacked, `examples/${name}/${name}.flip.json`);

describe('the archive', () => {
    test('has an editor without a console, and a command line with one', () => {
        assert.match(headersOf('fliptween-editor.exe'), /Subsystem.*Windows GUI/);
        assert.match(headersOf('fliptween.exe'), /Subsystem.*Windows CUI/);
    });

    test('gives both an icon and a version', () => {
        for (const file of ['fliptween.exe', 'fliptween-editor.exe']) {
            const resources = run('x86_64-w64-mingw32-windres', '--output-format=rc', path.join(unpacked, file));
            assert.match(resources, /IDI_ICON1/);
            assert.ok(resources.includes(`"ProductVersion", "${version}"`));
        }
    });

    test('has the manual, and a notice for each library', () => {
        assert.ok(fs.existsSync(path.join(unpacked, 'manual/README.md')));
        const listed = [...fs.readFileSync(path.join(unpacked, 'licences/README.txt'), 'utf8').matchAll(/^ {2}(\S+) \d\S*$/gm)];
        assert.ok(['qt6-base', 'libsndfile', 'libsdl2'].every(library => listed.some(line => line[1] === library)));
        for (const [, library] of listed)
            assert.match(fs.readFileSync(path.join(unpacked, `licences/${library}.txt`), 'utf8'), /copyright/i);
    });
});

describe('fliptween.exe', () => {
    test('prints as on Linux, and gives a shell its exit status', () => {
        const folder = newFolder();
        assert.equal(fliptweenExe(folder, '--version').stdout, `fliptween ${version}\n`);
        assert.deepEqual([['check', '勇者.json'], ['check']].map(args => runInWine(folder, commandLine, ...args).status), [1, 2]);
        assert.match(runInWine(folder, commandLine, 'check', '勇者.json').stderr, /^勇者\.json: cannot be read/);
        fs.writeFileSync(path.join(folder, 'a.bat'), '@%1 check none.json\r\n@echo status %errorlevel%\r\n');
        assert.match(runInWine(unpacked, 'cmd', '/c', onZ(`${folder}/a.bat`), 'fliptween.exe').stdout, /status 1/);
    });

    // Each system's C library has its own sine and exponential, which may differ in the last bit.
    const difference = new Gauge('sample on Windows against Linux', 1e-9);
    /** @type {(actual: unknown, expected: unknown, where: string) => void} */
    const compare = (actual, expected, where) => {
        if (typeof actual === 'number' && typeof expected === 'number') {
            difference.check(Math.abs(actual - expected), where);
        } else if (actual instanceof Object && expected instanceof Object) {
            assert.deepEqual(Object.keys(actual), Object.keys(expected), where);
            Object.entries(expected).forEach(([key, value], index) => compare(Object.values(actual)[index], value, `${where}.${key}`));
        } else {
            assert.equal(actual, expected, where);
        }
    };
    for (const {name, file, json} of projects) {
        test(`samples ${name} as on Linux`, () => {
            for (const choice of [[], ...json.animations.map(animation => [`--animation=${animation.name}`])]) {
                const args = [...choice, '--steps=0,0.013,0.17,0.29,0.61,3.07'];
                compare(JSON.parse(fliptweenExe(root, 'sample', onZ(file), ...args).stdout),
                    JSON.parse(fliptween('sample', file, ...args).stdout), `${name} ${choice}`);
            }
        });
    }

    test('writes each format as the same files', () => {
        const outputs = {json: 'a.json', baked: 'a.json', javascript: 'a.json', html: 'a.html', css: 'a.css', svg: 'a.svg', godot: 'a.tscn',
            atlas: 'a.json', sheet: 'a.json', frames: 'a', png: 'a', gif: 'a.gif', apng: 'a.png', webp: 'a.webp'};
        const filesIn = (/** @type {string} */ folder) => fs.readdirSync(folder, {recursive: true, encoding: 'utf8'}).sort();
        for (const [format, output] of Object.entries(outputs)) {
            const folder = newFolder();
            fliptweenExe(folder, 'export', onZ(example('hero')), '--format', format, '-o', output);
            const wanted = exportProject(example('hero'), format, output).folder;
            assert.deepEqual(filesIn(folder), filesIn(wanted));
            for (const file of filesIn(wanted).filter(each => each.endsWith('.png')))
                assert.equal(differingShare(readPng(`${folder}/${file}`), readPng(`${wanted}/${file}`), {levels: 1}), 0, `${format} ${file}`);
        }
    });

    test('opens the files of earlier releases', () => {
        const released = path.join(root, 'tests/released');
        const files = ['1', '2'].flatMap(each => fs.readdirSync(`${released}/${each}`).map(file => `${each}\\${file}`));
        assert.ok(files.length > 0);
        for (const file of files.filter(each => each.endsWith('.flip.json')))
            fliptweenExe(released, 'check', file);
    });

    test('saves a project that Linux opens, whatever the spelling of its paths', () => {
        const folder = newFolder();
        fs.mkdirSync(`${folder}/Мой арт`);
        fs.copyFileSync(path.join(unpacked, 'examples/runner/runner.png'), `${folder}/Мой арт/勇者 Run.png`);
        for (const art of ['мой АРТ\\勇者 run.PNG', onZ(`${folder}/Мой арт/勇者 Run.png`).toLowerCase(), `${folder}/Мой арт/勇者 Run.png`]) {
            fs.rmSync(`${folder}/my game`, {recursive: true, force: true});
            fliptweenExe(folder, 'import', art, '-o', 'my game\\héros.flip.json');
            const saved = fs.readFileSync(`${folder}/my game/héros.flip.json`, 'utf8');
            assert.equal(JSON.parse(saved).sheets[0].image.toLowerCase(), '../мой арт/勇者 run.png');
            assert.ok(!saved.includes('\r'));
            fliptweenExe(`${folder}/Мой арт`, 'sample', onZ(`${folder}/Мой арт/../my game/héros.flip.json`), '--at=0');
            const isSpelledAsOnDisk = saved.includes('Мой арт/勇者 Run.png');
            assert.match(fliptween('check', `${folder}/my game/héros.flip.json`).stderr,
                isSpelledAsOnDisk ? /no problems/ : /its file is spelled \.\.\/Мой арт\/勇者 Run\.png.*\n.*no other problems/);
        }
    });

    test('keeps the whole path of art on another drive', () => {
        const folder = newFolder();
        fliptweenExe(folder, 'import', onZ(path.join(unpacked, 'examples/runner/runner.png')), '-o', 'C:\\my game\\a.flip.json');
        const game = path.join(root, 'build/windows/wine/drive_c/my game');
        try {
            assert.match(JSON.parse(fs.readFileSync(`${game}/a.flip.json`, 'utf8')).sheets[0].image, /^Z:\/.*\/runner\.png$/);
            fliptweenExe(folder, 'export', 'c:/MY GAME/a.flip.json', '--format', 'gif', '-o', 'a.gif');
        } finally {
            fs.rmSync(game, {recursive: true});
        }
    });

    test('refuses the names of devices, and a source in another case', () => {
        const folder = newFolder();
        fs.cpSync(path.dirname(example('runner')), folder, {recursive: true});
        const earlier = fs.readdirSync(folder);
        const exporting = ['export', 'runner.flip.json', '--format', 'apng', '-o'];
        for (const args of [[...exporting, 'CON'], [...exporting, 'aux.png'], [...exporting, 'nul\\a.png'], ['check', 'CON'], ['sample', 'CON', '--at=0'],
            ['import', 'runner.png', '-o', 'Prn.flip.json'], ['import', 'AUX.png', '-o', 'a.flip.json'], [...exporting, 'RUNNER.PNG']]) {
            const {status, stderr} = runInWine(folder, commandLine, ...args);
            assert.equal(status, 1, args.join(' '));
            assert.match(stderr, args.includes('RUNNER.PNG') ? /is one of the sources/ : /for a device/, args.join(' '));
        }
        assert.deepEqual(fs.readdirSync(folder), earlier);
    });
});

describe('fliptween.dll', () => {
    const runtime = path.join(unpacked, 'runtime');
    const game = newFolder();
    before(() => {
        fs.copyFileSync(`${runtime}/fliptween.dll`, `${game}/fliptween.dll`);
        run('x86_64-w64-mingw32-gcc-posix', '-std=c99', '-Wall', '-Werror', path.join(root, 'tests/consumers/native/play_case.c'),
            `-I${runtime}/include`, `-L${runtime}`, '-lfliptween', '-o', `${game}/game.exe`);
    });

    test('exports what its header declares, and needs only Windows', () => {
        const headers = headersOf('runtime/fliptween.dll');
        const declared = fs.readFileSync(`${runtime}/include/fliptween/fliptween.h`, 'utf8').match(/fliptween_\w+(?=\()/g) ?? [];
        assert.deepEqual([...headers.matchAll(/^\t\[ *\d+\] (\w+)$/gm)].map(line => line[1]).sort(), [...declared].sort());
        assert.deepEqual([...headers.matchAll(/DLL Name: (.*)/g)].map(line => line[1]), ['KERNEL32.dll', 'msvcrt.dll']);
    });

    const checker = new CaseChecker('C on Windows', 1e-9);
    for (const scripted of scriptedCases()) {
        test(scripted.name, () => {
            fs.writeFileSync(`${game}/script.tsv`, tabbedScript([{do: 'reload', file: scripted.file}, ...scripted.calls]));
            const {status, stdout, stderr} = runInWine(game, 'game.exe', 'script.tsv');
            assert.equal(status, 0, stderr);
            checker.check(scripted, stdout.trim().split('\n').map(line => JSON.parse(line)));
        });
    }
});
