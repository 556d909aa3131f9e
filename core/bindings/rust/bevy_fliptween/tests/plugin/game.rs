//! An app without a window, whose time moves only as a test says.

use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicU32, Ordering};
use std::time::{Duration, Instant};
use std::{env, fs, process, thread};

use bevy::asset::AssetLoadFailedEvent;
use bevy::camera::CameraPlugin;
use bevy::mesh::MeshPlugin;
use bevy::prelude::*;
use bevy::time::TimeUpdateStrategy;
use bevy_fliptween::prelude::*;
use serde_json::{Value, json};

pub const FILE: &str = "cast/slider.flip.json";

pub fn examples() -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("../../../../resources/examples")
}

/// In `slide`, the body goes right at 10 px/s for 2 s. Its frame is 4 by 6 pixels, with the pivot at the bottom left.
pub fn slider() -> Value {
    json!({
        "format": "fliptween", "version": 2,
        "sheets": [{"name": "art", "image": "art.png", "frames": [
            {"name": "armed", "rect": [0, 0, 4, 6], "pivot": [0, 6], "points": {"hand": [4, 1]}, "boxes": {"body": [0, 0, 4, 6]}},
            {"name": "bare", "rect": [4, 0, 4, 6]}]}],
        "skins": [{"name": "bare", "frames": {"armed": "bare"}}],
        "curves": [{"name": "ramp", "formula": "10 * t"}],
        "nodes": [{"name": "body", "frame": "armed"}],
        "animations": [
            {"name": "slide", "duration": 2, "tracks": [{"node": "body", "property": "x", "curve": "ramp"}]},
            {"name": "turn", "duration": 9, "tracks": [{"node": "body", "property": "rotation", "curve": "ramp", "gain": 9}]}]
    })
}

/// The text of each asset error so far.
#[derive(Resource, Default)]
pub struct Failures(pub Vec<String>);

pub struct Game {
    pub app: App,
    pub folder: PathBuf,
}

impl Game {
    /// It has meshes, images, and a camera that sees 100 pixels to each side of (0, 0).
    /// Its assets are `project` at [`FILE`], with an `art.png` of 168 by 24 pixels.
    pub fn new(project: &Value) -> Self {
        let mut game = Self::with(project, (ImagePlugin::default(), MeshPlugin, CameraPlugin));
        let area = Rect::new(-100.0, -100.0, 100.0, 100.0);
        let projection = Projection::from(OrthographicProjection { area, ..OrthographicProjection::default_2d() });
        game.app.world_mut().spawn((Camera2d, projection));
        game
    }

    pub fn with<M>(project: &Value, plugins: impl bevy::app::Plugins<M>) -> Self {
        static COUNT: AtomicU32 = AtomicU32::new(0);
        let name = format!("fliptween-{}-{}", process::id(), COUNT.fetch_add(1, Ordering::Relaxed));
        let folder = env::temp_dir().join(name);
        fs::create_dir_all(folder.join("cast")).unwrap();
        fs::write(folder.join(FILE), project.to_string()).unwrap();
        fs::copy(examples().join("runner/runner.png"), folder.join("cast/art.png")).unwrap();

        let mut app = App::new();
        let assets = AssetPlugin { file_path: folder.to_str().unwrap().into(), ..default() };
        app.add_plugins((MinimalPlugins, assets, TransformPlugin)).add_plugins(plugins).add_plugins(FliptweenPlugin);
        app.init_resource::<Failures>().add_systems(Last, note_failures);
        app.world_mut().resource_mut::<Time<Virtual>>().set_max_delta(Duration::MAX);
        app.finish();
        Self { app, folder }
    }

    pub fn load(&self, file: &'static str) -> Handle<FliptweenAsset> {
        self.app.world().resource::<AssetServer>().load(file)
    }

    pub fn character(&self) -> Fliptween {
        Fliptween::new(self.load(FILE))
    }

    /// Spawns a character, and waits for its player.
    pub fn spawn(&mut self, bundle: impl Bundle) -> Entity {
        let entity = self.app.world_mut().spawn(bundle).id();
        self.wait_until(|world| world.entity(entity).contains::<FliptweenPlayer>());
        entity
    }

    pub fn step(&mut self, seconds: f64) {
        self.app.insert_resource(TimeUpdateStrategy::ManualDuration(Duration::from_secs_f64(seconds)));
        self.app.update();
    }

    /// Runs frames that take no time.
    #[track_caller]
    pub fn wait_until(&mut self, mut is_done: impl FnMut(&World) -> bool) {
        let start = Instant::now();
        while !is_done(self.app.world()) {
            assert!(
                start.elapsed().as_secs() < 30,
                "it never happened: {:?}",
                self.app.world().resource::<Failures>().0
            );
            thread::sleep(Duration::from_millis(2));
            self.step(0.0);
        }
    }

    pub fn get<T: Component>(&self, entity: Entity) -> &T {
        self.app.world().get(entity).unwrap()
    }

    pub fn player(&mut self, entity: Entity) -> Mut<'_, FliptweenPlayer> {
        self.app.world_mut().get_mut(entity).unwrap()
    }

    pub fn body_x(&self, entity: Entity) -> f64 {
        self.get::<FliptweenPlayer>(entity).node("body", 0).unwrap().position[0]
    }

    /// The places of the vertices of its mesh.
    pub fn vertices(&self, entity: Entity) -> &[[f32; 3]] {
        let mesh = self.app.world().resource::<Assets<Mesh>>().get(self.get::<Mesh2d>(entity)).unwrap();
        mesh.attribute(Mesh::ATTRIBUTE_POSITION).unwrap().as_float3().unwrap()
    }

    /// `body_x`, as its mesh has it.
    pub fn drawn_x(&self, entity: Entity) -> f64 {
        self.vertices(entity)[0][0].into()
    }

    /// Whether a step marks this component as changed.
    pub fn step_changes<T: Component>(&mut self, entity: Entity, seconds: f64) -> bool {
        let tick = |game: &Self| game.app.world().entity(entity).get_ref::<T>().unwrap().last_changed();
        let before = tick(self);
        self.step(seconds);
        tick(self) != before
    }
}

impl Drop for Game {
    fn drop(&mut self) {
        // A folder that is left over harms no test.
        let _ = fs::remove_dir_all(&self.folder);
    }
}

fn note_failures(mut events: MessageReader<AssetLoadFailedEvent<FliptweenAsset>>, mut failures: ResMut<Failures>) {
    failures.0.extend(events.read().map(|event| event.error.to_string()));
}
