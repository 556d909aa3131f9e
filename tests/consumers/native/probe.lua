-- A LÖVE game that does the jobs of jobs.lua, and prints what it found as JSON.
local fliptween = require('fliptween')
local jobs = require('jobs')

-- An empty table is a list. The cases' names need no escapes.
local function json(value)
    if type(value) == 'string' then return '"' .. value .. '"' end
    if type(value) == 'number' then return ('%.17g'):format(value) end
    if type(value) ~= 'table' then return tostring(value) end
    local parts, isList = {}, next(value) == nil or #value > 0
    for key, item in (isList and ipairs or pairs)(value) do
        parts[#parts + 1] = (isList and '' or json(key) .. ':') .. json(item)
    end
    return (isList and '[%s]' or '{%s}'):format(table.concat(parts, ','))
end

local function copyFile(from, to)
    love.filesystem.write(to, love.filesystem.read(from))
end

local function rowOf(player, events)
    local row = {events = events, states = {}, nodes = {}, mirrored = player:isMirrored(), boxes = player:getBoxes(),
        points = player:getPoints()}
    for _, machine in ipairs(player.scene:getNames('machines')) do row.states[machine] = player:getState(machine) end
    for _, name in ipairs(player.scene:getNames('nodes')) do
        for copy = 0, math.huge do
            local isThere, node = pcall(player.getNode, player, name, copy)
            if not isThere then break end
            row.nodes[copy == 0 and name or name .. '#' .. copy] = node
        end
    end
    return row
end

local function playCase(case)
    love.filesystem.createDirectory(case.folder)
    copyFile(case.file, case.folder .. '/live.json')
    local player, plays, rows = fliptween.new(case.folder .. '/live.json'), {}, {}
    local function start(call)
        local options = {fade = call.fade, weight = call.weight, speed = call.speed, start = call.start}
        plays[call.as or ''] = player[call['do']](player, call.animation, options)
    end
    local calls = {
        play = start, blend = start, layer = start,
        stop = function(call) player:stop(plays[call.play], call.fade) end,
        weight = function(call) player:setWeight(plays[call.play], call.weight, call.fade) end,
        speed = function(call) player:setSpeed(call.speed) end,
        input = function(call) player:setInput(call.name, call.value) end,
        fire = function(call) player:fire(call.name) end,
        skin = function(call) player:setSkin(call.name, call.on) end,
        moveTo = function(call) player:moveTo(call.node, call.x, call.y) end,
        stopMachines = function() player:stopMachines() end,
        startMachines = function() player:startMachines() end,
        step = function(call) rows[#rows + 1] = rowOf(player, player:update(call.seconds)) end,
        reload = function(call)
            copyFile(call.file, player.scene.path)
            assert(player.scene:reload())
        end,
    }
    for _, call in ipairs(case.calls) do calls[call['do']](call) end
    return rows
end

local function drawRun(run)
    local player, stage = fliptween.new(run.file), run.stage
    local canvas = love.graphics.newCanvas(stage.width, stage.height)
    player:stopMachines()
    local play = player:play(run.animation, {fade = 0})
    for index, time in ipairs(run.times) do
        player:seek(play, time)
        canvas:renderTo(function()
            love.graphics.clear(run.background)
            player:draw(stage.origin[1], stage.origin[2])
        end)
        canvas:newImageData():encode('png', ('%d.png'):format(run.first + index - 1))
    end
end

-- What a game meets besides playing.
local function others()
    local found = {}
    love.filesystem.createDirectory('chest')
    local scene = fliptween.newScene('chest/scene.json')
    local player, twin = fliptween.new(scene), fliptween.new(scene)
    player:play('open')
    for _ = 1, 60 do player:update(1 / 60) end
    found.heard = love.audio.getActiveSourceCount() > 0
    twin:restore(player:save())
    found.isRestored = twin:save() == player:save()
    found.unknown = select(2, pcall(player.play, player, 'fly')):match('fly')
    found.depthAfterError = not pcall(player.draw, player, 1, 'x') and love.graphics.getStackDepth()
    found.unchanged = scene:reload()
    love.filesystem.write('chest/scene.json', '{')
    found.broken = select(2, scene:reload()):match('^chest/scene.json: line 1')
    love.filesystem.remove('chest/scene.json')
    found.mended = scene:reload()
    local spring = fliptween.newSpring(2 * math.pi, 0, 0)
    spring.target = 1
    spring:update(1)
    found.spring, found.ease = spring.value, fliptween.newEase('easeInQuad')(0.5)
    found.curve = fliptween.newScene('curves.json'):getCurve('triple')(2)
    return found
end

function love.load()
    local cases = {}
    for index, case in ipairs(jobs.cases) do cases[index] = playCase(case) end
    for _, run in ipairs(jobs.runs) do drawRun(run) end
    print(json({cases = cases, others = others()}))
    love.event.quit()
end
