#include "authoring/export/godot/materials.h"

namespace fliptween::godot {
namespace {

/// Flash 0 is the nearest node's, and wins among equals. `COLOR` comes in with the texture and all tints.
std::string flashShader(std::size_t count, Blending blend)
{
    QString uniforms;
    QString choices;
    for (std::size_t i = 0; i < count; ++i) {
        uniforms += QString("uniform float flash_%1;\nuniform vec4 flash_color_%1 : source_color;\n").arg(i);
        choices += QString("\tif (flash_%1 > flash.a) flash = vec4(flash_color_%1.rgb, flash_%1);\n").arg(i);
    }
    return QString("shader_type canvas_item;\nrender_mode %1;\n\n%2\nvoid fragment() {\n\tvec4 flash = vec4(0.0);\n%3"
                   "\tCOLOR.rgb = mix(COLOR.rgb, flash.rgb, min(flash.a, 1.0));\n}\n")
        .arg(blend == Blending::Add ? "blend_add" : "blend_mix", uniforms, choices)
        .toStdString();
}

} // namespace

bool Materials::flashes(const Node &node) const
{
    return node.rest[Property::Flash] > 0 || std::ranges::any_of(m_player.motions(), [&](const Motion &motion) {
               return motion.keysOf(node, Property::Flash) != nullptr;
           });
}

std::string Materials::of(const Node &node, const std::string &path)
{
    std::vector<const Node *> sources;
    for (const Node *link = &node; link; link = link->parent ? m_nodes.at(link->parent) : nullptr) {
        if (flashes(*link))
            sources.push_back(link);
    }
    if (sources.empty() && node.blend == Blending::Normal)
        return {};
    std::string &material = m_materials[{sources, node.blend}];
    if (material.empty()) {
        material = sources.empty() ? m_file.addInternal("CanvasItemMaterial", {{"blend_mode", "1"}})
                                   : addFlashing(sources, node.blend, path);
    }
    return material;
}

std::string Materials::addFlashing(const std::vector<const Node *> &sources, Blending blend, const std::string &path)
{
    std::string &shader = m_shaders[{sources.size(), blend}];
    if (shader.empty())
        shader = m_file.addInternal("Shader", {{"code", text(flashShader(sources.size(), blend))}});
    Fields fields{{"resource_local_to_scene", "true"}, {"shader", shader}};
    if (blend == Blending::Normal) // The root's script lets the instance's material take its place.
        fields.emplace_back("metadata/only_flashes", "true");
    const std::string owner = path + ":material:";
    for (std::size_t i = 0; i < sources.size(); ++i) {
        const std::string amount = "shader_parameter/flash_" + std::to_string(i);
        const std::string color = "shader_parameter/flash_color_" + std::to_string(i);
        fields.emplace_back(amount, literal(m_player.animateNumber(owner + amount, *sources[i], Property::Flash)));
        fields.emplace_back(color, m_player.animate(owner + color, [&](const Motion &motion) {
            return motion.line(*sources[i], Property::FlashColor,
                               [](const KeyValue &value) { return literal(std::get<Color>(value)); });
        }));
    }
    return m_file.addInternal("ShaderMaterial", fields);
}

} // namespace fliptween::godot
