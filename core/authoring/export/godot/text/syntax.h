#pragma once

#include <fliptween/geometry.h>

#include <string>
#include <string_view>
#include <vector>

// Godot's text format for scenes and resources.

namespace fliptween::godot {

enum class Version { Three, Four };

/// The words that Godot 4 changed.
struct Dialect {
    Version version;
    const char *texture;
    const char *sprite;
    const char *marker;
    const char *floats;
    const char *vectors;

    bool isFour() const { return version == Version::Four; }
    /// The name of an animation or a method, which Godot 4 tells from other text.
    std::string symbol(std::string_view name) const;
};

inline constexpr Dialect godot3{Version::Three, "Texture", "Sprite", "Position2D", "PoolRealArray", "PoolVector2Array"};
inline constexpr Dialect godot4{Version::Four, "Texture2D",          "Sprite2D",
                                "Marker2D",    "PackedFloat32Array", "PackedVector2Array"};

/// Always with a decimal point: Godot reads `1` as an integer, and then interpolates in whole steps.
std::string literal(double number);
std::string literal(Vec2 vector);
std::string literal(Color color, double alpha = 1);
std::string boolean(bool value);
std::string text(std::string_view content);
/// `type(1.0, 2.0)`.
std::string numbers(std::string_view type, const std::vector<double> &values);
std::string array(const std::vector<std::string> &literals);

/// Keys and their literals, in the order that Godot is to set them.
using Fields = std::vector<std::pair<std::string, std::string>>;

/// Leaves out a value that Godot assumes.
void setUnlessUsual(Fields &fields, const char *key, std::string value, const std::string &usual);

std::string dictionary(const Fields &fields);

/// Throws Error if a file of this many bytes is more than Godot could be expected to open.
void checkFileSize(std::size_t bytes);

/// A `.tscn` or `.tres` file. A resource can refer only to those added before it.
class ResourceFile {
public:
    explicit ResourceFile(const Dialect &dialect) : m_dialect(dialect) {}

    const Dialect &dialect() const { return m_dialect; }

    /// These two return the literal that refers to the resource. `path` starts from this file's folder.
    std::string addExternal(std::string_view type, std::string_view path);
    std::string addInternal(std::string_view type, const Fields &fields);
    /// The root has no `parent`, and its children have ".".
    void addNode(std::string_view type, std::string_view name, std::string_view parent, const Fields &fields);

    /// Godot 4's name for the file, as `uid://…`, by which other files find it. Empty for none.
    void setUid(std::string uid) { m_uid = std::move(uid); }

    std::string asScene() const;
    std::string asResource(std::string_view type, const Fields &fields) const;

private:
    std::string nextId();
    std::string withHeading(const std::string &heading) const;

    Dialect m_dialect;
    std::string m_uid;
    int m_resourceCount = 0;
    std::string m_external;
    std::string m_internal;
    std::string m_nodes;
};

} // namespace fliptween::godot
