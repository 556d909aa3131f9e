// Adds a frame's shape in one colour. Over the dimmed frame, that is a flash, and is exact at any alpha.
shader_type canvas_item;
render_mode blend_add;

varying vec4 flash;

void vertex() {
	flash = COLOR;
}

void fragment() {
	COLOR = vec4(flash.rgb, COLOR.a);
}
