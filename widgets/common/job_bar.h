#pragma once

#include <QWidget>

namespace fliptween {

class Jobs;

/// The running job's title and progress, with a button that cancels it. Quick jobs never show it.
class JobBar : public QWidget {
    Q_OBJECT

public:
    explicit JobBar(Jobs &jobs);
};

} // namespace fliptween
