-- Plays Fliptween's `json` exports in LÖVE 11.3 and later, through libfliptween. See docs/export/love.md.
-- Units are seconds and pixels, with y down. Bad input raises an error, and changes nothing.
local ffi = require('ffi')

-- What this file uses of <fliptween/fliptween.h>, which describes it.
ffi.cdef([[
typedef struct { void *items; uint32_t item_size, capacity, count; } fliptween_buffer;
typedef struct { double a, b, c, d, e, f; } fliptween_matrix;
typedef struct { const char *name, *file; double duration; uint32_t copies; int32_t kind, has_color_key; }
    fliptween_entry;
typedef struct { double origin_x, origin_y, fps, background[3]; int32_t has_background, width, height, pixel_art; }
    fliptween_stage;
typedef struct { double fade, weight, speed, start; uint32_t given; } fliptween_options;
typedef struct { uint64_t current; double speed; int32_t paused, mirrored, missed_events; } fliptween_player_info;
typedef struct { uint64_t play; const char *name, *node, *animation, *machine; int32_t kind; } fliptween_event;
typedef struct { fliptween_matrix world; double x, y, rotation, scale_x, scale_y, opacity; const char *frame;
    int32_t visible; } fliptween_node;
typedef struct { double x, y, direction_x, direction_y; const char *name, *node; uint32_t copy; } fliptween_point;
typedef struct { double corners[8]; const char *name, *node; uint32_t copy; } fliptween_box;
typedef struct { float x, y, u, v, color[4], flash[3]; } fliptween_vertex;
typedef struct { uint32_t first, count; int32_t image, blend; } fliptween_batch;
const char *fliptween_last_error(void);
int32_t fliptween_release(uint32_t);
int32_t fliptween_scene_parse(const char *, uint32_t, uint32_t *);
int32_t fliptween_scene_list(uint32_t, int32_t, fliptween_buffer *);
int32_t fliptween_scene_stage(uint32_t, fliptween_stage *, uint32_t);
int32_t fliptween_player_create(uint32_t, uint32_t *);
int32_t fliptween_player_set_scene(uint32_t, uint32_t);
int32_t fliptween_player_save(uint32_t, fliptween_buffer *);
int32_t fliptween_player_restore(uint32_t, const char *, uint32_t);
int32_t fliptween_player_play(uint32_t, const char *, const fliptween_options *, uint32_t, uint64_t *);
int32_t fliptween_player_blend(uint32_t, const char *, const fliptween_options *, uint32_t, uint64_t *);
int32_t fliptween_player_layer(uint32_t, const char *, const fliptween_options *, uint32_t, uint64_t *);
int32_t fliptween_play_stop(uint32_t, uint64_t, double);
int32_t fliptween_play_set_weight(uint32_t, uint64_t, double, double);
int32_t fliptween_play_seek(uint32_t, uint64_t, double);
int32_t fliptween_player_set_input(uint32_t, const char *, double);
int32_t fliptween_player_fire(uint32_t, const char *);
int32_t fliptween_player_state(uint32_t, const char *, const char **);
int32_t fliptween_player_run_machines(uint32_t, int32_t);
int32_t fliptween_player_set_skin(uint32_t, const char *, int32_t);
int32_t fliptween_player_move_to(uint32_t, const char *, double, double);
int32_t fliptween_player_set_speed(uint32_t, double);
int32_t fliptween_player_get(uint32_t, fliptween_player_info *, uint32_t);
int32_t fliptween_player_advance(uint32_t, double);
int32_t fliptween_player_poll(uint32_t, fliptween_event *, uint32_t);
int32_t fliptween_player_node(uint32_t, const char *, uint32_t, fliptween_node *, uint32_t);
int32_t fliptween_player_points(uint32_t, const fliptween_matrix *, fliptween_buffer *);
int32_t fliptween_player_boxes(uint32_t, const fliptween_matrix *, fliptween_buffer *);
int32_t fliptween_player_draw(uint32_t, const fliptween_matrix *, fliptween_buffer *, fliptween_buffer *);
int32_t fliptween_curve_shared(uint32_t, const char *, uint32_t *);
int32_t fliptween_curve_ease(const char *, uint32_t *);
int32_t fliptween_curve_sample(uint32_t, const double *, double *, uint32_t);
int32_t fliptween_spring_create(double, double, double, uint32_t *);
int32_t fliptween_spring_advance(uint32_t, double, double, double *, double *);
]])

-- The system's own search never looks in the game's folder, or beside its .love file.
local function loadLibrary()
    local causes = {}
    for index, name in ipairs({love.filesystem.getSource() .. '/libfliptween.so',
        love.filesystem.getSourceBaseDirectory() .. '/libfliptween.so', 'fliptween'}) do
        local isLoaded, result = pcall(ffi.load, name)
        if isLoaded then return result end
        causes[index] = result
    end
    error('Fliptween: its library cannot be loaded.\n' .. table.concat(causes, '\n'))
end

local C = loadLibrary()
local OK, TOO_SMALL, ADD = 0, -3, 1
local LISTS = {nodes = 0, animations = 1, curves = 2, skins = 3, inputs = 4, machines = 5, images = 6, sounds = 7}
local EVENT_KINDS = {[0] = 'named', 'finished', 'interrupted', 'arrived', 'left', 'entered'}
local OPTION_FLAGS = {fade = 1, weight = 2, speed = 4, start = 8}

local function check(status)
    if status < 0 then error('Fliptween: ' .. ffi.string(C.fliptween_last_error()), 3) end
    return status
end

-- Room for a handle, at index 0. The garbage collector releases it.
local function newHandle()
    return ffi.gc(ffi.new('uint32_t[1]'), function(handle)
        if handle[0] ~= 0 then C.fliptween_release(handle[0]) end
    end)
end

-- Room for a list of a C type, which grows as calls ask for more.
local function newList(kind)
    return {pointer = ffi.typeof(kind .. ' *'), buffer = ffi.new('fliptween_buffer', nil, ffi.sizeof(kind))}
end

local function grow(list)
    local buffer = list.buffer
    if buffer.count <= buffer.capacity then return end
    buffer.capacity = 2 * buffer.count
    list.data = love.data.newByteData(buffer.capacity * buffer.item_size)
    buffer.items = list.data:getFFIPointer()
    list.items = ffi.cast(list.pointer, buffer.items)
end

-- Makes a call that fills a list, and gives a table of what `convert` makes of each item.
local function listed(list, convert, call, handle, argument)
    list.handle = handle -- Or the collector could free the items' text before it is read.
    if call(handle[0], argument, list.buffer) == TOO_SMALL then grow(list) end
    check(call(handle[0], argument, list.buffer))
    local all = {}
    for index = 1, list.buffer.count do all[index] = convert(list.items[index - 1]) end
    list.handle = nil
    return all
end

local entries, points, boxes = newList('fliptween_entry'), newList('fliptween_point'), newList('fliptween_box')
local vertices, batches, bytes = newList('fliptween_vertex'), newList('fliptween_batch'), newList('char')
local event, numbers = ffi.new('fliptween_event'), ffi.new('double[2]')

---- Scenes ----

local Scene = {}
Scene.__index = Scene

local function entriesOf(handle, list)
    return listed(entries, function(entry)
        return {name = ffi.string(entry.name), file = ffi.string(entry.file), hasColorKey = entry.has_color_key ~= 0}
    end, C.fliptween_scene_list, handle, LISTS[list] or error('Fliptween: a scene has no ' .. tostring(list), 3))
end

-- Premultiplied, or smoothing would give its edges the colour of the clear pixels.
local function loadImage(path, isPixelArt)
    local pixels = love.image.newImageData(path)
    pixels:mapPixel(function(_, _, red, green, blue, alpha) return red * alpha, green * alpha, blue * alpha, alpha end)
    local image = love.graphics.newImage(pixels)
    image:setFilter(isPixelArt and 'nearest' or 'linear')
    return image
end

-- All that a scene's file gives. It adds the files that it tries to read to `files`.
local function loadContent(path, files)
    local text = assert(love.filesystem.read(path))
    local content = {handle = newHandle(), images = {}, sounds = {}}
    if C.fliptween_scene_parse(text, #text, content.handle) ~= OK then
        error(path .. ': ' .. ffi.string(C.fliptween_last_error()), 0)
    end
    local stage = ffi.new('fliptween_stage')
    check(C.fliptween_scene_stage(content.handle[0], stage, ffi.sizeof(stage)))
    local function beside(entry)
        files[#files + 1] = (path:match('^.*/') or '') .. entry.file
        return files[#files]
    end
    for index, entry in ipairs(entriesOf(content.handle, 'images')) do
        if entry.hasColorKey then error(path .. ': ' .. entry.file .. ' has a colour key. Export it as json.', 0) end
        content.images[index - 1] = love.graphics and loadImage(beside(entry), stage.pixel_art ~= 0)
    end
    for _, entry in ipairs(love.audio and entriesOf(content.handle, 'sounds') or {}) do
        content.sounds[entry.name] = love.audio.newSource(beside(entry), 'static')
    end
    return content
end

-- LÖVE gives a file's time in whole seconds, which would miss a quick second edit. So it is the bytes that count.
local function bytesOf(files)
    local all = {}
    for index, file in ipairs(files) do all[index] = love.filesystem.read(file) or '' end
    return table.concat(all)
end

-- Loads the files again if they have changed. Its players go on in the new scene from their next `update`.
-- Gives whether it did, and the cause if the files are broken, which changes nothing.
function Scene:reload()
    local before = bytesOf(self.files)
    if before == self.bytes then return false end
    self.files = {self.path}
    local isWhole, content = pcall(loadContent, self.path, self.files)
    -- If the list of files has changed, the next call loads once more. No edit is missed that way.
    self.bytes = before
    if not isWhole then return false, content end
    self.content = content
    return true
end

-- The names of its 'nodes', 'animations', 'curves', 'skins', 'inputs', 'machines' or 'sounds'.
function Scene:getNames(list)
    local names = entriesOf(self.content.handle, list)
    for index, entry in ipairs(names) do names[index] = entry.name end
    return names
end

local function curveFunction(handle)
    return function(time)
        numbers[0] = time
        check(C.fliptween_curve_sample(handle[0], numbers, numbers, 1))
        return numbers[0]
    end
end

-- A shared curve, as a function of seconds.
function Scene:getCurve(name)
    local handle = newHandle()
    check(C.fliptween_curve_shared(self.content.handle[0], name, handle))
    return curveFunction(handle)
end

---- Players ----

local Player = {}
Player.__index = Player

for _, how in ipairs({'play', 'blend', 'layer'}) do
    Player[how] = function(self, animation, options)
        local given, play = ffi.new('fliptween_options'), ffi.new('uint64_t[1]')
        for name, value in pairs(options or {}) do
            given.given = given.given + (OPTION_FLAGS[name] or error('Fliptween: there is no option ' .. name, 2))
            given[name] = value
        end
        check(C['fliptween_player_' .. how](self.handle[0], animation, given, ffi.sizeof(given), play))
        return tonumber(play[0])
    end
end

function Player:stop(play, fade) check(C.fliptween_play_stop(self.handle[0], play, fade or 0)) end
function Player:seek(play, time) check(C.fliptween_play_seek(self.handle[0], play, time)) end
function Player:setSpeed(speed) check(C.fliptween_player_set_speed(self.handle[0], speed)) end
function Player:fire(trigger) check(C.fliptween_player_fire(self.handle[0], trigger)) end
function Player:setSkin(skin, isOn) check(C.fliptween_player_set_skin(self.handle[0], skin, isOn ~= false)) end
function Player:moveTo(node, x, y) check(C.fliptween_player_move_to(self.handle[0], node, x, y)) end
function Player:stopMachines() check(C.fliptween_player_run_machines(self.handle[0], 0)) end
function Player:startMachines() check(C.fliptween_player_run_machines(self.handle[0], 1)) end
function Player:restore(saved) check(C.fliptween_player_restore(self.handle[0], saved, #saved)) end

function Player:setWeight(play, weight, fade)
    check(C.fliptween_play_set_weight(self.handle[0], play, weight, fade or 0))
end

-- `value` is a number or a boolean.
function Player:setInput(input, value)
    if type(value) == 'boolean' then value = value and 1 or 0 end
    check(C.fliptween_player_set_input(self.handle[0], input, value))
end

function Player:getState(machine)
    local state = ffi.new('const char *[1]')
    check(C.fliptween_player_state(self.handle[0], machine, state))
    return ffi.string(state[0])
end

function Player:isMirrored()
    local info = ffi.new('fliptween_player_info')
    check(C.fliptween_player_get(self.handle[0], info, ffi.sizeof(info)))
    return info.mirrored ~= 0
end

function Player:save()
    if C.fliptween_player_save(self.handle[0], bytes.buffer) == TOO_SMALL then grow(bytes) end
    check(C.fliptween_player_save(self.handle[0], bytes.buffer))
    return ffi.string(bytes.items, bytes.buffer.count)
end

-- Moves time on, plays the sounds of its events unless `isSilent` is set, and gives the events in order.
function Player:update(seconds)
    if self.content ~= self.scene.content then
        check(C.fliptween_player_set_scene(self.handle[0], self.scene.content.handle[0]))
        self.content = self.scene.content
    end
    check(C.fliptween_player_advance(self.handle[0], seconds))
    local events = {}
    while check(C.fliptween_player_poll(self.handle[0], event, ffi.sizeof(event))) == OK do
        local kind, name = EVENT_KINDS[event.kind], ffi.string(event.name)
        events[#events + 1] = {kind = kind, name = name, node = ffi.string(event.node), play = tonumber(event.play),
            animation = ffi.string(event.animation), machine = ffi.string(event.machine)}
        local sound = kind == 'named' and not self.isSilent and self.content.sounds[name]
        if sound then sound:clone():play() end
    end
    return events
end

-- These three are in the character's own coordinates. Copies count from 0.
function Player:getNode(name, copy)
    local node = ffi.new('fliptween_node')
    check(C.fliptween_player_node(self.handle[0], name, copy or 0, node, ffi.sizeof(node)))
    local m = node.world
    return {x = m.e, y = m.f, world = {m.a, m.b, m.c, m.d, m.e, m.f}, frame = ffi.string(node.frame)}
end

local function pointOf(point)
    return {name = ffi.string(point.name), node = ffi.string(point.node), copy = point.copy, x = point.x, y = point.y,
        angle = math.atan2(point.direction_y, point.direction_x)}
end

local function boxOf(box)
    local corners = {}
    for index = 1, 8 do corners[index] = box.corners[index - 1] end
    return {name = ffi.string(box.name), node = ffi.string(box.node), copy = box.copy, corners = corners}
end

function Player:getPoints() return listed(points, pointOf, C.fliptween_player_points, self.handle, nil) end
function Player:getBoxes() return listed(boxes, boxOf, C.fliptween_player_boxes, self.handle, nil) end

---- Drawing ----

local FORMAT = {{'VertexPosition', 'float', 2}, {'VertexTexCoord', 'float', 2}, {'VertexColor', 'float', 4},
    {'VertexFlash', 'float', 3}}
local SHADER = [[
varying vec3 flash;
#ifdef VERTEX
attribute vec3 VertexFlash;
uniform vec2 imageSize;
vec4 position(mat4 transform, vec4 place) {
    flash = gammaCorrectColor(VertexFlash) * ConstantColor.rgb;
    VaryingTexCoord.xy /= imageSize;
    return transform * place;
}
#else
vec4 effect(vec4 color, Image image, vec2 place, vec2 onScreen) {
    vec4 art = Texel(image, place);
    return vec4(art.rgb * color.rgb + flash * art.a, art.a) * color.a;
}
#endif
]]
-- All players share them.
local mesh, shader

-- Takes what love.graphics.draw takes after its drawable: x, y, an angle, scales and so on, or a Transform.
function Player:draw(...)
    local graphics = love.graphics
    local transform = type((...)) == 'userdata' and (...):clone() or love.math.newTransform(...)
    graphics.push('all')
    graphics.applyTransform(transform)
    -- Ellipses get as many sides as their size on the screen needs.
    local x, y = graphics.transformPoint(0, 0)
    local rightX, rightY = graphics.transformPoint(1, 0)
    local downX, downY = graphics.transformPoint(0, 1)
    local placement = ffi.new('fliptween_matrix', rightX - x, rightY - y, downX - x, downY - y, x, y)
    graphics.origin()
    local status = C.fliptween_player_draw(self.handle[0], placement, vertices.buffer, batches.buffer)
    if status == TOO_SMALL then
        grow(vertices)
        grow(batches)
        mesh = graphics.newMesh(FORMAT, vertices.buffer.capacity, 'triangles', 'stream')
        status = C.fliptween_player_draw(self.handle[0], placement, vertices.buffer, batches.buffer)
    end
    if status == OK and vertices.buffer.count > 0 then
        shader = shader or graphics.newShader(SHADER)
        graphics.setShader(shader)
        mesh:setVertices(vertices.data, 1, vertices.buffer.count)
        for index = 0, batches.buffer.count - 1 do
            local batch = batches.items[index]
            local image = self.content.images[batch.image]
            shader:send('imageSize', image and {image:getDimensions()} or {1, 1})
            mesh:setTexture(image)
            mesh:setDrawRange(batch.first + 1, batch.count)
            graphics.setBlendMode(batch.blend == ADD and 'add' or 'alpha', 'premultiplied')
            graphics.draw(mesh)
        end
    end
    graphics.pop()
    check(status)
end

---- The module ----

local fliptween = {}

-- Loads an export with its images and sounds, for any number of players.
function fliptween.newScene(path)
    local scene = setmetatable({path = path, files = {path}}, Scene)
    scene.content = loadContent(path, scene.files)
    scene.bytes = bytesOf(scene.files)
    return scene
end

-- A player of a scene, or of the export at a path.
function fliptween.new(scene)
    if type(scene) == 'string' then scene = fliptween.newScene(scene) end
    local player = setmetatable({scene = scene, content = scene.content, handle = newHandle()}, Player)
    check(C.fliptween_player_create(scene.content.handle[0], player.handle))
    return player
end

-- Any ease of the file format, such as 'easeOutBack', as a function of progress from 0 to 1.
function fliptween.newEase(ease)
    local handle = newHandle()
    check(C.fliptween_curve_ease(ease, handle))
    return curveFunction(handle)
end

-- A number that springs from `value` towards its `target`, which the game sets.
function fliptween.newSpring(duration, bounce, value)
    local handle = newHandle()
    check(C.fliptween_spring_create(duration, bounce, value, handle))
    return {value = value, target = value, velocity = 0, update = function(self, seconds)
        check(C.fliptween_spring_advance(handle[0], self.target, seconds, numbers, numbers + 1))
        self.value, self.velocity = numbers[0], numbers[1]
    end}
end

return fliptween
