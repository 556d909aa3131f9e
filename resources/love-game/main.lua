-- The hero example under the arrow keys, with X to attack. With Live on in the editor, edits show at once.
-- docs/export/love.md says how to set it up.
local fliptween = require('fliptween')

local ZOOM, FLOOR = 4, 120
local SPEED, JUMP_SPEED, GRAVITY = 90, 230, 650
local RELOAD_SECONDS = 0.2

local hero
local body = {x = 100, y = FLOOR, vy = 0}
local sinceReload, problem = 0, nil

function love.load()
    love.window.setTitle('Fliptween: arrow keys, and X to attack')
    love.graphics.setBackgroundColor(0.55, 0.76, 0.8)
    hero = fliptween.new('art/hero.json')
end

function love.keypressed(key)
    if key == 'x' then hero:fire('attack') end
    if key == 'up' and body.y == FLOOR then body.vy = -JUMP_SPEED end
end

local function reloadIfDue(seconds)
    sinceReload = sinceReload + seconds
    if sinceReload < RELOAD_SECONDS then return end
    sinceReload = 0
    local isNew, cause = hero.scene:reload()
    if isNew or cause then problem = cause end
end

function love.update(seconds)
    reloadIfDue(seconds)
    local way = (love.keyboard.isDown('right') and 1 or 0) - (love.keyboard.isDown('left') and 1 or 0)
    body.x = (body.x + way * SPEED * seconds) % (love.graphics.getWidth() / ZOOM)
    body.y = math.min(body.y + body.vy * seconds, FLOOR)
    body.vy = body.y == FLOOR and 0 or body.vy + GRAVITY * seconds

    hero:setInput('speed', way * SPEED)
    hero:setInput('vy', body.vy)
    hero:setInput('grounded', body.y == FLOOR)
    for _, event in ipairs(hero:update(seconds)) do
        if event.kind == 'entered' then print(event.name) end
    end
end

function love.draw()
    love.graphics.setColor(0.3, 0.45, 0.3)
    love.graphics.rectangle('fill', 0, FLOOR * ZOOM, love.graphics.getDimensions())
    love.graphics.setColor(1, 1, 1)
    hero:draw(body.x * ZOOM, body.y * ZOOM, 0, ZOOM)
    love.graphics.setColor(0.1, 0.15, 0.2)
    love.graphics.printf(problem or hero:getState('body'), 12, 12, love.graphics.getWidth() - 24)
end
