// What a game does with the fighter in Godot 4, beside the runtime's calls that mean the same.
import path from 'node:path';
import {loadProject, root, scriptedCases} from '../harness/index.js';
import {during} from './mixes.js';
import {variantOf} from './variants.js';

/** @import {Call as RuntimeCall} from '../harness/cases.js' */
/** @import {Call, Mix} from './mixes.js' */

export const fighter = loadProject(path.join(root, 'tests/consumers/projects/fighter.flip.json'));

/** With a sword in its hand, and animations that only hide it, only show a frame, or turn it round. */
export const blinker = variantOf(fighter, 'blinker', {nodes: [...fighter.json.nodes,
    {name: 'sword', parent: 'hero', ride: 'hand', x: 2, shape: {kind: 'rectangle', size: [9, 2]}}], animations: [...fighter.json.animations,
    {name: 'turn', duration: 1, loop: 'loop', tracks: [{node: 'hero', property: 'flipX', curve: {keys: [{time: 0, value: true}]}},
        {node: 'hero', property: 'scaleX', curve: {formula: '1 + t'}}, {node: 'sword', property: 'x', curve: {formula: '9 * t'}}]},
    {name: 'blink', duration: 0.2, loop: 'loop', tracks: [{node: 'hero', property: 'visible', curve: {keys: [{time: 0, value: true}, {time: 0.1, value: false}]}}]},
    {name: 'duck', duration: 1, loop: 'loop', tracks: [{node: 'hero', property: 'frame', curve: {keys: [{time: 0, value: 'crouch'}]}}]}]});

/** @type {(animation: string, fade?: number) => RuntimeCall} */
const play = (animation, fade) => ({do: 'play', animation, fade});
/** @type {(godot: Call[], ...runtime: RuntimeCall[]) => Mix['calls'][number]} */
const either = (godot, ...runtime) => ({godot, runtime});
/** @type {(parameter: string, value: number | string) => Call} */
const set = (parameter, value) => ({do: 'set', parameter: `mix/${parameter}`, value});
/** @type {(state: string) => Mix['calls'][number]} */
const travel = state => either([{do: 'travel', state}], play(state));
/** @type {(animation: string, weight?: number) => RuntimeCall} */
const layer = (animation, weight) => ({do: 'layer', animation, fade: 0, weight});
const running = either([], play('run'));
const fire = set('request', 1);
const adding = {'mix_mode': 1};

/** The shared case, up to the end of `spin`: Godot starts the animation that follows it a step late. */
const shortKick = scriptedCases().find(({name}) => name === 'a kick that is shorter than its fade')?.calls.slice(1, -during(0.47).length) ?? [];

/** @type {Mix[]} */
export const fighterMixes = [
    ...Object.entries({
        'a kick that is shorter than its fade': shortKick,
        'an animation that leaves just before its event': [play('run'), ...during(0.45), play('walk', 0.4), ...during(0.9)],
        'an animation that comes back while it is leaving': [
            play('run'), ...during(0.42), play('walk'), ...during(0.05), play('run'), ...during(0.7)],
        'cuts, and fades of the game’s own lengths': [
            play('run'), ...during(0.3), play('aim', 0), ...during(0.1), play('walk', 0.5), ...during(0.6), play('run', 0.07), ...during(0.2),
            play('aim up', 0.005), ...during(0.1)],
        'a game that calls play on every step': [
            play('walk'), ...during(0.3), play('run'), ...during(0.8).flatMap(step => [either([play('run')]), step]), play('walk'), ...during(0.4)],
        'a seek, which passes over events': [
            play('idle'), ...during(0.1), either([{do: 'seek', time: 0.5}], {do: 'play', animation: 'idle', fade: 0, start: 0.5}), ...during(1.4)],
        'a fade from an animation that has ended': [play('kick'), ...during(0.3), play('walk'), ...during(0.3)],
        'a pause': [play('run'), ...during(0.3), either([{do: 'pause'}, play('run', 0)]), ...during(0.4)],
        'a faster animation': [play('walk'), ...during(0.3), {do: 'play', animation: 'run', speed: 2}, ...during(0.6), play('walk'), ...during(0.3)],
    }).map(([name, calls]) => ({name, project: fighter, calls: /** @type {Mix['calls']} */ (calls)})),
    {name: 'a rider and a flip', project: blinker, calls: [play('run'), ...during(0.1), play('turn'), ...during(0.3), play('kick'), ...during(0.13)]},
    {name: 'a rider and a flip in a state machine', project: blinker, tree: {states: ['run', 'turn', 'kick'], fade: 0.2},
        calls: [running, ...during(0.1), travel('turn'), ...during(0.3), travel('kick'), ...during(0.3)]},
    {name: 'a state machine', project: fighter, tree: {states: ['run', 'kick', 'walk'], fade: 0.2},
        calls: [running, ...during(0.43), travel('kick'), ...during(0.3), travel('walk'), ...during(0.7), travel('run'), ...during(0.6)]},
    {name: 'a squash in an Add2', project: fighter, tree: {mix: 'Add2', inputs: ['run', 'squash']},
        calls: [running, ...during(0.2), either([set('add_amount', 1)], layer('squash')), ...during(0.6)]},
    {name: 'a squash in a OneShot', project: fighter, tree: {mix: 'OneShot', inputs: ['run', 'squash'], settings: adding},
        calls: [running, ...during(0.2), either([fire], layer('squash')), ...during(0.6)]},
    {name: 'a kick in a OneShot', project: fighter, tree: {mix: 'OneShot', inputs: ['run', 'kick'], settings: adding},
        calls: [running, ...during(0.2), either([fire], layer('kick')), ...during(0.14)]},
    {name: 'a layer too light to give frames', project: blinker, tree: {mix: 'Add2', inputs: ['run', 'duck']},
        calls: [running, either([set('add_amount', 0.7)], layer('duck', 0.7)), ...during(0.6)]},
    {name: 'a layer that hides the boxes of the frames below', project: blinker, tree: {mix: 'Add2', inputs: ['kick', 'blink']},
        calls: [either([], play('kick')), either([set('add_amount', 1)], layer('blink')), ...during(0.4)]},
    {name: 'a Blend2', project: fighter, tree: {mix: 'Blend2', inputs: ['walk', 'run']},
        calls: [either([set('blend_amount', 0.7)], {do: 'blend', animation: 'walk', weight: 0.3, fade: 0}, {do: 'blend', animation: 'run', weight: 0.7, fade: 0}), ...during(1)]},
    // Godot's weights are a step behind here.
    {name: 'a Transition', project: fighter, isRough: true, tree: {mix: 'Transition', inputs: ['run', 'walk'], settings: {'input_count': 2, 'xfade_time': 0.2}},
        calls: [running, ...during(0.43), either([set('transition_request', 'state_1')], play('walk')), ...during(0.5)]},
    {name: 'a filter that takes only the frames', project: blinker, calls: [either([], play('walk')), either([set('blend_amount', 1)], layer('duck')), ...during(0.6)],
        tree: {mix: 'Blend2', inputs: ['walk', 'duck'], filter: ['hero/Sprite:texture', 'hero/Sprite/hand:position', 'hero/Sprite/hand:visible',
            'hero/Sprite/body/Shape:position', 'hero/Sprite/body/Shape:scale', 'hero-layer/sword:position:x', 'hero-layer/sword:position:y']}},
];
