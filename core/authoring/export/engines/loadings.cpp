#include "authoring/export/engines/loadings.h"

#include "authoring/export/godot/animation_player.h"
#include "authoring/files/text.h"

namespace fliptween::loading {
namespace {

Loading inGodot(const QString &page, const QString &advice, const QString &script)
{
    return {page, advice, CodeLanguage::GdScript, FileAddress::GodotResource, {{"main.gd", script}}};
}

Loading inPlainScene(const godot::Dialect &dialect, const QString &script)
{
    Loading loading = inGodot(
        "export/godot.md",
        Text::tr("Export into your Godot project. Drag the scene into one of your own, or use this script."), script);
    loading.animationNames = [dialect](const Project &project) {
        QStringList renamed; // The export warns of these.
        return godot::animationNames(project, dialect, renamed);
    };
    return loading;
}

Loading onTheWeb(const QString &script)
{
    return {"export/javascript.md",
            Text::tr("Export beside your page, and load this script from there as a module."),
            CodeLanguage::JavaScript,
            FileAddress::Url,
            {{"game.js", script}}};
}

} // namespace

Loading inGodotAddon()
{
    return inGodot("export/godot-addon.md",
                   Text::tr("If Godot has its project open, reload it there. Drag the file into a scene, or use this "
                            "script."),
                   "extends Node2D\n\n\n"
                   "func _ready() -> void:\n"
                   "\tvar hero: FliptweenCharacter = preload($FILE).instantiate()\n"
                   "\tadd_child(hero)\n"
                   "\thero.play($ANIMATION, 0.2)\n");
}

Loading inGodot4()
{
    return inPlainScene(godot::godot4, "extends Node2D\n\n\n"
                                       "func _ready() -> void:\n"
                                       "\tvar hero := preload($FILE).instantiate()\n"
                                       "\tadd_child(hero)\n"
                                       "\tvar player := hero.get_node(\"AnimationPlayer\")\n"
                                       "\tplayer.play($ANIMATION, 0)\n");
}

Loading inGodot3()
{
    return inPlainScene(godot::godot3, "extends Node2D\n\n"
                                       "func _ready():\n"
                                       "\tvar hero = preload($FILE).instance()\n"
                                       "\tadd_child(hero)\n"
                                       "\tvar player = hero.get_node(\"AnimationPlayer\")\n"
                                       "\tplayer.play($ANIMATION)\n");
}

Loading inPhaser()
{
    return onTheWeb(R"(import Phaser from 'phaser';
import {addFliptween, loadFliptween} from './fliptween-phaser.js';

new Phaser.Game({width: $WIDTH, height: $HEIGHT, pixelArt: $PIXEL_ART, scene: {
    preload() {
        loadFliptween(this, 'hero', $FILE);
    },
    create() {
        const hero = addFliptween(this, $ORIGIN, 'hero');
        hero.play($ANIMATION);
    },
}});
)");
}

Loading inPixi()
{
    return onTheWeb(R"(import {Application} from 'pixi.js';
import {FliptweenSprite, loadFliptween} from './fliptween-pixi.js';

const app = new Application();
await app.init({width: $WIDTH, height: $HEIGHT});
document.body.append(app.canvas);

const hero = app.stage.addChild(new FliptweenSprite(await loadFliptween($FILE)));
hero.position.set($ORIGIN);
hero.play($ANIMATION);
)");
}

Loading inCanvas()
{
    return onTheWeb(R"(import {Player} from './fliptween.js';
import {drawPose, loadFliptween} from './fliptween-canvas.js';

const {scene, images} = await loadFliptween($FILE);
const player = new Player(scene);
player.play($ANIMATION);

const context = document.body.appendChild(document.createElement('canvas')).getContext('2d');
let last;
requestAnimationFrame(function frame(now) {
    player.advance((now - (last ?? now)) / 1000);
    last = now;
    context.reset();
    context.translate(150, 100);
    drawPose(context, player.pose(), images);
    requestAnimationFrame(frame);
});
)");
}

Loading inLove()
{
    return {
        "export/love.md",
        Text::tr("Export into the game's folder, and copy Fliptween's fliptween.lua and libfliptween.so there too."),
        CodeLanguage::Lua,
        FileAddress::LoveFile,
        {{"main.lua", R"(local fliptween = require('fliptween')
local hero

function love.load()
    hero = fliptween.new($FILE)
    hero:play($ANIMATION)
end

function love.update(seconds)
    hero:update(seconds)
end

function love.draw()
    hero:draw(400, 400, 0, 4)
end
)"}}};
}

Loading inBevy()
{
    return {"export/bevy.md",
            Text::tr("Export into the game's assets. In Cargo.toml, give the URL of your clone of Fliptween."),
            CodeLanguage::Rust,
            FileAddress::BevyAsset,
            {{"main.rs", R"(use bevy::prelude::*;
use bevy_fliptween::prelude::*;

fn main() {
    App::new()
        .add_plugins((DefaultPlugins, FliptweenPlugin))
        .add_systems(Startup, spawn)
        .run();
}

fn spawn(mut commands: Commands, assets: Res<AssetServer>) {
    commands.spawn((Camera2d, CompositingSpace::Srgb));
    commands.spawn(Fliptween::new(assets.load($FILE)));
}
)"},
             {"Cargo.toml", R"([dependencies]
bevy = { version = "0.19.1", features = ["file_watcher"] }
bevy_fliptween = { git = "file:///path/to/fliptween" }
)"}}};
}

Loading inCpp()
{
    return {"runtime.md",
            Text::tr("All is in the namespace fliptween. “folder” and “Game” stand for your own code."),
            CodeLanguage::Cpp,
            FileAddress::Name,
            {{Text::tr("Loading"), R"(#include <fliptween/draw_list.h>
#include <fliptween/player.h>

const Scene scene = Scene::load(folder / $FILE);
Player player(scene);
DrawList list;
player.play($ANIMATION);
)"},
             {Text::tr("Each frame"), R"(void update(Player &player, DrawList &list, Game &game, double seconds)
{
    for (const Event &event : player.advance(seconds)) {
        if (event.kind == EventKind::Named)
            game.playSound(event.name);
    }
    list.build(player.pose(), Matrix::translation(game.heroPosition));
    for (const DrawItem &item : list.items()) {
        if (const auto *sprite = std::get_if<SpriteArt>(&item.art))
            game.drawSprite(sprite->sheet, sprite->source, item.transform, item.opacity, item.tint);
    }
}
)"},
             {"CMakeLists.txt", R"(find_package(Fliptween 0.1 REQUIRED)
target_link_libraries(game PRIVATE Fliptween::Runtime)
)"}}};
}

Loading inC()
{
    return {
        "export/c.md",
        Text::tr("Build it with “cc game.c $(pkg-config --cflags --libs fliptween)”. The manual's game also draws."),
        CodeLanguage::C,
        FileAddress::Name,
        {{"game.c", R"(#include <fliptween/fliptween.h>

#include <stdio.h>
#include <stdlib.h>

static void check(fliptween_status status)
{
    if (status < 0) {
        fprintf(stderr, "%s\n", fliptween_last_error());
        exit(1);
    }
}

static fliptween_scene load(const char *path)
{
    FILE *file = fopen(path, "rb");
    const long size = file && fseek(file, 0, SEEK_END) == 0 ? ftell(file) : -1;
    char *json = size > 0 ? malloc((size_t)size) : NULL;
    if (!json) {
        perror(path);
        exit(1);
    }
    rewind(file);
    fliptween_scene scene;
    check(fliptween_scene_parse(json, (uint32_t)fread(json, 1, (size_t)size, file), &scene));
    free(json);
    fclose(file);
    return scene;
}

int main(void)
{
    const fliptween_scene scene = load($FILE);
    fliptween_player hero;
    check(fliptween_player_create(scene, &hero));
    check(fliptween_player_play(hero, $ANIMATION, NULL, 0, NULL));
    for (int frame = 0; frame < 60; ++frame) {
        check(fliptween_player_advance(hero, 1.0 / 60));
    }
    check(fliptween_release(hero));
    check(fliptween_release(scene));
    return 0;
}
)"}}};
}

} // namespace fliptween::loading
