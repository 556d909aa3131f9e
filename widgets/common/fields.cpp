#include "widgets/common/fields.h"

#include "authoring/document/document.h"
#include "authoring/files/text.h"
#include "widgets/common/controls.h"

#include <QCheckBox>
#include <QColorDialog>
#include <QKeyEvent>
#include <QPainter>
#include <QSlider>

namespace fliptween {
namespace {

/// Jumps to a click, leaves the wheel to the panel, and lets Escape drop a drag.
class DragSlider : public QSlider {
public:
    DragSlider() : QSlider(Qt::Horizontal) { setFocusPolicy(Qt::StrongFocus); }

    std::function<void(int)> moved, entered;
    std::function<void()> cancelled;

protected:
    void wheelEvent(QWheelEvent *event) override { event->ignore(); }

    bool event(QEvent *event) override
    {
        const bool interrupts = event->type() == QEvent::ShortcutOverride && isSliderDown();
        if (interrupts)
            event->accept();
        return interrupts || QSlider::event(event);
    }

    void mousePressEvent(QMouseEvent *event) override
    {
        setSliderDown(event->button() == Qt::LeftButton);
        mouseMoveEvent(event);
    }

    void mouseMoveEvent(QMouseEvent *event) override
    {
        constexpr int handle = 14;
        if (isSliderDown()) {
            setValue(
                QStyle::sliderValueFromPosition(minimum(), maximum(), event->pos().x() - handle / 2, width() - handle));
            moved(value());
        }
    }

    void mouseReleaseEvent(QMouseEvent * /*event*/) override
    {
        if (isSliderDown()) {
            setSliderDown(false);
            entered(value());
        }
        clearFocus();
    }

    void keyPressEvent(QKeyEvent *event) override
    {
        const int before = value();
        if (event->key() == Qt::Key_Escape && isSliderDown()) {
            setSliderDown(false);
            cancelled();
            return;
        }
        QSlider::keyPressEvent(event);
        if (value() != before)
            entered(value());
    }
};

/// Escape gives up what was typed.
class TextField : public QLineEdit {
public:
    std::function<void()> cancelled;

protected:
    void keyPressEvent(QKeyEvent *event) override
    {
        if (event->key() != Qt::Key_Escape) {
            QLineEdit::keyPressEvent(event);
            return;
        }
        setModified(false);
        clearFocus();
        cancelled();
    }
};

QIcon swatch(const QColor &color)
{
    QPixmap pixmap(64, 28);
    pixmap.fill(Qt::transparent);
    QPainter(&pixmap).fillRect(0, 0, 54, 28, color);
    return pixmap;
}

} // namespace

Fields::Fields(Document &document, QWidget *owner)
    : Fields(document, owner,
             {[&document](const QString &label, const Document::Edit &edit) { return document.apply(label, edit); },
              [&document](const Document::Edit &edit) { document.preview(edit); }})
{}

Fields::Fields(Document &document, QWidget *owner, Route route)
    : QObject(owner), m_document(document), m_owner(owner), m_route(std::move(route))
{
    connect(&document, &Document::changed, this, &Fields::refresh);
    owner->installEventFilter(this);
}

bool Fields::eventFilter(QObject * /*watched*/, QEvent *event)
{
    if (event->type() == QEvent::Show)
        refresh();
    return false;
}

void Fields::refresh()
{
    if (!m_owner->isVisible())
        return;
    for (const auto &update : m_updates)
        update();
    Q_EMIT refreshed();
}

void Fields::keepFresh(QWidget *widget, std::function<bool(const Project &, const Selection &)> update)
{
    m_updates.emplace_back([this, widget, update = std::move(update)] {
        const bool shown = update(m_document.project(), m_document.selection());
        // Else Qt hands the focus to the next field, which would then swallow shortcuts.
        if (QWidget *focused = widget->focusWidget(); !shown && focused)
            focused->clearFocus();
        widget->setVisible(shown);
    });
}

template<class T, class Show>
void Fields::follow(QWidget *widget, const Binding<T> &binding, const Show &show)
{
    keepFresh(widget, [binding, show](const Project &project, const Selection &selection) {
        const std::optional<T> value = binding.get(project, selection);
        if (value)
            show(*value);
        return value.has_value();
    });
}

template<class T>
void Fields::apply(const QString &name, const Binding<T> &binding, const T &value)
{
    m_route.apply(tr("Change %1").arg(name),
                  [=](Project &project, Selection &selection) { binding.set(project, selection, value); });
}

template<class T>
void Fields::preview(const Binding<T> &binding, const T &value)
{
    m_route.preview([=](Project &project, Selection &selection) { binding.set(project, selection, value); });
}

NumberField *Fields::number(const QString &name, const NumberSpec &spec, const Binding<double> &binding)
{
    auto *field = new NumberField(name, spec);
    follow(field, binding, [field](double value) { field->setValue(value); });
    connect(field, &NumberField::entered, this, [this, name, binding](double value) { apply(name, binding, value); });
    connect(field, &NumberField::scrubbed, this, [this, binding](double value) { preview(binding, value); });
    connect(field, &NumberField::scrubCancelled, &m_document, &Document::cancel);
    connect(field, &NumberField::unreadable, this,
            [this, name](const QString &message) { Q_EMIT m_document.refused(name + ": " + message); });
    return field;
}

QWidget *Fields::slider(const QString &name, const std::function<NumberSpec()> &spec, const Binding<double> &binding)
{
    auto *row = new QWidget;
    auto *bar = new DragSlider;
    bar->setAccessibleName(tr("%1 slider").arg(name));
    const auto valueAt = [spec](int position) {
        return std::round((spec().least + position * spec().step) * 1e6) / 1e6;
    };
    bar->moved = [this, binding, valueAt](int position) { preview(binding, valueAt(position)); };
    bar->entered = [this, name, binding, valueAt](int position) { apply(name, binding, valueAt(position)); };
    bar->cancelled = [this] { m_document.cancel(); };

    NumberField *field = number(name, {}, binding);
    field->setFixedWidth(58);
    row->setLayout(makeRow({bar, field}));
    follow(row, binding, [bar, field, spec](double value) {
        const NumberSpec now = spec();
        field->setSpec(now);
        field->setValue(value);
        bar->setRange(0, qRound((now.most - now.least) / now.step));
        bar->setValue(qRound((std::clamp(value, now.least, now.most) - now.least) / now.step));
    });
    return row;
}

QLineEdit *Fields::text(const QString &name, const Binding<std::string> &binding, const QString &placeholder)
{
    auto *field = new TextField;
    field->setAccessibleName(name);
    field->setPlaceholderText(placeholder);
    field->setMinimumWidth(40);
    field->setMaxLength(std::numeric_limits<int>::max());
    field->cancelled = [this] { refresh(); };
    follow(field, binding, [field](const std::string &value) {
        if (!field->isModified() && field->text() != qString(value)) {
            field->setText(qString(value));
            field->setCursorPosition(0);
        }
    });
    connect(field, &QLineEdit::editingFinished, this, [this, field, name, binding] {
        if (!field->isModified())
            return;
        const QString typed = field->text();
        const int cursor = field->cursorPosition();
        field->setModified(false);
        const auto edit = [binding, typed](Project &project, Selection &selection) {
            binding.set(project, selection, typed.trimmed().toStdString());
        };
        // A slip in a long formula should not cost the rest of it.
        if (!m_route.apply(tr("Change %1").arg(name), edit) && field->hasFocus()) {
            field->setText(typed);
            field->setCursorPosition(cursor);
            field->setModified(true);
        }
    });
    connect(
        field, &QLineEdit::returnPressed, this,
        [field] {
            if (!field->isModified())
                field->clearFocus();
        },
        Qt::QueuedConnection);
    return field;
}

QCheckBox *Fields::check(const QString &name, const Binding<bool> &binding)
{
    auto *box = new QCheckBox;
    box->setAccessibleName(name);
    box->setFocusPolicy(Qt::TabFocus);
    follow(box, binding, [box](bool on) { box->setChecked(on); });
    connect(box, &QCheckBox::clicked, this, [this, name, binding](bool on) { apply(name, binding, on); });
    return box;
}

QComboBox *Fields::choice(const QString &name, const Options &options)
{
    QComboBox *combo = makeCombo(name);
    keepFresh(combo, [combo, options](const Project &project, const Selection &selection) {
        QStringList items;
        int current = -1;
        for (const Option &option : options(project, selection)) {
            current = option.isCurrent ? static_cast<int>(items.size()) : current;
            items << option.text;
        }
        setItems(combo, items, current);
        return !items.isEmpty();
    });
    connect(combo, &QComboBox::activated, this, [this, name, options](int index) {
        const Option option = options(m_document.project(), m_document.selection()).at(static_cast<std::size_t>(index));
        if (!option.isCurrent)
            m_route.apply(tr("Change %1").arg(name), option.choose);
    });
    return combo;
}

QToolButton *Fields::color(const QString &name, const Binding<Color> &binding)
{
    QToolButton *button = makeButton(name, tr("%1: click to choose").arg(name));
    button->setToolButtonStyle(Qt::ToolButtonTextBesideIcon);
    button->setIconSize({32, 14});
    button->setSizePolicy(QSizePolicy::Expanding, QSizePolicy::Fixed);
    follow(button, binding, [button](Color value) {
        if (const QColor shown = toQColor(value); button->text() != shown.name()) {
            button->setIcon(swatch(shown));
            button->setText(shown.name());
        }
    });
    connect(button, &QToolButton::clicked, this, [this, button, name, binding] {
        QColorDialog dialog(QColor(button->text()), button);
        dialog.setWindowTitle(name);
        // A system's own dialog cannot be placed.
        dialog.setOption(QColorDialog::DontUseNativeDialog);
        placeOutOfTheWay(dialog);
        connect(&dialog, &QColorDialog::currentColorChanged, this,
                [&](const QColor &picked) { preview(binding, toColor(picked)); });
        if (dialog.exec() == QDialog::Accepted)
            apply(name, binding, toColor(dialog.selectedColor()));
        else
            m_document.cancel();
    });
    return button;
}

} // namespace fliptween
