#include "authoring/export/godot/text/syntax.h"

#include "authoring/files/text.h"

#include <algorithm>
#include <array>
#include <charconv>
#include <cmath>

namespace fliptween::godot {
namespace {

constexpr std::size_t mostMegabytes = 256;

std::string joined(const std::vector<std::string> &parts, std::string_view separator)
{
    std::string all;
    for (const std::string &part : parts)
        all.append(all.empty() ? "" : separator).append(part);
    return all;
}

std::string assignments(const Fields &fields)
{
    constexpr std::string_view plain = "abcdefghijklmnopqrstuvwxyz0123456789_/";
    std::string lines;
    for (const auto &[key, value] : fields)
        lines += (key.find_first_not_of(plain) == std::string::npos ? key : text(key)) + " = " + value + '\n';
    return lines;
}

} // namespace

std::string Dialect::symbol(std::string_view name) const
{
    return std::string(isFour() ? "&" : "").append(text(name));
}

std::string literal(double number)
{
    // Godot keeps 32 bits. Within these bounds they can be written out without an exponent.
    const auto single = static_cast<float>(std::abs(number) < 1e-9 ? 0 : std::clamp(number, -1e15, 1e15));
    std::array<char, 64> digits{};
    const std::string result(
        digits.data(),
        std::to_chars(digits.data(), digits.data() + digits.size(), single, std::chars_format::fixed).ptr);
    return result.find('.') == std::string::npos ? result + ".0" : result;
}

std::string literal(Vec2 vector)
{
    return numbers("Vector2", {vector.x, vector.y});
}

std::string literal(Color color, double alpha)
{
    return numbers("Color", {color.red, color.green, color.blue, alpha});
}

std::string boolean(bool value)
{
    return value ? "true" : "false";
}

std::string text(std::string_view content)
{
    constexpr std::string_view hex = "0123456789abcdef";
    std::string result = "\"";
    for (const char c : content) {
        const auto code = static_cast<unsigned char>(c);
        if (c == '"' || c == '\\')
            result += {'\\', c};
        else if (c == '\n')
            result += "\\n";
        else if (code < ' ' && c != '\t')
            result += {'\\', 'u', '0', '0', hex[code / 16], hex[code % 16]};
        else
            result += c;
    }
    return result + '"';
}

std::string numbers(std::string_view type, const std::vector<double> &values)
{
    std::vector<std::string> literals;
    literals.reserve(values.size());
    for (const double value : values)
        literals.push_back(literal(value));
    return std::string(type) + '(' + joined(literals, ", ") + ')';
}

std::string array(const std::vector<std::string> &literals)
{
    return '[' + joined(literals, ", ") + ']';
}

void setUnlessUsual(Fields &fields, const char *key, std::string value, const std::string &usual)
{
    if (value != usual)
        fields.emplace_back(key, std::move(value));
}

std::string dictionary(const Fields &fields)
{
    std::vector<std::string> entries;
    entries.reserve(fields.size());
    for (const auto &[key, value] : fields)
        entries.push_back(text(key) + ": " + value);
    return "{\n" + joined(entries, ",\n") + "\n}";
}

void checkFileSize(std::size_t bytes)
{
    if (bytes > mostMegabytes << 20)
        fail(Text::tr("The Godot scene would be over %1 MB. Use fewer copies or a larger tolerance.")
                 .arg(mostMegabytes));
}

std::string ResourceFile::nextId()
{
    const std::string id = std::to_string(++m_resourceCount);
    return m_dialect.isFour() ? text(id) : id;
}

std::string ResourceFile::addExternal(std::string_view type, std::string_view path)
{
    const std::string id = nextId();
    m_external += "\n[ext_resource type=" + text(type) + " path=" + text(path) + " id=" + id + "]\n";
    return "ExtResource(" + id + ')';
}

std::string ResourceFile::addInternal(std::string_view type, const Fields &fields)
{
    const std::string id = nextId();
    m_internal += "\n[sub_resource type=" + text(type) + " id=" + id + "]\n" + assignments(fields);
    checkFileSize(m_internal.size() + m_nodes.size());
    return "SubResource(" + id + ')';
}

void ResourceFile::addNode(std::string_view type, std::string_view name, std::string_view parent, const Fields &fields)
{
    m_nodes += "\n[node name=" + text(name) + " type=" + text(type) + (parent.empty() ? "" : " parent=" + text(parent))
               + "]\n" + assignments(fields);
    checkFileSize(m_internal.size() + m_nodes.size());
}

std::string ResourceFile::withHeading(const std::string &heading) const
{
    return '[' + heading + " load_steps=" + std::to_string(m_resourceCount + 1)
           + (m_dialect.isFour() ? " format=3" : " format=2") + (m_uid.empty() ? "" : " uid=" + text(m_uid)) + "]\n"
           + m_external + m_internal;
}

std::string ResourceFile::asScene() const
{
    return withHeading("gd_scene") + m_nodes;
}

std::string ResourceFile::asResource(std::string_view type, const Fields &fields) const
{
    return withHeading("gd_resource type=" + text(type)) + "\n[resource]\n" + assignments(fields);
}

} // namespace fliptween::godot
