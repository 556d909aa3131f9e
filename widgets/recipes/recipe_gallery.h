#pragma once

#include <QElapsedTimer>
#include <QFrame>

namespace fliptween {

class Workspace;
struct RecipeChoice;

/// A pop-up of all recipes, each playing on the selected node. Pointing at one previews it on the stage.
class RecipeGallery : public QFrame {
    Q_OBJECT
public:
    /// Just below `anchor`. It deletes itself when it closes.
    static void open(Workspace &workspace, QWidget &anchor);

protected:
    void hideEvent(QHideEvent *event) override;
    void keyPressEvent(QKeyEvent *event) override;

private:
    RecipeGallery(Workspace &workspace, QWidget &anchor);
    QWidget *makeTile(const RecipeChoice &choice);
    void addFileMenu(QWidget &tile, const RecipeChoice &choice);

    Workspace &m_workspace;
    QElapsedTimer m_clock;
    /// Whether it was playing before a preview started it.
    bool m_wasPlaying;
    /// Where an effect starts. It is taken on opening, as pointing at a tile moves the playhead.
    double m_start;
};

} // namespace fliptween
