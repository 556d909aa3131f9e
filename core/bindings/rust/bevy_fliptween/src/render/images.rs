//! A scene's images as the layers of one texture, so that one draw call can use them all.

use bevy::asset::{LoadContext, RenderAssetUsages};
use bevy::image::{CompressedImageFormats, ImageSampler, ImageType};
use bevy::prelude::*;
use bevy::render::render_resource::{
    Extent3d, TextureDimension, TextureFormat, TextureViewDescriptor, TextureViewDimension,
};
use fliptween::{ImageInfo, Scene};

use crate::LoadError;
use crate::asset::path_beside;

/// Every device that Bevy draws with by default allows these two. Passing a device's limit would end the game.
const LONGEST_SIDE: u32 = 8192;
const MOST_LAYERS: usize = 256;
/// 1 GB. Each layer is as large as the largest image.
const MOST_PIXELS: u64 = 1 << 28;

/// Rows of sRGB pixels, premultiplied, or smoothing would give edges the colour of the clear pixels.
struct Layer {
    size: UVec2,
    bytes: Vec<u8>,
}

pub(super) async fn load_texture(scene: &Scene, context: &mut LoadContext<'_>) -> Result<Image, LoadError> {
    let (mut layers, mut size) = (Vec::new(), UVec2::ONE);
    for image in scene.images().collect::<Vec<_>>() {
        let failure = |cause| LoadError::Image { file: image.file.into(), cause };
        let layer = load_layer(image, context).await.map_err(failure)?;
        size = size.max(layer.size);
        layers.push(layer);
        if layers.len() > MOST_LAYERS || size.as_u64vec2().element_product() * layers.len() as u64 > MOST_PIXELS {
            let limits = format!("with it, the texture would pass {MOST_LAYERS} images or 1 GB");
            return Err(failure(format!("{limits}. Export the project as json, which packs its frames")));
        }
    }
    let mut texture = stack(&layers, size);
    texture.sampler = if scene.stage().pixel_art { ImageSampler::nearest() } else { ImageSampler::linear() };
    Ok(texture)
}

async fn load_layer(image: ImageInfo<'_>, context: &mut LoadContext<'_>) -> Result<Layer, String> {
    if image.has_color_key {
        return Err("it has a colour key. Export the project as json, which applies it".into());
    }
    let path = path_beside(context, image.file);
    if path.is_unapproved() {
        return Err("it lies outside the folder of assets".into());
    }
    // Reading it through the context makes the scene reload when only the image changes.
    let bytes = context.read_asset_bytes(&path).await.map_err(|cause| cause.to_string())?;
    let kind = ImageType::Extension(path.get_extension().unwrap_or_default());
    let decoded = Image::from_buffer(&bytes, kind, CompressedImageFormats::NONE, true, default(), default());
    let decoded = decoded.map_err(|cause| cause.to_string())?;
    let size = decoded.size();
    if size.max_element() > LONGEST_SIDE {
        return Err(format!("it is {} by {} pixels, and the longest side allowed is {LONGEST_SIDE}", size.x, size.y));
    }
    let mut bytes = decoded.try_into_dynamic().map_err(|cause| cause.to_string())?.into_rgba8().into_raw();
    for [red, green, blue, alpha] in bytes.as_chunks_mut().0.iter_mut().filter(|pixel| pixel[3] != u8::MAX) {
        for channel in [red, green, blue] {
            *channel = ((u16::from(*channel) * u16::from(*alpha) + 127) / 255) as u8;
        }
    }
    Ok(Layer { size, bytes })
}

/// Puts each image at the top left of a clear layer of `size`. A scene without images gets one such layer.
fn stack(layers: &[Layer], size: UVec2) -> Image {
    let (count, row_length) = (layers.len().max(1), 4 * size.x as usize);
    let layer_length = row_length * size.y as usize;
    let mut bytes = vec![0; layer_length * count];
    for (layer, room) in layers.iter().zip(bytes.chunks_mut(layer_length)) {
        for (from, to) in layer.bytes.chunks(4 * layer.size.x as usize).zip(room.chunks_mut(row_length)) {
            to[..from.len()].copy_from_slice(from);
        }
    }
    let extent = Extent3d { width: size.x, height: size.y, depth_or_array_layers: count as u32 };
    // The format is not marked as sRGB, since the editor smooths, tints and flashes the sRGB values themselves.
    let format = TextureFormat::Rgba8Unorm;
    let mut texture = Image::new(extent, TextureDimension::D2, bytes, format, RenderAssetUsages::RENDER_WORLD);
    texture.texture_view_descriptor =
        Some(TextureViewDescriptor { dimension: Some(TextureViewDimension::D2Array), ..default() });
    texture
}
