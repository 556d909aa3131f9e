// Draws a character's triangles. meshes/geometry.rs describes the attributes. Colours are sRGB until the end.

#import bevy_render::color_operations::{linear_rgb_to_oklab, linear_to_srgb, srgb_to_linear}
#import bevy_sprite::{mesh2d_functions::{get_world_from_local, mesh2d_position_local_to_clip}, mesh2d_view_bindings::view}
#ifdef TONEMAP_IN_SHADER
#import bevy_core_pipeline::tonemapping::tone_mapping
#endif

@group(#{MATERIAL_BIND_GROUP}) @binding(0) var images: texture_2d_array<f32>;
@group(#{MATERIAL_BIND_GROUP}) @binding(1) var images_sampler: sampler;

struct Vertex {
    @builtin(instance_index) instance: u32,
    @location(0) position: vec3<f32>,
    @location(1) texel: vec3<f32>,
    @location(2) color: vec4<f32>,
    @location(3) light: vec4<f32>,
}

struct Fragment {
    @builtin(position) position: vec4<f32>,
    // With multisampling, the middle of an edge's pixel can lie outside the frame. Its centroid cannot.
    @location(0) @interpolate(perspective, centroid) uv: vec2<f32>,
    @location(1) @interpolate(flat) layer: i32,
    @location(2) @interpolate(flat) color: vec4<f32>,
    @location(3) @interpolate(flat) light: vec4<f32>,
}

@vertex
fn vertex(in: Vertex) -> Fragment {
    let position = mesh2d_position_local_to_clip(get_world_from_local(in.instance), vec4(in.position, 1.0));
    return Fragment(position, in.texel.xy, i32(in.texel.z), in.color, in.light);
}

// Takes an sRGB colour to the space that the camera blends in.
fn for_camera(srgb: vec3<f32>) -> vec3<f32> {
    var color = srgb_to_linear(srgb);
#ifdef TONEMAP_IN_SHADER
    color = tone_mapping(vec4(color, 1.0), view.color_grading).rgb;
#endif
#ifdef SRGB_OUTPUT
    color = linear_to_srgb(color);
#endif
#ifdef OKLAB_OUTPUT
    color = linear_rgb_to_oklab(color);
#endif
    return color;
}

@fragment
fn fragment(in: Fragment) -> @location(0) vec4<f32> {
    let uv = in.uv / vec2<f32>(textureDimensions(images));
    let art = select(textureSampleLevel(images, images_sampler, uv, max(in.layer, 0), 0.0), vec4(1.0), in.layer < 0);
    let color = for_camera(art.rgb / max(art.a, 1e-6) * in.color.rgb + in.light.rgb);
    return vec4(color, in.light.a) * (art.a * in.color.a);
}
