// The other tests are only worth what these comparisons can notice.
import assert from 'node:assert/strict';
import {describe, test} from 'node:test';
import {differingShare, fliptween, Gauge, hostPage, logged, matrixDistance, newFolder, projects, useBrowser} from './harness/index.js';

/**
 * A row of opaque greys.
 * @param {number[]} greys
 */
function row(...greys) {
    return {width: greys.length, height: 1, data: Uint8Array.from(greys.flatMap(grey => [grey, grey, grey, 255]))};
}

describe('the harness', () => {
    test('has sound projects', () => {
        for (const {file} of projects)
            fliptween('check', file);
    });

    test('counts differing pixels', () => {
        assert.equal(differingShare(row(0, 9, 0, 0), row(0, 0, 0, 0)), 0.25);
        assert.equal(differingShare(row(0, 9, 0, 0), row(0, 0, 0, 0), {levels: 9}), 0);
        assert.throws(() => differingShare(row(0), row(0, 0)));
    });

    test('forgives an edge that moved within reach, and nothing else', () => {
        const edge = row(0, 0, 0, 99, 99);
        assert.equal(differingShare(row(0, 0, 99, 99, 99), edge, {reach: 1}), 0);
        assert.equal(differingShare(row(0, 99, 99, 99, 99), edge, {reach: 1}), 0.4);
        assert.equal(differingShare(row(0, 0, 0, 0), row(0, 99, 0, 0), {reach: 1}), 0.25);
    });

    test('sees a move and a turn', () => {
        assert.equal(matrixDistance([1, 0, 0, 1, 3, 4], [1, 0, 0, 1, 0, 0]), 5);
        assert.equal(matrixDistance([0, 1, -1, 0, 0, 0], [1, 0, 0, 1, 0, 0], 1), 2);
    });

    test('fails an error that is too large or not a number', () => {
        const gauge = new Gauge('a trial', 1);
        assert.throws(() => gauge.check(1.01, 'on purpose'));
        assert.throws(() => gauge.check(NaN, 'on purpose'));
    });
});

describe('the browser', () => {
    const open = useBrowser();

    test('gives each page its own messages, however early or late they come', async () => {
        const chatty = await open(hostPage(newFolder(), 'setInterval(() => console.log("said by the first"), 1)'));
        const early = await open(hostPage(newFolder(), 'console.log("said while loading")'));
        const late = await open(hostPage(newFolder()));
        const awaited = logged(late, 'said');
        await logged(chatty, 'said');
        await late.evaluate('console.log("said later")');
        assert.deepEqual([(await logged(early, 'said')).text(), (await awaited).text()], ['said while loading', 'said later']);
    });
});
