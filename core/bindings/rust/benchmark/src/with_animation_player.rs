//! Bevy's side: an entity for each bone, and an `AnimationPlayer` on each character's first.
//!
//! Its frame ends at the bones' `GlobalTransform`s. It has no sprites, visibility or vertices to pay for.

use bevy::animation::{AnimatedBy, AnimationPlugin};
use bevy::prelude::*;
use bevy::transform::systems::StaticTransformOptimizations;

use crate::clip::{Walk, target_of};
use crate::rig::Rig;
use crate::side::{Side, new_app};

/// There is a character for each of `starts`, which are seconds into the walk.
pub fn start(rig: &Rig, walk: Walk, starts: &[f32]) -> Side {
    let mut app = new_app(rig);
    // Every transform changes in every frame, so looking for still ones would only cost Bevy time.
    app.add_plugins(AnimationPlugin).insert_resource(StaticTransformOptimizations::Disabled).finish();
    let world = app.world_mut();
    let (graph, node) = AnimationGraph::from_clip(world.add_asset(walk.clip));
    let graph = world.add_asset(graph);

    let mut entities = Vec::new();
    for &start in starts {
        let mut player = AnimationPlayer::default();
        player.play(node).repeat().set_seek_time(start);
        let first = entities.len();
        entities.push(world.spawn((player, AnimationGraphHandle(graph.clone()))).id());
        entities.extend(rig.bones.iter().skip(1).map(|_| world.spawn_empty().id()));
        let own = &entities[first..];
        for ((bone, &transform), &entity) in rig.bones.iter().zip(&walk.first_pose).zip(own) {
            let mut entity = world.entity_mut(entity);
            entity.insert((transform, target_of(bone), AnimatedBy(own[0])));
            if let Some(parent) = bone.parent {
                entity.insert(ChildOf(own[parent]));
            }
        }
    }
    app.update();
    Side { app, entities, read_corners }
}

fn read_corners(world: &World, entities: &[Entity], rig: &Rig) -> Vec<Vec2> {
    let transforms = entities.iter().filter_map(|&entity| world.get::<GlobalTransform>(entity));
    let sprites = transforms.zip(rig.bones.iter().cycle());
    sprites
        .flat_map(|(place, bone)| bone.corners.map(|corner| place.transform_point(corner.extend(0.0)).truncate()))
        .collect()
}
