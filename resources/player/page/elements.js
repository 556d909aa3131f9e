// The parts of the page. The export joins this folder's scripts into one, after the player.

/**
 * @template {HTMLElement} T
 * @param {string} id
 * @param {new () => T} type
 */
export function element(id, type) {
    const found = document.getElementById(id);
    if (!(found instanceof type))
        throw new TypeError(`The page lacks its #${id}`);
    return found;
}

/** @type {(tag: string, text: string) => HTMLElement} */
export const textElement = (tag, text) => Object.assign(document.createElement(tag), {textContent: text, dir: 'auto'});

/**
 * A button with a name, and a remark after it.
 * @param {string} name
 * @param {string} [remark]
 */
export function namedButton(name, remark = '') {
    const button = Object.assign(document.createElement('button'), {title: name});
    button.append(textElement('span', name), ...remark ? [textElement('small', remark)] : []);
    return button;
}
