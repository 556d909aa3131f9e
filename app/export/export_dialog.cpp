#include "app/export/export_dialog.h"

#include "app/export/export_dry_run.h"
#include "app/export/export_fields.h"
#include "app/export/export_view.h"
#include "authoring/document/document.h"
#include "authoring/export/writers.h"
#include "authoring/files/text.h"
#include "widgets/common/controls.h"
#include "widgets/common/row_list.h"

#include <QDialogButtonBox>
#include <QFileDialog>
#include <QLineEdit>
#include <QPushButton>
#include <QScrollArea>

namespace fliptween {
namespace {

/// Milliseconds without a change before a dry run starts, and after which it is given up.
constexpr int settlingTime = 120;
constexpr int longestDryRun = 15'000;

QVBoxLayout *makeColumn(const QString &title, std::initializer_list<QWidget *> widgets)
{
    auto *header = new QWidget;
    setRole(header, Role::Header);
    header->setFixedHeight(32);
    header->setLayout(makeRow({makeLabel(title, Role::Title)}));
    header->layout()->setContentsMargins(12, 0, 12, 0);
    auto *column = new QVBoxLayout;
    column->setSpacing(0);
    column->addWidget(header);
    for (QWidget *widget : widgets)
        column->addWidget(widget);
    return column;
}

QString filesText(const QStringList &files)
{
    return files.size() <= 3 ? files.join(", ")
                             : ExportDialog::tr("%2 and %1 more").arg(files.size() - 1).arg(files.front());
}

} // namespace

ExportDialog::ExportDialog(Document &document, const ExportMemory &memory, QString suggestion,
                           const std::vector<std::string> &skins, QWidget *parent)
    : QDialog(parent), m_document(document), m_project(document.committed()), m_suggestion(std::move(suggestion)),
      m_formats(new RowList(tr("Formats"), 28, {})), m_about(makeLabel({}, Role::Plain)), m_view(new ExportView),
      m_fields(new ExportFields(
          m_project, [this] { showChoice(); }, [this](const QString &message) { showRefusal(message); })),
      m_summary(new ElidedLabel(Role::Plain)), m_problems(makeLabel({}, Role::Warning)), m_path(new QLineEdit),
      m_replaced(new ElidedLabel(Role::Warning)), m_go(new QPushButton)
{
    setWindowTitle(tr("Export"));
    layOut();
    const std::optional<ExportChoice> last = memory.last();
    std::vector<Row> rows;
    for (const ExportFormat &format : exportFormats()) {
        if (last && last->format == &format)
            m_current = m_choices.size();
        ExportChoice fresh{&format, suggestedOutput(format), {}};
        if (format.options.testFlag(ExportOption::Skins))
            fresh.options.skins = skins;
        m_choices.push_back(memory.recall(format).value_or(fresh));
        rows.push_back({static_cast<std::uint32_t>(m_choices.size()), format.title, format.name});
    }
    m_formats->setRows(std::move(rows), static_cast<std::uint32_t>(m_current + 1));

    m_settling.setSingleShot(true);
    m_settling.callOnTimeout(this, &ExportDialog::startDryRun);
    m_patience.setSingleShot(true);
    m_patience.callOnTimeout(this, [this] {
        m_dryRuns.cancel();
        m_summary->setText(tr("This export is too long to try out first. It will run while you go on working."));
    });
    connect(m_formats, &RowList::picked, this, [this](std::uint32_t id) { pick(id == 0 ? m_current : id - 1); });
    connect(m_path, &QLineEdit::textChanged, this, [this](const QString &text) {
        m_choices[m_current].output = text;
        showPlace();
        m_settling.start(settlingTime); // The files are named after it.
    });
    layout()->activate();
    pick(m_current);
    m_formats->setFocus();
}

ExportDialog::~ExportDialog()
{
    // These read members, and the view may hold a file of the dry run open.
    delete m_fields;
    delete m_view;
}

void ExportDialog::layOut()
{
    m_about->setWordWrap(true);
    m_about->setAlignment(Qt::AlignVCenter);
    m_about->setContentsMargins(12, 0, 12, 0);
    m_about->setFixedHeight(2 * fontMetrics().lineSpacing() + 18);
    m_summary->setAccessibleName(tr("Result"));
    m_summary->setContentsMargins(12, 10, 12, 4);
    m_problems->setAccessibleName(tr("Warnings"));
    m_problems->setWordWrap(true);
    m_problems->setAlignment(Qt::AlignTop);
    m_problems->setContentsMargins(12, 0, 12, 6);
    m_problems->setTextInteractionFlags(Qt::TextSelectableByMouse);
    auto *notes = new QScrollArea;
    notes->setWidget(m_problems);
    notes->setWidgetResizable(true);
    notes->setFocusPolicy(Qt::NoFocus);
    notes->setFixedHeight(4 * fontMetrics().lineSpacing() + 8);
    m_formats->setFixedWidth(256);
    auto *options = new QScrollArea;
    options->setWidget(m_fields);
    options->setWidgetResizable(true);
    options->setFocusPolicy(Qt::NoFocus);
    options->setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    options->setFixedWidth(252);
    m_view->setSizePolicy(QSizePolicy::Expanding, QSizePolicy::Expanding);

    const auto makeDivider = [] {
        auto *divider = new QWidget;
        setRole(divider, Role::Rule);
        divider->setFixedWidth(1);
        return divider;
    };
    auto *columns = new QHBoxLayout;
    columns->addLayout(makeColumn(tr("Format"), {m_formats}));
    columns->addWidget(makeDivider());
    columns->addLayout(makeColumn(tr("Preview"), {m_about, m_view, m_summary, notes}), 1);
    columns->addWidget(makeDivider());
    columns->addLayout(makeColumn(tr("Options"), {options}));

    m_path->setAccessibleName(tr("Export to"));
    m_replaced->setAccessibleName(tr("Replaced files"));
    QToolButton *choose = makeButton(tr("Choose…"), tr("Choose where to export"));
    auto *buttons = new QDialogButtonBox(QDialogButtonBox::Cancel);
    buttons->addButton(m_go, QDialogButtonBox::AcceptRole);
    auto *footer = new QGridLayout;
    footer->setContentsMargins(12, 12, 12, 12);
    footer->setSpacing(10);
    footer->addWidget(makeLabel(tr("Export to")), 0, 0);
    footer->addLayout(makeRow({m_path, choose}), 0, 1, 1, 2);
    footer->addWidget(m_replaced, 1, 1);
    footer->addWidget(buttons, 1, 2);
    footer->setColumnStretch(1, 1);

    auto *all = new QVBoxLayout(this);
    all->setContentsMargins(0, 0, 0, 0);
    all->setSpacing(0);
    all->addLayout(columns, 1);
    all->addWidget(makeRule());
    all->addLayout(footer);
    m_go->setDefault(true);
    resize(sizeHint());
    connect(choose, &QToolButton::clicked, this, &ExportDialog::browse);
    connect(buttons, &QDialogButtonBox::accepted, this, &ExportDialog::accept);
    connect(buttons, &QDialogButtonBox::rejected, this, &QDialog::reject);
}

QString ExportDialog::suggestedOutput(const ExportFormat &format) const
{
    // Of the formats with one suffix, only the first has the plain name, so that none replaces another.
    const bool isFirst = &*std::ranges::find(exportFormats(), format.suffix, &ExportFormat::suffix) == &format;
    return m_suggestion + (isFirst && !format.suffix.isEmpty() ? QString() : '-' + QString(format.name))
           + format.suffix;
}

ExportChoice ExportDialog::choice() const
{
    ExportChoice chosen = m_choices[m_current];
    chosen.output = QDir::cleanPath(
        QFileInfo(m_suggestion).dir().absoluteFilePath(QDir::fromNativeSeparators(chosen.output.trimmed())));
    if (!chosen.output.endsWith(chosen.format->suffix, Qt::CaseInsensitive))
        chosen.output += chosen.format->suffix;
    return chosen;
}

QStringList ExportDialog::warnings() const
{
    return m_dryRun ? m_dryRun->warnings : QStringList();
}

ExportJob ExportDialog::job() const
{
    const ExportChoice chosen = choice();
    return {m_project, m_document.file(), chosen.output, chosen.options, m_document.images()};
}

void ExportDialog::accept()
{
    m_go->setFocus(); // Takes what was typed into a field.
    if (m_refusal.isEmpty())
        QDialog::accept();
}

void ExportDialog::pick(std::size_t format)
{
    m_current = format;
    ExportChoice &chosen = m_choices[format];
    const Animation *selected = m_document.animation();
    m_formats->setRows(m_formats->rows(), static_cast<std::uint32_t>(format + 1));
    m_about->setText(chosen.format->description);
    m_fields->edit(chosen.options, *chosen.format, selected ? std::optional(selected->name) : std::nullopt);
    m_path->setText(QDir::toNativeSeparators(chosen.output));
    m_view->showImages({}, {}, true);
    showChoice();
}

void ExportDialog::browse()
{
    const ExportChoice now = choice();
    const QString &suffix = now.format->suffix;
    const QString chosen = suffix.isEmpty()
                               ? QFileDialog::getExistingDirectory(this, windowTitle(), QFileInfo(now.output).path())
                               : QFileDialog::getSaveFileName(this, windowTitle(), now.output, "*" + suffix, nullptr,
                                                              QFileDialog::DontConfirmOverwrite);
    if (!chosen.isEmpty())
        m_path->setText(QDir::toNativeSeparators(chosen));
}

void ExportDialog::playMotion(const Project &project)
{
    ExportJob shown = job();
    shown.project = project;
    if (const Animation *selected = m_document.animation(); selected && !shown.options.animation)
        shown.options.animation = selected->name;
    const ExportOptionSet options = m_choices[m_current].format->options;
    m_view->playMotion(std::move(shown), options.testFlags(ExportOption::Fps | ExportOption::Scale));
}

void ExportDialog::showRefusal(const QString &message)
{
    m_refusal = message;
    showPlace();
}

void ExportDialog::showChoice()
{
    m_refusal.clear();
    m_dryRuns.cancel();
    if (m_choices[m_current].format->preview != ExportPreview::Images)
        playMotion(m_project);
    m_dryRun.reset();
    showOutcome(tr("Trying it out…"), {});
    m_settling.start(settlingTime);
}

void ExportDialog::startDryRun()
{
    auto work = [this, format = m_choices[m_current].format, job = job()](const Progress &progress) mutable {
        job.progress = progress;
        return Jobs::Finish(
            [this, dryRun = std::make_shared<const ExportDryRun>(*format, job)] { showDryRun(dryRun); });
    };
    const auto failed = [this](const QString &cause) {
        m_view->showImages({}, {}, true);
        m_dryRun.reset();
        showOutcome(tr("It cannot be exported like this."), {cause.left(1).toUpper() + cause.mid(1)});
    };
    m_dryRuns.cancel();
    m_dryRuns.start({{}, std::move(work), failed});
    m_patience.start(longestDryRun);
}

void ExportDialog::showDryRun(std::shared_ptr<const ExportDryRun> dryRun)
{
    const QSize size = dryRun->imageSize;
    if (!dryRun->images.empty()) {
        const QString caption = dryRun->images.size() == 1 ? tr("%1 × %2 px") : tr("Up to %1 × %2 px each");
        m_view->showImages(dryRun->images, caption.arg(size.width()).arg(size.height()), m_project.stage.pixelArt);
    } else if (m_choices[m_current].format->preview == ExportPreview::Gif) {
        m_view->playGif(dryRun->output, *dryRun->movie);
    } else if (dryRun->movie) {
        m_view->playMovie(dryRun->movie);
    } else if (dryRun->project) {
        playMotion(*dryRun->project);
    }
    m_dryRun = std::move(dryRun);
    const QString bytes = locale().formattedDataSize(m_dryRun->bytes, 1, QLocale::DataSizeSIFormat);
    showOutcome(tr("%1  ·  %2").arg(bytes, filesText(m_dryRun->files)), m_dryRun->warnings);
}

void ExportDialog::showOutcome(const QString &summary, const QStringList &problems)
{
    m_patience.stop();
    m_summary->setText(summary);
    m_problems->setText(problems.join('\n'));
    showPlace();
}

void ExportDialog::showPlace()
{
    const ExportChoice chosen = choice();
    const QFileInfo output(chosen.output);
    const bool isFolder = chosen.format->suffix.isEmpty();
    const QDir folder(isFolder ? output.filePath() : output.path());
    QStringList existing = m_dryRun ? m_dryRun->files : QStringList();
    if (!isFolder && !existing.contains(output.fileName()))
        existing = QStringList{output.fileName()};
    existing.removeIf([&](const QString &name) { return !QFileInfo(folder, name).isFile(); });

    QStringList sources;
    for (const QString &file : protectedFiles(job())) {
        const QString name = QFileInfo(file).fileName();
        if (existing.contains(name) && QFileInfo(folder, name) == QFileInfo(file))
            sources << name;
    }
    m_replaced->setText(!m_refusal.isEmpty() ? m_refusal
                        : !sources.isEmpty() ? tr("%1 is one of the sources. Choose another name.").arg(sources.front())
                        : !existing.isEmpty() ? tr("This replaces %1.").arg(filesText(existing))
                                              : QString());
    m_go->setText(existing.isEmpty() ? tr("Export") : tr("Replace"));
    m_go->setEnabled(m_refusal.isEmpty() && sources.isEmpty() && !m_path->text().trimmed().isEmpty());
}

} // namespace fliptween
