#include "app/export/export_dialog.h"

#include "app/export/code_view.h"
#include "app/export/export_dry_run.h"
#include "app/export/export_fields.h"
#include "app/export/export_view.h"
#include "app/export/route_picker.h"
#include "app/export/titled_column.h"
#include "authoring/document/document.h"
#include "authoring/export/engines/loading_code.h"
#include "authoring/export/godot/addon.h"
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

/// Pixels.
constexpr int lowerPanelHeight = 250;
constexpr int rightColumnWidth = 290;

QString sizeText(qint64 bytes)
{
    return QLocale().formattedDataSize(bytes, 1, QLocale::DataSizeSIFormat);
}

QString withSuffixOf(const ExportRoute &route, QString output)
{
    if (output.endsWith(route.suffix, Qt::CaseInsensitive))
        return output;
    if (output.endsWith(route.format->suffix, Qt::CaseInsensitive))
        output.chop(route.format->suffix.size());
    return output + route.suffix;
}

QString filesText(const QStringList &files)
{
    return files.size() <= 3 ? files.join(", ")
                             : ExportDialog::tr("%2 and %1 more").arg(files.size() - 1).arg(files.front());
}

} // namespace

ExportDialog::ExportDialog(Document &document, const ExportMemory &memory, QString suggestion,
                           std::vector<std::string> skins, QWidget *parent)
    : QDialog(parent), m_document(document), m_project(document.committed()), m_memory(memory),
      m_suggestion(std::move(suggestion)), m_skins(std::move(skins)),
      m_picker(new RoutePicker(*memory.route().first, *memory.route().second, [this] { showRoute(); })),
      m_about(makeLabel({}, Role::Plain)), m_view(new ExportView),
      m_fields(new ExportFields(
          m_project, [this] { showChoice(); }, [this](const QString &message) { showRefusal(message); })),
      m_summary(new ElidedLabel(Role::Plain)), m_problems(makeLabel({}, Role::Warning)), m_code(new CodeView),
      m_files(new RowList(tr("Files"), 22, {})), m_path(new QLineEdit), m_replaced(new ElidedLabel(Role::Warning)),
      m_go(new QPushButton)
{
    setWindowTitle(tr("Export"));
    layOut();

    m_settling.setSingleShot(true);
    m_settling.callOnTimeout(this, &ExportDialog::startDryRun);
    m_patience.setSingleShot(true);
    m_patience.callOnTimeout(this, [this] {
        m_dryRuns.cancel();
        m_summary->setText(tr("This export is too long to try out first. It will run while you go on working."));
    });
    connect(m_path, &QLineEdit::textChanged, this, [this](const QString &text) {
        m_chosen->output = text;
        showPlace();
        m_settling.start(settlingTime); // The files are named after it.
    });
    layout()->activate();
    showRoute();
    m_picker->setFocus();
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
    notes->setFixedHeight(3 * fontMetrics().lineSpacing() + 8);
    m_picker->setFixedWidth(228);
    m_code->setFixedHeight(lowerPanelHeight);
    m_files->setFixedSize(rightColumnWidth, lowerPanelHeight - titleBarHeight);
    m_files->setSelectionMode(QAbstractItemView::NoSelection);
    m_files->setFocusPolicy(Qt::NoFocus);
    auto *options = new QScrollArea;
    options->setWidget(m_fields);
    options->setWidgetResizable(true);
    options->setFocusPolicy(Qt::NoFocus);
    options->setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    options->setFixedWidth(rightColumnWidth);
    options->setSizePolicy(QSizePolicy::Fixed, QSizePolicy::Ignored); // It scrolls, so it asks for no height.
    m_view->setSizePolicy(QSizePolicy::Expanding, QSizePolicy::Expanding);

    const auto makeDivider = [] {
        auto *divider = new QWidget;
        setRole(divider, Role::Rule);
        divider->setFixedWidth(1);
        return divider;
    };
    auto *columns = new QHBoxLayout;
    QVBoxLayout *middle = makeTitledColumn(tr("Preview"), {m_about, m_view, m_summary, notes, m_code});
    middle->setStretchFactor(m_view, 1);
    QVBoxLayout *right = makeTitledColumn(tr("Options"), {options});
    right->addLayout(makeTitledColumn(tr("Files"), {m_files}));
    columns->addWidget(m_picker);
    columns->addWidget(makeDivider());
    columns->addLayout(middle, 1);
    columns->addWidget(makeDivider());
    columns->addLayout(right);

    m_path->setAccessibleName(tr("Export to"));
    m_path->setToolTip(tr("A whole path, or one that starts in the saved project's folder. ~ is your home folder."));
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

ExportChoice ExportDialog::firstChoice(const ExportRoute &route) const
{
    const ExportFormat &format = *route.format;
    // Of the formats with one suffix, only the first has the plain name, so that none replaces another.
    const bool isFirst = &*std::ranges::find(exportFormats(), format.suffix, &ExportFormat::suffix) == &format;
    const QString mark = isFirst && !format.suffix.isEmpty() ? QString() : '-' + QString(format.name);
    ExportChoice fresh{&format, m_suggestion + mark + route.suffix, route.options};
    if (format.options.testFlag(ExportOption::Skins))
        fresh.options.skins = m_skins;

    ExportChoice chosen = m_memory.recall(format).value_or(fresh);
    const QString &own = m_document.file();
    const bool isInGodot = route.installsAddon && own.endsWith(route.suffix) && godot::projectAround(own);
    chosen.output = isInGodot ? own : withSuffixOf(route, chosen.output);
    return chosen;
}

const Engine &ExportDialog::engine() const
{
    return m_picker->engine();
}

const ExportRoute &ExportDialog::route() const
{
    return m_picker->route();
}

ExportChoice ExportDialog::choice() const
{
    ExportChoice chosen = *m_chosen;
    QString typed = QDir::fromNativeSeparators(chosen.output.trimmed());
    if (typed.startsWith("~/"))
        typed.replace(0, 1, QDir::homePath());
    const QDir start = QFileInfo(m_document.file().isEmpty() ? m_suggestion : m_document.file()).dir();
    chosen.output = withSuffixOf(route(), QDir::cleanPath(start.absoluteFilePath(typed)));
    return chosen;
}

std::optional<QString> ExportDialog::addonPlace() const
{
    return route().installsAddon ? godot::projectAround(choice().output) : std::nullopt;
}

bool ExportDialog::onlyInstalls() const
{
    const QFileInfo output(choice().output);
    return addonPlace() && output.exists() && output == QFileInfo(m_document.file());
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
    if (m_go->isEnabled())
        QDialog::accept();
}

void ExportDialog::showRoute()
{
    const ExportRoute &shown = route();
    m_chosen =
        &m_choices.try_emplace({shown.format, shown.suffix, shown.installsAddon}, firstChoice(shown)).first->second;
    const Animation *selected = m_document.animation();
    m_about->setText(shown.description);
    m_fields->edit(m_chosen->options, *shown.format, selected ? std::optional(selected->name) : std::nullopt);
    m_path->setText(QDir::toNativeSeparators(m_chosen->output));
    m_view->showImages({}, {}, true);
    showChoice();
}

void ExportDialog::browse()
{
    const ExportChoice now = choice();
    const QString &suffix = route().suffix;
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
    const ExportOptionSet options = route().format->options;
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
    if (route().format->preview != ExportPreview::Images)
        playMotion(m_project);
    m_dryRun.reset();
    showOutcome(tr("Trying it out…"), {});
    m_settling.start(settlingTime);
}

void ExportDialog::startDryRun()
{
    if (onlyInstalls()) {
        m_dryRuns.cancel();
        m_dryRun.reset();
        showOutcome(tr("Nothing is exported, as the add-on opens the project where it is."), {});
        return;
    }
    auto work = [this, format = route().format, job = job()](const Progress &progress) mutable {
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
    } else if (route().format->preview == ExportPreview::Gif) {
        m_view->playGif(dryRun->output, *dryRun->movie);
    } else if (dryRun->movie) {
        m_view->playMovie(dryRun->movie);
    } else if (dryRun->project) {
        playMotion(*dryRun->project);
    }
    m_dryRun = std::move(dryRun);
    showOutcome(tr("%1  ·  %2").arg(sizeText(m_dryRun->bytes), filesText(m_dryRun->files)), m_dryRun->warnings);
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
    const bool exports = !onlyInstalls();
    existing.removeIf([&](const QString &name) { return !exports || !QFileInfo(folder, name).isFile(); });

    QStringList sources;
    for (const QString &file : protectedFiles(job())) {
        const QString name = QFileInfo(file).fileName();
        if (existing.contains(name) && QFileInfo(folder, name) == QFileInfo(file))
            sources << name;
    }
    QString obstacle = m_refusal.isEmpty() ? loadingProblem(route(), chosen.output) : m_refusal;
    if (obstacle.isEmpty() && !sources.isEmpty())
        obstacle = tr("%1 is one of the sources. Choose another name.").arg(sources.front());
    m_replaced->setText(obstacle.isEmpty() && !existing.isEmpty() ? tr("This replaces %1.").arg(filesText(existing))
                                                                  : obstacle);
    m_go->setText(!exports ? tr("Install") : existing.isEmpty() ? tr("Export") : tr("Replace"));
    m_go->setEnabled(obstacle.isEmpty() && !m_path->text().trimmed().isEmpty());
    showFiles();
    showCode();
}

void ExportDialog::showFiles()
{
    constexpr qsizetype mostListed = 200;
    std::vector<Row> rows;
    const auto add = [&](const QString &name, const QString &detail, const QString &tip) {
        rows.push_back({.id = static_cast<std::uint32_t>(rows.size() + 1), .text = name, .detail = detail, .tip = tip});
    };
    const QStringList files = m_dryRun ? m_dryRun->files : QStringList();
    for (const QString &file : files.mid(0, mostListed))
        add(file, sizeText(m_dryRun->sizes[file]), file);
    if (files.size() > mostListed)
        add(tr("and %1 more").arg(files.size() - mostListed), {}, {});
    for (const QString &file : route().installsAddon ? godot::addonFiles() : QStringList())
        add("res://" + file, {}, "res://" + file);
    m_files->setRows(std::move(rows), 0);
}

void ExportDialog::showCode()
{
    const Animation *selected = m_document.animation();
    if (const auto &loading = route().loading)
        m_code->showCode(loadingCode(route(), m_project, choice().output, selected ? selected->name : ""), *loading);
    m_code->setVisible(route().loading.has_value());
}

} // namespace fliptween
