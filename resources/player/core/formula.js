// The formulas of machines. They are parsed, and never run as code, so a strict content security policy allows them.
import {finiteOrZero, largestNumber} from './basics.js';

/** @import {Input} from './machine.js' */

/** @typedef {(inputs: number[]) => number} Formula Of the inputs' values, by their indexes. A result that is not finite is 0. */
/** @typedef {{stage: {width: number, height: number}, inputs: Map<string, Input>}} FormulaNames */
/** @typedef {(a: number, b: number, c: number) => number} Operation Its `length` is the number of values that it takes. */

/** The most levels of nesting, and the most values that may wait for an operator. */
const deepestFormula = 64;

/** @type {(a: number, b: number) => number} */
const flooredRemainder = (a, b) => a - b * Math.floor(a / b);
// As in C, these two pass over a value that is not a number.
/** @type {(a: number, b: number) => number} */
const lesserOf = (a, b) => b < a || Number.isNaN(a) ? b : a;
/** @type {(a: number, b: number) => number} */
const greaterOf = (a, b) => b > a || Number.isNaN(a) ? b : a;

/** @type {Record<string, Operation>[]} From the loosest to the tightest. A sign that starts another comes after it. */
const operatorLevels = [
    {'||': (a, b) => Number(a !== 0 || b !== 0)},
    {'&&': (a, b) => Number(a !== 0 && b !== 0)},
    {
        '<=': (a, b) => Number(a <= b), '>=': (a, b) => Number(a >= b), '<': (a, b) => Number(a < b), '>': (a, b) => Number(a > b),
        '==': (a, b) => Number(a === b), '!=': (a, b) => Number(a !== b),
    },
    {'+': (a, b) => a + b, '-': (a, b) => a - b},
    {'*': (a, b) => a * b, '/': (a, b) => a / b, '%': flooredRemainder},
];
/** @type {Record<string, Operation>} */
const prefixOperators = {'-': a => -a, '!': a => Number(a === 0), '+': a => a};

/** @type {Record<string, Operation>} */
const formulaFunctions = {
    abs: Math.abs, acos: Math.acos, asin: Math.asin, atan: Math.atan, atan2: Math.atan2, ceil: Math.ceil, cos: Math.cos, cosh: Math.cosh,
    exp: Math.exp, floor: Math.floor, ln: Math.log, log: Math.log, log10: Math.log10, log2: Math.log2, sin: Math.sin, sinh: Math.sinh,
    sqrt: Math.sqrt, tan: Math.tan, tanh: Math.tanh, max: greaterOf, min: lesserOf, mod: flooredRemainder,
    clamp: (x, low, high) => lesserOf(greaterOf(x, low), high),
    fract: a => a - Math.floor(a),
    hypot: (a, b) => Math.hypot(a, b),
    lerp: (a, b, u) => a + (b - a) * u,
    pingpong: (x, length) => length - Math.abs(flooredRemainder(x, 2 * length) - length),
    pow: (a, b) => a === 1 || (a === -1 && Math.abs(b) === Infinity) ? 1 : a ** b,
    round: a => Math.sign(a) * Math.round(Math.abs(a)),
    sign: a => Math.sign(a) + 0,
    smoothstep(a, b, x) {
        const u = lesserOf(greaterOf((x - a) / (b - a), 0), 1);
        return u * u * (3 - 2 * u);
    },
    step: (edge, x) => x < edge ? 0 : 1,
};

/** Recursive descent into steps for a stack, so that a long formula needs no deep calls to work out. */
class FormulaParser {
    /** @type {(number | Input | Operation)[]} */
    steps = [];
    #text;
    #names;
    #position = 0;
    #nesting = 0;
    #height = 0;

    /**
     * @param {string} text
     * @param {FormulaNames} names
     */
    constructor(text, names) {
        this.#text = text;
        this.#names = names;
        this.#chain(0);
        if (this.#peek() !== undefined)
            throw this.#fault('expected an operator');
    }

    /** @param {string} cause */
    #fault(cause) {
        const where = this.#position < this.#text.length ? `character ${this.#position + 1}` : 'the end';
        return new Error(`Fliptween: ${JSON.stringify(this.#text)} is not a formula: ${cause} at ${where}`);
    }

    /** @returns {string | undefined} The next character that is not white space. */
    #peek() {
        while (/[ \t\r\n\f]/.test(this.#text.charAt(this.#position)))
            ++this.#position;
        return this.#text[this.#position];
    }

    /** @param {string} sign */
    #take(sign) {
        const isThere = this.#peek() !== undefined && this.#text.startsWith(sign, this.#position);
        this.#position += isThere ? sign.length : 0;
        return isThere;
    }

    /** @param {string} sign */
    #expect(sign) {
        if (!this.#take(sign))
            throw this.#fault(`expected "${sign}"`);
    }

    /** @param {RegExp} pattern A sticky one. */
    #match(pattern) {
        this.#peek();
        const found = Object.assign(pattern, {lastIndex: this.#position}).exec(this.#text)?.[0] ?? '';
        this.#position += found.length;
        return found;
    }

    /** @param {number | Input | Operation} step */
    #push(step) {
        this.#height += typeof step === 'function' ? 1 - step.length : 1;
        if (this.#height > deepestFormula)
            throw this.#fault('it is nested too deeply');
        this.steps.push(step);
    }

    /** @param {number} level Of `operatorLevels`. */
    #chain(level) {
        const operand = () => level + 1 < operatorLevels.length ? this.#chain(level + 1) : this.#signedPower();
        const takeSign = () => Object.keys(operatorLevels[level]).find(sign => this.#take(sign));
        operand();
        for (let sign = takeSign(); sign; sign = takeSign()) {
            operand();
            this.#push(operatorLevels[level][sign]);
        }
    }

    #signedPower() {
        if (++this.#nesting > deepestFormula)
            throw this.#fault('it is nested too deeply');
        const prefix = Object.keys(prefixOperators).find(sign => this.#take(sign));
        if (!prefix)
            this.#primary();
        if (prefix || this.#take('^')) {
            this.#signedPower();
            this.#push(prefix ? prefixOperators[prefix] : formulaFunctions.pow);
        }
        --this.#nesting;
    }

    #primary() {
        if (this.#take('(')) {
            this.#chain(0);
            this.#expect(')');
            return;
        }
        const digits = this.#match(/(\d+(\.\d+)?|\.\d+)([eE][+-]?\d+)?/y);
        if (Number(digits) > largestNumber)
            throw this.#fault('the number is too large');
        this.#push(digits ? Number(digits) : this.#named(this.#match(/[A-Za-z_\u0080-\uffff][\w\u0080-\uffff]*/y)));
    }

    /** @param {string} name An input hides a constant of its name, but not a function. */
    #named(name) {
        const {stage, inputs} = this.#names;
        const input = this.#peek() === '(' ? undefined : inputs.get(name);
        if (name === '')
            throw this.#fault('expected a value');
        if (name === 'true' || name === 'false')
            return Number(name === 'true');
        if (input?.kind === 'trigger')
            throw this.#fault(`${JSON.stringify(name)} is a trigger, which only a state's "on" can take,`);
        if (input)
            return input;
        if (name === 'pi' || name === 'width' || name === 'height')
            return name === 'pi' ? Math.PI : stage[name];
        if (!Object.hasOwn(formulaFunctions, name))
            throw this.#fault(`there is no ${this.#peek() === '(' ? 'function' : 'input'} named ${JSON.stringify(name)}`);

        const callee = formulaFunctions[name];
        this.#expect('(');
        let count = 0;
        do {
            this.#chain(0);
            ++count;
        } while (this.#take(','));
        this.#expect(')');
        if (count !== callee.length)
            throw this.#fault(`${name} takes ${callee.length} ${callee.length === 1 ? 'value' : 'values'}, not ${count},`);
        return callee;
    }
}

/**
 * @param {string} text
 * @param {FormulaNames} names
 * @returns {Formula}
 */
export function parseFormula(text, names) {
    const {steps} = new FormulaParser(text, names);
    /** @type {number[]} */
    const stack = [];
    return inputs => {
        let height = 0;
        for (const step of steps) {
            if (typeof step === 'function') {
                height -= step.length;
                stack[height] = step(stack[height], stack[height + 1], stack[height + 2]);
            } else {
                stack[height] = typeof step === 'number' ? step : inputs[step.index] + 0; // The sum turns -0 into 0.
            }
            ++height;
        }
        return finiteOrZero(stack[0]);
    };
}
