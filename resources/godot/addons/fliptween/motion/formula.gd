@tool
extends RefCounted
## A machine's formula, in Fliptween's own grammar. The text is only ever read here, and never run as code.

## From the loosest to the tightest.
const OPERATORS: Array[Array] = [["||"], ["&&"], ["<=", ">=", "<", ">", "==", "!="], ["+", "-"], ["*", "/", "%"]]
## The functions of one value, of two, and of three.
const FUNCTIONS: Array[String] = [
	"abs acos asin atan ceil cos cosh exp floor fract ln log log10 log2 round sign sin sinh sqrt tan tanh",
	"atan2 hypot max min mod pingpong pow step",
	"clamp lerp smoothstep",
]
const TOKEN := (
	r"(?:[0-9]+\.?[0-9]*|\.[0-9]+)(?:[eE][+-]?[0-9]+)?"
	+ r"|(?:[A-Za-z_]|[^\x00-\x7f])(?:\w|[^\x00-\x7f])*|[<>=!]=|&&|\|\||\S"
)
const DEEPEST := 64
## In place of an operation's count of values.
const CONSTANT := -1
const INPUT := -2

## Empty if the text is a formula.
var problem := ""

# The operations, in postfix order.
var _arities := PackedInt32Array()
var _names: Array[StringName] = []
## A constant, or an input's index.
var _operands := PackedFloat64Array()
var _stack := PackedFloat64Array()

var _tokens := PackedStringArray()
var _next := 0
var _nesting := 0
var _inputs: Dictionary[String, int]
var _constants: Dictionary[String, float]


## `inputs` gives the index of each number and switch.
func _init(text: String, inputs: Dictionary[String, int], stage: Vector2) -> void:
	_inputs = inputs
	_constants = {"true": 1.0, "false": 0.0, "pi": PI, "width": stage.x, "height": stage.y}
	for found: RegExMatch in RegEx.create_from_string(TOKEN).search_all(text):
		_tokens.append(found.get_string())
	_chain(0)
	if _next < _tokens.size():
		_fail("expected an operator")
	_stack.resize(_arities.size())


## A result that is not finite is 0.
func of(inputs: PackedFloat64Array) -> float:
	var top := -1
	for index: int in _arities.size():
		var arity := _arities[index]
		top += 1 - maxi(arity, 0)
		if arity == INPUT:
			_stack[top] = inputs[int(_operands[index])] + 0.0  # The sum turns -0 into 0.
		elif arity == CONSTANT:
			_stack[top] = _operands[index]
		elif arity == 1:
			_stack[top] = _of_one(_names[index], _stack[top])
		elif arity == 2:
			_stack[top] = _of_two(_names[index], _stack[top], _stack[top + 1])
		else:
			_stack[top] = _of_three(_names[index], _stack[top], _stack[top + 1], _stack[top + 2])
	return _stack[0] if is_finite(_stack[0]) else 0.0


func _fail(cause: String) -> void:
	problem = cause if problem.is_empty() else problem
	_next = _tokens.size()


func _peek() -> String:
	return _tokens[_next] if _next < _tokens.size() else ""


func _take(token: String) -> bool:
	var is_there := _peek() == token
	_next += int(is_there)
	return is_there


func _emit(arity: int, name: String, operand: float = 0.0) -> void:
	_arities.append(arity)
	_names.append(StringName(name))
	_operands.append(operand)


func _chain(level: int) -> void:
	if level == OPERATORS.size():
		_signed()
		return
	_chain(level + 1)
	while _peek() in OPERATORS[level]:
		var operator := _peek()
		_next += 1
		_chain(level + 1)
		_emit(2, operator)


func _signed() -> void:
	_nesting += 1
	var token := _peek()
	if _nesting > DEEPEST:
		_fail("it is nested too deeply")
	elif _take("-") or _take("!") or _take("+"):
		_signed()
		if token != "+":
			_emit(1, token)
	else:
		_primary()
		if _take("^"):
			_signed()
			_emit(2, "pow")
	_nesting -= 1


func _primary() -> void:
	var token := _peek()
	_next += 1
	if token == "(":
		_chain(0)
		_close()
	elif token.is_empty():
		_fail("expected a value")
	elif token[0] in "0123456789." and token != ".":
		_emit(CONSTANT, "", token.to_float())
	elif _take("("):
		_call_function(token)
	elif token in _inputs and token not in ["true", "false"]:
		_emit(INPUT, "", _inputs[token])
	elif token in _constants:
		_emit(CONSTANT, "", _constants[token])
	else:
		_fail('there is no number or switch named "%s"' % token)


func _close() -> void:
	if not _take(")"):
		_fail('expected ")"')


func _call_function(name: String) -> void:
	var count := 0
	while count == 0 or _take(","):
		_chain(0)
		count += 1
	_close()
	if count > FUNCTIONS.size() or name not in FUNCTIONS[count - 1].split(" "):
		_fail('there is no function "%s" of %d values' % [name, count])
	_emit(count, name)


# gdlint: disable=max-returns
static func _of_one(name: StringName, a: float) -> float:
	match name:
		&"abs": return absf(a)
		&"!": return float(a == 0.0)
		&"-": return -a
		# Godot's own two clamp their argument.
		&"acos": return acos(a) if absf(a) <= 1.0 else NAN
		&"asin": return asin(a) if absf(a) <= 1.0 else NAN
		&"atan": return atan(a)
		&"ceil": return ceilf(a)
		&"cos": return cos(a)
		&"cosh": return cosh(a)
		&"exp": return exp(a)
		&"floor": return floorf(a)
		&"fract": return a - floorf(a)
		&"log10": return _logarithm(a, 10.0)
		&"log2": return _logarithm(a, 2.0)
		&"round": return roundf(a)
		&"sign": return signf(a)
		&"sin": return sin(a)
		&"sinh": return sinh(a)
		&"sqrt": return sqrt(a)
		&"tan": return tan(a)
		&"tanh": return tanh(a)
	return log(a)


static func _of_two(name: StringName, a: float, b: float) -> float:
	match name:
		&"&&": return float(a != 0.0 and b != 0.0)
		&">": return float(a > b)
		&"<": return float(a < b)
		&"||": return float(a != 0.0 or b != 0.0)
		&"<=": return float(a <= b)
		&">=": return float(a >= b)
		&"==": return float(a == b)
		&"!=": return float(a != b)
		&"+": return a + b
		&"-": return a - b
		&"*": return a * b
		&"/": return a / b
		&"%", &"mod": return a - b * floorf(a / b)
		&"atan2": return atan2(a, b)
		&"hypot": return sqrt(a * a + b * b)
		&"max": return a if a > b or is_nan(b) else b
		&"min": return a if a < b or is_nan(b) else b
		&"pingpong": return b - absf(_of_two(&"mod", a, 2.0 * b) - b)
		&"step": return 0.0 if b < a else 1.0
	return pow(a, b)


# gdlint: enable=max-returns
static func _of_three(name: StringName, a: float, b: float, c: float) -> float:
	if name == &"clamp":
		return _of_two(&"min", _of_two(&"max", a, b), c)
	if name == &"lerp":
		return a + (b - a) * c
	var u := _of_three(&"clamp", (c - a) / (b - a), 0.0, 1.0)
	return u * u * (3.0 - 2.0 * u)


## Exact at the base's whole powers, where a condition may compare it.
static func _logarithm(a: float, base: float) -> float:
	var power := log(a) / log(base)
	return roundf(power) if pow(base, roundf(power)) == a else power
