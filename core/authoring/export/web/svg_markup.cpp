#include "authoring/export/web/svg_markup.h"

#include "authoring/export/web/web_text.h"
#include "authoring/files/text.h"

namespace fliptween::web {

std::string pairText(Vec2 pair, int decimals)
{
    return decimal(pair.x, decimals) + ' ' + decimal(pair.y, decimals);
}

SvgMarkup::SvgMarkup(const Play &play) : m_play(play)
{
    m_xml.setAutoFormatting(true);
    m_xml.setAutoFormattingIndent(1);
    m_xml.writeStartDocument();
}

void SvgMarkup::open(const char *tag, Attributes attributes)
{
    m_xml.writeStartElement(tag);
    ++m_depth;
    for (const auto &[name, value] : attributes)
        set(name, value);
}

void SvgMarkup::closeDownTo(std::size_t depth)
{
    for (; m_depth > depth; --m_depth)
        m_xml.writeEndElement();
}

void SvgMarkup::set(const char *attribute, const std::string &value)
{
    m_xml.writeAttribute(attribute, qString(value));
}

void SvgMarkup::setName(const char *attribute, const std::string &name)
{
    m_xml.writeAttribute(attribute, markupText(name));
}

void SvgMarkup::addTitle(const std::string &name)
{
    m_xml.writeTextElement("title", markupText(name));
}

void SvgMarkup::animate(const char *tag, Attributes attributes, const Lane &lane, double lag, const ValueText &text,
                        const char *valuesName)
{
    open(tag, attributes);
    writeTimeline(m_xml, m_play, lane, lag, text, valuesName);
    close();
}

void SvgMarkup::drive(const char *attribute, const Lane &lane, double lag, const ValueText &text)
{
    set(attribute, text(lane.first()));
    if (lane.varies())
        animate("animate", {{"attributeName", attribute}}, lane, lag, text);
}

void SvgMarkup::driveDisplay(const Lane &lane, double lag)
{
    if (!lane.isAlways(true))
        drive("display", lane, lag, [](const KeyValue &shows) { return std::get<bool>(shows) ? "inline" : "none"; });
}

QByteArray SvgMarkup::finish()
{
    m_xml.writeEndDocument();
    return m_bytes;
}

} // namespace fliptween::web
