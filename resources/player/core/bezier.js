/**
 * One coordinate of a cubic Bézier.
 * @param {number} start
 * @param {number} first
 * @param {number} second
 * @param {number} end
 * @param {number} s From 0 to 1.
 */
export function cubicAt(start, first, second, end, s) {
    const t = 1 - s;
    return start + s * (3 * t * (t * (first - start) + s * (second - start)) + s * s * (end - start));
}

/**
 * The parameter at which the cubic through 0, `x1`, `x2` and 1 reaches `x`. All are from 0 to 1, so it never falls.
 * @param {number} x1
 * @param {number} x2
 * @param {number} x
 */
export function bezierParameter(x1, x2, x) {
    let [low, high, s] = [0, 1, x];
    // Newton's method needs two steps for fitted keys. Halving takes over where the cubic is level.
    for (let step = 0; step < 64; ++step) {
        const error = cubicAt(0, x1, x2, 1, s) - x;
        if (Math.abs(error) < 1e-15)
            break;
        if (error > 0)
            high = s;
        else
            low = s;
        const next = s - error / (3 * ((1 - s) * (1 - s) * x1 + 2 * s * (1 - s) * (x2 - x1) + s * s * (1 - x2)));
        s = next > low && next < high ? next : (low + high) / 2;
    }
    return s;
}
