#include "widgets/common/job_bar.h"

#include "authoring/document/jobs.h"
#include "widgets/common/controls.h"

#include <QProgressBar>
#include <QTimer>

namespace fliptween {

JobBar::JobBar(Jobs &jobs)
{
    QLabel *title = makeLabel({}, Role::Plain);
    auto *bar = new QProgressBar;
    bar->setAccessibleName(tr("Progress"));
    bar->setTextVisible(false);
    bar->setFixedSize(140, 6);
    QToolButton *cancel = makeButton(tr("Cancel"), tr("Stop this work"), Role::Link);
    setLayout(makeRow({title, bar, cancel}, 10));
    layout()->setContentsMargins(0, 0, 0, 0);
    hide();

    auto *ticks = new QTimer(this);
    connect(cancel, &QToolButton::clicked, &jobs, &Jobs::cancel);
    connect(ticks, &QTimer::timeout, this, [this, title, bar, cancel, &jobs] {
        cancel->setVisible(jobs.canCancel());
        title->setText(jobs.title());
        bar->setValue(qRound(jobs.fraction() * bar->maximum()));
        show();
    });
    connect(&jobs, &Jobs::changed, this, [this, ticks, &jobs] {
        if (jobs.isBusy()) {
            ticks->start(120);
        } else {
            ticks->stop();
            hide();
        }
    });
}

} // namespace fliptween
