@tool
## Where a pose keeps each property. It has one list of the numbers that mix by weight, and one of those that switch.
## Each list has a row for each node.

## A colour takes three places.
enum { X, Y, ROTATION, SKEW, SCALE, SCALE_X, SCALE_Y, STRETCH, OPACITY, FLASH, TINT, FLASH_COLOR = 13, WEIGHTED = 16 }
## A frame is its index, or -1.
enum { ORDER, FRAME, FLIP_X, FLIP_Y, VISIBLE, STEPPED }

const NUMBERS: Dictionary[String, int] = {
	"x": X,
	"y": Y,
	"rotation": ROTATION,
	"skew": SKEW,
	"scale": SCALE,
	"scaleX": SCALE_X,
	"scaleY": SCALE_Y,
	"stretch": STRETCH,
	"opacity": OPACITY,
	"flash": FLASH,
}
const COLORS: Dictionary[String, int] = {"tint": TINT, "flashColor": FLASH_COLOR}
const STEPS: Dictionary[String, int] = {
	"order": ORDER, "frame": FRAME, "flipX": FLIP_X, "flipY": FLIP_Y, "visible": VISIBLE
}
## The numbers that rest at 1, and not at 0.
const FACTORS: Array[int] = [SCALE, SCALE_X, SCALE_Y, STRETCH, OPACITY]
