-- Plays game.lua, which is the example or the manual's code, with keys of its own and steps of 1/60 s.
require('game')

local function run(frames, key)
    rawset(love.keyboard, 'isDown', function(asked) return asked == key end)
    if key and love.keypressed then love.keypressed(key) end
    for _ = 1, frames do love.update(1 / 60) end
    love.graphics.clear(love.graphics.getBackgroundColor())
    love.draw()
end

function love.run()
    love.load()
    run(20)
    run(20, 'right')
    love.filesystem.createDirectory('art')
    love.filesystem.write('art/hero.json', love.filesystem.read('art/edited.json'))
    run(20, 'right')
    run(60, 'x')
    run(12, 'up')
    love.graphics.captureScreenshot('last.png')
    love.graphics.present()
    return function() return 0 end
end
