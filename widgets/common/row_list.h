#pragma once

#include <QListWidget>

#include <functional>
#include <optional>

namespace fliptween {

struct Row {
    struct Switch {
        const char *icon;
        QString name;
        /// Only one that is on shows without the pointer over it.
        bool isOn;

        bool operator==(const Switch &) const = default;
    };

    struct Picture {
        /// Paints it in a square.
        std::function<void(QPainter &, const QRectF &)> paint = {};
        /// Changes whenever the row's picture does. Without one, it is taken to change all the time.
        QString key = {};

        bool operator==(const Picture &other) const
        {
            return paint || other.paint ? !key.isEmpty() && key == other.key : true;
        }
    };

    /// The number of the id that it stands for.
    std::uint32_t id = 0;
    QString text = {};
    QString detail = {};
    int depth = 0;
    /// Before the text.
    Picture picture = {};
    /// A bar in place of a picture.
    QColor stripe = {};
    bool isDimmed = false;
    std::vector<Switch> switches = {};
    /// Besides the current row.
    bool isSelected = false;
    /// If present, the row heads others and has an arrow that folds them.
    std::optional<bool> isOpen = {};
    /// A second line, for rows that are high enough.
    QString subtitle = {};
    QString tip = {};
    /// Dim if it is invalid.
    QColor detailColor = {};
    /// It stands for what is playing now. A row that lights up is scrolled into view.
    bool isLit = false;

    bool operator==(const Row &) const = default;
};

/// The list that nodes, animations and tracks are shown in. It changes nothing itself: it says
/// what the user did, and is given new rows.
class RowList : public QListWidget {
    Q_OBJECT

public:
    enum class Drop { Before, Onto, After };
    enum class Ability { Rename = 1, Reorder = 2, Nest = 4, PickSeveral = 8 };
    Q_DECLARE_FLAGS(Abilities, Ability)

    RowList(const QString &name, int rowHeight, Abilities abilities);

    /// `current` is an id, or 0. If the rows are as they were, they are not painted again.
    void setRows(std::vector<Row> rows, std::uint32_t current);
    const std::vector<Row> &rows() const { return m_rows; }
    /// Shown while there are no rows.
    void setAdvice(const QString &text);
    void renameCurrent();
    /// Lays the rows out side by side, as words are. Such a list cannot be reordered.
    void setColumnCount(int count);
    /// Marks the place before a row, for something that is dragged in from outside.
    void showInsertion(std::optional<std::size_t> row);

    QRect rowRect(std::size_t row) const { return visualItemRect(item(static_cast<int>(row))); }
    QRect switchRect(std::size_t row, std::size_t index) const;
    QSize sizeHint() const override { return {210, 160}; }
    QSize minimumSizeHint() const override { return {150, 50}; }

Q_SIGNALS:
    /// 0 for a click below the rows.
    void picked(std::uint32_t id);
    /// A click with Ctrl.
    void toggled(std::uint32_t id);
    /// A click with Shift: the rows from the current one to the clicked one.
    void pickedRange(const std::vector<std::uint32_t> &ids);
    void folded(std::uint32_t id);
    /// A double click, in a list that cannot rename.
    void opened(std::uint32_t id);
    void renamed(std::uint32_t id, const QString &name);
    void switched(std::uint32_t id, std::size_t index);
    void dropped(std::uint32_t id, std::uint32_t target, fliptween::RowList::Drop where);
    /// A row is being dragged beside the list, at that place on the screen; or is no longer.
    void draggedOutside(std::optional<QPoint> at);
    void droppedOutside(std::uint32_t id, QPoint at);

protected:
    bool viewportEvent(QEvent *event) override;
    void paintEvent(QPaintEvent *event) override;
    void mousePressEvent(QMouseEvent *event) override;
    void mouseDoubleClickEvent(QMouseEvent *event) override;
    void mouseMoveEvent(QMouseEvent *event) override;
    void mouseReleaseEvent(QMouseEvent *event) override;
    void keyPressEvent(QKeyEvent *event) override;

private:
    class Delegate;

    struct Drag {
        std::uint32_t id;
        QPoint start;
        std::optional<std::pair<std::size_t, Drop>> target;
        bool isOutside = false;
    };

    std::optional<std::pair<std::size_t, std::size_t>> switchAt(QPoint at) const;
    std::optional<int> litRow() const;
    void revealLitRow();

    /// False if the press is an ordinary one.
    bool pickSeveral(std::size_t row, Qt::KeyboardModifiers held);
    bool isOnArrow(QPoint at) const;

    std::vector<Row> m_rows;
    Abilities m_abilities;
    QString m_advice;
    std::optional<Drag> m_drag;
    std::optional<std::size_t> m_insertion;
    int m_columnCount = 1;
    bool m_isFilling = false;
};

Q_DECLARE_OPERATORS_FOR_FLAGS(RowList::Abilities)

} // namespace fliptween
