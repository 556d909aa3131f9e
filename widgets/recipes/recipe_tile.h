#pragma once

#include "authoring/actions/recipe_choices.h"

#include <QAbstractButton>

#include <fliptween/draw_list.h>
#include <fliptween/pose.h>

namespace fliptween {

/// A button on which the selected node plays a recipe.
class RecipeTile : public QAbstractButton {
    Q_OBJECT
public:
    RecipeTile(const Document &document, const RecipeChoice &choice);

    /// Seconds since the gallery opened.
    void showTime(double time);

Q_SIGNALS:
    /// The pointer or the focus came to it, or left.
    void pointed(bool isPointed);

protected:
    bool event(QEvent *event) override;
    void paintEvent(QPaintEvent *event) override;

private:
    void measure();
    const DrawList &drawListAt(double time);

    const Document &m_document;
    /// It has no animation if the recipe cannot be played on this node.
    CompiledProject m_sample;
    std::optional<Pose> m_pose;
    DrawList m_list;
    /// All that the motion covers, in the scene's pixels.
    QRectF m_reach;
    double m_time = 0;
};

} // namespace fliptween
