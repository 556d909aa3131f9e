// Springs and smoothing in closed form, so that the frame rate has no effect.

/** @typedef {{stiffness: number, damping: number}} Spring x'' = -stiffness x - damping x', for a mass of 1. */
/** @typedef {Spring | {rate: number}} Dynamics Or else smoothing: x' = -rate x. */
/** @typedef {{value: number, velocity: number}} MotionState Measured from the target. */

/**
 * Where a value that is let go at `start` is after `time` seconds.
 * @param {Dynamics} dynamics
 * @param {MotionState} start
 * @param {number} time
 * @returns {MotionState}
 */
export function decay(dynamics, start, time) {
    if ('rate' in dynamics) {
        const value = start.value * Math.exp(-dynamics.rate * time);
        return {value, velocity: -dynamics.rate * value};
    }
    const {stiffness} = dynamics;
    const rate = dynamics.damping / 2;
    const spread = Math.sqrt(Math.abs(stiffness - rate * rate));
    let impulse, keptValue, keptVelocity;
    if (stiffness > rate * rate) {
        const envelope = Math.exp(-rate * time);
        const cosine = envelope * Math.cos(spread * time);
        impulse = envelope * Math.sin(spread * time) / spread;
        keptValue = cosine + rate * impulse;
        keptVelocity = cosine - rate * impulse;
    } else {
        // Written without differences of near-equal numbers, which stall a very damped spring.
        const slow = stiffness / (rate + spread);
        const envelope = Math.exp(-slow * time);
        impulse = envelope * (spread > 0 ? -Math.expm1(-2 * spread * time) / (2 * spread) : time);
        keptValue = envelope + slow * impulse;
        keptVelocity = Math.exp(-(rate + spread) * time) - slow * impulse;
    }
    return {value: keptValue * start.value + impulse * start.velocity, velocity: keptVelocity * start.velocity - stiffness * impulse * start.value};
}

/**
 * The last time in [low, high] at which `isOutside` holds, given that it holds only up to then.
 * @param {(time: number) => boolean} isOutside
 * @param {number} low
 * @param {number} high
 */
function fallTime(isOutside, low, high) {
    for (let step = 0; step < 60; ++step) {
        const middle = (low + high) / 2;
        [low, high] = isOutside(middle) ? [middle, high] : [low, middle];
    }
    return high;
}

/**
 * Seconds until it stays within `distance` of its target. Infinite if it is undamped.
 * @param {Dynamics} dynamics
 * @param {MotionState} start
 * @param {number} distance Above 0.
 */
export function settleTime(dynamics, start, distance) {
    const {value, velocity} = start;
    if (value === 0 && velocity === 0)
        return 0;
    if ('rate' in dynamics)
        return Math.max(0, Math.log(Math.abs(value) / distance) / dynamics.rate);
    // Near critical damping the ringing form loses its precision, and never shows a second peak.
    const {stiffness} = dynamics;
    const rings = dynamics.damping / (2 * Math.sqrt(stiffness)) < 0.9999;
    const damping = rings ? dynamics.damping : Math.max(dynamics.damping, 2.000001 * Math.sqrt(stiffness));
    const rate = damping / 2;
    const spread = Math.sqrt(Math.abs(stiffness - rate * rate));
    const isOutside = (/** @type {number} */ time) => Math.abs(decay({stiffness, damping}, start, time).value) > distance;
    if (rings) {
        // The value is amplitude e^(-rate t) cos(spread t - phase): its peaks lie evenly in time.
        const sine = (velocity + rate * value) / spread;
        const lead = Math.atan2(rate, spread);
        const peak = Math.hypot(value, sine) * Math.cos(lead);
        if (rate === 0)
            return peak > distance ? Infinity : 0;
        const phase = Math.atan2(sine, value) - lead;
        const lastPeak = (phase + Math.PI * Math.floor((Math.log(peak / distance) / rate * spread - phase) / Math.PI)) / spread;
        return lastPeak < 0 && Math.abs(value) <= distance ? 0 : fallTime(isOutside, Math.max(lastPeak, 0), lastPeak + Math.PI / spread);
    }
    // The value turns at most once, where the velocity is 0.
    const ratio = velocity / (stiffness * value + rate * velocity);
    const turn = ratio > 0 && ratio * spread < 1 ? Math.atanh(ratio * spread) / spread : 0;
    if (!isOutside(turn))
        return isOutside(0) ? fallTime(isOutside, 0, turn) : 0;
    let high = turn + 1 / rate;
    while (isOutside(high))
        high *= 2;
    return fallTime(isOutside, turn, high);
}
