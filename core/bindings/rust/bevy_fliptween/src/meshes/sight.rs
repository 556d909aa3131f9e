//! Whether a camera may see a character. Bevy's own answer needs the pose, and comes too late to upload a mesh.

use bevy::camera::primitives::{Frustum, Sphere};
use bevy::camera::visibility::{NoCpuCulling, NoFrustumCulling, RenderLayers};
use bevy::ecs::query::QueryData;
use bevy::ecs::system::SystemParam;
use bevy::prelude::*;

#[derive(QueryData)]
pub(super) struct Subject {
    transform: &'static GlobalTransform,
    visibility: &'static InheritedVisibility,
    layers: Option<&'static RenderLayers>,
    no_frustum_culling: Has<NoFrustumCulling>,
    no_cpu_culling: Has<NoCpuCulling>,
}

#[derive(QueryData)]
struct View {
    camera: &'static Camera,
    frustum: &'static Frustum,
    layers: Option<&'static RenderLayers>,
    no_cpu_culling: Has<NoCpuCulling>,
}

#[derive(SystemParam)]
pub(super) struct Cameras<'w, 's>(Query<'w, 's, View>);

impl Cameras<'_, '_> {
    /// `radius` is how far the art may lie from the character's origin, in its own pixels. `None` is any distance.
    pub fn may_see(&self, subject: &SubjectItem, radius: Option<f32>) -> bool {
        let sphere = radius.filter(|_| !subject.no_frustum_culling && !subject.no_cpu_culling).map(|radius| {
            // No direction in the character's plane is stretched by more than this, even under skew.
            let axes = subject.transform.affine().matrix3;
            let stretch = (axes.x_axis.length_squared() + axes.y_axis.length_squared()).sqrt();
            Sphere { center: subject.transform.translation_vec3a(), radius: radius * stretch }
        });
        subject.visibility.get()
            && self.0.iter().any(|view| {
                view.camera.is_active
                    && view.layers.unwrap_or_default().intersects(subject.layers.unwrap_or_default())
                    && (view.no_cpu_culling
                        || sphere.as_ref().is_none_or(|sphere| view.frustum.intersects_sphere(sphere, false)))
            })
    }
}
