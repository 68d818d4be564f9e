# godot --headless --fixed-fps 60 -s settings.gd -- WORD... A body runs about at random in a yard with a hill, a roof,
# ledges and other bodies. Each word changes its shape, one of its settings, or the yard.
extends SceneTree

const Tilescope = preload("res://tilescope.gd")
const FRAMES: int = 900

var _words: PackedStringArray = OS.get_cmdline_user_args()
var _random: RandomNumberGenerator = RandomNumberGenerator.new()
var _yard: Node2D = Node2D.new()
var _player: CharacterBody2D = CharacterBody2D.new()
var _ferry: AnimatableBody2D
var _heading: Vector2 = Vector2.RIGHT
var _frame: int = 0


func _initialize() -> void:
	_random.seed = int(OS.get_environment("SEED"))
	root.add_child(_yard)
	var ground: StaticBody2D = StaticBody2D.new()
	_add(ground, Vector2(120, 8), _rectangle(272, 16))
	for x: int in [-8, 248]:
		_add(StaticBody2D.new(), Vector2(x, -56), _rectangle(16, 112))
	_add(StaticBody2D.new(), Vector2(120, -120), _rectangle(272, 16))
	_add(StaticBody2D.new(), Vector2.ZERO, _polygon([64, 0, 112, -24, 128, -24, 160, 0]))
	_add(StaticBody2D.new(), Vector2.ZERO, _polygon([160, -112, 240, -112, 240, -48]))
	_add(StaticBody2D.new(), Vector2(200, -4), _rectangle(16, 8))
	var ledge: CollisionShape2D = _add(StaticBody2D.new(), Vector2(50, -13), _rectangle(116, 4))
	ledge.one_way_collision = true
	_player.name = "Player"
	var collider: CollisionShape2D = _add(_player, Vector2(30, -60), _rectangle(10, 18))
	for word: String in _words:
		match word:
			"circle":
				collider.shape = _circle(6)
			"capsule", "lying":
				collider.shape = CapsuleShape2D.new()
				collider.shape.radius = 5
				collider.shape.height = 18
				collider.rotation = PI / 2 if word == "lying" else 0.0
			"bevel":
				collider.shape = _polygon([-5, -9, 5, -9, 5, 6, 3, 9, -3, 9, -5, 6])
			"pillars":
				_add(StaticBody2D.new(), Vector2(176, -40), _circle(9))
				_add(CharacterBody2D.new(), Vector2(90, -70), _circle(7))
			"conveyor":
				ground.constant_linear_velocity = Vector2(-45, 0)
			"ferry":
				_ferry = AnimatableBody2D.new()
				_add(_ferry, Vector2(100, -52), _rectangle(40, 6))
			"one_way_margin":
				ledge.one_way_collision_margin = 7
			"down", "left":
				_yard.rotation = PI if word == "down" else -PI / 2
				_player.up_direction = Vector2.DOWN if word == "down" else Vector2.LEFT
			"floating":
				_player.motion_mode = CharacterBody2D.MOTION_MODE_FLOATING
			_ when "=" in word:
				_player.set(word.get_slice("=", 0), str_to_var(word.get_slice("=", 1)))


func _physics_process(delta: float) -> bool:
	_frame += 1
	if _ferry:
		_ferry.position.x = 70 + pingpong(_frame * 0.5, 60)
	if _random.randf() < 0.025:
		_heading = Vector2(_random.randi_range(-1, 1), _random.randi_range(-1, 1)) * _random.randf_range(0.2, 1)
	var up: Vector2 = _player.up_direction
	if "collide" in _words:
		var hit: KinematicCollision2D = Tilescope.move_and_collide(_player, _heading * 200 * delta)
		if hit:
			Tilescope.move_and_collide(_player, hit.get_remainder().slide(hit.get_normal()))
	elif "floating" in _words:
		_player.velocity = _heading * 200
		Tilescope.move_and_slide(_player)
	else:
		var rise: float = 330.0 if _player.is_on_floor() and _random.randf() < 0.03 else _player.velocity.dot(up) - 15
		_player.velocity = up * rise - up.orthogonal() * _heading.x * 160
		Tilescope.move_and_slide(_player)
	return _frame == FRAMES


func _add(body: PhysicsBody2D, at: Vector2, shape: Shape2D) -> CollisionShape2D:
	var collider: CollisionShape2D = CollisionShape2D.new()
	collider.shape = shape
	body.add_child(collider)
	body.position = at
	_yard.add_child(body)
	return collider


func _rectangle(width: float, height: float) -> Shape2D:
	var shape: RectangleShape2D = RectangleShape2D.new()
	shape.size = Vector2(width, height)
	return shape


func _circle(radius: float) -> Shape2D:
	var shape: CircleShape2D = CircleShape2D.new()
	shape.radius = radius
	return shape


func _polygon(numbers: PackedFloat32Array) -> Shape2D:
	var shape: ConvexPolygonShape2D = ConvexPolygonShape2D.new()
	shape.points = range(0, numbers.size(), 2).map(func(at: int) -> Vector2: return Vector2(numbers[at], numbers[at + 1]))
	return shape
