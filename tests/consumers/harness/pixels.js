// Reads and compares pictures.
import fs from 'node:fs';
import {PNG} from 'pngjs';

/** @typedef {{width: number, height: number, data: Uint8Array | Uint8ClampedArray}} Picture RGBA, not premultiplied. */

/**
 * @param {string | Buffer} source A file or its bytes.
 * @returns {Picture}
 */
export function readPng(source) {
    return PNG.sync.read(typeof source === 'string' ? fs.readFileSync(source) : source);
}

/**
 * @param {string} file
 * @param {Picture} picture
 */
export function writePng(file, {width, height, data}) {
    fs.writeFileSync(file, PNG.sync.write(Object.assign(new PNG({width, height}), {data: Buffer.from(data)})));
}

/**
 * @param {Picture} picture
 * @param {number} x
 * @param {number} y
 * @param {number} width
 * @param {number} height
 * @returns {Picture}
 */
export function crop(picture, x, y, width, height) {
    if (x < 0 || y < 0 || x + width > picture.width || y + height > picture.height)
        throw new RangeError(`${[x, y, width, height]} leaves a picture of ${picture.width} × ${picture.height}`);
    const data = new Uint8Array(4 * width * height);
    for (let row = 0; row < height; ++row) {
        const start = 4 * ((y + row) * picture.width + x);
        data.set(picture.data.subarray(start, start + 4 * width), 4 * width * row);
    }
    return {width, height, data};
}

/**
 * So that the colour under a clear pixel does not count.
 * @param {Picture} picture
 */
function premultiplied({data}) {
    const result = new Uint8ClampedArray(data);
    for (let at = 0; at < data.length; at += 4) {
        for (let channel = 0; data[at + 3] !== 255 && channel < 3; ++channel)
            result[at + channel] = data[at + channel] * data[at + 3] / 255;
    }
    return result;
}

/**
 * The share of pixels, from 0 to 1, that differ. With no options, any difference counts.
 *
 * Two renderers round an edge differently. So with `reach`, a pixel passes if in each picture its
 * channels lie within the range that the other picture takes that near to it.
 * @param {Picture} actual
 * @param {Picture} expected
 * @param {{levels?: number, reach?: number}} [options] `levels` of 255 in each channel; `reach` in pixels.
 */
export function differingShare(actual, expected, {levels = 0, reach = 0} = {}) {
    const {width, height} = expected;
    if (actual.width !== width || actual.height !== height)
        throw new RangeError(`A picture is ${actual.width} × ${actual.height}, and should be ${width} × ${height}`);

    /** @type {(value: number, other: Uint8ClampedArray, x: number, y: number, channel: number) => boolean} */
    const isNear = (value, other, x, y, channel) => {
        let low = 255;
        let high = 0;
        for (let row = Math.max(y - reach, 0); row <= Math.min(y + reach, height - 1); ++row) {
            for (let column = Math.max(x - reach, 0); column <= Math.min(x + reach, width - 1); ++column) {
                low = Math.min(low, other[4 * (row * width + column) + channel]);
                high = Math.max(high, other[4 * (row * width + column) + channel]);
            }
        }
        return value >= low - levels && value <= high + levels;
    };

    const a = premultiplied(actual);
    const b = premultiplied(expected);
    const [wholeA, wholeB] = [a, b].map(({buffer}) => new Uint32Array(buffer));
    let differing = 0;
    for (let pixel = 0; pixel < width * height; ++pixel) {
        for (let channel = 0; wholeA[pixel] !== wholeB[pixel] && channel < 4; ++channel) {
            const at = 4 * pixel + channel;
            if (Math.abs(a[at] - b[at]) <= levels)
                continue;
            const x = pixel % width;
            const y = Math.floor(pixel / width);
            if (!isNear(a[at], b, x, y, channel) || !isNear(b[at], a, x, y, channel)) {
                ++differing;
                break;
            }
        }
    }
    return differing / (width * height);
}
