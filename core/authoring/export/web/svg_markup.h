#pragma once

#include "authoring/export/web/smil.h"

#include <QXmlStreamWriter>

namespace fliptween::web {

std::string pairText(Vec2 pair, int decimals = 6);

/// The tags of an SVG that plays one animation. Every attribute that is animated also has its
/// first value, for programs that show SVG still. A `lag` is in seconds.
class SvgMarkup {
public:
    using Attributes = std::initializer_list<std::pair<const char *, std::string>>;

    explicit SvgMarkup(const Play &play);

    void open(const char *tag, Attributes attributes = {});
    void close() { closeDownTo(m_depth - 1); }
    void closeDownTo(std::size_t depth);
    /// How many tags are open.
    std::size_t depth() const { return m_depth; }

    void set(const char *attribute, const std::string &value);
    /// These two take a user's text.
    void setName(const char *attribute, const std::string &name);
    void addTitle(const std::string &name);

    /// Adds an animation element that plays a lane that varies.
    void animate(const char *tag, Attributes attributes, const Lane &lane, double lag, const ValueText &text,
                 const char *valuesName = "values");
    /// Gives the open tag an attribute that follows a lane. No other can be added after it.
    void drive(const char *attribute, const Lane &lane, double lag, const ValueText &text);
    void driveDisplay(const Lane &lane, double lag);

    /// Bytes so far.
    qsizetype size() const { return m_bytes.size(); }
    QByteArray finish();

private:
    const Play &m_play;
    QByteArray m_bytes;
    QXmlStreamWriter m_xml{&m_bytes};
    std::size_t m_depth = 0;
};

} // namespace fliptween::web
