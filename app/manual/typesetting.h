#pragma once

#include <QTextBlock>

class QUrl;

namespace fliptween::manual {

/// Between a code block's text and the edge of its box, in pixels.
inline constexpr int codePadding = 12;

bool isCode(const QTextBlock &block);

/// Gives a page that was just read from Markdown the theme's look.
/// A link into the source tree, which need not be on this machine, becomes text that names the file.
void typeset(QTextDocument &page, const QUrl &url);

/// Loads the page's pictures, none wider than `width`, with as many pixels as the screen shows.
void fitPictures(QTextDocument &page, const QUrl &url, int width, double pixelRatio);

} // namespace fliptween::manual
