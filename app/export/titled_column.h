#pragma once

#include "widgets/common/controls.h"

namespace fliptween {

/// Pixels.
inline constexpr int titleBarHeight = 32;

/// Widgets under a bar with a title. `controls`, if any, follow the title in the bar.
inline QVBoxLayout *makeTitledColumn(const QString &title, std::initializer_list<QWidget *> widgets,
                                     QLayout *controls = nullptr)
{
    auto *header = new QWidget;
    setRole(header, Role::Header);
    header->setFixedHeight(titleBarHeight);
    QHBoxLayout *bar = makeRow({makeLabel(title, Role::Title)}, 14);
    bar->setContentsMargins(12, 0, 12, 0);
    if (controls)
        bar->addLayout(controls, 1);
    header->setLayout(bar);
    auto *column = new QVBoxLayout;
    column->setContentsMargins(0, 0, 0, 0);
    column->setSpacing(0);
    column->addWidget(header);
    for (QWidget *widget : widgets)
        column->addWidget(widget);
    return column;
}

} // namespace fliptween
