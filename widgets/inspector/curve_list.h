#pragma once

#include "runtime/model/value_types.h"
#include "widgets/common/row_list.h"
#include "widgets/document/commands.h"

namespace fliptween {

class Document;

/// The project's shared curves. Picking one goes to a track that uses it.
class CurveList : public RowList, public EditTarget {
    Q_OBJECT

public:
    explicit CurveList(Document &document);

    bool perform(Command command) override;

private:
    void showCurves();

    Document &m_document;
    CurveId m_current;
};

} // namespace fliptween
